#include "editing/folds.h"

#include "editing/reading.h"
#include "text/characters.h"

namespace kernelpad {
namespace {

using ShiftParts = std::span<const Shifts::Part>;

/// Those that end at a position or after it.
ShiftParts partsReaching(ShiftParts parts, Position position)
{
    const auto isBefore = [position](const Shifts::Part &part) { return part.shift.removed.end < position; };
    return {std::ranges::partition_point(parts, isBefore), parts.end()};
}

/// Where hidden lines are after a change; nothing if they were edited, or their header was joined or split.
std::optional<Range> survivingLines(Range lines, const Buffer &before, const Buffer &after, const Shifts &shifts)
{
    const Extent header = before.lineExtent(lines.begin - 1);
    const Position end = before.lineExtent(lines.end - 1).end;
    const ShiftParts inside = partsReaching(shifts.parts(), header.end + 1);
    if (!inside.empty() && inside.front().shift.removed.begin < end)
        return std::nullopt;
    const auto isLineBreak = [&after](Position at) { return !after.whole().contains(at) || after.at(at) == u'\n'; };
    const int first = after.lineAt(shifts.map(header.begin, Shift::Side::After)) + 1;
    const Position newEnd = shifts.map(end);
    const Range moved{first, after.lineAt(newEnd) + 1};
    if (moved.length() != lines.length() || !isLineBreak(newEnd) || !isLineBreak(shifts.map(header.begin) - 1))
        return std::nullopt;
    return moved;
}

} // namespace

Folds::Folds(const TextModel &model)
    : m_model(model)
{
    connect(&model, &TextModel::edited, this, &Folds::followEdit);
}

const Folds::Fold *Folds::lastFrom(int line) const
{
    const auto next = std::ranges::partition_point(m_folds, [line](const Fold &f) { return f.lines.begin <= line; });
    return next == m_folds.begin() ? nullptr : &*std::prev(next);
}

bool Folds::isHidden(int line) const
{
    const Fold *fold = lastFrom(line);
    return fold && fold->lines.contains(line);
}

void Folds::recount()
{
    int hidden = 0;
    for (Fold &fold : m_folds) {
        hidden += fold.lines.length();
        fold.hiddenSoFar = hidden;
    }
    m_text = m_folds.empty() ? Buffer() : m_model.text();
}

void Folds::hide(const std::vector<Range> &lines)
{
    std::vector<Fold> all = std::exchange(m_folds, {});
    const auto known = std::ssize(all);
    for (const Range range : lines) {
        if (const Range valid = range.clampedTo({1, m_model.text().lineCount()}); !valid.isEmpty())
            all.push_back({valid});
    }
    std::ranges::inplace_merge(all, all.begin() + known, {}, [](const Fold &fold) { return fold.lines.begin; });
    for (const Fold &fold : all) {
        if (!m_folds.empty() && fold.lines.begin <= m_folds.back().lines.end)
            m_folds.back().lines.end = std::max(m_folds.back().lines.end, fold.lines.end);
        else
            m_folds.push_back(fold);
    }
    recount();
    if (std::ssize(all) > known)
        Q_EMIT changed();
}

void Folds::reveal(int line)
{
    if (!isHidden(line))
        return;
    m_folds.erase(m_folds.begin() + (lastFrom(line) - m_folds.data()));
    recount();
    Q_EMIT changed();
}

void Folds::revealAll()
{
    if (m_folds.empty())
        return;
    m_folds.clear();
    recount();
    Q_EMIT changed();
}

std::vector<Range> Folds::hiddenLines() const
{
    std::vector<Range> lines;
    std::ranges::transform(m_folds, std::back_inserter(lines), &Fold::lines);
    return lines;
}

int Folds::rowCount() const
{
    return m_model.text().lineCount() - (m_folds.empty() ? 0 : m_folds.back().hiddenSoFar);
}

int Folds::rowOf(int line) const
{
    const Fold *fold = lastFrom(line);
    return fold ? std::max(line, fold->lines.end - 1) - fold->hiddenSoFar : line;
}

int Folds::lineOfRow(int row) const
{
    const auto next =
        std::ranges::partition_point(m_folds, [row](const Fold &f) { return f.lines.end - f.hiddenSoFar <= row; });
    return next == m_folds.begin() ? row : row + std::prev(next)->hiddenSoFar;
}

Cursors Folds::withFoldedBlocks(const Cursors &cursors) const
{
    if (m_folds.empty())
        return cursors;
    const Buffer &text = m_model.text();
    const auto closesBlock = [&text](int line) {
        return line < text.lineCount() && isOneOf(text.at(skipBlanks(text, text.lineStart(line))), u"})]\"'");
    };
    Selections selections = cursors.all();
    for (Selection &selection : selections) {
        const Extent extent = selection.extent();
        const int last = text.lineAt(std::max(extent.begin, extent.end - 1));
        int end = last + 1;
        // The line that closes a block may open the next, as "} else {" does.
        while (isHidden(end)) {
            end = lastFrom(end)->lines.end;
            end += closesBlock(end) ? 1 : 0;
        }
        if (end > last + 1) {
            selection = {text.lineStart(text.lineAt(extent.begin)),
                         end < text.lineCount() ? text.lineStart(end) : text.length()};
        }
    }
    return {std::move(selections), cursors.mainIndex()};
}

/// Only a fold that follows an edit is looked up in the text; the ones after it move as far.
void Folds::followEdit(const TextChange &change)
{
    if (m_folds.empty())
        return;
    const Buffer &text = m_model.text();
    ShiftParts ahead = change.shifts.parts();
    int nextEditedLine = change.firstLine;
    int distance = 0;
    for (Fold &fold : m_folds) {
        const Range lines = fold.lines;
        if (nextEditedLine >= lines.end) {
            fold.lines = lines.shifted(distance);
            continue;
        }
        fold.lines = survivingLines(lines, m_text, text, change.shifts).value_or(Range());
        const Position end = m_text.lineExtent(lines.end - 1).end;
        ahead = partsReaching(ahead, end);
        nextEditedLine = ahead.empty() ? m_text.lineCount() : m_text.lineAt(ahead.front().shift.removed.begin);
        distance = text.lineAt(change.shifts.map(end)) - (lines.end - 1);
    }
    const bool hasOpened = std::erase_if(m_folds, [](const Fold &fold) { return fold.lines.isEmpty(); }) > 0;
    recount();
    if (hasOpened)
        Q_EMIT changed();
}

} // namespace kernelpad
