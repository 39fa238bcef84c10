#pragma once

#include "syntax/linememo.h"
#include "text/textsource.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>

#include <map>
#include <memory>

namespace kernelpad {

/// Runs the syntax definitions: a line and a state in, spans and a state out.
/// A Repository is not thread-safe, so each thread has its own Lexer, and states stay on their thread.
class Lexer : private KSyntaxHighlighting::AbstractHighlighter
{
public:
    /// The middle of a longer line takes the style that comes before it.
    static constexpr int LongestLine = 100'000;

    /// A line as it is lexed: all of it, or the two ends of a giant one.
    struct Line {
        QString text;
        int omitted = 0;
        std::optional<Language> language = {}; ///< In a text that has several.
        bool startsAfresh = false;

        static Line of(const TextSource &source, Extent line);
    };

    Lexer() = default;
    ~Lexer() override = default;
    Q_DISABLE_COPY_MOVE(Lexer)

    static Lexer &forThisThread();
    /// Makes the calling thread's Lexer, or borrows it, to load these languages on another thread.
    /// The next forThisThread() waits for that; no earlier reference may be used meanwhile.
    static void prepare(std::vector<Language> languages);

    void load(const std::vector<Language> &languages);
    LexerState lex(Language language, QStringView line, const LexerState &state, Spans &spans);
    LexerState lexLine(Language language, const Line &line, const LexerState &state, Spans &spans);
    /// The keywords of a language, for completion.
    QStringList keywords(Language language);
    const KSyntaxHighlighting::Repository &repository() const { return m_repository; }

private:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format) override;
    KSyntaxHighlighting::Definition definitionOf(Language language) const;
    /// The one whose words the language has too; not valid if there is none.
    KSyntaxHighlighting::Definition stockDefinitionUnder(Language language) const;
    const KSyntaxHighlighting::Definition &loaded(Language language);

    KSyntaxHighlighting::Repository m_repository;
    std::map<Language, KSyntaxHighlighting::Definition> m_loaded;
    LineMemo m_memo;
    Language m_language = Language::Text;
    Spans *m_spans = nullptr;
};

} // namespace kernelpad
