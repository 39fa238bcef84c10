#pragma once

#include "kernels/analysis.h"

namespace kernelpad {

/// The kernels in cells that write a file which this one includes, directly or not.
std::vector<const Kernel *> writtenHeadersOf(const Analysis &analysis, const Kernel &kernel);
/// Whether it is a header that another kernel includes, and so is checked through that one.
bool isIncludedHeader(const Analysis &analysis, const Kernel &kernel);

/// Puts those files into a folder of the cache that is named after their content, and gives the flags that find them.
QStringList flagsForWrittenHeaders(const Analysis &analysis, const Kernel &kernel, const QString &cacheFolder);

} // namespace kernelpad
