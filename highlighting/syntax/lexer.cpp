#include "syntax/lexer.h"

#include <KSyntaxHighlighting/Format>

#include <QThread>

#include <future>

namespace kernelpad {
namespace {

thread_local std::unique_ptr<Lexer> threadLexer;
thread_local std::future<std::unique_ptr<Lexer>> preparedLexer;

/// A definition is parsed when it is first asked about its rules.
void loadRules(const KSyntaxHighlighting::Definition &definition)
{
    definition.isWordDelimiter(u' ');
}

constexpr int GiantTail = Lexer::LongestLine / 10;
constexpr int GiantHead = Lexer::LongestLine - GiantTail;

} // namespace

Lexer::Line Lexer::Line::of(const TextSource &source, Extent line)
{
    if (line.length() <= LongestLine)
        return {source.slice(line)};
    return {source.slice(Extent::at(line.begin, GiantHead)) + source.slice({line.end - GiantTail, line.end}),
            narrowed(line.length()) - LongestLine};
}

Lexer &Lexer::forThisThread()
{
    if (!threadLexer)
        threadLexer = preparedLexer.valid() ? preparedLexer.get() : std::make_unique<Lexer>();
    return *threadLexer;
}

void Lexer::prepare(std::vector<Language> languages)
{
    std::unique_ptr<Lexer> existing = preparedLexer.valid() ? preparedLexer.get() : std::move(threadLexer);
    preparedLexer = std::async(std::launch::async, [languages = std::move(languages), lexer = std::move(existing),
                                                    owner = QThread::currentThread()]() mutable {
        if (!lexer) {
            lexer = std::make_unique<Lexer>();
            lexer->m_repository.moveToThread(owner);
        }
        lexer->load(languages);
        return std::move(lexer);
    });
}

void Lexer::load(const std::vector<Language> &languages)
{
    // Patterns are compiled when they are first tried.
    Spans spans;
    for (const Language language : languages)
        lex(language, u"name(1.0, \"text\")", {}, spans);
}

KSyntaxHighlighting::Definition Lexer::definitionOf(Language language) const
{
    return m_repository.definitionForName(infoOf(language).definition.toString());
}

KSyntaxHighlighting::Definition Lexer::stockDefinitionUnder(Language language) const
{
    if (language == Language::Python || language == Language::Notebook)
        return m_repository.definitionForName(u"Python"_s);
    return isCFamily(language) ? definitionOf(Language::Cpp) : KSyntaxHighlighting::Definition();
}

const KSyntaxHighlighting::Definition &Lexer::loaded(Language language)
{
    const auto [entry, isNew] = m_loaded.try_emplace(language);
    if (isNew) {
        // Loaded from within ours, it would be parsed twice: for its lists, and then for its rules.
        loadRules(stockDefinitionUnder(language));
        entry->second = definitionOf(language);
    }
    return entry->second;
}

LexerState Lexer::lex(Language language, QStringView line, const LexerState &state, Spans &spans)
{
    spans.clear();
    if (language == Language::Text) {
        appendSpan(spans, {{0, lengthOf(line)}, language});
        return {};
    }
    if (line.size() > LongestLine) {
        const Line ends{line.first(GiantHead).toString() + line.last(GiantTail).toString(),
                        lengthOf(line) - LongestLine};
        return lexLine(language, ends, state, spans);
    }
    LineMemo::Entry *known = m_memo.entryFor(line);
    if (known && known->line == line && known->language == language && known->before == state) {
        spans = known->spans;
        return known->after;
    }
    if (std::exchange(m_language, language) != language)
        setDefinition(loaded(language));
    m_spans = &spans;
    LexerState next = highlightLine(line, state);
    if (known)
        *known = {language, line.toString(), state, next, spans};
    return next;
}

LexerState Lexer::lexLine(Language language, const Line &line, const LexerState &state, Spans &spans)
{
    LexerState next = lex(language, line.text, state, spans);
    if (line.omitted > 0) {
        const Spans shortened = std::exchange(spans, {});
        appendSpans(spans, shortened, {0, GiantHead});
        spans.back().range.end += line.omitted;
        appendSpans(spans, shortened, {GiantHead, LongestLine}, line.omitted);
    }
    return next;
}

void Lexer::applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format)
{
    appendSpan(*m_spans, {Range::at(offset, length), m_language, format.textStyle()});
}

QStringList Lexer::keywords(Language language)
{
    QStringList words;
    std::vector definitions{stockDefinitionUnder(language)};
    // Our lists for Python only regroup the stock ones, and add the prefixes of strings.
    if (language != Language::Python && language != Language::Cpp)
        definitions.push_back(definitionOf(language));
    for (const auto &definition : definitions) {
        for (const QString &list : definition.keywordLists())
            words += definition.keywordList(list);
    }
    return words;
}

} // namespace kernelpad
