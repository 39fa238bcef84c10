#include "kernels/editrules.h"

#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using python::StringLiteral;

std::optional<int> literalAround(const Analysis &analysis, Offset offset)
{
    // Those inside the fields of others come last.
    const auto found =
        std::ranges::find_if(analysis.literals, [offset](auto &each) { return each.content.touches(offset); });
    if (found == analysis.literals.end())
        return std::nullopt;
    return static_cast<int>(found - analysis.literals.begin());
}

/// Whether Python joins two literals before anything else is done with them.
bool areOneString(const Analysis &analysis, int one, int other)
{
    static const QRegularExpression onlyLayout(uR"(\A(?:\s|\\|#.*)*+\z)"_s);
    for (int index = std::min(one, other); index < std::max(one, other); ++index) {
        const Range gap{analysis.literals[index].range.end, analysis.literals[index + 1].range.begin};
        if (gap.length() < 0 || !gap.of(analysis.source).toString().contains(onlyLayout))
            return false;
    }
    return true;
}

bool goesThroughMore(Rewrites one, Rewrites other)
{
    return one.formats > other.formats || one.percents > other.percents || one.templates > other.templates;
}

bool holdsAnyOf(QStringView text, QStringView signs)
{
    return std::ranges::any_of(signs, [text](QChar sign) { return text.contains(sign); });
}

std::span<const FormatUse> usesOfLiteral(const Analysis &analysis, int literal)
{
    // Clang 14 cannot compile the subrange that ranges::equal_range returns.
    return {std::ranges::lower_bound(analysis.formatUses, literal, {}, &FormatUse::literal),
            std::ranges::upper_bound(analysis.formatUses, literal, {}, &FormatUse::literal)};
}

} // namespace

Result<> checkPositionalFields(const Analysis &analysis, const KernelFields &fields, std::span<const KernelEdit> edits)
{
    // Only fields between the first edit and the last can change places.
    std::vector<Offset> before;
    std::vector<Offset> after;
    const auto note = [&](Range range, std::vector<Offset> &order) {
        for (const FilledField &field : fields.within(range)) {
            if (isPositional(field.source.of(analysis.source)))
                order.push_back(field.source.begin);
        }
    };
    std::optional<Offset> done;
    for (const auto &[edit, carried] : edits) {
        if (done) {
            note({*done, edit.range.begin}, before);
            note({*done, edit.range.begin}, after);
        }
        done = edit.range.end;
        note(edit.range, before);
        for (const CarriedField &field : carried) {
            if (isPositional(field.spelling))
                after.push_back(field.origin);
        }
    }
    if (before == after)
        return {};
    return Error{tr("Fields such as {} and %d take their values in order, so this would give one of them another "
                    "value. Change it in the source.")};
}

Result<> checkDestination(const Analysis &analysis, const CarriedField &field, int literal)
{
    if (field.spelling.isEmpty())
        return Error{tr("Python computes part of this text, and a copy would lose that. Copy it in the source.")};
    const auto home = literalAround(analysis, field.origin);
    if (home == literal)
        return {};
    const StringLiteral &to = analysis.literals[literal];
    if (home && analysis.literals[*home].isFormatted == to.isFormatted && !field.spelling.contains(to.quote)
        && !field.spelling.contains(u'\n')) {
        // A name in another f-string may be another variable. Only a value that is known can show that it is not.
        if (areOneString(analysis, *home, literal) || (to.isFormatted && field.placeholders == 0))
            return {};
    }
    return Error{tr("The field %1 would not mean the same in the string at that place.").arg(field.spelling)};
}

SharedLiterals::SharedLiterals(const Analysis &analysis, int kernel)
    : m_analysis(analysis)
{
    QSet<int> own;
    for (const Piece &piece : analysis.kernels[kernel].text.pieces()) {
        if (piece.isWritten())
            own.insert(piece.index);
    }
    for (const Kernel &each : analysis.kernels) {
        for (const Piece &piece : each.text.pieces()) {
            if (!piece.isWritten() || !own.contains(piece.index) || m_kernelUses.contains(piece.index, piece.rewrites))
                continue;
            m_kernelUses.insert(piece.index, piece.rewrites);
            m_areReworked |= piece.rewrites != Rewrites();
        }
    }
    for (const int literal : std::as_const(own))
        m_areReworked |= !usesOfLiteral(analysis, literal).empty();
}

Result<> SharedLiterals::check(const TextEdit &edit, const Piece &piece) const
{
    const auto changesSigns = [&](Rewrites other) {
        const QString signs = signsThatDiffer(piece.rewrites, other);
        return holdsAnyOf(edit.text, signs) || holdsAnyOf(edit.range.of(m_analysis.source), signs);
    };
    const auto breaks = [&](const FormatUse &use) {
        // A use that goes through less is a step on the way to this one, unless it is a kernel too.
        if (!goesThroughMore(use.rewrites, piece.rewrites))
            return false;
        const QString signs = signsThatDiffer(piece.rewrites, use.rewrites);
        const auto isHit = [&](Range mark) {
            // A letter right after $name would become part of the name.
            const bool extendsName = mark.end == edit.range.begin && m_analysis.source[mark.begin] == u'$';
            return (mark.overlaps(edit.range) || extendsName) && holdsAnyOf(mark.of(m_analysis.source), signs);
        };
        return changesSigns(use.rewrites) || std::ranges::any_of(use.marks, isHit);
    };
    if (std::ranges::none_of(usesOfLiteral(m_analysis, piece.index), breaks)
        && std::ranges::none_of(m_kernelUses.values(piece.index), changesSigns))
        return {};
    return Error{tr("This string is used again with other formatting, which this edit would break. "
                    "Change it in the source.")};
}

} // namespace kernelpad
