#include "ui/theme/picker.h"

#include "editing/ranking.h"
#include "ui/theme/twocolumnlist.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStyleOption>
#include <QStylePainter>
#include <QVBoxLayout>

namespace kernelpad {

Picker *Picker::pick(QWidget *window, const QString &prompt, Source source, const QString &suggestion)
{
    auto *picker = new Picker(window, prompt, std::move(source));
    picker->m_field->setText(suggestion);
    picker->m_field->selectAll();
    picker->show();
    picker->m_field->setFocus();
    return picker;
}

Picker::Source Picker::matching(std::vector<Entry> entries)
{
    return [entries = std::move(entries)](const QString &typed) {
        const auto labelAt = [&entries](int index) -> QStringView { return entries[index].label; };
        std::vector<Entry> best;
        for (const int index : bestFuzzyMatches(typed, countOf(entries), MostShown, labelAt))
            best.push_back(entries[index]);
        return best;
    };
}

Picker::Picker(QWidget *window, const QString &prompt, Source source)
    : QFrame(window, Qt::Popup)
    , m_source(std::move(source))
    , m_field(new QLineEdit)
    , m_list(new TwoColumnList(prompt, TwoColumnList::Wide::First))
{
    constexpr int Widest = 620;
    constexpr int BelowTop = 56;
    setAttribute(Qt::WA_DeleteOnClose);
    m_field->setPlaceholderText(prompt);
    m_field->setAccessibleName(prompt);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setTextElideMode(Qt::ElideMiddle);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(m_field);
    column->addWidget(m_list);
    m_field->setMinimumWidth(std::min(Widest, window->width() - BelowTop));
    move(window->mapToGlobal(QPoint((window->width() - m_field->minimumWidth()) / 2, BelowTop)));

    connect(m_field, &QLineEdit::textChanged, this, &Picker::refill);
    connect(m_list, &TwoColumnList::chosen, this,
            [this](QTreeWidgetItem *item) { choose(m_list->indexOfTopLevelItem(item)); });
    refill();
}

void Picker::refill()
{
    constexpr int MostRows = 14;
    m_shown = m_source(m_field->text().trimmed());
    QList<QTreeWidgetItem *> items;
    for (const Entry &entry : m_shown)
        items.emplace_back(new QTreeWidgetItem({entry.label, entry.detail}))->setIcon(0, entry.icon);
    if (m_shown.empty())
        items.append(TwoColumnList::remark(tr("Nothing matches")));
    m_list->setItems(items);
    m_list->setCurrentItem(m_shown.empty() ? nullptr : items.front());
    m_list->setFixedHeight(m_list->sizeHintForRow(0) * std::min(MostRows, m_list->topLevelItemCount()));
}

void Picker::choose(int row)
{
    if (row < 0 || row >= countOf(m_shown))
        return;
    const auto action = m_shown[row].action;
    close();
    action();
}

void Picker::paintEvent(QPaintEvent * /*event*/)
{
    QStyleOption option;
    option.initFrom(this);
    option.state = QStyle::State_None;
    QStylePainter(this).drawPrimitive(QStyle::PE_PanelMenu, option);
}

void Picker::keyPressEvent(QKeyEvent *event)
{
    const int rows = m_list->topLevelItemCount();
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    constexpr int Page = 10;
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return choose(row);
    case Qt::Key_Up: return m_list->setCurrentItem(m_list->topLevelItem((row + rows - 1) % rows));
    case Qt::Key_Down: return m_list->setCurrentItem(m_list->topLevelItem((row + 1) % rows));
    case Qt::Key_PageUp: return m_list->setCurrentItem(m_list->topLevelItem(std::max(row - Page, 0)));
    case Qt::Key_PageDown: return m_list->setCurrentItem(m_list->topLevelItem(std::min(row + Page, rows - 1)));
    default: QFrame::keyPressEvent(event);
    }
}

} // namespace kernelpad
