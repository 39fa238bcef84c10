#pragma once

#include "render/renderer.h"

#include <atomic>

namespace kernelpad {

/// The lines from first up to, but without, end.
struct LineRange {
    int first = 0;
    int end = 0;
};

/// Python that is rendered before its analysis is known. A statement that turns out to hold no region looks the
/// same with the analysis, and need not be rendered again.
class Prerendering
{
public:
    /// Lines that start and end in the lexer's first state.
    struct Statement {
        LineRange lines;
        qsizetype outputBegin = 0;
        qsizetype outputEnd = 0;
    };

    Prerendering() = default;
    /// Leaves out strings of several lines, which are likely to be kernels, and whatever is left when it is too late.
    Prerendering(const Renderer &renderer, const IndexedText &text, LineRange lines,
                 const std::atomic<bool> &isTooLate);

    /// In order.
    const std::vector<Statement> &statements() const { return m_statements; }
    QByteArrayView outputOf(const Statement &statement) const
    {
        return m_output.bytes().first(statement.outputEnd).sliced(statement.outputBegin);
    }
    qsizetype size() const { return m_output.size(); }

private:
    Utf8Output m_output;
    std::vector<Statement> m_statements;
};

} // namespace kernelpad
