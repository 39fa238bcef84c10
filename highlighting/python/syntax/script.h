#pragma once

#include "text/range.h"

#include <vector>

namespace kernelpad::python {

/// The parts of a text that run as one program. Nothing, not even a string or a bracket, goes on from one to the next.
struct Script {
    std::vector<Range> cells;
    bool hasMagics = false; ///< It may have IPython's lines, such as %time and !ls.

    static Script whole(QStringView source) { return {{{0, lengthOf(source)}}}; }
};

} // namespace kernelpad::python
