#include "python/syntax/magics.h"

#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad::python {

Tokens MagicReader::read(QStringView source, Offset at, bool startsLine, const Tokens &earlier)
{
    // What it times runs among the notebook's own variables.
    static const QRegularExpression timing(uR"(^%time(?=\s+(?!(?:for|while|with|if)\b)\w))"_s);
    for (; m_counted < earlier.size(); ++m_counted)
        m_openBrackets += int(earlier[m_counted].isOpener()) - int(earlier[m_counted].isCloser());
    if (m_openBrackets > 0)
        return {};
    Range rest{at, findOrEnd(source, u'\n', at)};
    if (!startsLine && isOneOf(rest.of(source).trimmed(), {u"?", u"??"}))
        return {{rest, TokenKind::Semicolon}};
    if (!startsLine && (earlier.empty() || earlier.back().kind != TokenKind::Assign))
        return {};
    if (const auto match = startsLine ? timing.match(rest.of(source).toString()) : QRegularExpressionMatch();
        match.hasMatch()) {
        const Range name = Range::at(at, static_cast<Offset>(match.capturedLength()));
        return {{name, TokenKind::Name}, {Range::at(name.end), TokenKind::Semicolon}};
    }
    while (rest.end < source.size() && source[rest.end - 1] == u'\\')
        rest.end = findOrEnd(source, u'\n', rest.end + 1);
    return {{rest, TokenKind::Name}};
}

} // namespace kernelpad::python
