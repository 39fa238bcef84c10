#pragma once

#include "kernels/analysis.h"
#include "syntax/linecolours.h"
#include "text/indexedtext.h"

namespace kernelpad {

/// Colours a kernel as its compiler sees it, and carries the spans back to the Python source.
/// So state runs on from one literal to the next, and escapes cannot derail it.
class KernelColours
{
public:
    /// The kernel must outlive this, or be replaced first.
    explicit KernelColours(const Kernel &kernel);
    Q_DISABLE_COPY_MOVE(KernelColours)
    ~KernelColours() = default;

    Language language() const { return m_language; }
    /// Takes a later version of the kernel, keeping what is known about the lines before the first change.
    void replace(const Kernel &kernel);

    /// Appends the spans for a part of one source line that has no f-string field, relative to lineStart.
    /// Returns false if the deadline left them provisional.
    bool appendSourceSpans(Spans &spans, QStringView source, Range part, Offset lineStart, QDeadlineTimer deadline);

private:
    std::span<const Piece *const> piecesFrom(Range source) const;

    Language m_language;
    IndexedText m_text;
    std::vector<const Piece *> m_bySource;
    LineColours m_lines;
};

} // namespace kernelpad
