#pragma once

#include "syntax/colouring.h"

namespace kernelpad {

/// Turns coloured lines into text of some format. It keeps no state, so threads can share one.
class Renderer
{
public:
    struct Line {
        int number; ///< From 1.
        QStringView text;
        const Spans &spans;
        bool hasLineBreak;
    };

    virtual ~Renderer() = default;

    virtual QString header() const { return {}; }
    virtual void append(QString &output, const Line &line) const = 0;
    virtual QString footer() const { return {}; }

    /// The lines of a range, without header and footer. The range may start and end anywhere in a line.
    void appendRange(QString &output, Colouring &colouring, Range range, int firstLineNumber = 1) const;
    QString render(Colouring &colouring, Range range, int firstLineNumber = 1) const;
};

} // namespace kernelpad
