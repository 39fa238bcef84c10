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
    constexpr int LongLine = 2000;
    for (int count = 1; m_reached < line; ++count) {
        const bool wasLong = !m_spans.empty() && m_spans.back().range.end > LongLine;
        if ((wasLong || count % LinesPerLookAtTheClock == 0) && deadline.hasExpired())
            return false;
        m_spansLine = -1;
        spans(m_reached);
    }
    return true;
}

const LexerState &LineColours::stateAt(int line) const
{
    if (line >= m_checkpoints.back().line)
        return m_checkpoints.back().state;
    return std::prev(std::ranges::upper_bound(m_checkpoints, line, {}, &Checkpoint::line))->state;
}

const Spans &LineColours::spans(int line)
{
    if (line == m_spansLine)
        return m_spans;
    const bool isKnown = line <= m_reached;
    LexerState state = isKnown ? stateAt(line) : LexerState();
    m_spans.clear();
    if (const auto text = m_source(line))
        state = Lexer::forThisThread().lexLine(text->language.value_or(m_language), *text,
                                               text->startsAfresh ? LexerState() : state, m_spans);
    if (line == m_reached) {
        ++m_reached;
        if (state != m_checkpoints.back().state)
            m_checkpoints.push_back({m_reached, std::move(state)});
    }
    m_spansLine = isKnown ? line : -1;
    return m_spans;
}

void LineColours::invalidateFrom(int line)
{
    m_reached = std::clamp(line, m_checkpoints.front().line, m_reached);
    m_checkpoints.erase(std::ranges::upper_bound(m_checkpoints, m_reached, {}, &Checkpoint::line), m_checkpoints.end());
    m_spansLine = -1;
}

void LineColours::startAt(int line)
{
    m_checkpoints.assign(1, {line, m_restingState});
    m_reached = line;
    m_spansLine = -1;
}

bool LineColours::isAtRest(int line)
{
    if (Spans none; m_restingState == LexerState())
        m_restingState = Lexer::forThisThread().lex(m_language, {}, {}, none);
    const LexerState &state = stateAt(line);
    return state == m_restingState || state == LexerState();
}

} // namespace kernelpad
