#pragma once

#include "kernels/analysis.h"
#include "text/result.h"
#include "text/textedit.h"

namespace kernelpad {

struct SourceEdits {
    std::vector<TextEdit> edits;
    /// Python drops some of the white space, as dedent() does on a line that has nothing else yet.
    bool losesWhitespace = false;
};

/// Turns edits of a kernel's text, which are in order and do not overlap, into edits of the literals behind it.
/// It fails, saying why, for text that no literal spells and for edits that Python would not reproduce.
Result<SourceEdits> writeBack(const Analysis &analysis, int kernel, std::span<const TextEdit> edits,
                              const Surroundings &surroundings = {});

/// Why this part of a kernel cannot be edited; empty if it can.
QString whyReadOnly(const Analysis &analysis, const Piece &piece);

} // namespace kernelpad
