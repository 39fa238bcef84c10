#pragma once

#include "render/utf8output.h"
#include "syntax/colouring.h"

namespace kernelpad {

/// Turns coloured lines into text of some format. It keeps no state, so threads can share one.
class Renderer
{
public:
    struct Line {
        int number; ///< From 1, within its cell if it has one; 0 for a cell's bar.
        QStringView text;
        const Spans &spans;
        bool hasLineBreak;
        const Cells::Block *cell = nullptr;
        QString field = {}; ///< In a data set, the pointer to its string.
    };

    virtual ~Renderer() = default;

    virtual QString header() const { return {}; }
    virtual void append(Utf8Output &output, const Line &line) const = 0;
    virtual QString footer() const { return {}; }

    /// One whole line of the colouring's text. The empty line after a final line break gives nothing.
    void appendLine(Utf8Output &output, Colouring &colouring, int line) const;
    /// With header and footer. The extent may start and end anywhere in a line.
    QString render(Colouring &colouring, Extent extent) const;

private:
    void appendPart(Utf8Output &output, Colouring &colouring, int line, Extent within) const;
};

} // namespace kernelpad
