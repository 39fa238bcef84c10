#include "editing/folding.h"

#include "editing/brackets.h"
#include "text/characters.h"

namespace kernelpad {
namespace {

std::optional<Range> regionStartingOn(const Colouring &colouring, int line)
{
    const Range range = colouring.text().lineRange(line);
    const auto [first, last] = colouring.regionsIn(range);
    if (first == last)
        return std::nullopt;
    const Range region = colouring.regionRanges()[last - 1];
    return region.begin >= range.begin && region.end > range.end ? std::optional(region) : std::nullopt;
}

/// The bracket or colon that the line's code ends in.
std::optional<Offset> openerOf(Colouring &colouring, int line)
{
    const Range range = colouring.text().lineRange(line);
    const QStringView text = colouring.text().slice(range);
    if (text.size() > Lexer::LongestLine
        || std::ranges::none_of(text, [](QChar c) { return c == u'{' || c == u'(' || c == u'[' || c == u':'; }))
        return std::nullopt;
    const Language language = colouring.languageAt(range.end);
    const auto last = lastCodeBefore(colouring, range.end, language);
    const QStringView openers = language == Language::Python ? u"{([:" : u"{";
    return last && openers.contains(colouring.text().string()[*last]) ? last : std::nullopt;
}

int endOfPythonBlock(Colouring &colouring, int header, Offset colon)
{
    const IndexedText &text = colouring.text();
    // A signature over several lines is indented as its first line is.
    const auto opener = matchingBracket(colouring, text.lineStart(header) + lengthOf(indentationOf(text.line(header))));
    const qsizetype indent = indentationOf(text.line(text.lineAt(std::min(colon, opener.value_or(colon))))).size();
    int last = header;
    for (int line = header + 1; line < text.lineCount(); ++line) {
        const QStringView content = text.line(line);
        const qsizetype width = indentationOf(content).size();
        if (width == content.size())
            continue;
        if (width <= indent) {
            const Spans spans = colouring.line(line).spans;
            const auto [first, end] = colouring.regionsIn(Range::at(text.lineStart(line)));
            if (content[width] == u'#' && first == end)
                continue;
            const bool continuesString = first < end || spans.front().isCommentOrString();
            if (!continuesString && !QStringView(u")]}").contains(content[width]))
                break;
        }
        last = line;
    }
    return last;
}

} // namespace

bool startsFold(Colouring &colouring, int line)
{
    return line + 1 < colouring.text().lineCount() && (regionStartingOn(colouring, line) || openerOf(colouring, line));
}

std::optional<int> endOfFold(Colouring &colouring, int line)
{
    const IndexedText &text = colouring.text();
    int last = line;
    if (const auto region = regionStartingOn(colouring, line)) {
        last = text.lineAt(region->end) - 1;
    } else if (const auto opener = openerOf(colouring, line)) {
        // In an f-string the brace is doubled, and either one finds the right line.
        last = text.string()[*opener] == u':' ? endOfPythonBlock(colouring, line, *opener)
                                              : text.lineAt(matchingBracket(colouring, *opener).value_or(*opener)) - 1;
    }
    return last > line ? std::optional(last) : std::nullopt;
}

std::optional<int> enclosingFold(Colouring &colouring, int line)
{
    constexpr int FurthestHeader = 5000;
    for (int header = line; header >= std::max(0, line - FurthestHeader); --header) {
        if (endOfFold(colouring, header) >= line)
            return header;
    }
    return std::nullopt;
}

} // namespace kernelpad
