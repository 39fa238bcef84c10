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
    while (m_firstLine + countOf(m_states) <= line) {
        if (m_states.size() % LinesPerLookAtTheClock == 0 && deadline.hasExpired())
            return false;
        spans(m_firstLine + countOf(m_states) - 1);
    }
    return true;
}

const Spans &LineColours::spans(int line)
{
    if (line == m_spansLine)
        return m_spans;
    const int index = line - m_firstLine;
    const bool isKnown = index < countOf(m_states);
    LexerState state = isKnown ? m_states[index] : LexerState();
    m_spans.clear();
    if (const auto text = m_source(line))
        state = Lexer::forThisThread().lex(m_language, *text, state, m_spans);
    if (index + 1 == countOf(m_states))
        m_states.push_back(std::move(state));
    m_spansLine = isKnown ? line : -1;
    return m_spans;
}

void LineColours::invalidateFrom(int line)
{
    m_states.resize(std::clamp(line - m_firstLine + 1, 1, countOf(m_states)));
    m_spansLine = -1;
}

void LineColours::startAt(int line)
{
    m_firstLine = line;
    m_states.assign(1, m_restingState);
    m_spansLine = -1;
}

bool LineColours::isAtRest(int line)
{
    if (Spans none; m_restingState == LexerState())
        m_restingState = Lexer::forThisThread().lex(m_language, {}, {}, none);
    const LexerState &state = m_states.at(line - m_firstLine);
    return state == m_restingState || state == LexerState();
}

} // namespace kernelpad
