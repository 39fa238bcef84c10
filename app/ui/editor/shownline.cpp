#include "ui/editor/shownline.h"

#include "text/characters.h"

#include <QFontMetricsF>
#include <QGlyphRun>

#include <cmath>

namespace kernelpad {

qreal rowHeightOf(const QFontMetricsF &metrics)
{
    return std::ceil(metrics.lineSpacing());
}

qreal ShownLine::layOut(const QTextOption &option, qreal width, const QFontMetricsF &metrics)
{
    m_rowHeight = rowHeightOf(metrics);
    m_hasRightToLeft = std::ranges::any_of(
        elided().shown(), [](QChar c) { return c.direction() == QChar::DirR || c.direction() == QChar::DirAL; });
    QTextLayout &text = layout();
    text.setCacheEnabled(true);
    text.setTextOption(option);
    qreal widest = 0;
    qreal indent = 0; // Further rows begin below the first word.
    text.beginLayout();
    for (QTextLine row = text.createLine(); row.isValid(); row = text.createLine()) {
        if (row.lineNumber() == 1)
            indent = std::min(text.lineAt(0).cursorToX(lengthOf(indentationOf(elided().shown()))), width / 2);
        row.setLineWidth(width - indent);
        row.setPosition({indent, row.lineNumber() * m_rowHeight + metrics.ascent() - row.ascent()});
        widest = std::max(widest, indent + row.naturalTextWidth());
    }
    text.endLayout();
    m_isLaidOut = true;
    return widest;
}

int ShownLine::toLayout(Position position, bool roundUp) const
{
    const int place = elided().toShown(partWithin(Extent::at(position), m_extent).begin, roundUp);
    const int preedit = layout().preeditAreaPosition();
    return preedit >= 0 && place > preedit ? place + lengthOf(layout().preeditAreaText()) : place;
}

Position ShownLine::fromLayout(int place) const
{
    if (const int preedit = layout().preeditAreaPosition(); preedit >= 0 && place > preedit)
        place = std::max(preedit, place - lengthOf(layout().preeditAreaText()));
    return std::min(m_extent.begin + elided().toColumn(place), m_extent.end);
}

int ShownLine::rowOf(Position position) const
{
    const QTextLine row = layout().lineForTextPosition(toLayout(position));
    return row.isValid() ? row.lineNumber() : rowCount() - 1;
}

qreal ShownLine::xOf(Position position) const
{
    return layout().lineAt(rowOf(position)).cursorToX(toLayout(position));
}

Position ShownLine::positionAt(int row, qreal x) const
{
    return fromLayout(layout().lineAt(std::clamp(row, 0, rowCount() - 1)).xToCursor(x));
}

std::vector<QRectF> ShownLine::rectsOf(Extent extent) const
{
    const auto rectIn = [this](int row, qreal left, qreal right) {
        return QRectF(left, row * m_rowHeight, right - left, m_rowHeight);
    };
    const Range shown{toLayout(extent.begin), toLayout(extent.end, !extent.isEmpty())};
    if (shown.isEmpty()) {
        const qreal x = xOf(extent.begin);
        return {rectIn(rowOf(extent.begin), x, x)};
    }
    std::vector<QRectF> rects;
    for (int index = 0; index < rowCount(); ++index) {
        const QTextLine row = layout().lineAt(index);
        const Range part = shown.clampedTo(Range::at(row.textStart(), row.textLength()));
        if (part.isEmpty())
            continue;
        if (!m_hasRightToLeft) {
            rects.push_back(rectIn(index, row.cursorToX(part.begin), row.cursorToX(part.end)));
            continue;
        }
        for (const QGlyphRun &run : row.glyphRuns(part.begin, part.length()))
            rects.push_back(rectIn(index, run.boundingRect().left(), run.boundingRect().right()));
    }
    return rects;
}

} // namespace kernelpad
