#include "ir/diffrows.h"

#include "ir/alignment.h"
#include "ir/locations.h"
#include "text/characters.h"

namespace kernelpad::ir {
namespace {

/// The words and symbols of a line, without its locations.
std::vector<Range> wordsOf(QStringView line)
{
    constexpr std::size_t MostWords = 1000;
    std::vector<Range> words;
    std::vector<Range> locations = noiseIn(line, true);
    std::erase_if(locations, [line](Range noise) { return !noise.of(line).startsWith(u"loc("); });
    auto location = locations.begin();
    const Offset end = lengthOf(line);
    for (Offset at = 0; (at = skipWhile(line, at, isBlank)) < end;) {
        if (location != locations.end() && at >= location->begin) {
            at = std::max(at, (location++)->end);
            continue;
        }
        const bool isName = isWordCharacter(line[at]) || QStringView(u"%^@#!").contains(line[at]);
        const Offset next =
            isName ? skipWhile(line, at + 1, [](QChar c) { return isWordCharacter(c) || c == u'.'; }) : at + 1;
        words.push_back({at, words.size() < MostWords ? next : end});
        at = words.back().end;
    }
    return words;
}

std::vector<Range> unmatched(const std::vector<Range> &words, const std::vector<std::pair<int, int>> &pairs,
                             int std::pair<int, int>::*side)
{
    std::vector<Range> ranges;
    auto pair = pairs.begin();
    for (int index = 0; index < countOf(words); ++index) {
        if (pair != pairs.end() && (*pair).*side == index)
            ++pair;
        else
            ranges.push_back(words[index]);
    }
    return ranges;
}

} // namespace

std::vector<Range> hunksOf(const DiffRows &rows, int context)
{
    std::vector<Range> hunks;
    for (int index = 0; index < countOf(rows); ++index) {
        if (!rows[index].isChanged && !rows[index].staysInSight)
            continue;
        const Range around{std::max(0, index - context), std::min(countOf(rows), index + context + 1)};
        if (hunks.empty() || hunks.back().end < around.begin)
            hunks.push_back(around);
        hunks.back().end = around.end;
    }
    return hunks;
}

QString countsOf(const DiffRows &rows)
{
    const auto count = [&rows](std::optional<DiffLine> DiffRow::*side) {
        return std::ranges::count_if(rows, [side](const DiffRow &row) { return row.isChanged && row.*side; });
    };
    return u"+%1 −%2"_s.arg(count(&DiffRow::after)).arg(count(&DiffRow::before));
}

std::vector<SignedLine> unified(const DiffRows &rows, Range part)
{
    std::vector<SignedLine> lines;
    std::vector<SignedLine> added;
    const auto endRun = [&] { std::ranges::copy(std::exchange(added, {}), std::back_inserter(lines)); };
    for (const DiffRow &row : std::span(rows).subspan(part.begin, part.length())) {
        if (!row.isChanged) {
            endRun();
            lines.push_back({u' ', &row.after.value()});
            continue;
        }
        if (row.before)
            lines.push_back({u'-', &*row.before});
        if (row.after)
            added.push_back({u'+', &*row.after});
    }
    endRun();
    return lines;
}

void markChangedWords(DiffLine &old, DiffLine &now, const WordKeys &keysOf)
{
    const std::vector<Range> oldWords = wordsOf(old.text);
    const std::vector<Range> newWords = wordsOf(now.text);
    const auto pairs = align(keysOf(old, oldWords, false), keysOf(now, newWords, true));
    if (2 * pairs.size() < std::max(oldWords.size(), newWords.size()))
        return;
    old.changedWords = unmatched(oldWords, pairs, &std::pair<int, int>::first);
    now.changedWords = unmatched(newWords, pairs, &std::pair<int, int>::second);
}

} // namespace kernelpad::ir
