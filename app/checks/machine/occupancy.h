#pragma once

#include "checks/machine/resources.h"

namespace kernelpad {

/// How much of one multiprocessor, or of AMD's compute unit, the blocks of a kernel can fill.
struct Occupancy {
    enum class Limiter : quint8 { Warps, Registers, ScalarRegisters, SharedMemory, Blocks, Barriers, LaunchBounds };
    static constexpr int MostThreads = 1024;

    double share = 0;
    int blocks = 0;
    Limiter limiter = Limiter::Warps;

    /// As in JSON.
    QString limiterId() const;
    QString limiterTitle() const;
};

/// Such as sm_90a or gfx942.
bool hasKnownLimits(const QString &architecture);
/// Nothing if the GPU's limits are not known. Dynamic shared memory of unknown size counts as none.
std::optional<Occupancy> occupancyOf(const KernelResources &kernel, const QString &architecture, int threads);

} // namespace kernelpad
