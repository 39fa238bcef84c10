#pragma once

#include "checks/logs/buildlog.h"
#include "kernels/analysis.h"

namespace kernelpad {

/// Where an error that names no line goes: to the function that it names, or else to the call that builds the code.
/// If the log was printed at a place in the text, only what comes before that counts, and the nearest first.
std::optional<Problem> placeWithoutLine(const Analysis &analysis, const Diagnostic &diagnostic,
                                        std::optional<Offset> printedAt);

/// In the source: the call that builds a kernel, or else its start.
Offset startOfBuild(const Analysis &analysis, const Kernel &kernel);

} // namespace kernelpad
