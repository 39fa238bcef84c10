#pragma once

#include "document/background.h"
#include "tools/toolrun.h"

namespace kernelpad {

/// Ends the tools of a background job when the job is cancelled.
inline Supervision cancelledWith(const Progress &progress)
{
    return {.isCancelled = [&progress] { return progress.isCancelled(); }};
}

} // namespace kernelpad
