#pragma once

#include "syntax/lexer.h"

#include <QDeadlineTimer>

#include <functional>

namespace kernelpad {

/// The spans of a text in one language, on demand. It keeps only the state at the start of each line.
class LineColours
{
public:
    /// Gives a line's text, valid until the next call, or nothing for a line that the lexer is not to see.
    using LineSource = std::function<std::optional<QStringView>(int line)>;

    LineColours(Language language, LineSource source);

    /// Works out the states up to the start of the line. False if the deadline came first.
    bool advanceTo(int line, QDeadlineTimer deadline);
    /// For a line beyond the known states, a first impression: it is coloured as if the text began there.
    const Spans &spans(int line);
    void invalidateFrom(int line);
    /// Treats a line as the first, for one of several workers on a text. Earlier lines must not be asked for.
    void startAt(int line);
    /// Whether the state at the start of a line that has been reached is that of the start of a text.
    bool isAtRest(int line);

private:
    Language m_language;
    LineSource m_source;
    LexerState m_restingState; ///< Equal in effect to the empty state; known once isAtRest() has been called.
    int m_firstLine = 0;
    std::vector<LexerState> m_states{1}; ///< From the first line on.
    Spans m_spans;
    int m_spansLine = -1;
};

} // namespace kernelpad
