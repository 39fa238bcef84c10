#pragma once

#include "ir/printings.h"

namespace kernelpad::ir {

/// Some passes, such as the inliner, run others between their own steps, and their banners look like any others.
struct Nesting {
    /// The last printing, on the side that is compared, that belongs to this pass: itself, but for an inliner.
    int farEnd;
    /// Whether a change may be the work of another pass.
    bool sharesChanges = false;
    /// Whether it ran passes of its own, and nothing tells where those end.
    bool hasUnknownExtent = false;
    int depth = 0;
};

/// For each printing.
std::vector<Nesting> nestingOf(const PrintedIr &printed);

} // namespace kernelpad::ir
