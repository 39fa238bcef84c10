#include "python/syntax/literalwriter.h"

#include "text/characters.h"

namespace kernelpad::python {
namespace {

bool needsEscape(QChar c, const StringLiteral &literal)
{
    return (c < u' ' && c != u'\t' && c != u'\n') || (literal.isBytes && c > u'~');
}

QString escaped(QStringView text, const StringLiteral &literal, bool endsContent)
{
    QString result;
    int quotes = 0;
    for (Offset at = 0; at < text.size(); ++at) {
        const QChar c = text[at];
        quotes = c == literal.quote ? quotes + 1 : 0;
        const bool wouldClose =
            quotes > 0 && (!literal.isTriple || quotes == TripleLength || (endsContent && at + 1 == text.size()));
        if (wouldClose || c == u'\\') {
            result += u"\\"_s + c;
            quotes = 0;
        } else if (c == u'\n' && !literal.isTriple) {
            result += u"\\n"_s;
        } else if (needsEscape(c, literal)) {
            const QStringView character = text.mid(at, c.isHighSurrogate() ? 2 : 1);
            at += lengthOf(character) - 1;
            for (const char byte : character.toUtf8())
                result += QString::asprintf("\\x%02x", static_cast<unsigned char>(byte));
        } else {
            result += c;
        }
    }
    return result;
}

bool fitsRaw(QStringView text, const StringLiteral &literal, bool endsContent)
{
    if (std::ranges::any_of(text,
                            [&](QChar c) { return needsEscape(c, literal) || (c == u'\n' && !literal.isTriple); }))
        return false;
    int quotes = 0;
    for (Offset at = 0; at < text.size(); ++at) {
        quotes = text[at] == literal.quote ? quotes + 1 : 0;
        if (quotes == (literal.isTriple ? TripleLength : 1))
            return false;
        // Even in a raw literal, a backslash keeps the next quote from closing it.
        if (text[at] != u'\\')
            continue;
        if (++at == text.size())
            return !endsContent;
    }
    return quotes == 0 || !endsContent;
}

QString withDoubledBraces(QString text, const StringLiteral &literal)
{
    return literal.isFormatted ? text.replace(u'{', u"{{"_s).replace(u'}', u"}}"_s) : text;
}

} // namespace

QString spelledInLiteral(QString text, const StringLiteral &literal, bool endsContent)
{
    if (literal.isVerbatim())
        return text;
    if (!literal.isRaw)
        return escaped(withDoubledBraces(std::move(text), literal), literal, endsContent);
    if (fitsRaw(text, literal, endsContent))
        return withDoubledBraces(std::move(text), literal);
    const QString quotes(literal.isTriple ? TripleLength : 1, literal.quote);
    const QString bytes = literal.isBytes ? u"b"_s : QString();
    const StringLiteral inner{.quote = literal.quote, .isBytes = literal.isBytes};
    return u"%1 %2%3%4%3 r%2%5%1"_s.arg(quotes, bytes, QString(literal.quote), escaped(text, inner, true),
                                        literal.isFormatted ? u"f"_s : QString());
}

} // namespace kernelpad::python
