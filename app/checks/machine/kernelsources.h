#pragma once

#include "checks/machine/listing.h"
#include "checks/machine/resources.h"
#include "kernels/analysis.h"

namespace kernelpad {

/// Adds where each function of a compiled kernel is defined, and the size of block that it is launched with.
void addWhatTheSourceTells(std::vector<KernelResources> &all, const Analysis &analysis, int kernel,
                           const Listing &listing);

} // namespace kernelpad
