#include "editing/folding.h"

#include "editing/brackets.h"
#include "text/characters.h"

namespace kernelpad {
namespace {

/// A block whose end is not found in this time does not fold.
constexpr int FoldPatienceMs = 1000;
/// Enough of a line to hold its indentation.
constexpr int IndentationReach = 1000;

std::optional<Extent> regionStartingOn(const Colouring &colouring, int line)
{
    const Extent extent = colouring.text().lineExtent(line);
    const auto [first, last] = colouring.regionsIn(extent);
    if (first == last)
        return std::nullopt;
    const Extent region = colouring.regionRanges()[last - 1];
    const bool isInString = colouring.sectionAt(region.begin).role != Section::Role::Kernel;
    return isInString && region.begin >= extent.begin && region.end > extent.end ? std::optional(region) : std::nullopt;
}

struct BlockOpener {
    Position position = 0;
    bool isColon = false;
};

/// The bracket or colon that the line's code ends in.
std::optional<BlockOpener> blockOpenerOf(Colouring &colouring, int line)
{
    constexpr QStringView PythonOpeners = u"{([:";
    const Extent extent = colouring.text().lineExtent(line);
    if (extent.length() > Lexer::LongestLine)
        return std::nullopt;
    const QString text = colouring.text().slice(extent);
    const Language language = colouring.languageAt(extent.end);
    const QStringView openers = language == Language::Python ? PythonOpeners : u"{";
    if (std::ranges::none_of(openers, [&text](QChar c) { return text.contains(c); }))
        return std::nullopt;
    const auto last = lastCodeBefore(colouring, extent.end, language);
    if (!last || !openers.contains(text[*last - extent.begin]))
        return std::nullopt;
    return BlockOpener{*last, text[*last - extent.begin] == u':'};
}

std::optional<int> endOfPythonBlock(Colouring &colouring, int header, QDeadlineTimer deadline)
{
    const TextSource &text = colouring.text();
    const auto indentOf = [&text](int line) { return indentationOf(text.headOfLine(line, IndentationReach)).size(); };
    // A signature over several lines is indented as its first line is.
    const auto opener = matchingBracket(colouring, text.lineStart(header) + indentOf(header), deadline);
    const qsizetype indent = indentOf(opener ? std::min(header, text.lineAt(*opener)) : header);
    int last = header;
    for (int line = header + 1; line < text.lineCount() && !colouring.cells().barOn(text, line); ++line) {
        if (deadline.hasExpired())
            return std::nullopt;
        const QString content = text.headOfLine(line, IndentationReach);
        const qsizetype width = indentationOf(content).size();
        if (width == content.size())
            continue;
        if (width <= indent) {
            const auto [first, end] = colouring.regionsIn(Extent::at(text.lineStart(line)));
            if (content[width] == u'#' && first == end)
                continue;
            const bool continuesString =
                first < end || colouring.line(line, deadline).spans.front().isCommentOrString();
            if (!continuesString && !Closers.contains(content[width]))
                break;
        }
        last = line;
    }
    return last;
}

std::optional<int> endOfFoldBy(Colouring &colouring, int line, QDeadlineTimer deadline)
{
    const TextSource &text = colouring.text();
    std::optional<int> last;
    if (const Cells::Block *block = colouring.cells().barOn(text, line)) {
        last = text.lineAt(block->body.end);
    } else if (const auto region = regionStartingOn(colouring, line)) {
        last = text.lineAt(region->end) - 1;
    } else if (const auto opener = blockOpenerOf(colouring, line)) {
        // In an f-string the brace is doubled, and either one finds the right line.
        if (opener->isColon)
            last = endOfPythonBlock(colouring, line, deadline);
        else if (const auto closer = matchingBracket(colouring, opener->position, deadline))
            last = text.lineAt(*closer) - 1;
    }
    return last > line ? last : std::nullopt;
}

} // namespace

bool startsFold(Colouring &colouring, int line)
{
    return line + 1 < colouring.text().lineCount()
           && (colouring.cells().barOn(colouring.text(), line) || regionStartingOn(colouring, line)
               || blockOpenerOf(colouring, line));
}

std::optional<int> endOfFold(Colouring &colouring, int line)
{
    return endOfFoldBy(colouring, line, QDeadlineTimer(FoldPatienceMs));
}

std::optional<int> enclosingFold(Colouring &colouring, int line)
{
    constexpr int FurthestHeader = 5000;
    const QDeadlineTimer deadline(FoldPatienceMs);
    for (int header = line; header >= std::max(0, line - FurthestHeader) && !deadline.hasExpired(); --header) {
        if (endOfFoldBy(colouring, header, deadline) >= line)
            return header;
    }
    return std::nullopt;
}

} // namespace kernelpad
