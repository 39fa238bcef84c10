#include "editing/words.h"

#include "editing/reading.h"
#include "text/characters.h"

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

Extent nameNear(const TextSource &text, Position cursor, Language language)
{
    const Extent window = Extent{cursor - LongestName - 1, cursor + LongestName}.clampedTo(text.whole());
    return Extent(nameIn(text.slice(window), narrowed(cursor - window.begin), language)).shifted(window.begin);
}

} // namespace

Extent nameAt(const Colouring &colouring, Position cursor)
{
    return nameNear(colouring.text(), cursor, colouring.languageAt(cursor));
}

std::optional<Span> spanAt(Colouring &colouring, Position position, QDeadlineTimer deadline)
{
    const int line = colouring.text().lineAt(position);
    const Position column = position - colouring.text().lineStart(line);
    const Spans spans = colouring.line(line, deadline).spans;
    const auto found = std::ranges::find_if(spans, [column](const Span &span) { return span.range.contains(column); });
    return found == spans.end() ? std::nullopt : std::optional(*found);
}

bool isKeyword(Colouring &colouring, Extent name)
{
    const auto span = spanAt(colouring, name.begin, QDeadlineTimer(0));
    return span && (span->style == Style::Keyword || span->style == Style::ControlFlow || span->style == Style::Import);
}

std::vector<Extent> occurrencesOf(const Colouring &colouring, Extent name, Extent within)
{
    std::vector<Extent> found;
    const TextSource &text = colouring.text();
    const QString word = text.slice(name);
    if (word.isEmpty() || isDigit(word.front()))
        return found;
    const Language language = colouring.languageAt(name.begin);
    visitOccurrences(text, word, within, [&](Extent candidate) {
        if (nameNear(text, candidate.end, language) == candidate)
            found.push_back(candidate);
        return true;
    });
    return found;
}

Completions completionsAt(const Colouring &colouring, Position cursor)
{
    constexpr Position Reach = 200'000;
    constexpr int MostWords = 50;
    const Language language = colouring.languageAt(cursor);
    const Extent begun{std::min(cursor, nameAt(colouring, cursor).begin), cursor};
    Completions result{begun, {}};
    const QString typed = colouring.text().slice(begun);
    if (typed.isEmpty() || isDigit(typed.front()))
        return result;

    const Extent window = Extent{cursor - Reach, cursor + Reach}.clampedTo(colouring.text().whole());
    const QString text = colouring.text().slice(window);
    const Range own = partWithin(begun, window);
    std::vector<Range> nearby;
    for (Offset at = findOrEnd(text, typed, 0); at < text.size();) {
        const Range name = nameIn(text, at + lengthOf(typed), language);
        const bool isCutOff =
            (at == 0 && window.begin > 0) || (name.end == text.size() && window.end < colouring.text().length());
        if (name.begin == at && at != own.begin && !isCutOff)
            nearby.push_back(name);
        at = findOrEnd(text, typed, std::max(at + 1, name.end));
    }
    std::ranges::sort(nearby, {}, [own](Range name) { return std::abs(name.begin - own.end); });
    QStringList keywords = Lexer::forThisThread().keywords(language);
    keywords.removeIf([&typed](const QString &word) { return !word.startsWith(typed, Qt::CaseInsensitive); });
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
    if (letters.isEmpty())
        return 0;
    // Without a start, Qt 6.4 looks for a single letter beyond the end of the view.
    if (const qsizetype found = name.lastIndexOf(letters, -1, Qt::CaseInsensitive); found >= 0)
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
