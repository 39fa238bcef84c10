#include "render/renderer.h"

#include <QStringDecoder>

namespace kernelpad {

void Renderer::appendLine(Utf8Output &output, Colouring &colouring, int line) const
{
    const IndexedText &text = colouring.text();
    if (const Range range = text.lineRange(line); range.begin < text.length())
        append(output, {line + 1, text.slice(range), colouring.line(line).spans, range.end < text.length()});
}

QString Renderer::render(Colouring &colouring, Range range, int firstLineNumber) const
{
    Utf8Output output;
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
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
    return header() + QString(decoder.decode(output.bytes())) + footer();
}

} // namespace kernelpad
