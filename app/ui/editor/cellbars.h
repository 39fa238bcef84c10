#pragma once

#include "ui/editor/codeview.h"

namespace kernelpad {

/// Paints the row of a cell's bar or an output's, with what it is in the place of its text.
void paintCellBar(QPainter &painter, CodeView &view, const Cells::Block &block, const QRectF &row);

/// Folds the outputs of a notebook now, and those that are put into its text later.
void keepOutputsFolded(CodeView &view);

} // namespace kernelpad
