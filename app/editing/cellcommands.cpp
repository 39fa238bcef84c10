#include "editing/cellcommands.h"

#include "editing/strokes.h"

#include <QRandomGenerator>

namespace kernelpad {
namespace {

const Cells::Block *cellAt(const Cells &cells, Position position, int distance = 0)
{
    const Cells::Block *block = cells.blockAt(position);
    return block ? cells.cell(block->number + distance) : nullptr;
}

Outcome changeOfCells(std::vector<Edit> edits, Position caret)
{
    return {Change{.edits = std::move(edits), .isOfCells = true}, Selection::at(caret)};
}

} // namespace

Outcome addCell(const EditContext &context, CellBar::Kind kind, bool isAbove)
{
    const Cells &cells = context.colouring.cells();
    const Cells::Block *cell = cellAt(cells, context.cursors.main().caret);
    const QString empty = CellBar{kind, QRandomGenerator::global()->generate64()}.text() + u'\n';
    if (!cell)
        return changeOfCells({{{}, empty}}, empty.size());
    const Extent around = cells.extentOf(*cell);
    if (isAbove)
        return changeOfCells({{Extent::at(around.begin), empty + u'\n'}}, around.begin + empty.size());
    return changeOfCells({{Extent::at(around.end), u'\n' + empty}}, around.end + 1 + empty.size());
}

Outcome deleteCell(const EditContext &context)
{
    const Cells &cells = context.colouring.cells();
    const Position caret = context.cursors.main().caret;
    const Cells::Block *cell = cellAt(cells, caret);
    if (!cell)
        return unchanged(context);
    const Extent whole = cells.extentOf(*cell);
    if (cellAt(cells, caret, 1))
        return changeOfCells({{{whole.begin, whole.end + 1}}}, whole.begin + CellBar::Length + 1);
    const Cells::Block *above = cellAt(cells, caret, -1);
    return changeOfCells({{{above ? whole.begin - 1 : 0, whole.end}}}, above ? above->body.end : 0);
}

Outcome moveCell(const EditContext &context, bool isUp)
{
    const Cells &cells = context.colouring.cells();
    const Position caret = context.cursors.main().caret;
    const Cells::Block *other = cellAt(cells, caret, isUp ? -1 : 1);
    if (!other)
        return unchanged(context);
    // The neighbour is what moves, so the marks and folds in this cell stay.
    const Extent own = cells.extentOf(*cellAt(cells, caret));
    const Extent passed = cells.extentOf(*other);
    const QString text = context.text.slice(passed);
    if (isUp)
        return changeOfCells({{{passed.begin, own.begin}}, {Extent::at(own.end), u'\n' + text}},
                             caret - text.size() - 1);
    return changeOfCells({{Extent::at(own.begin), text + u'\n'}, {{own.end, passed.end}}}, caret + text.size() + 1);
}

Position neighbouringCell(const Cells &cells, Position cursor, bool isBackward)
{
    const Cells::Block *cell = cellAt(cells, cursor, isBackward ? -1 : 1);
    return cell ? cell->body.begin : cursor;
}

std::vector<Range> linesOfOutputs(const Colouring &colouring)
{
    std::vector<Range> lines;
    for (const Cells::Block &block : colouring.cells().blocks()) {
        if (block.isOutput() && block.number > 0)
            lines.push_back({colouring.text().lineAt(block.body.begin), colouring.text().lineAt(block.body.end) + 1});
    }
    return lines;
}

} // namespace kernelpad
