#pragma once

#include <QIcon>

namespace kernelpad {

/// A letter or two on a tinted tile, which tells one kind of thing from another in a list.
struct Badge {
    QString letters;
    QColor colour;
    bool isSolid = false; ///< A full circle, for what must be noticed.

    void paint(QPainter &painter, const QRect &rect) const;
    QIcon icon() const;
};

} // namespace kernelpad
