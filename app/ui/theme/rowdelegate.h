#pragma once

#include <QStyledItemDelegate>

namespace kernelpad {

/// Draws the rows of a list with room around them and the last column muted. Its tooltips are plain text.
class RowDelegate : public QStyledItemDelegate
{
public:
    /// The first three are as in LongList::Row.
    enum Role : quint16 { NumberRole = Qt::UserRole + 100, DepthRole, RemarkRole, LinkRole };
    static constexpr QSize Padding{10, 6};

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                   const QModelIndex &index) override;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override;
};

} // namespace kernelpad
