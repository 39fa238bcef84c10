#include "ui/editor/cellbars.h"

#include "editing/cellcommands.h"
#include "text/translation.h"
#include "ui/editor/tints.h"

#include <QPainter>

namespace kernelpad {
namespace {

/// What there is to see in an output that is folded.
QString summaryOfOutput(const Buffer &text, const Cells::Block &output)
{
    constexpr int Longest = 200;
    const int first = text.lineAt(output.body.begin);
    const int lines = text.lineAt(output.body.end) - first + 1;
    const QString start = text.headOfLine(first, Longest).simplified();
    return lines == 1 ? start : tr("%n line(s)", nullptr, lines) + u"   "_s + start;
}

QString labelOfBar(const CodeView &view, const Cells::Block &block)
{
    const Buffer &text = view.model().text();
    const bool isFolded = view.folds().isFolded(text.lineAt(block.barLine.begin));
    switch (block.bar.kind) {
    case CellBar::Kind::Field: return view.model().colouring().cells().titleAt(text, block.barLine.begin);
    case CellBar::Kind::Markdown: return tr("Cell %1 · Markdown").arg(block.number);
    case CellBar::Kind::Raw: return tr("Cell %1 · Raw").arg(block.number);
    case CellBar::Kind::Code: return tr("Cell %1").arg(block.number);
    case CellBar::Kind::Output: break;
    }
    if (block.number == 0)
        return tr("Values");
    return isFolded ? tr("Output · %1").arg(summaryOfOutput(text, block)) : tr("Output");
}

} // namespace

void paintCellBar(QPainter &painter, CodeView &view, const Cells::Block &block, const QRectF &row)
{
    constexpr float BarOpacity = 0.07F;
    constexpr float ActiveOpacity = 0.16F;
    constexpr qreal LabelScale = 0.85;
    const ColourScheme &scheme = view.appearance().scheme();
    const Cells::Block *active = view.model().colouring().cells().blockAt(view.caret());
    const bool isActive = active && active->number == block.number && !block.isOutput();
    const QColor accent = scheme.look(Style::Function).colour;
    const QRectF band(0, row.top(), view.viewport()->width(), row.height());
    painter.save();
    if (!block.isOutput()) {
        painter.fillRect(band, isActive ? translucent(accent, ActiveOpacity) : translucent(scheme.text(), BarOpacity));
        painter.fillRect(QRectF(band.topLeft(), QSizeF(band.width(), 1)), isActive ? accent : scheme.separator);
    }
    QFont font = view.font();
    font.setPointSizeF(font.pointSizeF() * LabelScale);
    font.setItalic(block.isOutput());
    painter.setFont(font);
    painter.setPen(isActive ? scheme.text() : scheme.look(Style::Comment).colour);
    const QRectF room = band.adjusted(Screen::Margin, 0, -Screen::Margin, 0);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                     QFontMetricsF(font).elidedText(labelOfBar(view, block), Qt::ElideRight, room.width()));
    painter.restore();
}

void keepOutputsFolded(CodeView &view)
{
    view.folds().hide(linesOfOutputs(view.model().colouring()));
    QObject::connect(&view.model(), &TextModel::edited, &view, [&view](const TextChange &change) {
        const Buffer &text = view.model().text();
        const auto isInserted = [&](Range lines) {
            return std::ranges::any_of(change.shifts.parts(), [&](const Shifts::Part &part) {
                return part.inserted().contains(text.lineStart(lines.begin - 1));
            });
        };
        if (change.shifts.hullAfter().length() < CellBar::Length || change.addedLines == 1)
            return;
        std::vector<Range> outputs = linesOfOutputs(view.model().colouring());
        std::erase_if(outputs, std::not_fn(isInserted));
        view.folds().hide(outputs);
    });
}

} // namespace kernelpad
