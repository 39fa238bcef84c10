#include "ui/panels/filedelegate.h"

#include "session/folderindex.h"
#include "ui/editor/badges.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace kernelpad {
namespace {

constexpr QMargins RowMargins(8, 4, 6, 4);

QString fileNameAt(const QModelIndex &index)
{
    return index.data().toString().section(u'/', -1);
}

/// Generated names share a long start, and then it is the end that tells them apart.
Qt::TextElideMode tellingElision(const QModelIndex &index, const QFontMetrics &metrics, int width)
{
    const auto cut = [&](const QModelIndex &each) {
        return metrics.elidedText(fileNameAt(each), Qt::ElideRight, width);
    };
    const auto looksAlike = [&](int row) {
        const QModelIndex other = index.model()->index(row, 0); // siblingAtRow() does not check for -1.
        return fileNameAt(other) != fileNameAt(index) && cut(other) == cut(index);
    };
    return looksAlike(index.row() - 1) || looksAlike(index.row() + 1) ? Qt::ElideLeft : Qt::ElideRight;
}

} // namespace

FileDelegate::FileDelegate(const Appearance &appearance, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_appearance(appearance)
{
}

QSize FileDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const
{
    return QSize(0, 2 * option.fontMetrics.height()).grownBy(RowMargins);
}

void FileDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, option.palette.highlight());
    QRect line = option.rect - RowMargins;
    const int side = line.height() * 3 / 4;
    badgeOfFile(fileNameAt(index), m_appearance)
        .paint(*painter, QStyle::alignedRect(option.direction, Qt::AlignLeft | Qt::AlignVCenter, {side, side}, line));
    line.setLeft(line.left() + side + RowMargins.left());
    line.setHeight(option.fontMetrics.height());
    // Returns the room that is left of the line.
    const auto draw = [&](QRect room, const QString &text, const QColor &colour, Qt::TextElideMode mode) {
        const QString shown = option.fontMetrics.elidedText(text, mode, room.width());
        painter->setPen(colour);
        painter->drawText(room, Qt::TextSingleLine, shown);
        return text.isEmpty() ? room : room.adjusted(option.fontMetrics.horizontalAdvance(shown + u"   "_s), 0, 0, 0);
    };
    const QString path = index.data().toString();
    const QColor muted = option.palette.placeholderText().color();
    draw(line, fileNameAt(index), option.palette.text().color(),
         tellingElision(index, option.fontMetrics, line.width()));
    line =
        draw(line.translated(0, line.height()), index.data(FolderIndex::KernelsRole).toString(), muted, Qt::ElideRight);
    line = draw(line, index.data(FolderIndex::ProblemsRole).toString(), m_appearance.scheme().look(Style::Error).colour,
                Qt::ElideRight);
    draw(line, path.left(path.lastIndexOf(u'/') + 1), muted, Qt::ElideLeft);
    painter->restore();
}

bool FileDelegate::helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem & /*option*/,
                             const QModelIndex &index)
{
    QToolTip::showText(event->globalPos(), plainToolTip(index.data().toString()), view);
    return true;
}

} // namespace kernelpad
