#include "ir/locations.h"

#include "ir/lineforms.h"
#include "ir/navigation.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad::ir {
namespace {

/// The end of the brackets that open at an offset, skipping strings.
Offset endOfBrackets(QStringView line, Offset at, QChar closer)
{
    const QChar opener = line[at];
    for (int depth = 0; at < line.size(); ++at) {
        if (line[at] == u'"')
            at = findOrEnd(line, u'"', at + 1);
        else if (line[at] == opener)
            ++depth;
        else if (line[at] == closer && --depth == 0)
            return at;
    }
    return lengthOf(line);
}

/// The loc(...) that a cursor is in, without its closing bracket.
std::optional<Range> locationAround(QStringView text, Offset cursor)
{
    const Range near = lineAround(text, cursor).clampedTo({cursor - HeadLength, cursor + HeadLength});
    const QStringView line = near.of(text);
    const auto start = static_cast<Offset>(line.lastIndexOf(u"loc(", cursor - near.begin));
    if (start < 0)
        return std::nullopt;
    const Range location = Range{start, endOfBrackets(line, start + lengthOf(u"loc"), u')')}.shifted(near.begin);
    return location.touches(cursor) ? std::optional(location) : std::nullopt;
}

} // namespace

std::optional<Range> locationAliasAt(QStringView text, Offset cursor)
{
    constexpr QStringView Opening = u"loc(#";
    if (const Range name = mlirNameAt(text, cursor); name.of(text).startsWith(u"#loc"))
        return name;
    const auto location = locationAround(text, cursor);
    if (!location || !location->of(text).startsWith(Opening))
        return std::nullopt;
    return mlirNameAt(text, location->begin + lengthOf(Opening));
}

std::optional<SourceLocation> sourceLocationAt(QStringView text, Offset cursor)
{
    static const QRegularExpression place(uR"("((?:[^"\\]|\\.)+)\":(?<line>\d+)(?::(?<column>\d+))?)"_s);
    static const QRegularExpression diagnostic(uR"(^(\S[^:"]*):(\d+):(\d+): (?:error|warning|note|remark):)"_s);
    const Range line = lineAround(text, cursor);
    if (const auto match = diagnostic.match(line.of(text).left(HeadLength).toString());
        match.hasMatch() && cursor - line.begin < match.capturedEnd())
        return std::pair(match.captured(1), Location{match.capturedView(2).toInt(), match.capturedView(3).toInt()});
    const auto alias = locationAliasAt(text, cursor);
    const Range location = locationAround(text, cursor).value_or(Range());
    const QString searched = alias ? descriptionOf(text, *alias) : location.of(text).toString();
    // Of several, as in a call site, the one under the cursor; else the first.
    QRegularExpressionMatch chosen = place.match(searched);
    for (const auto &match : place.globalMatch(searched)) {
        if (!alias && match.capturedStart() <= cursor - location.begin)
            chosen = match;
    }
    if (!chosen.hasMatch())
        return std::nullopt;
    return std::pair(chosen.captured(1), Location{chosen.capturedView(u"line").toInt(),
                                                  std::max(1, chosen.capturedView(u"column").toInt())});
}

std::vector<Range> noiseIn(QStringView line, bool withLocations)
{
    constexpr int LongestShown = 240;
    constexpr int Kept = 24;
    std::vector<Range> noise;
    const auto findEach = [&](QStringView start, const auto &rangeAt) {
        for (Offset at = findOrEnd(line, start, 0); at < line.size();) {
            const Range range = rangeAt(at + lengthOf(start));
            if (!range.isEmpty() && std::ranges::none_of(noise, [range](Range other) { return other.overlaps(range); }))
                noise.push_back(range);
            at = noise.size() > LongestShown
                     ? lengthOf(line)
                     : findOrEnd(line, start, std::min(std::max(range.end, at + 1), lengthOf(line)));
        }
    };
    const auto ifLong = [](Range content) {
        return content.length() > LongestShown ? Range{content.begin + Kept, content.end} : Range::at(content.end);
    };
    if (line.size() > LongestShown) {
        findEach(u"\"0x", [&](Offset at) { return ifLong({at, findOrEnd(line, u'"', at)}); });
        findEach(u"dense<", [&](Offset at) {
            return characterAt(line, at) == u'"' ? Range::at(at) : ifLong({at, findOrEnd(line, u'>', at)});
        });
    }
    if (withLocations)
        findEach(u" loc(", [&](Offset at) {
            return Range{at - lengthOf(u"loc("), std::min(endOfBrackets(line, at - 1, u')') + 1, lengthOf(line))};
        });
    std::ranges::sort(noise, {}, &Range::begin);
    return noise;
}

bool isLocationAlias(QStringView line)
{
    return line.startsWith(u'#') && line.left(HeadLength).contains(u" = loc(");
}

} // namespace kernelpad::ir
