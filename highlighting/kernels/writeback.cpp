#include "kernels/writeback.h"

#include "python/literalwriter.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QFileInfo>

namespace kernelpad {
namespace {

using python::StringLiteral;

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
    Writer(const Analysis &analysis, const MappedText &kernel)
        : m_analysis(analysis)
        , m_source(analysis.source)
        , m_kernel(kernel)
    {
    }

    Result<> add(const TextEdit &edit);
    Result<std::vector<TextEdit>> finish();
    bool needsCheck() const { return m_needsCheck; }

private:
    const StringLiteral &literalOf(const Piece &piece) const { return m_analysis.literals[piece.index]; }
    Result<Run> insertionAt(Offset offset) const;
    void append(Run run);
    void widen(Run &run, Range bounds) const;
    QString indented(Run &run, const QString &text) const;
    TextEdit spell(Run run) const;

    const Analysis &m_analysis;
    QStringView m_source;
    const MappedText &m_kernel;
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

Result<> Writer::add(const TextEdit &edit)
{
    if (edit.range.isEmpty()) {
        auto run = insertionAt(edit.range.begin);
        if (!run)
            return run.error();
        run->text = edit.text;
        append(*run);
        return {};
    }
    QString text = edit.text;
    for (const Piece &piece : m_kernel.piecesIn(edit.range)) {
        if (!piece.isWritten())
            return Error{whyReadOnly(m_analysis, piece)};
        const Range part = piece.range.clampedTo(edit.range);
        if (piece.origin == Origin::Escape && part != piece.range)
            return Error{tr("This is one escape in the source; replace all of it.")};
        append({part, piece.sourceOf(part), &piece, std::exchange(text, {})});
    }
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

TextEdit Writer::spell(Run run) const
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
                              const Surroundings &surroundings)
{
    const MappedText &text = analysis.kernels[kernel].text;
    Writer writer(analysis, text);
    for (const TextEdit &edit : edits) {
        if (const auto added = writer.add(edit); !added)
            return added.error();
    }
    auto written = writer.finish();
    if (!written)
        return written.error();
    if (!writer.needsCheck() || written->empty())
        return SourceEdits{*written};

    // The text goes through operations that can undo an edit, so see what Python would make of it.
    QString source = analysis.source;
    combined(source, *written).applyTo(source);
    QString wanted = text.string();
    combined(wanted, edits).applyTo(wanted);
    const Analysis after = analyse(source, surroundings);
    const auto successor = after.successorOf(analysis, kernel);
    const QString value = successor ? after.kernels[*successor].text.string() : QString();
    if (value == wanted)
        return SourceEdits{*written};
    if (successor && withoutWhitespace(value) == withoutWhitespace(wanted))
        return SourceEdits{*written, true};
    return Error{
        tr("Python changes this string before it is compiled, and would not keep that edit. Make it in the source.")};
}

} // namespace kernelpad
