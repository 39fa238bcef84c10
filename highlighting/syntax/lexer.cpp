#include "syntax/lexer.h"

#include <KSyntaxHighlighting/Format>

#include <QThread>

#include <future>

namespace kernelpad {
namespace {

thread_local std::unique_ptr<Lexer> threadLexer;
thread_local std::future<std::unique_ptr<Lexer>> preparedLexer;

} // namespace

Lexer &Lexer::forThisThread()
{
    if (!threadLexer)
        threadLexer = preparedLexer.valid() ? preparedLexer.get() : std::make_unique<Lexer>();
    return *threadLexer;
}

void Lexer::prepare(std::vector<Language> languages)
{
    preparedLexer =
        std::async(std::launch::async, [languages = std::move(languages), owner = QThread::currentThread()] {
            auto lexer = std::make_unique<Lexer>();
            Spans spans;
            for (const Language language : languages)
                lexer->lex(language, u"name(1.0, \"text\")", {}, spans);
            lexer->m_repository.moveToThread(owner);
            return lexer;
        });
}

KSyntaxHighlighting::Definition Lexer::definitionOf(Language language) const
{
    return m_repository.definitionForName(infoOf(language).definition.toString());
}

LexerState Lexer::lex(Language language, QStringView line, const LexerState &state, Spans &spans)
{
    spans.clear();
    if (language == Language::Text) {
        appendSpan(spans, {{0, lengthOf(line)}, language});
        return {};
    }
    if (line.size() > LongestLine) {
        constexpr int Tail = LongestLine / 10;
        constexpr int Head = LongestLine - Tail;
        Spans shortened;
        LexerState next = lex(language, line.first(Head).toString() + line.last(Tail).toString(), state, shortened);
        appendSpans(spans, shortened, {0, Head});
        spans.back().range.end = lengthOf(line) - Tail;
        appendSpans(spans, shortened, {Head, LongestLine}, lengthOf(line) - LongestLine);
        return next;
    }
    if (std::exchange(m_language, language) != language)
        setDefinition(definitionOf(language));
    m_spans = &spans;
    return highlightLine(line, state);
}

void Lexer::applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format)
{
    appendSpan(*m_spans, {Range::at(offset, length), m_language, format.textStyle()});
}

QStringList Lexer::keywords(Language language)
{
    QStringList words;
    std::vector definitions{definitionOf(language)};
    if (isCFamily(language) && language != Language::Cpp)
        definitions.push_back(definitionOf(Language::Cpp));
    for (const auto &definition : definitions) {
        for (const QString &list : definition.keywordLists())
            words += definition.keywordList(list);
    }
    return words;
}

} // namespace kernelpad
