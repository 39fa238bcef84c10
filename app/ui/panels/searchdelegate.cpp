#include "ui/panels/searchdelegate.h"

#include "ui/editor/tints.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QTextLayout>
#include <QToolTip>

namespace kernelpad {
namespace {

constexpr int SearchRowPadding = 2;

/// Leaves out as much of the start as it takes to bring the first match into view.
void paintSnippet(QPainter &painter, QRect rect, Snippet snippet, const QColor &fill)
{
    const Offset lead = snippet.marked.front().begin;
    const int room =
        std::max(rect.width() / 3, rect.width() - painter.fontMetrics().horizontalAdvance(snippet.text.sliced(lead)));
    const QString shownLead = painter.fontMetrics().elidedText(snippet.text.left(lead), Qt::ElideLeft, room);
    snippet.text.replace(0, lead, shownLead);
    QTextCharFormat format;
    format.setBackground(fill);
    QList<QTextLayout::FormatRange> formats;
    for (const Range range : snippet.marked)
        formats.append({range.begin + lengthOf(shownLead) - lead, range.length(), format});
    QTextLayout layout(painter.fontMetrics().elidedText(snippet.text, Qt::ElideRight, rect.width()), painter.font());
    layout.setFormats(formats);
    layout.beginLayout();
    layout.createLine();
    layout.endLayout();
    layout.draw(&painter, rect.topLeft());
}

} // namespace

SearchDelegate::SearchDelegate(const FolderResults &results, const Appearance &appearance, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_results(results)
    , m_appearance(appearance)
{
}

void SearchDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const MatchingLine *line = m_results.lineAt(index);
    if (!line)
        return QStyledItemDelegate::paint(painter, option, index);
    QStyleOptionViewItem bare = option;
    initStyleOption(&bare, index);
    bare.text.clear();
    const QStyle *style = option.widget->style();
    style->drawControl(QStyle::CE_ItemViewItem, &bare, painter, option.widget);

    const QFontMetrics &metrics = option.fontMetrics;
    QRect row = style->subElementRect(QStyle::SE_ItemViewItemText, &bare, option.widget);
    row.setTop(option.rect.top() + SearchRowPadding);
    row.setHeight(metrics.height());
    const QString number = line->name;
    painter->save();
    painter->setClipRect(option.rect);
    painter->setFont(option.font);
    painter->setPen(option.palette.color(QPalette::PlaceholderText));
    QRect column = option.rect;
    column.setLeft(row.left());
    column.setWidth(std::max(metrics.horizontalAdvance(number), metrics.horizontalAdvance(u"000"_s)));
    painter->drawText(column, Qt::AlignRight | Qt::AlignVCenter, number);
    row.setLeft(column.right() + metrics.horizontalAdvance(u"  "_s));
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    painter->setPen(option.palette.color(isSelected ? QPalette::HighlightedText : QPalette::Text));
    if (m_results.isReplacing()) {
        paintSnippet(*painter, row, line->snippet(), colourOf(Zone{.kind = Zone::Kind::RemovedWords}, m_appearance));
        paintSnippet(*painter, row.translated(0, metrics.height()), m_results.previewOf(*line),
                     colourOf(Zone{.kind = Zone::Kind::AddedWords}, m_appearance));
    } else {
        paintSnippet(*painter, row, line->snippet(), colourOf(Mark::Kind::Match, m_appearance.scheme()));
    }
    painter->restore();
}

QSize SearchDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int rows = m_results.isReplacing() && m_results.lineAt(index) ? 2 : 1;
    return {0, rows * option.fontMetrics.height() + 2 * SearchRowPadding};
}

bool SearchDelegate::helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                               const QModelIndex &index)
{
    if (event->type() != QEvent::ToolTip || !index.isValid())
        return QStyledItemDelegate::helpEvent(event, view, option, index);
    QToolTip::showText(event->globalPos(), plainToolTip(index.data().toString()), view);
    return true;
}

} // namespace kernelpad
