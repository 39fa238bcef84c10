#include "kernels/writeback.h"

#include "kernels/editrules.h"
#include "kernels/kernelparts.h"
#include "python/syntax/literalwriter.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QFileInfo>

namespace kernelpad {
namespace {

using python::StringLiteral;

/// Holds the place of a field while the text around it is escaped. No escape applies to it, even in bytes.
const QString FieldMark = u"`kernelpad-field`"_s;

QString withoutWhitespace(QString text)
{
    return text.removeIf([](QChar c) { return c.isSpace(); });
}

/// Part of an edit that lies within one literal, with nothing of the source left out between its characters.
struct Run {
    Range range; ///< In the kernel.
    Range source;
    const Piece *piece;
    QString text;
};

class Writer
{
public:
    Writer(const Analysis &analysis, int kernel)
        : m_analysis(analysis)
        , m_source(analysis.source)
        , m_kernel(analysis.kernels[kernel].text)
        , m_fields(m_kernel, m_source)
        , m_shared(analysis, kernel)
        , m_placeholders(m_fields.placeholdersIn({0, m_kernel.length()}))
        , m_needsCheck(m_shared.areReworked())
    {
    }

    Result<std::vector<TextEdit>> write(std::span<const KernelEdit> edits);
    bool needsCheck() const { return m_needsCheck; }
    /// How many the kernel is to have after the edits.
    int placeholders() const { return m_placeholders; }

private:
    const StringLiteral &literalOf(const Piece &piece) const { return m_analysis.literals[piece.index]; }
    Result<> add(const KernelEdit &edit);
    Result<std::vector<Run>> insertionAt(Offset offset, QStringView text) const;
    Result<std::vector<Run>> removalOf(Range range);
    void append(Run run);
    void widen(Run &run, Range bounds) const;
    QString indented(Run &run, const QString &text) const;
    TextEdit spell(Run run);
    Result<std::vector<TextEdit>> finish();

