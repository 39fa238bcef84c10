#include "document/provisionalkernel.h"

#include "document/analyser.h"
#include "kernels/editrules.h"
#include "text/characters.h"

#include <QHash>

namespace kernelpad {
namespace {

python::StringLiteral literalAt(QStringView source, Offset begin)
{
    return python::LiteralScanner(source).scan({begin, skipWhile(source, begin, isWordCharacter)});
}

/// Moves a literal with a change, and tells whether Python still finds its end and its fields in the same places.
bool keepsShape(python::StringLiteral &literal, QStringView source, const Shifts &shifts)
{
    if (literal.isVerbatim()) {
        literal = python::StringLiteral::verbatim(shifts.map(literal.range));
        return true;
    }
    const python::StringLiteral now = literalAt(source, shifts.map(literal.range.begin));
    const auto isSame = [&shifts](const python::Field &old, const python::Field &field) {
        return shifts.mapWithin(old.range) == field.range;
    };
    const bool isKept = now.isClosed && now.content == shifts.map(literal.content) && now.strayBraces.empty()
                        && std::ranges::equal(literal.fields, now.fields, isSame);
    literal = now;
    return isKept;
}

/// From a kernel's first literal to its last, and the quotes that could follow that and change what it is.
Range stretchOf(const Analysis &analysis, const MappedText &text)
{
    constexpr Offset LongestQuote = 3;
    std::optional<Range> stretch;
    for (const Piece &piece : text.pieces()) {
        const Range range = piece.isWritten() ? analysis.literals[piece.index].range : piece.source;
        stretch = stretch ? Range{std::min(stretch->begin, range.begin), std::max(stretch->end, range.end)} : range;
    }
    return stretch ? Range{stretch->begin, std::min(stretch->end + LongestQuote, lengthOf(analysis.source))} : Range();
}

} // namespace

std::optional<ProvisionalKernel> ProvisionalKernel::of(const Analysis &analysis, int kernel)
{
    const MappedText &text = analysis.kernels[kernel].text;
    const auto isRewritten = [](const Piece &piece) { return piece.isWritten() && piece.rewrites != Rewrites(); };
    if (std::ranges::any_of(text.pieces(), isRewritten))
        return std::nullopt;
    const Range stretch = stretchOf(analysis, text);
    ProvisionalKernel result;
    result.m_start = stretch.begin;
    result.m_isShared = SharedLiterals(analysis, kernel).areReworked();
    Analysis &extract = result.m_extract;
    extract.source = stretch.of(analysis.source).toString();
    extract.files = analysis.files;
    extract.kernels.emplace_back();
    QHash<int, int> literals;
    for (Piece piece : text.pieces()) {
        if (piece.isWritten() && !literals.contains(piece.index)) {
            literals.insert(piece.index, countOf(extract.literals));
            const python::StringLiteral &literal = analysis.literals[piece.index];
            const Range range = literal.range.shifted(-stretch.begin);
            extract.literals.push_back(literal.isVerbatim() ? python::StringLiteral::verbatim(range)
                                                            : literalAt(extract.source, range.begin));
            if (const Region *region = analysis.regionAt(piece.source.begin))
                extract.regions.emplace_back(*region).range = region->range.shifted(-stretch.begin);
        }
        piece.index = piece.isWritten() ? literals[piece.index] : piece.index;
        piece.source = piece.source.shifted(-stretch.begin);
        Piece *last = result.m_parts.empty() ? nullptr : &result.m_parts.back().first;
        if (last && last->isWritten() && piece.isWritten() && last->source.end == piece.source.begin)
            last->source.end = piece.source.end;
        else
            result.m_parts.emplace_back(piece,
                                        piece.isWritten() ? QString() : piece.range.of(text.string()).toString());
    }
    std::ranges::sort(extract.regions, {}, [](const Region &region) { return region.range.begin; });
    result.decode();
    // A slice of a literal, say, is not what decoding gives.
    return result.text().string() == text.string() ? std::optional(std::move(result)) : std::nullopt;
}

void ProvisionalKernel::decode()
{
    MappedText text;
    for (const auto &[piece, fixedText] : m_parts) {
        if (piece.isWritten())
            text.append(
                python::decodeLiteral(m_extract.source, m_extract.literals[piece.index], piece.index, piece.source));
        else
            text.append(fixedText, piece.origin, piece.source, piece.index);
    }
    m_extract.kernels.front().text = std::move(text);
}

std::vector<CarriedField> ProvisionalKernel::fieldsCopiedWith(Range range) const
{
    std::vector<CarriedField> fields = KernelFields(text(), m_extract.source).copiedWith(range);
    for (CarriedField &field : fields)
        field.origin += m_start;
    return fields;
}

std::vector<KernelEdit> ProvisionalKernel::carriedThrough(std::span<const TextEdit> edits) const
{
    return KernelFields(text(), m_extract.source).carriedThrough(edits);
}

std::optional<SourceEdits> ProvisionalKernel::writeBack(std::span<const KernelEdit> edits) const
{
    if (m_isShared || std::ranges::any_of(edits, [](const KernelEdit &edit) { return !edit.fields.empty(); }))
        return std::nullopt;
    auto written = kernelpad::writeBack(m_extract, 0, edits);
    if (!written)
        return std::nullopt;
    for (TextEdit &edit : written->edits)
        edit.range = edit.range.shifted(m_start);
    return std::move(*written);
}

bool ProvisionalKernel::isWithinLiteral(Extent extent) const
{
    return std::ranges::any_of(m_parts, [extent](const auto &part) {
        return part.first.isWritten() && Extent(part.first.source).contains(extent);
    });
}

bool ProvisionalKernel::follow(const Buffer &source, const Shifts &shifts)
{
    if (source.length() > Analyser::LongestAnalysed)
        return false;
    Shifts inStretch;
    for (const Shifts::Part &part : shifts.parts()) {
        const Extent removed = part.shift.removed.shifted(-m_start);
        if (!isWithinLiteral(removed))
            return false;
        inStretch.append({removed, part.shift.added});
    }
    const Range replaced = narrowed(inStretch.hullBefore());
    m_extract.source.replace(replaced.begin, replaced.length(), source.slice(shifts.hullAfter()));
    const auto isKept = [&](python::StringLiteral &literal) {
        return keepsShape(literal, m_extract.source, inStretch);
    };
    if (source.fault() || !std::ranges::all_of(m_extract.literals, isKept))
        return false;
    for (Region &region : m_extract.regions)
        region.range = inStretch.map(region.range);
    for (auto &[piece, fixedText] : m_parts)
        piece.source = inStretch.map(piece.source);
    decode();
    return true;
}

} // namespace kernelpad
