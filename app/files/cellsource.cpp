#include "files/cellsource.h"

#include "files/textformat.h"
#include "text/cells.h"

#include <QHash>

namespace kernelpad {
namespace {

constexpr char16_t FirstNonAscii = 0x80;

/// What shownTextOf() makes of a character that would break the text's lines or cells.
QChar shownFormOf(QChar c)
{
    return CellBar::isOpenedBy(c) || c.isNull() ? QChar::ReplacementCharacter : c;
}

/// Where each unit of the shown text is spelled. A pair's second unit may have no bytes of its own.
std::vector<QByteArrayView> spellingsIn(const JsonNode &source)
{
    constexpr qsizetype LongEscape = 6;
    constexpr qsizetype BytesOfPair = 4;
    const auto isContinuation = [](char byte) { return (byte & 0xc0) == 0x80; };
    const auto spells = [](QByteArrayView spelling, QByteArrayView letter, QByteArrayView code) {
        return spelling == letter || spelling.compare(code, Qt::CaseInsensitive) == 0;
    };
    std::vector<QByteArrayView> spellings;
    for (const JsonNode &string : source.isArray() ? std::span(source.children) : std::span(&source, 1)) {
        for (QByteArrayView rest = string.spelling.sliced(1).chopped(1); !rest.isEmpty();) {
            qsizetype size = std::find_if_not(rest.begin() + 1, rest.end(), isContinuation) - rest.begin();
            if (rest.front() == '\\')
                size = std::min(rest.size(), rest[1] == 'u' ? LongEscape : 2);
            const QByteArrayView spelling = rest.first(size);
            rest = rest.sliced(size);
            if (!spellings.empty() && spells(spelling, "\\n", "\\u000a") && spells(spellings.back(), "\\r", "\\u000d"))
                spellings.back() = {spellings.back().data(), spelling.end()};
            else
                spellings.push_back(spelling);
            if (size == BytesOfPair)
                spellings.push_back(rest.first(0));
        }
    }
    return spellings;
}

QByteArray spellingOf(QStringView character, bool isAscii)
{
    switch (const char16_t code = character.front().unicode()) {
    case u'"': return "\\\"";
    case u'\\': return "\\\\";
    case u'\n': return "\\n";
    case u'\t': return "\\t";
    case u'\f': return "\\f";
    case u'\b': return "\\b";
    default:
        if (code >= u' ' && (code < FirstNonAscii || !isAscii) && character.isValidUtf16())
            return character.toUtf8();
    }
    QByteArray escapes;
    for (const QChar unit : character)
        escapes += QString::asprintf("\\u%04x", unit.unicode()).toLatin1();
    return escapes;
}

} // namespace

QString shownTextOf(const JsonNode &value)
{
    QString text = value.text();
    normaliseLineEndings(text);
    std::ranges::transform(text, text.begin(), shownFormOf);
    return text;
}

bool isSpelledRightly(const JsonNode &source, const QString &shown)
{
    return std::ssize(spellingsIn(source)) == shown.size();
}

QByteArray respelledSource(const JsonNode &source, const QString &text, const NotebookStyle &style)
{
    const QString old = shownTextOf(source);
    if (text == old)
        return source.spelling.toByteArray();
    if (text.isEmpty())
        return source.isArray() ? "[]" : "\"\"";
    const std::vector<QByteArrayView> spellings = spellingsIn(source);
    const TextEdit edit = difference(old, text);
    const bool isByLines =
        source.isArray()
        && (source.children.size() > 1 || !QStringView(old).chopped(old.isEmpty() ? 0 : 1).contains(u'\n'));

    // A new character is spelled as the cell spells it elsewhere.
    QHash<QChar, QByteArrayView> habits;
    for (qsizetype at = 0; at < old.size(); ++at) {
        if (!old[at].isSurrogate() && old[at] != QChar::ReplacementCharacter && !spellings[at].contains('"'))
            habits.insert(old[at], spellings[at]);
    }
    QByteArray result = source.isArray() ? '[' + style.beforeLine + '"' : QByteArray("\"");
    if (!old.isEmpty()) {
        const char *kept = edit.range.begin > 0 ? spellings[edit.range.begin - 1].end() : spellings.front().begin();
        result = QByteArrayView(source.spelling.begin(), kept).toByteArray();
    }
    const auto continueAt = [&](qsizetype at) {
        if (isByLines && at > 0 && text[at - 1] == u'\n')
            result += '"' + style.comma + style.beforeLine + '"';
    };
    const qsizetype end = edit.range.begin + edit.text.size();
    for (qsizetype at = edit.range.begin; at < end;) {
        const QStringView character = QStringView(text).mid(at, text[at].isHighSurrogate() ? 2 : 1);
        continueAt(at);
        result +=
            habits.contains(text[at]) ? habits.value(text[at]).toByteArray() : spellingOf(character, style.isAscii);
        at += character.size();
    }
    if (old.isEmpty())
        return result + (source.isArray() ? '"' + style.beforeMember + ']' : QByteArray("\""));
    if (edit.range.end == old.size())
        return result.append(QByteArrayView(spellings.back().end(), source.spelling.end()));
    continueAt(end);
    return result.append(QByteArrayView(spellings[edit.range.end].begin(), source.spelling.end()));
}

} // namespace kernelpad
