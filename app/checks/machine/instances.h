#pragma once

#include "checks/compile/buildplan.h"

namespace kernelpad {

/// Like BuildPlan::deviceOnly(), but it makes the same instances of template kernels as the host code would.
/// Nothing unless it is certain which those are.
std::optional<Invocation> quickInvocationOf(const BuildPlan &plan);

} // namespace kernelpad
