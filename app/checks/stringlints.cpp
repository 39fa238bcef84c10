#include "checks/lints.h"

#include "kernels/cpplexer.h"
#include "python/literalwriter.h"
#include "python/tokenizer.h"
#include "text/characters.h"
#include "text/translation.h"

namespace kernelpad {
namespace {

bool isBackslashEscape(const Piece &piece, QStringView source)
{
    return piece.origin == Origin::Escape && source[piece.source.begin] == u'\\' && !piece.range.isEmpty();
}

/// A C string or character literal as its author saw it: in the Python source, where its escapes are still whole.
struct Intended {
    Offset end; ///< In the kernel, after the closing quote.
    std::vector<const Piece *> escapes;
};

/// Reads from an opening quote to the next quote that is spelled the same way, on one line of one literal.
std::optional<Intended> intendedLiteral(const MappedText &text, QStringView source, Offset opening)
{
    const QString &kernel = text.string();
    const Piece &first = *text.pieceAt(opening);
    Intended result{};
    bool isEscapedInC = false;
    for (Offset at = opening + 1; at < kernel.size(); ++at) {
        const Piece &piece = *text.pieceAt(at);
        if (piece.origin == Origin::Generated || (piece.isWritten() && piece.index != first.index)
            || (kernel[at] == u'\n' && piece.origin != Origin::Escape))
            break;
        const bool closes = kernel[at] == kernel[opening] && piece.origin == first.origin;
        // '\\' is meant as one backslash, though the quote after it looks escaped once Python is done.
        const bool isLoneBackslash =
            kernel[opening] == u'\'' && at == opening + 2 && characterAt(kernel, at + 1) != u'\'';
        if (closes && (!isEscapedInC || isLoneBackslash)) {
            result.end = at + 1;
            if (isEscapedInC)
                result.escapes = {text.pieceAt(at - 1)};
            return result;
        }
        const bool breaks = kernel[at] == u'\n' || kernel[at] == u'\r' || kernel[at] == kernel[opening];
        if (breaks && !isEscapedInC && isBackslashEscape(piece, source))
            result.escapes.push_back(&piece);
        isEscapedInC = !isEscapedInC && kernel[at] == u'\\';
    }
    return std::nullopt;
}

Problem brokenLiteral(const Analysis &analysis, const std::vector<const Piece *> &escapes, const char *message)
{
    const QString spelling = escapes.front()->source.of(analysis.source).toString();
    Fix fix{tr("Escape the backslash")};
    for (const Piece *escape : escapes)
        fix.edits.push_back({escape->source, python::spelledInLiteral(escape->source.of(analysis.source).toString(),
                                                                      analysis.literals[escape->index], false)});
    return {escapes.front()->source, Severity::Error, u"broken-escape"_s, tr(message).arg(spelling), fix};
}

/// An apostrophe in #error text, or in prose under #if 0, opens nothing.
bool isCharacterLiteral(const Intended &literal, Offset opening)
{
    return literal.end - opening == 3;
}

/// The words of the Python code, in which any name that a field could use must be bound.
QSet<QStringView> wordsOutsideStrings(const Analysis &analysis)
{
    QSet<QStringView> words;
    python::Lexemes lexemes;
    python::TokenKind previous = python::TokenKind::End;
    for (const python::Token &token : python::tokenize(analysis.source, {0, lengthOf(analysis.source)}, lexemes)) {
        if (token.kind == python::TokenKind::Name
            || (token.kind == python::TokenKind::Star && previous == python::TokenKind::Import))
            words.insert(token.range.of(analysis.source));
        previous = token.kind;
    }
    return words;
}

/// Whether a field that Python can parse was still meant for C++: `int a[2] = {0};` or `torch::empty({n, m})`.
bool isMeantForCpp(const Analysis &analysis, const python::Field &field,
                   const std::function<bool(QStringView)> &isBound)
{
    const QStringView source = analysis.source;
    const QStringView expression = field.expression.of(source).trimmed();
    const QStringView first = wordAt(expression, 0).of(expression);
    if (first.isEmpty())
        return false;
    if (!isDigit(first.front())) {
        const QChar next = characterAt(expression, first.size());
        const bool couldBeBuiltIn = next == u'(' || next == u'"' || next == u'\'' || first.startsWith(u"__");
        python::Lexemes lexemes;
        const bool isName =
            python::tokenize(first, {0, lengthOf(first)}, lexemes).front().kind == python::TokenKind::Name;
        return isName && !couldBeBuiltIn && !expression.contains(u" for ") && !isBound(first);
    }
    const bool isNumbers =
        std::ranges::all_of(expression, [](QChar c) { return isDigit(c) || QStringView(u" ,.-f").contains(c); });
    const QStringView before = source.first(field.range.begin).right(16).trimmed();
    const bool initialisesArray = before.endsWith(u'=') && before.chopped(1).trimmed().endsWith(u']');
    return isNumbers
           && (expression.endsWith(u'f') || initialisesArray
               || (expression.contains(u',') && field.spec.isEmpty()
                   && characterAt(before, before.size() - 1) == u'('));
}

} // namespace

void lintEscapes(const Analysis &analysis, const Kernel &kernel, Problems &problems)
{
    const MappedText &text = kernel.text;
    const QStringView source = analysis.source;
    if (std::ranges::none_of(text.pieces(), [source](const Piece &piece) { return isBackslashEscape(piece, source); }))
        return;
    const QString masked = kernel.maskedText();
    CppLexer lexer(masked);
    for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
        const bool isComment = token.kind == CppToken::Kind::Comment && masked[token.range.begin + 1] == u'/';
        Offset opening = token.range.begin;
        if (isComment && token.range.of(masked).count(u'"') % 2 == 1)
            opening += static_cast<Offset>(token.range.of(masked).lastIndexOf(u'"'));
        else if (token.kind != CppToken::Kind::String && token.kind != CppToken::Kind::BrokenString)
            continue;
        const bool isQuoted =
            (masked[opening] == u'"' || masked[opening] == u'\'') && text.pieceAt(opening)->isWritten();
        const auto intended = isQuoted ? intendedLiteral(text, source, opening) : std::nullopt;
        if (!intended || intended->escapes.empty()
            || (masked[opening] == u'\'' && !isCharacterLiteral(*intended, opening)))
            continue;
        // "a\" may be an odd way to close a string, and work.
        const bool closesEarly = token.kind == CppToken::Kind::String && token.range.end < intended->end
                                 && masked[token.range.end - 1] == masked[intended->escapes.front()->range.begin];
        if (closesEarly && QStringView(u",;):").contains(characterAt(masked, token.range.end)))
            continue;
        problems.push_back(brokenLiteral(
            analysis, intended->escapes,
            isComment ? QT_TR_NOOP("Python turns %1 into a line break, which ends this C++ comment early")
                      : QT_TR_NOOP("Python resolves %1 before the compiler sees it, which breaks this C++ literal")));
        lexer.skipTo(isComment ? findOrEnd(masked, u'\n', intended->end) : intended->end);
    }
}

