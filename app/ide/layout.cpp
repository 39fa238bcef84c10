#include "ide/layout.h"

#include "cpp/cpplexer.h"
#include "kernels/fields.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

bool isWhiteSpace(QChar c)
{
    return isBlank(c) || c == u'\n';
}

/// For white space with a line break.
QStringView indentationAfter(QStringView gap)
{
    return gap.sliced(gap.lastIndexOf(u'\n') + 1);
}

/// The directives and the literals of some code, whose insides keep their white space.
std::vector<Range> verbatimPartsOf(QStringView code)
{
    std::vector<Range> parts;
    bool startsLine = true;
    bool isInDirective = false;
    CppLexer lexer(code);
    for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
        if (token.kind == CppToken::Kind::LineBreak) {
            startsLine = characterAt(code, token.range.begin - 1) != u'\\';
            isInDirective &= !startsLine;
            continue;
        }
        const bool opensDirective = std::exchange(startsLine, false) && code[token.range.begin] == u'#';
        const bool isText = token.kind == CppToken::Kind::String || token.kind == CppToken::Kind::BrokenString;
        if (isInDirective)
            parts.back().end = token.range.end;
        else if (opensDirective)
            parts.push_back({token.range.begin - 1, token.range.end}); // With its indentation.
        else if (isText)
            parts.push_back(token.range);
        isInDirective |= opensDirective;
    }
    return parts;
}

} // namespace

KernelLayout::KernelLayout(const Analysis &analysis, int kernel)
    : m_analysis(analysis)
    , m_kernel(analysis.kernels[kernel])
    , m_index(kernel)
{
    const QString &text = m_kernel.text.string();
    const KernelFields fields(m_kernel.text, analysis.source);
    auto field = fields.all().begin();
    Offset done = m_kernel.body.begin;
    const auto addUpTo = [&](Offset end) {
        for (const Piece &piece : m_kernel.text.piecesIn({done, end}))
            addText(piece, piece.range.clampedTo({done, end}));
        done = end;
    };
    for (; field != fields.all().end(); ++field) {
        const auto isCode = [&](const Piece &piece) {
            return piece.isWritten() && analysis.regionAt(piece.source.begin);
        };
        const auto pieces = m_kernel.text.piecesIn(field->range);
        // A whole string of code that fills a field is laid out too.
        const bool holdsLines = field->range.of(text).contains(u'\n') && std::ranges::any_of(pieces, isCode);
        if (field->range.begin < done || holdsLines)
            continue;
        addUpTo(field->range.begin);
        const Range line = lineAround(analysis.source, field->source.begin);
        addField(field->source, field->before->index,
                 line.of(analysis.source).trimmed() == field->source.of(analysis.source));
        done = field->range.end;
    }
    addUpTo(m_kernel.body.end);
    markFixedGaps();
    findMargins();
}

