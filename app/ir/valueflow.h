#pragma once

#include "text/range.h"

#include <vector>

namespace kernelpad::ir {

/// What one value is computed from and what is computed from it, within its function. Memory is not followed.
struct ValueFlow {
    // Mentions of values, in the order of the text.
    std::vector<Range> own;
    std::vector<Range> sources;
    std::vector<Range> dependants; ///< In a loop, a value may be both; it is then among the sources only.
    std::vector<Range> operations; ///< The headers and labels that any of those stand in.
    int sourceCount = 0;
    int dependantCount = 0;
    int carriedCount = 0; ///< The sources that depend on it too.

    /// Nothing if no value is at the cursor.
    static std::optional<ValueFlow> at(QStringView text, Range function, Offset cursor);
};

} // namespace kernelpad::ir
