#include "editing/brackets.h"

#include "text/characters.h"

namespace kernelpad {
namespace {

bool isCode(const Span &span, Language language)
{
    return span.language == language && !span.isCommentOrString();
}

const Span *spanAt(const Spans &spans, int column)
{
    const auto span =
        std::ranges::partition_point(spans, [column](const Span &each) { return each.range.end <= column; });
    return span == spans.end() ? nullptr : &*span;
}

/// Walks from an offset, in one direction, to the first `wanted` that no `nested` has claimed.
std::optional<Offset> search(Colouring &colouring, Offset from, int step, QChar nested, QChar wanted, Language language,
                             QDeadlineTimer deadline)
{
    const IndexedText &text = colouring.text();
    int depth = 0;
    for (int line = text.lineAt(std::max(from, 0)); line >= 0 && line < text.lineCount() && !deadline.hasExpired();
         line += step) {
        const Range range = text.lineRange(line);
        std::optional<Spans> spans;
        for (Offset at = step > 0 ? std::max(from, range.begin) : std::min(from, range.end - 1); range.contains(at);
             at += step) {
            const QChar c = text.string()[at];
            if (c != nested && c != wanted)
                continue;
            if (!spans)
                spans = colouring.line(line, deadline).spans;
            const Span *span = spanAt(*spans, at - range.begin);
            if (span && isCode(*span, language) && (depth += c == nested ? 1 : -1) < 0)
                return at;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Offset> matchingBracket(Colouring &colouring, Offset bracket, QDeadlineTimer deadline)
{
    const IndexedText &text = colouring.text();
    const QChar c = characterAt(text.string(), bracket);
    const qsizetype opener = Openers.indexOf(c);
    const qsizetype closer = Closers.indexOf(c);
    if (opener < 0 && closer < 0)
        return std::nullopt;
    const int line = text.lineAt(bracket);
    const Spans spans = colouring.line(line, deadline).spans;
    const Span *span = spanAt(spans, bracket - text.lineStart(line));
    if (!span || span->isCommentOrString())
        return std::nullopt;
    const int step = opener >= 0 ? 1 : -1;
    return search(colouring, bracket + step, step, c, opener >= 0 ? Closers[opener] : Openers[closer], span->language,
                  deadline);
}

std::optional<Offset> openBracketBefore(Colouring &colouring, Offset offset, QChar closer, QDeadlineTimer deadline)
{
    const qsizetype kind = Closers.indexOf(closer);
    if (kind < 0)
        return std::nullopt;
    return search(colouring, offset - 1, -1, closer, Openers[kind], colouring.languageAt(offset), deadline);
}

std::optional<std::pair<Offset, Offset>> bracketsAt(Colouring &colouring, Offset cursor, QDeadlineTimer deadline)
{
    for (const Offset bracket : {cursor, cursor - 1}) {
        if (const auto partner = matchingBracket(colouring, bracket, deadline))
            return std::pair(bracket, *partner);
    }
    return std::nullopt;
}

std::optional<Offset> lastCodeBefore(Colouring &colouring, Offset offset, Language language)
{
    const IndexedText &text = colouring.text();
    const int line = text.lineAt(offset);
    const Offset start = text.lineStart(line);
    const Spans spans = colouring.line(line, QDeadlineTimer(0)).spans;
    for (auto span = spans.rbegin(); span != spans.rend(); ++span) {
        const Range range = span->range.shifted(start).clampedTo({start, offset});
        const Offset end = range.begin + skipBackWhile(text.slice(range), range.length(), isBlank);
        if (end > range.begin && span->style < Style::Comment)
            return isCode(*span, language) ? std::optional(end - 1) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace kernelpad
