#pragma once

#include "editing/command.h"

namespace kernelpad {

// Each acts on the cell of the main cursor, which takes its output along.
Outcome addCell(const EditContext &context, CellBar::Kind kind, bool isAbove);
Outcome deleteCell(const EditContext &context);
Outcome moveCell(const EditContext &context, bool isUp);

/// The start of the source of the next cell, or of the one before; the cursor itself if there is none.
Position neighbouringCell(const Cells &cells, Position cursor, bool isBackward);
/// The lines of each output that a view folds at first.
std::vector<Range> linesOfOutputs(const Colouring &colouring);

} // namespace kernelpad
