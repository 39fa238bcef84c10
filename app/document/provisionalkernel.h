#pragma once

#include "kernels/writeback.h"

namespace kernelpad {

/// A kernel that follows its own edits by decoding its literals again, so that typing in the pane of a large file
/// need not wait for an analysis of all of it.
class ProvisionalKernel
{
public:
    /// Nothing if Python rewrites one of the kernel's literals, which only the evaluator can follow.
    static std::optional<ProvisionalKernel> of(const Analysis &analysis, int kernel);

    const MappedText &text() const { return m_extract.kernels.front().text; }
    Result<SourceEdits> writeBack(const QString &source, std::span<const TextEdit> edits);
    /// The edits are those that writeBack() gave, and the source is the one that they made.
    void follow(QStringView source, std::span<const TextEdit> edits);

private:
    Analysis m_extract; ///< Just this kernel, with its literals and regions.
    /// A written one stands for a whole stretch of its literal, escapes and all.
    std::vector<std::pair<Piece, QString>> m_parts;
};

} // namespace kernelpad
