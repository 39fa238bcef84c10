#include "ui/theme/twocolumnlist.h"

#include "ui/theme/rowdelegate.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace kernelpad {

TwoColumnList::TwoColumnList(const QString &accessibleName, Wide wide)
{
    setColumnCount(2);
    constexpr int RowsToMeasure = 100;
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::NoFrame);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setItemDelegate(new RowDelegate(this));
    header()->setStretchLastSection(false);
    header()->setResizeContentsPrecision(RowsToMeasure);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(int(wide), QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem *item) {
        if (!item->isDisabled())
            Q_EMIT chosen(item);
    });
}

void TwoColumnList::setItems(const QList<QTreeWidgetItem *> &items)
{
    const int current = indexOfTopLevelItem(currentItem());
    const int scrolled = verticalScrollBar()->value();
    clear();
    addTopLevelItems(items);
    setCurrentItem(topLevelItem(current));
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

QTreeWidgetItem *TwoColumnList::remark(const QString &text)
{
    auto *item = new QTreeWidgetItem(QStringList{text});
    item->setDisabled(true);
    return item;
}

void TwoColumnList::keyPressEvent(QKeyEvent *event)
{
    if (currentItem() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        Q_EMIT chosen(currentItem());
    else
        QTreeWidget::keyPressEvent(event);
}

} // namespace kernelpad
