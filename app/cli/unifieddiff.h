#pragma once

#include "cli/console.h"
#include "ir/diffrows.h"

namespace kernelpad::cli {

/// The hunks of a unified diff; on a terminal, in colour and with the changed words marked.
void printDiff(const ir::DiffRows &rows, Console &console);

} // namespace kernelpad::cli
