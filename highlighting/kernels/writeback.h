#pragma once

#include "kernels/analysis.h"
#include "kernels/fields.h"
#include "text/result.h"
#include "text/textedit.h"

namespace kernelpad {

struct SourceEdits {
    std::vector<TextEdit> edits;
    /// Python drops some of the white space, as dedent() does on a line that has nothing else yet.
    bool losesWhitespace = false;
    /// The lines that the edits remove, if one of them has a field.
    LineSpellings removed;
};

/// Turns edits of a kernel's text, which are in order and do not overlap, into edits of the literals behind it.
/// It fails, saying why, for text that no literal spells and for edits that Python would not reproduce.
/// A new line keeps the fields of an equal one in the kernel, or among those removed earlier.
Result<SourceEdits> writeBack(const Analysis &analysis, int kernel, std::span<const TextEdit> edits,
                              const Surroundings &surroundings = {}, const LineSpellings &removed = {});

/// Why this part of a kernel cannot be edited; empty if it can.
QString whyReadOnly(const Analysis &analysis, const Piece &piece);

} // namespace kernelpad
