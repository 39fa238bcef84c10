#pragma once

#include "ir/locations.h"

namespace kernelpad::ir {

/// For each line of a text, the places in the source that it was made from, with the innermost call first.
using Origins = std::vector<std::vector<SourceLocation>>;

Origins originsInMlir(QStringView text);
/// By the !dbg of each instruction.
Origins originsInLlvm(QStringView text);

} // namespace kernelpad::ir
