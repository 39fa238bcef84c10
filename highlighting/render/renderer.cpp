#include "render/renderer.h"

#include <QStringDecoder>

namespace kernelpad {

void Renderer::appendPart(Utf8Output &output, Colouring &colouring, int line, Extent within) const
{
    const TextSource &text = colouring.text();
    const Extent whole = text.lineExtent(line);
    const Extent shown = whole.clampedTo(within);
    QString content = text.slice(shown);
    Spans spans = colouring.line(line).spans;
    const Cells::Block *cell = colouring.cells().blockAt(whole.begin);
    if (cell && cell->barLine == whole) {
        content = commentFor(text.slice(whole));
        spans.back().range.end = lengthOf(content);
    } else if (shown != whole) {
        const Spans all = std::exchange(spans, {});
        const Range columns = partWithin(shown, whole);
        appendSpans(spans, all, columns, -columns.begin);
    }
    const bool isField = cell && cell->bar.kind == CellBar::Kind::Field;
    append(output, {colouring.cells().lineNumberOf(text, line), content, spans, whole.end < within.end, cell,
                    isField ? colouring.cells().titleAt(text, whole.begin) : QString()});
}

void Renderer::appendLine(Utf8Output &output, Colouring &colouring, int line) const
{
    if (const TextSource &text = colouring.text(); text.lineStart(line) < text.length())
        appendPart(output, colouring, line, text.whole());
}

QString Renderer::render(Colouring &colouring, Extent extent) const
{
    Utf8Output output;
    const TextSource &text = colouring.text();
    for (int line = text.lineAt(extent.begin); line < text.lineCount() && text.lineStart(line) < extent.end; ++line)
        appendPart(output, colouring, line, extent);
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
    return header() + QString(decoder.decode(output.bytes())) + footer();
}

} // namespace kernelpad
