#include "render/parallel.h"

#include <QtConcurrentMap>

namespace kernelpad {
namespace {

constexpr int PartLength = 128 * 1024;

struct Part {
    int firstLine;
    int endLine;
};

struct Rendered {
    QByteArray output;
    bool endsAtRest = true;
};

/// Cuts before lines that are likely to start in the lexer's first state: unindented ones after a blank line.
QList<Part> partsOf(const IndexedText &text, const Colouring::Recipe &recipe)
{
    const auto isLikelyAtRest = [&](int line) {
        const QStringView content = text.line(line);
        const bool startsAfresh = !content.isEmpty() && content.front().isLetter() && text.line(line - 1).isEmpty();
        if (recipe.language != Language::Python)
            return startsAfresh || recipe.language == Language::Mlir;
        return startsAfresh && (content.startsWith(u"def ") || content.startsWith(u"class "))
               && !recipe.analysis->regionAt(text.lineStart(line));
    };
    QList<Part> parts;
    for (int first = 0, end = 0; first < text.lineCount(); first = end) {
        end = text.lineAt(std::min(text.length(), text.lineStart(first) + PartLength)) + 1;
        while (end < text.lineCount() && !isLikelyAtRest(end))
            ++end;
        parts.append({first, end});
    }
    return parts;
}

Rendered renderPart(const Renderer &renderer, Colouring &colouring, Part part)
{
    const IndexedText &text = colouring.text();
    const bool isLast = part.endLine == text.lineCount();
    const Range range{text.lineStart(part.firstLine), isLast ? text.length() : text.lineStart(part.endLine)};
    QString output;
    output.reserve(3 * qsizetype(range.length()));
    renderer.appendRange(output, colouring, range);
    return {output.toUtf8(), isLast || colouring.hostLines().isAtRest(part.endLine)};
}

} // namespace

void renderInParallel(const Renderer &renderer, const IndexedText &text, const Colouring::Recipe &recipe,
                      const std::function<bool(const QByteArray &)> &write)
{
    const auto renderAlone = [&](Part part) {
        Colouring colouring(text, recipe);
        colouring.hostLines().startAt(part.firstLine);
        return renderPart(renderer, colouring, part);
    };
    const QList<Part> parts = partsOf(text, recipe);
    constexpr qsizetype Batch = 64;
    // Set where a cut turned out to lie within a string or a comment, to go on from the last good one.
    std::unique_ptr<Colouring> onward;
    for (qsizetype first = 0; first < parts.size(); first += Batch) {
        const QList<Part> batch = parts.mid(first, Batch);
        const QList<Rendered> all =
            parts.size() == 1 ? QList{renderAlone(parts.front())} : QtConcurrent::blockingMapped(batch, renderAlone);
        for (qsizetype index = 0; index < batch.size(); ++index) {
            const Rendered rendered = onward ? renderPart(renderer, *onward, batch[index]) : all[index];
            if (!write(rendered.output))
                return;
            if (rendered.endsAtRest) {
                onward.reset();
            } else if (!onward) {
                onward = std::make_unique<Colouring>(text, recipe);
                onward->hostLines().startAt(batch[index].firstLine);
            }
        }
    }
}

} // namespace kernelpad
