#pragma once

#include "ir/passdump.h"

namespace kernelpad::ir {

struct DiffLine {
    int number = 0; ///< Within its state, from 1.
    QString text;
    std::vector<Range> changedWords;
};

/// One row of a side-by-side diff.
struct DiffRow {
    std::optional<DiffLine> before;
    std::optional<DiffLine> after;
    bool isChanged = false;
    int skipped = 0; ///< If not 0, the row stands for so many unchanged lines.
};

/// The most that one side of a diff may hold.
constexpr qint64 LargestDiffedState = 256 * Megabyte;

/// What a pass changed, with some lines of context. Locations and the numbering of values are not changes; a use
/// of another value is. Empty if nothing changed.
Result<std::vector<DiffRow>> diffOf(const ByteSource &source, const PassDump &dump, int pass, int context);

} // namespace kernelpad::ir
