#include "editing/words.h"

#include "text/characters.h"

#include <QSet>

namespace kernelpad {
namespace {

/// Keeps the work for a cursor small inside a blob.
constexpr int LongestName = 256;

Range nameIn(QStringView text, Offset cursor, Language language)
{
    const Range window = Range{cursor - LongestName, cursor + LongestName}.clampedTo({0, lengthOf(text)});
    const QStringView near = window.of(text);
    const Offset at = cursor - window.begin;
    Range name = (language == Language::Mlir ? mlirNameAt(near, at) : wordAt(near, at)).shifted(window.begin);
    // The letter of an escape, as in "a;\nb", is not part of the word after it.
    if (!name.isEmpty() && characterAt(text, name.begin - 1) == u'\\' && QStringView(u"nrt").contains(text[name.begin]))
        ++name.begin;
    return name;
}

} // namespace

Range nameAt(const Colouring &colouring, Offset cursor)
{
    return nameIn(colouring.text().string(), cursor, colouring.languageAt(cursor));
}

std::optional<Span> spanAt(Colouring &colouring, Offset offset, QDeadlineTimer deadline)
{
    const int line = colouring.text().lineAt(offset);
    const Offset column = offset - colouring.text().lineStart(line);
    const Spans spans = colouring.line(line, deadline).spans;
    const auto found = std::ranges::find_if(spans, [column](const Span &span) { return span.range.contains(column); });
    return found == spans.end() ? std::nullopt : std::optional(*found);
}

bool isKeyword(Colouring &colouring, Range name)
{
    const auto span = spanAt(colouring, name.begin, QDeadlineTimer(0));
    return span && (span->style == Style::Keyword || span->style == Style::ControlFlow || span->style == Style::Import);
}

std::vector<Range> occurrencesOf(const Colouring &colouring, Range name, Range within)
{
    std::vector<Range> found;
    const QStringView all = colouring.text().string();
    const QStringView text = all.first(within.end);
    const QStringView word = name.of(all);
    if (word.isEmpty() || isDigit(word.front()))
        return found;
    const Language language = colouring.languageAt(name.begin);
    for (Offset at = findOrEnd(text, word, within.begin); at < within.end;
         at = findOrEnd(text, word, at + name.length())) {
        if (const Range candidate = Range::at(at, name.length()); nameIn(all, candidate.end, language) == candidate)
            found.push_back(candidate);
    }
    return found;
}

Completions completionsAt(const Colouring &colouring, Offset cursor)
{
    constexpr int Reach = 200'000;
    constexpr int MostWords = 50;
    const QStringView text = colouring.text().string();
    const Language language = colouring.languageAt(cursor);
    Completions result{{std::min(cursor, nameIn(text, cursor, language).begin), cursor}};
    const QStringView typed = result.typed.of(text);
    if (typed.isEmpty() || isDigit(typed.front()))
        return result;

    std::vector<Range> nearby;
    const Range window = Range{cursor - Reach, cursor + Reach}.clampedTo({0, lengthOf(text)});
    const QStringView searched = text.first(window.end);
    for (Offset at = findOrEnd(searched, typed, window.begin); at < window.end;) {
        const Range name = nameIn(text, at + lengthOf(typed), language);
        if (name.begin == at && at != result.typed.begin)
            nearby.push_back(name);
        at = findOrEnd(searched, typed, std::min(window.end, std::max(at + 1, name.end)));
    }
    std::ranges::sort(nearby, {}, [cursor](Range name) { return std::abs(name.begin - cursor); });
    QStringList keywords = Lexer::forThisThread().keywords(language);
    keywords.removeIf([typed](const QString &word) { return !word.startsWith(typed, Qt::CaseInsensitive); });
    keywords.sort(Qt::CaseInsensitive);

    const auto add = [&](QStringView word) {
        if (word != typed && result.words.size() < MostWords && !result.words.contains(word))
            result.words.append(word.toString());
    };
    for (const Range name : nearby)
        add(name.of(text));
    std::ranges::for_each(keywords, add);
    return result;
}

std::optional<int> fuzzyScore(QStringView letters, QStringView name)
{
    constexpr int Whole = 10'000;
    constexpr int WordStart = 30;
    constexpr int Adjacent = 20;
    const auto startsWord = [name](qsizetype at) {
        return at == 0 || !name[at - 1].isLetterOrNumber() || (name[at].isUpper() && name[at - 1].isLower());
    };
    if (const qsizetype found = name.lastIndexOf(letters, Qt::CaseInsensitive); found >= 0)
        return Whole + (startsWord(found) ? Whole : 0) - lengthOf(name);
    int score = -lengthOf(name);
    qsizetype at = -1;
    for (const QChar letter : letters) {
        if (letter.isSpace())
            continue;
        const qsizetype previous = std::exchange(at, name.indexOf(letter, at + 1, Qt::CaseInsensitive));
        if (at < 0)
            return std::nullopt;
        score += (startsWord(at) ? WordStart : 0) + (at == previous + 1 ? Adjacent : 0);
    }
    return score;
}

} // namespace kernelpad
