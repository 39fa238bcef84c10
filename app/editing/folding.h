#pragma once

#include "syntax/colouring.h"

namespace kernelpad {

/// Whether a region, a bracket or a Python block seems to start on the line. Quick enough for every visible line.
bool startsFold(Colouring &colouring, int line);
/// The last line to hide when that line is folded. A closing bracket or quote stays in sight.
std::optional<int> endOfFold(Colouring &colouring, int line);
/// The nearest line, this one or above, whose fold takes in this one.
std::optional<int> enclosingFold(Colouring &colouring, int line);

} // namespace kernelpad