void lintBraces(const Analysis &analysis, Problems &problems)
{
    std::optional<QSet<QStringView>> words;
    const auto isBound = [&](QStringView name) {
        if (!words)
            words = wordsOutsideStrings(analysis);
        return words->contains(name) || words->contains(u"*") || words->contains(u"globals")
               || words->contains(u"exec");
    };
    const auto doubled = [&](const std::vector<Offset> &braces) {
        Fix fix{tr("Double the braces")};
        for (const Offset brace : braces)
            fix.edits.push_back({Range::at(brace), QString(analysis.source[brace])});
        return fix;
    };
    for (const Region &region : analysis.regions) {
        const python::StringLiteral &literal = analysis.literals[region.literal];
        if (!literal.strayBraces.empty() && literal.isClosed) {
            // Next to a doubled brace it is not certain which one is single.
            const bool isCertain = !literal.content.of(analysis.source).contains(u"}}")
                                   || literal.content.of(analysis.source).contains(u"{{");
            problems.push_back({Range::at(literal.strayBraces.front(), 1), Severity::Error, u"single-brace"_s,
                                tr("A single brace in an f-string is Python's; write it twice to pass it on"),
                                isCertain ? std::optional(doubled(literal.strayBraces)) : std::nullopt});
        }
        for (const python::Field &field : literal.fields) {
            if (isMeantForCpp(analysis, field, isBound)) {
                problems.push_back(
                    {field.range, Severity::Error, u"single-brace"_s,
                     tr("Python takes these braces for a field of the f-string; write them twice to pass them on"),
                     doubled({field.range.begin, field.range.end - 1})});
            }
        }
    }
}

} // namespace kernelpad