bool KernelLayout::mayBeTemplate() const
{
    static const QRegularExpression field(
        uR"("(?:[^"\\\n]|\\.)*"(*SKIP)(*FAIL)|\{\{|\}\}|\{[\w%#][^\s,;{}]*\}|\{%|%[%(a-z]|\$[\w{])"_s);
    const auto isFormattedElsewhere = [this](const FormatUse &use) {
        return std::ranges::any_of(m_kernel.text.pieces(), [&use](const Piece &piece) {
            return piece.isWritten() && piece.index == use.literal && piece.rewrites == Rewrites();
        });
    };
    const bool isFinal =
        m_kernel.isFile || (m_kernel.call >= 0 && std::ranges::none_of(m_analysis.formatUses, isFormattedElsewhere));
    return !isFinal && m_code.contains(field);
}

void KernelLayout::addText(const Piece &piece, Range range)
{
    const QString &text = m_kernel.text.string();
    const Region *region = piece.isWritten() ? m_analysis.regionAt(piece.source.begin) : nullptr;
    // A literal that several kernels share goes by one of them.
    const bool isFree = m_analysis.literals.empty()
                        || (region && region->kernel == m_index && m_analysis.literals[piece.index].isTriple);
    if (piece.origin == Origin::Placeholder)
        return addField(piece.source, -1, false);
    for (Offset at = range.begin; at < range.end; ++at) {
        if (!isWhiteSpace(text[at]))
            m_marks.push_back({lengthOf(m_code), piece.sourceOf(Range::at(at, 1)), piece.index, false, isFree});
        m_code += text[at];
    }
}

void KernelLayout::addField(Range source, int literal, bool standsAlone)
{
    // Alone on its line it may be any code, and as a comment it stays there.
    constexpr int Widest = 40;
    const QString word = standsAlone ? u"//"_s : QString(std::clamp(source.length(), 1, Widest), u'x');
    const bool isFree = literal >= 0 && m_analysis.literals[literal].isTriple && m_analysis.regionAt(source.begin)
                        && m_analysis.regionAt(source.begin)->kernel == m_index;
    for (Offset at = 0; at < word.size(); ++at)
        m_marks.push_back({lengthOf(m_code) + at, source, literal, true, isFree && at == 0});
    m_code += word;
}

/// In the source; it is white space only if the mark is free.
QStringView KernelLayout::gapBefore(int mark) const
{
    const Offset end = m_marks[mark].source.begin;
    return Range{skipBackWhile(m_analysis.source, end, isWhiteSpace), end}.of(m_analysis.source);
}

void KernelLayout::markFixedGaps()
{
    const std::vector<Range> verbatim = verbatimPartsOf(m_code);
    auto part = verbatim.begin();
    QSet<Offset> seen;
    for (int index = 0; index < countOf(m_marks); ++index) {
        Mark &mark = m_marks[index];
        part = std::find_if(part, verbatim.end(), [&mark](Range each) { return each.end > mark.inCode; });
        const Offset gapBegin = mark.source.begin - lengthOf(gapBefore(index));
        const bool followsMark =
            index > 0 && m_marks[index - 1].source.end == gapBegin && m_marks[index - 1].literal == mark.literal;
        const bool startsLiteral = mark.literal >= 0 && !m_kernel.isVerbatim
                                   && m_analysis.literals[mark.literal].content.begin == gapBegin
                                   && gapBefore(index).contains(u'\n');
        const bool isVerbatim = part != verbatim.end() && part->begin < mark.inCode;
        const bool isRepeat = seen.contains(mark.source.begin);
        seen.insert(mark.source.begin);
        mark.isFree = mark.isFree && (followsMark || startsLiteral) && !isVerbatim && !isRepeat;
    }
}

void KernelLayout::findMargins()
{
    QSet<int> withLines;
    for (int index = 0; index < countOf(m_marks); ++index) {
        const Mark &mark = m_marks[index];
        if (!mark.isFree)
            continue;
        QString &margin = m_margins[mark.literal];
        if (mark.literal < 0 || !gapBefore(index).contains(u'\n'))
            continue;
        const QStringView indentation = indentationAfter(gapBefore(index));
        if (!withLines.contains(mark.literal) || indentation.size() < margin.size())
            margin = indentation.toString();
        withLines.insert(mark.literal);
    }
}

/// A field may hold an operator, a directive or a comment, which the formatter has not seen.
bool KernelLayout::keepsMeaning(int mark, QStringView gap) const
{
    const bool followsField = mark > 0 && m_marks[mark - 1].isField;
    const QStringView old = gapBefore(mark);
    if (!followsField && !m_marks[mark].isField)
        return true;
    if (old.contains(u'\n'))
        return gap.contains(u'\n');
    if (old.isEmpty() == gap.isEmpty())
        return true;
    const QChar other = m_code[m_marks[followsField ? mark : mark - 1].inCode];
    return gap.isEmpty() ? isOneOf(other, u"()[],;") : !followsField || !isOneOf(other, u"=<>");
}

Result<std::vector<TextEdit>> KernelLayout::editsFor(const QString &formatted) const
{
    // Where a macro goes on in the next line is left to the formatter, and not taken over.
    const auto isSplice = [](QStringView text, Offset at) {
        return text[at] == u'\\' && characterAt(text, at + 1) == u'\n';
    };
    std::vector<QStringView> gaps;
    Offset at = 0;
    for (const Mark &mark : m_marks) {
        const Offset begin = at;
        const bool isOwnSplice = isSplice(m_code, mark.inCode);
        while (!isOwnSplice && at < formatted.size() && (isWhiteSpace(formatted[at]) || isSplice(formatted, at)))
            ++at;
        gaps.push_back(Range{begin, at}.of(formatted));
        if (!isOwnSplice && characterAt(formatted, at++) != m_code[mark.inCode])
            return Error{tr("clang-format would change more than white space")};
    }

    QHash<int, qsizetype> leastIndentation;
    for (int index = 0; index < countOf(m_marks); ++index) {
        const bool startsLine = index == 0 || gaps[index].contains(u'\n');
        if (const int literal = m_marks[index].literal; m_marks[index].isFree && literal >= 0 && startsLine) {
            const qsizetype indentation = indentationAfter(gaps[index]).size();
            leastIndentation.insert(literal, std::min(indentation, leastIndentation.value(literal, indentation)));
        }
    }
    std::vector<TextEdit> edits;
    for (int index = 0; index < countOf(m_marks); ++index) {
        const Mark &mark = m_marks[index];
        const QStringView old = mark.isFree ? gapBefore(index) : QStringView();
        const bool startsLiteral =
            mark.isFree && (index == 0 || m_marks[index - 1].source.end != mark.source.begin - old.size());
        const qsizetype lineBreaks = startsLiteral ? old.count(u'\n') : gaps[index].count(u'\n');
        if (!mark.isFree || gaps[index].contains(u'\\') || (startsLiteral && index > 0 && !gaps[index].contains(u'\n')))
            continue;
        const QString gap =
            lineBreaks == 0 ? gaps[index].toString()
                            : QString(lineBreaks, u'\n') + m_margins[mark.literal]
                                  + indentationAfter(gaps[index]).mid(leastIndentation.value(mark.literal)).toString();
        if (gap != old && keepsMeaning(index, gap))
            edits.push_back({{mark.source.begin - lengthOf(old), mark.source.begin}, gap});
    }
    return edits;
}

} // namespace kernelpad