    const Analysis &m_analysis;
    QStringView m_source;
    const MappedText &m_kernel;
    KernelFields m_fields;
    SharedLiterals m_shared;
    QStringList m_markedFields; ///< What each FieldMark in the runs stands for, in order.
    std::vector<Run> m_runs;
    int m_placeholders;
    bool m_needsCheck;
};

/// Between two pieces, text joins the kernel's own literal rather than a pasted value, and the line that it starts.
Result<std::vector<Run>> Writer::insertionAt(Offset offset, QStringView text) const
{
    const auto &pieces = m_kernel.pieces();
    const bool startsLine = offset == 0 || m_kernel.string()[offset - 1] == u'\n';
    // A field with no value stays on its own line.
    if (const FilledField *field = m_fields.emptyAt(offset); field && text.contains(u'\n')) {
        const Offset source = startsLine && text.endsWith(u'\n') ? field->source.begin : field->source.end;
        return std::vector{Run{Range::at(offset), Range::at(source), field->before}};
    }
    const Piece *best = nullptr;
    int bestScore = -1;
    auto piece = std::ranges::partition_point(pieces, [offset](const Piece &each) { return each.range.end < offset; });
    for (; piece != pieces.end() && piece->range.begin <= offset; ++piece) {
        const bool isWithinEscape =
            piece->origin == Origin::Escape && piece->range.begin < offset && offset < piece->range.end;
        if (!piece->isWritten() || isWithinEscape)
            continue;
        const int score =
            (m_analysis.regionAt(piece->source.begin) ? 2 : 0) + ((piece->range.end > offset) == startsLine ? 1 : 0);
        if (score > bestScore) {
            best = &*piece;
            bestScore = score;
        }
    }
    if (!best) {
        const Piece *around = m_kernel.pieceAt(offset);
        const QString reason = around ? whyReadOnly(m_analysis, *around) : QString();
        return Error{reason.isEmpty() ? tr("No string literal reaches this place.") : reason};
    }
    const Offset source = offset == best->range.end ? best->source.end : best->sourceOf(Range::at(offset)).begin;
    return std::vector{Run{Range::at(offset), Range::at(source), best}};
}

/// Runs that touch become one, since how quotes are spelled depends on their neighbours.
void Writer::append(Run run)
{
    if (!m_runs.empty()) {
        Run &last = m_runs.back();
        const Range gap{last.source.end, run.source.begin};
        const bool isSameLiteral = last.piece->index == run.piece->index && gap.length() >= 0;
        if (isSameLiteral && last.range.end == run.range.begin && std::ranges::all_of(gap.of(m_source), isBlank)) {
            last.range.end = run.range.end;
            last.source.end = run.source.end;
            last.text += run.text;
            return;
        }
    }
    m_runs.push_back(std::move(run));
}

Result<std::vector<Run>> Writer::removalOf(Range range)
{
    std::vector<Run> runs;
    QSet<int> literals;
    const auto removeText = [&](Range text) -> Result<> {
        for (const Piece &piece : m_kernel.piecesIn(text)) {
            if (!piece.isWritten())
                return Error{whyReadOnly(m_analysis, piece)};
            const Range part = piece.range.clampedTo(text);
            if (piece.origin == Origin::Escape && part != piece.range)
                return Error{tr("This is one escape in the source; replace all of it.")};
            runs.push_back({part, piece.sourceOf(part), &piece});
            literals.insert(piece.index);
        }
        return {};
    };
    Offset done = range.begin;
    for (const FilledField &field : m_fields.within(range)) {
        if (field.range == range) // A field goes with the text around it, but is not to be typed over.
            break;
        if (const auto removed = removeText({std::exchange(done, field.range.end), field.range.begin}); !removed)
            return removed.error();
        runs.push_back({field.range, field.source, field.before});
        m_placeholders -= m_fields.placeholdersIn(field.range);
    }
    if (const auto removed = removeText({done, range.end}); !removed)
        return removed.error();
    const auto isAlsoElsewhere = [&](const KernelPart &part) {
        return part.isRepeated && literals.contains(part.literal);
    };
    if (literals.size() > 1 && std::ranges::any_of(partsOf(m_kernel), isAlsoElsewhere))
        return Error{
            tr("Part of this text comes from a literal that is used more than once. Change it in the source.")};
    return runs;
}

Result<> Writer::add(const KernelEdit &kernelEdit)
{
    const auto &[edit, fields] = kernelEdit;
    auto runs = edit.range.isEmpty() ? insertionAt(edit.range.begin, edit.text) : removalOf(edit.range);
    if (!runs)
        return runs.error();
    Run &first = runs->front();
    Offset done = 0;
    for (const CarriedField &field : fields) {
        if (auto fits = checkDestination(m_analysis, field, first.piece->index); !fits)
            return fits;
        first.text += Range{std::exchange(done, field.range.end), field.range.begin}.of(edit.text);
        first.text += FieldMark;
        m_markedFields.append(field.spelling);
        m_placeholders += field.placeholders;
        m_needsCheck = true;
    }
    first.text += QStringView(edit.text).sliced(done);
    for (Run &run : *runs)
        append(std::move(run));
    return {};
}

/// Takes in the neighbours that the new text could run together with.
void Writer::widen(Run &run, Range bounds) const
{
    const QChar quote = literalOf(*run.piece).quote;
    const auto neighbour = [&](Offset offset, bool isBefore) -> std::optional<Range> {
        const Piece *piece = bounds.contains(offset) ? m_kernel.pieceAt(offset) : nullptr;
        if (!piece || !piece->isWritten() || piece->index != run.piece->index)
            return std::nullopt;
        const Range source = piece->sourceOf(Range::at(offset, 1));
        const QStringView spelling = source.of(m_source);
        const bool isOctal = isBefore && piece->range.length() == 1 && spelling.size() > 1 && spelling[0] == u'\\'
                             && isDigit(spelling[1]);
        const bool isBackslash = spelling == u"\\" && (isBefore || literalOf(*piece).isRaw);
        const bool isAdjacent = isBefore ? source.end == run.source.begin : source.begin == run.source.end;
        return isAdjacent && (isOctal || isBackslash || spelling == quote) ? std::optional(source) : std::nullopt;
    };
    while (const auto source = neighbour(run.range.begin - 1, true)) {
        run.text.prepend(m_kernel.string()[--run.range.begin]);
        run.source.begin = source->begin;
    }
    while (const auto source = neighbour(run.range.end, false)) {
        run.text.append(m_kernel.string()[run.range.end++]);
        run.source.end = source->end;
    }
}

/// Gives each new line the margin that dedent() will take off again.
QString Writer::indented(Run &run, const QString &text) const
{
    const Range content = literalOf(*run.piece).content;
    const QStringView literal = content.of(m_source);
    const bool usesTabs = literal.contains(u"\n\t") || literal.startsWith(u'\t');
    const QString margin(run.piece->rewrites.margin, usesTabs ? u'\t' : u' ');
    const QString &kernel = m_kernel.string();
    const auto startsLine = [&kernel](Offset offset) { return offset == 0 || kernel[offset - 1] == u'\n'; };

    const Piece *next = run.range.end < kernel.size() ? m_kernel.pieceAt(run.range.end) : nullptr;
    const bool endsLiteral = !next || next->origin == Origin::Generated;
    const QChar following = endsLiteral ? u'\n' : kernel[run.range.end];
    const bool beginsAtLineStart = startsLine(run.range.begin);
    if (beginsAtLineStart)
        run.source.begin = skipBackWhile(m_source, run.source.begin, isBlank);
    if (startsLine(run.range.end)) {
        const bool staysEmpty = endsLiteral && (text.endsWith(u'\n') || (text.isEmpty() && beginsAtLineStart));
        const Offset blanks = skipWhile(m_source, run.source.end, isBlank);
        if (!endsLiteral && next->isWritten() && next->index == run.piece->index)
            run.source.end = std::max(run.source.end, std::min(blanks, next->sourceOf(Range::at(run.range.end)).begin));
        else if (!staysEmpty)
            run.source.end = blanks;
    }
    QString result;
    for (Offset at = 0; at <= text.size(); ++at) {
        const QChar c = at < text.size() ? text[at] : following;
        if ((at == 0 ? beginsAtLineStart : text[at - 1] == u'\n') && c != u'\n')
            result += margin;
        if (at < text.size())
            result += c;
    }
    return result;
}

TextEdit Writer::spell(Run run)
{
    const Rewrites &rewrites = run.piece->rewrites;
    constexpr int MostDoublings = 4;
    QString text = run.text;
    for (int round = 0; round < MostDoublings; ++round) {
        if (round < rewrites.formats)
            text.replace(u'{', u"{{"_s).replace(u'}', u"}}"_s);
        if (round < rewrites.percents)
            text.replace(u'%', u"%%"_s);
        if (round < rewrites.templates)
            text.replace(u'$', u"$$"_s);
    }
    if (rewrites.margin > 0)
        text = indented(run, text);
    const StringLiteral &literal = literalOf(*run.piece);
    const bool endsContent = run.source.end == literal.content.end;
    TextEdit edit{run.source, python::spelledInLiteral(text, literal, endsContent)};
    for (qsizetype at = 0; !m_markedFields.empty() && (at = edit.text.indexOf(FieldMark, at)) >= 0;)
        edit.text.replace(at, FieldMark.size(), m_markedFields.takeFirst());
    // "a""b" without the a would start a triple quote.
    const bool leavesNothing = edit.text.isEmpty() && run.source.begin == literal.content.begin;
    if (endsContent && !literal.isTriple && characterAt(m_source, literal.range.end) == literal.quote
        && (leavesNothing || literal.isRaw))
        edit = {{run.source.begin, literal.range.end}, edit.text + literal.quote + u' '};
    return edit;
}

Result<std::vector<TextEdit>> Writer::finish()
{
    for (std::size_t index = 0; index < m_runs.size(); ++index) {
        const Offset begin = index > 0 ? m_runs[index - 1].range.end : 0;
        widen(m_runs[index], {begin, index + 1 < m_runs.size() ? m_runs[index + 1].range.begin : m_kernel.length()});
    }
    std::vector<Run> widened = std::exchange(m_runs, {});
    for (Run &run : widened)
        append(std::move(run));

    std::vector<TextEdit> edits;
    for (const Run &run : m_runs) {
        TextEdit edit = spell(run);
        // Leave alone what stays the same, so that the source's cursor and undo see only the real change.
        const TextEdit change = difference(edit.range.of(m_source), edit.text);
        edits.push_back({change.range.shifted(edit.range.begin), change.text});
        if (const auto harmless = m_shared.check(edits.back(), *run.piece); !harmless)
            return harmless.error();
    }
    std::ranges::stable_sort(edits, {}, [](const TextEdit &edit) { return edit.range.begin; });
    // A literal that is used twice needs the same change only once.
    edits.erase(std::unique(edits.begin(), edits.end()), edits.end());
    const auto overlap = [](const TextEdit &a, const TextEdit &b) { return a.range.end > b.range.begin; };
    if (std::ranges::adjacent_find(edits, overlap) != edits.end())
        return Error{tr("This text comes from one literal twice; change one use at a time.")};
    return edits;
}

Result<std::vector<TextEdit>> Writer::write(std::span<const KernelEdit> edits)
{
    if (const auto kept = checkPositionalFields(m_analysis, m_fields, edits); !kept)
        return kept.error();
    for (const KernelEdit &edit : edits) {
        if (const auto added = add(edit); !added)
            return added.error();
    }
    return finish();
}

/// A field that is unknown or a guess rightly makes each use of its literal inexact. So where one is put in, a
/// use counts as long as it still has the text of that place.
std::ptrdiff_t workedOutArgumentsOf(const Analysis &analysis, std::optional<Offset> fieldAt)
{
    return std::ranges::count_if(analysis.kernels, [fieldAt](const Kernel &each) {
        return each.call >= 0 && (each.isExact || (fieldAt && each.text.fromSource(*fieldAt)));
    });
}

bool bringsField(const KernelEdit &edit)
{
    return !edit.fields.empty();
}

} // namespace

QString whyReadOnly(const Analysis &analysis, const Piece &piece)
{
    constexpr int Longest = 60;
    const QString expression = piece.source.of(analysis.source).left(Longest).toString().simplified();
    switch (piece.origin) {
    case Origin::Literal:
    case Origin::Escape: break;
    case Origin::Computed:
        if (!analysis.trials.empty())
            return tr("This text stands for %1, with the trial values. Change it in the source.").arg(expression);
        return tr("Python computes this text from %1. Change it in the source.").arg(expression);
    case Origin::Placeholder: return tr("The value of %1 is not known until the program runs.").arg(expression);
    case Origin::Generated: return tr("The library adds this text when it builds the kernel.");
    case Origin::File:
        return tr("This text is read from %1. Open that file to change it.")
            .arg(QFileInfo(analysis.files[piece.index]).fileName());
    }
    return {};
}

Result<SourceEdits> writeBack(const Analysis &analysis, int kernel, std::span<const KernelEdit> edits,
                              const Surroundings &surroundings)
{
    // What a trial value stands for could not be put back by a paste.
    const auto takesComputedText = [&text = analysis.kernels[kernel].text](const KernelEdit &each) {
        return std::ranges::count(text.piecesIn(each.edit.range), Origin::Computed, &Piece::origin) > 0;
    };
    if (!analysis.trials.empty() && std::ranges::any_of(edits, takesComputedText))
        return Error{tr("This may hold a trial value. Remove those first, or make the edit in the source.")};

    Writer writer(analysis, kernel);
    const auto written = writer.write(edits);
    if (!written)
        return written.error();
    if (!writer.needsCheck() || written->empty())
        return SourceEdits{*written};

    // The text goes through operations that can undo an edit, so see what Python would make of it.
    QString source = analysis.source;
    combined(source, *written).applyTo(source);
    std::vector<TextEdit> asked;
    std::ranges::transform(edits, std::back_inserter(asked), &KernelEdit::edit);
    QString wanted = analysis.kernels[kernel].text.string();
    combined(wanted, asked).applyTo(wanted);
    Surroundings asTried = surroundings;
    asTried.trials = analysis.trials;
    const Analysis after = analyse(source, asTried);
    const auto successor = after.successorOf(analysis, kernel);
    const MappedText *value = successor ? &after.kernels[*successor].text : nullptr;
    if (!value || withoutWhitespace(value->string()) != withoutWhitespace(wanted)
        || std::ranges::count(value->pieces(), Origin::Placeholder, &Piece::origin) != writer.placeholders())
        return Error{tr("Python changes this string before it is compiled, and would not keep that edit. "
                        "Make it in the source.")};
    const auto fieldAt =
        std::ranges::any_of(edits, bringsField) ? std::optional(written->front().range.begin) : std::nullopt;
    if (workedOutArgumentsOf(after, fieldAt) < workedOutArgumentsOf(analysis, fieldAt))
        return Error{tr("Python could no longer work out every use of this string. Make the edit in the source.")};
    return SourceEdits{*written, difference(value->string(), wanted)};
}

} // namespace kernelpad
