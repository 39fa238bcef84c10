#include "kernels/writeback.h"

#include "kernels/kernelparts.h"
#include "python/literalwriter.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QFileInfo>

namespace kernelpad {
namespace {

using python::StringLiteral;

/// Holds the place of a field while the text around it is escaped. No escape applies to it, even in bytes.
const QString FieldMark = u"`field`"_s;

QString withoutWhitespace(QString text)
{
    return text.removeIf([](QChar c) { return c.isSpace(); });
}

/// Python refuses the value of a %d that is no longer there.
bool isPositional(QStringView field)
{
    return field.startsWith(u'%') && !field.startsWith(u"%(");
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
    Writer(const Analysis &analysis, const MappedText &kernel, const LineSpellings &removedEarlier)
        : m_analysis(analysis)
        , m_source(analysis.source)
        , m_kernel(kernel)
        , m_fields(filledFieldsOf(kernel, m_source))
        , m_removedEarlier(removedEarlier)
    {
    }

    Result<> add(const TextEdit &edit);
    Result<std::vector<TextEdit>> finish();
    bool needsCheck() const { return m_needsCheck; }
    const LineSpellings &removed() const { return m_removed; }

private:
    const StringLiteral &literalOf(const Piece &piece) const { return m_analysis.literals[piece.index]; }
    Result<Run> insertionAt(Offset offset) const;
    Result<> addReplacement(Range range, QString text);
    Result<QString> withFieldsMarked(const QString &text);
    void append(Run run);
    void widen(Run &run, Range bounds) const;
    QString indented(Run &run, const QString &text) const;
    TextEdit spell(Run run);

    const Analysis &m_analysis;
    QStringView m_source;
    const MappedText &m_kernel;
    std::vector<FilledField> m_fields;
    const LineSpellings &m_removedEarlier;
    std::optional<LineSpellings> m_present; ///< Of the whole kernel, once an edit needs them.
    LineSpellings m_removed;
    QStringList m_markedFields; ///< What each FieldMark in the runs stands for, in order.
    std::vector<Run> m_runs;
    bool m_needsCheck = false;
};

/// Between two pieces, text joins the kernel's own literal rather than a pasted value, and the line that it starts.
Result<Run> Writer::insertionAt(Offset offset) const
{
    const auto &pieces = m_kernel.pieces();
    const bool startsLine = offset == 0 || m_kernel.string()[offset - 1] == u'\n';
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
    return Run{Range::at(offset), Range::at(source), best};
}

/// Runs that touch become one, since how quotes are spelled depends on their neighbours.
void Writer::append(Run run)
{
    m_needsCheck |= run.piece->rewrites != Rewrites();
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

/// Lines that are moved, copied or pasted come as plain text, in which a field would turn into its present value.
Result<QString> Writer::withFieldsMarked(const QString &text)
{
    if (!mayCopyLines(text) || text.contains(FieldMark))
        return text;
    if (!m_present)
        m_present = spellingsOf(m_kernel, m_source, m_fields, {0, m_kernel.length()});
    QStringList lines = text.split(u'\n');
    for (QString &line : lines) {
        const QString key = line.trimmed();
        const QList<QStringList> spellings = m_present->values(key) + m_removedEarlier.values(key);
        if (spellings.empty())
            continue;
        QStringList parts = spellings.front();
        if (parts.empty() || spellings.count(parts) < spellings.size())
            return Error{tr("Python computes part of this line, and a copy would lose that. Copy it in the source.")};
        for (qsizetype field = 1; field < parts.size(); field += 2)
            m_markedFields.append(std::exchange(parts[field], FieldMark));
        line.replace(line.indexOf(key), key.size(), parts.join(QString()));
    }
    m_needsCheck |= !m_markedFields.empty();
    return lines.join(u'\n');
}

Result<> Writer::addReplacement(Range range, QString text)
{
    QSet<int> literals;
    Offset done = range.begin;
    bool removesField = false;
    for (const Piece &piece : m_kernel.piecesIn(range)) {
        if (piece.range.begin < done && piece.range.end <= done)
            continue;
        // A field goes with the text around it, but is not to be typed over.
        const auto field = std::ranges::lower_bound(m_fields, piece.range.begin, {},
                                                    [](const FilledField &each) { return each.range.begin; });
        if (field != m_fields.end() && field->range.begin == piece.range.begin && range.contains(field->range)
            && range != field->range && !isPositional(field->source.of(m_source))) {
            append({field->range, field->source, field->before, std::exchange(text, {})});
            done = field->range.end;
            removesField = true;
            continue;
        }
        if (!piece.isWritten())
            return Error{whyReadOnly(m_analysis, piece)};
        const Range part = piece.range.clampedTo(range);
        if (piece.origin == Origin::Escape && part != piece.range)
            return Error{tr("This is one escape in the source; replace all of it.")};
        append({part, piece.sourceOf(part), &piece, std::exchange(text, {})});
        literals.insert(piece.index);
    }
    const auto isAlsoElsewhere = [&](const KernelPart &part) {
        return part.isRepeated && literals.contains(part.literal);
    };
    if (literals.size() > 1 && std::ranges::any_of(partsOf(m_kernel), isAlsoElsewhere))
        return Error{
            tr("Part of this text comes from a literal that is used more than once. Change it in the source.")};
    if (removesField)
        m_removed.unite(spellingsOf(m_kernel, m_source, m_fields, range));
    return {};
}

Result<> Writer::add(const TextEdit &edit)
{
    const auto text = withFieldsMarked(edit.text);
    if (!text)
        return text.error();
    if (!edit.range.isEmpty())
        return addReplacement(edit.range, *text);
    auto run = insertionAt(edit.range.begin);
    if (!run)
        return run.error();
    run->text = *text;
    append(*run);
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
        const bool takesFields = literalOf(*run.piece).isFormatted || run.piece->rewrites != Rewrites();
        if (!takesFields && !m_markedFields.empty() && run.text.contains(FieldMark))
            return Error{tr("This line has a field, which the string at that place cannot hold.")};
        TextEdit edit = spell(run);
        // Leave alone what stays the same, so that the source's cursor and undo see only the real change.
        const TextEdit change = difference(edit.range.of(m_source), edit.text);
        edits.push_back({change.range.shifted(edit.range.begin), change.text});
    }
    std::ranges::stable_sort(edits, {}, [](const TextEdit &edit) { return edit.range.begin; });
    // A literal that is used twice needs the same change only once.
    edits.erase(std::unique(edits.begin(), edits.end()), edits.end());
    const auto overlap = [](const TextEdit &a, const TextEdit &b) { return a.range.end > b.range.begin; };
    if (std::ranges::adjacent_find(edits, overlap) != edits.end())
        return Error{tr("This text comes from one literal twice; change one use at a time.")};
    return edits;
}

} // namespace

QString whyReadOnly(const Analysis &analysis, const Piece &piece)
{
    constexpr int Longest = 60;
    const QString expression = piece.source.of(analysis.source).left(Longest).toString().simplified();
    switch (piece.origin) {
    case Origin::Literal:
    case Origin::Escape: break;
    case Origin::Computed: return tr("Python computes this text from %1. Change it in the source.").arg(expression);
    case Origin::Placeholder: return tr("The value of %1 is not known until the program runs.").arg(expression);
    case Origin::Generated: return tr("The library adds this text when it builds the kernel.");
    case Origin::File:
        return tr("This text is read from %1. Open that file to change it.")
            .arg(QFileInfo(analysis.files[piece.index]).fileName());
    }
    return {};
}

Result<SourceEdits> writeBack(const Analysis &analysis, int kernel, std::span<const TextEdit> edits,
                              const Surroundings &surroundings, const LineSpellings &removed)
{
    const MappedText &text = analysis.kernels[kernel].text;
    Writer writer(analysis, text, removed);
    for (const TextEdit &edit : edits) {
        if (const auto added = writer.add(edit); !added)
            return added.error();
    }
    auto written = writer.finish();
    if (!written)
        return written.error();
    SourceEdits result{.edits = *written, .removed = writer.removed()};
    if (!writer.needsCheck() || written->empty())
        return result;

    // The text goes through operations that can undo an edit, so see what Python would make of it.
    QString source = analysis.source;
    combined(source, *written).applyTo(source);
    QString wanted = text.string();
    combined(wanted, edits).applyTo(wanted);
    const Analysis after = analyse(source, surroundings);
    const auto successor = after.successorOf(analysis, kernel);
    const QString value = successor ? after.kernels[*successor].text.string() : QString();
    result.losesWhitespace = value != wanted;
    if (!result.losesWhitespace || (successor && withoutWhitespace(value) == withoutWhitespace(wanted)))
        return result;
    return Error{
        tr("Python changes this string before it is compiled, and would not keep that edit. Make it in the source.")};
}

} // namespace kernelpad
