#include "ui/theme/rowdelegate.h"

#include "ui/theme/appearance.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace kernelpad {

QSize RowDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    return QStyledItemDelegate::sizeHint(option, index) + Padding;
}

void RowDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    constexpr int Gap = 6;
    constexpr int Indent = 14;
    constexpr int UsualRows = 9999; // So that a list does not shift as it grows.
    const int number = index.data(NumberRole).toInt();
    const int widest = std::max({number, index.model()->rowCount(), UsualRows});
    const int numberWidth = number > 0 ? option.fontMetrics.horizontalAdvance(QString::number(widest)) : 0;
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    const QStyle *style = item.widget->style();
    QStyleOptionViewItem margin = item;
    margin.rect.setWidth((index.column() == 0 ? Gap : 0) + numberWidth + index.data(DepthRole).toInt() * Indent);
    item.rect.setLeft(margin.rect.right() + 1);
    style->drawPrimitive(QStyle::PE_PanelItemViewItem, &margin, painter, item.widget);
    if (item.displayAlignment.testFlag(Qt::AlignRight)) {
        QStyleOptionViewItem end = item;
        item.rect.setRight(item.rect.right() - Gap / 2);
        end.rect.setLeft(item.rect.right() + 1);
        style->drawPrimitive(QStyle::PE_PanelItemViewItem, &end, painter, item.widget);
    }
    style->drawControl(QStyle::CE_ItemViewItem, &item, painter, item.widget);

    QRect rest = style->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget);
    rest.setLeft(rest.left() + item.fontMetrics.horizontalAdvance(item.text) + 2 * Gap);
    margin.rect.setWidth(Gap + numberWidth);
    painter->setPen(item.palette.placeholderText().color());
    if (number > 0)
        painter->drawText(margin.rect.adjusted(0, 0, -1, 0), Qt::AlignRight | Qt::AlignVCenter,
                          QString::number(number));
    if (rest.isValid())
        painter->drawText(rest, Qt::AlignVCenter,
                          item.fontMetrics.elidedText(index.data(RemarkRole).toString(), Qt::ElideRight, rest.width()));
}

bool RowDelegate::helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                            const QModelIndex &index)
{
    const QString detail = index.data(Qt::ToolTipRole).toString();
    const QString remark = index.data(RemarkRole).toString();
    const bool mayBeCutOff = !remark.isEmpty() || index.data(DepthRole).toInt() > 0
                             || QStyledItemDelegate::sizeHint(option, index).width() > option.rect.width();
    const QString whole = u"%1  %2"_s.arg(index.data().toString(), remark).trimmed();
    QToolTip::showText(event->globalPos(), plainToolTip(detail.isEmpty() && mayBeCutOff ? whole : detail), view);
    return true;
}

void RowDelegate::initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    option->state &= ~QStyle::State_HasFocus;
    option->font.setUnderline(option->state.testFlag(QStyle::State_MouseOver) && index.data(LinkRole).toBool());
    if (index.data(LinkRole).toBool())
        option->palette.setBrush(QPalette::Text, option->palette.link());
    if (index.column() > 0)
        option->palette.setBrush(QPalette::Text, option->palette.placeholderText());
}

} // namespace kernelpad
