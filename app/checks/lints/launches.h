#pragma once

#include "checks/lints/activecode.h"

namespace kernelpad {

/// A launch with <<<>>> or hipLaunchKernelGGL, in tokens.
struct Launch {
    int name = 0;
    std::vector<Range> templateArguments;
    Range block;
    std::optional<Range> sharedBytes;
    std::optional<Range> arguments; ///< Only where they have brackets of their own.
};

std::vector<Launch> launchesIn(const ActiveCode &code);
/// Of a number, of dim3(x, y), or of a variable that is either.
std::optional<qint64> threadsIn(const ActiveCode &code, Range block);

/// What a launch asks for, as far as that is known.
struct LaunchSize {
    std::optional<qint64> threads;
    std::optional<qint64> sharedBytes;
};

/// Of the first launch that Python makes of a function of this call's code.
std::optional<LaunchSize> launchFromPython(const HostCall &call, const QString &function);

} // namespace kernelpad
