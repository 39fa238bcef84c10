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

/// The calls of a function that is no host, with their arguments. It evaluates the script again.
/// Nothing if one of them is a guess, or is hidden by a bound.
std::optional<std::vector<HostCall>> callsTo(QStringView function, const QString &source, const python::Script &script);

} // namespace kernelpad
