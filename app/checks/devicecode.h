#pragma once

#include "checks/buildlog.h"

namespace kernelpad {

/// A CUDA or HIP file without its host functions and PyTorch's headers, which compiles many times faster.
/// Every other character keeps its line and column. Nothing if what is left still needs PyTorch.
std::optional<QString> deviceCodeOf(const QString &source);

/// Whether an error in that text could be due to what was left out of it.
bool mayComeFromOmission(const Diagnostic &error, const QString &source);

} // namespace kernelpad
