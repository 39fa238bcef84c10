#include "document/provisionalkernel.h"

#include "text/shifts.h"

#include <QHash>

namespace kernelpad {

std::optional<ProvisionalKernel> ProvisionalKernel::of(const Analysis &analysis, int kernel)
{
    ProvisionalKernel result;
    Analysis &extract = result.m_extract;
    extract.files = analysis.files;
    extract.kernels.emplace_back();
    const MappedText &text = analysis.kernels[kernel].text;
    QHash<int, int> literals;
    for (Piece piece : text.pieces()) {
        if (piece.isWritten() && piece.rewrites != Rewrites())
            return std::nullopt;
        if (piece.isWritten() && !literals.contains(piece.index)) {
            literals.insert(piece.index, countOf(extract.literals));
            extract.literals.push_back(analysis.literals[piece.index]);
            if (const Region *region = analysis.regionAt(piece.source.begin))
                extract.regions.push_back(*region);
        }
        piece.index = piece.isWritten() ? literals[piece.index] : piece.index;
        Piece *last = result.m_parts.empty() ? nullptr : &result.m_parts.back().first;
        if (last && last->isWritten() && piece.isWritten() && last->source.end == piece.source.begin)
            last->source.end = piece.source.end;
        else
            result.m_parts.emplace_back(piece,
                                        piece.isWritten() ? QString() : piece.range.of(text.string()).toString());
    }
    std::ranges::sort(extract.regions, {}, [](const Region &region) { return region.range.begin; });
    return result;
}

Result<SourceEdits> ProvisionalKernel::writeBack(const QString &source, std::span<const TextEdit> edits)
{
    m_extract.source = source;
    auto written = kernelpad::writeBack(m_extract, 0, edits);
    m_extract.source.clear(); // While it is shared, the next edit would copy all of it.
    return written;
}

void ProvisionalKernel::follow(QStringView source, std::span<const TextEdit> edits)
{
    const auto move = [shifts = Shifts(edits)](Range &range) { range = shifts.map(range); };
    for (python::StringLiteral &literal : m_extract.literals) {
        move(literal.range);
        move(literal.content);
    }
    for (Region &region : m_extract.regions)
        move(region.range);
    MappedText text;
    for (auto &[piece, fixedText] : m_parts) {
        move(piece.source);
        if (piece.isWritten())
            text.append(python::decodeLiteral(source, m_extract.literals[piece.index], piece.index, piece.source));
        else
            text.append(fixedText, piece.origin, piece.source, piece.index);
    }
    m_extract.kernels.front().text = std::move(text);
}

} // namespace kernelpad
