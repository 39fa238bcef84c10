#include "checks/mlir/commandwords.h"

#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {

Result<std::vector<CommandWord>> commandWordsOf(const QString &line)
{
    static const QRegularExpression sign(uR"(\G(?:\|\||&&|2>&1|1?>&2|[12&]?>>?|[|;<&]))"_s);
    std::vector<CommandWord> words;
    for (Offset at = 0; (at = skipWhile(line, at, isBlank)) < line.size();) {
        if (const auto match = sign.match(line, at); match.hasMatch()) {
            words.push_back({match.captured(), true});
            at += lengthOf(match.capturedView());
            continue;
        }
        CommandWord &word = words.emplace_back();
        QChar quote;
        for (; at < line.size() && (!quote.isNull() || !isOneOf(line[at], u" \t|&;<>")); ++at) {
            const bool escapes = line[at] == u'\\' && at + 1 < line.size()
                                 && (quote.isNull() || (quote == u'"' && isOneOf(line[at + 1], u"\"\\")));
            if (escapes) {
                word.text += line[++at];
            } else if (quote.isNull() ? isOneOf(line[at], u"'\"") : line[at] == quote) {
                quote = quote.isNull() ? line[at] : QChar();
                word.isQuoted = true;
            } else {
                word.text += line[at];
            }
        }
        if (!quote.isNull())
            return Error{tr("a %1 is not closed").arg(quote)};
    }
    return words;
}

QString quotedIfNeeded(const QString &word)
{
    static const QRegularExpression plain(uR"(^[\w@%+=:,./-]+$)"_s, QRegularExpression::UseUnicodePropertiesOption);
    return word.contains(plain) ? word : u'\'' + QString(word).replace(u'\'', uR"('\'')"_s) + u'\'';
}

} // namespace kernelpad
