#pragma once

#include "kernels/analysis.h"

namespace kernelpad {

struct AssembledKernel {
    Kernel kernel;
    std::vector<python::Str *> strings; ///< What its body was joined from.
};

struct AssembledCall {
    HostCall call;
    std::vector<AssembledKernel> kernels;
};

/// Puts the arguments of a call together as its host would. Nothing if it is not a call to a host.
std::optional<AssembledCall> assemble(const python::ObservedCall &observed, python::StringPool &strings,
                                      QStringView source);

} // namespace kernelpad
