#include "render/renderer.h"

namespace kernelpad {

void Renderer::appendRange(QString &output, Colouring &colouring, Range range, int firstLineNumber) const
{
    const IndexedText &text = colouring.text();
    for (int line = text.lineAt(range.begin); line < text.lineCount() && text.lineStart(line) < range.end; ++line) {
        const Range whole = text.lineRange(line);
        const Range shown = whole.clampedTo(range);
        Spans spans = colouring.line(line).spans;
        if (shown != whole) {
            const Spans all = std::exchange(spans, {});
            appendSpans(spans, all, shown.shifted(-whole.begin), whole.begin - shown.begin);
        }
        append(output, {line + firstLineNumber, text.slice(shown), spans, whole.end < range.end});
    }
}

QString Renderer::render(Colouring &colouring, Range range, int firstLineNumber) const
{
    QString output = header();
    appendRange(output, colouring, range, firstLineNumber);
    output += footer();
    return output;
}

} // namespace kernelpad
