#pragma once

#include "text/problem.h"

namespace kernelpad {

/// The mistakes in the check lines of a test that FileCheck would pass over in silence, or stop at.
/// A text with no RUN line for FileCheck has none.
Problems lintCheckLines(const QString &text);

} // namespace kernelpad
