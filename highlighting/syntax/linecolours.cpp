#include "syntax/linecolours.h"

namespace kernelpad {

LineColours::LineColours(Language language, LineSource source)
    : m_language(language)
    , m_source(std::move(source))
{
}

bool LineColours::advanceTo(int line, QDeadlineTimer deadline)
{
    constexpr int LinesPerLookAtTheClock = 32;
    while (countOf(m_states) <= line) {
        if (m_states.size() % LinesPerLookAtTheClock == 0 && deadline.hasExpired())
            return false;
        spans(countOf(m_states) - 1);
    }
    return true;
}

const Spans &LineColours::spans(int line)
{
    if (line == m_spansLine)
        return m_spans;
    const bool isKnown = line < countOf(m_states);
    LexerState state = isKnown ? m_states[line] : LexerState();
    m_spans.clear();
    if (const auto text = m_source(line))
        state = Lexer::forThisThread().lex(m_language, *text, state, m_spans);
    if (line + 1 == countOf(m_states))
        m_states.push_back(std::move(state));
    m_spansLine = isKnown ? line : -1;
    return m_spans;
}

void LineColours::invalidateFrom(int line)
{
    m_states.resize(std::min(countOf(m_states), line + 1));
    m_spansLine = -1;
}

} // namespace kernelpad
