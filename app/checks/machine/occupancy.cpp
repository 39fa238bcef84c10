#include "checks/machine/occupancy.h"

#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// Of one multiprocessor, which has four parts with a register file each.
struct GpuLimits {
    QStringView names; ///< A pattern.
    int warps;
    int blocks;
    int sharedKilobytes;
    int sharedGranule;
    int reservedShared; ///< For each block.
    int barriers;       ///< 0 where they set no limit.
    int registers;      ///< For each thread of a warp, in one part.
    int registerGranule;
    int warpSize;
};

constexpr int Parts = 4;
constexpr int Kilobyte = 1024;
constexpr int Unlimited = std::numeric_limits<int>::max();

// From NVIDIA's programming guide and AMD's instruction set manuals. The first row that matches counts.
constexpr auto AllLimits = std::to_array<GpuLimits>({
    {u"sm_5[03]", 64, 32, 64, 256, 0, 0, 512, 8, 32},
    {u"sm_(52|61|7[02])", 64, 32, 96, 256, 0, 0, 512, 8, 32},
    {u"sm_75", 32, 16, 64, 256, 0, 0, 512, 8, 32},
    {u"sm_80", 64, 32, 164, 128, 1024, 0, 512, 8, 32},
    {u"sm_8[68]", 48, 16, 100, 128, 1024, 0, 512, 8, 32},
    {u"sm_87", 48, 16, 164, 128, 1024, 0, 512, 8, 32},
    {u"sm_89", 48, 24, 100, 128, 1024, 0, 512, 8, 32},
    {u"sm_(90|10[03])[af]?", 64, 32, 228, 128, 1024, 64, 512, 8, 32},
    {u"sm_(101|110)[af]?", 48, 24, 228, 128, 1024, 24, 512, 8, 32},
    {u"sm_12[01][af]?", 48, 24, 100, 128, 1024, 24, 512, 8, 32},
    {u"gfx950", 32, 16, 160, 1280, 0, 0, 512, 8, 64},
    {u"gfx9(0a|4[0-2])", 32, 16, 64, 512, 0, 0, 512, 8, 64},
    {u"gfx90[0-9c]", 40, 16, 64, 512, 0, 0, 256, 4, 64},
    {u"gfx101[0-3]", 80, 32, 128, 512, 0, 0, 1024, 8, 32},
    {u"gfx(110[01]|1151|120[01])", 64, 32, 128, 512, 0, 0, 1536, 24, 32},
    {u"gfx(103[0-6]|110[23]|115[023])", 64, 32, 128, 512, 0, 0, 1024, 16, 32},
});

const GpuLimits *limitsOf(const QString &architecture)
{
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> all;
        all.reserve(AllLimits.size());
        for (const GpuLimits &limits : AllLimits)
            all.emplace_back(QRegularExpression::anchoredPattern(limits.names));
        return all;
    }();
    const auto found = std::ranges::find_if(patterns, [&](auto &pattern) { return architecture.contains(pattern); });
    return found == patterns.end() ? nullptr : &AllLimits.at(found - patterns.begin());
}

qint64 roundedUp(qint64 value, int granule)
{
    return (value + granule - 1) / granule * granule;
}

int warpsForScalarRegisters(const KernelResources &kernel, const GpuLimits &limits)
{
    constexpr int RegistersInPart = 800;
    constexpr int SharingWarpSize = 64; // Later GPUs give each warp its own.
    const int used = kernel.scalarRegisters.value_or(0);
    return used > 0 && limits.warpSize == SharingWarpSize ? Parts * (RegistersInPart / used) : Unlimited;
}

} // namespace

QString Occupancy::limiterId() const
{
    switch (limiter) {
    case Limiter::Warps: break;
    case Limiter::Registers: return u"registers"_s;
    case Limiter::ScalarRegisters: return u"scalar_registers"_s;
    case Limiter::SharedMemory: return u"shared_memory"_s;
    case Limiter::Blocks: return u"blocks"_s;
    case Limiter::Barriers: return u"barriers"_s;
    case Limiter::LaunchBounds: return u"launch_bounds"_s;
    }
    return u"warps"_s;
}

QString Occupancy::limiterTitle() const
{
    switch (limiter) {
    case Limiter::Warps: break;
    case Limiter::Registers: return tr("registers");
    case Limiter::ScalarRegisters: return tr("SGPRs");
    case Limiter::SharedMemory: return tr("shared memory");
    case Limiter::Blocks: return tr("blocks");
    case Limiter::Barriers: return tr("barriers");
    case Limiter::LaunchBounds: return tr("launch bounds");
    }
    return tr("warps");
}

bool hasKnownLimits(const QString &architecture)
{
    return limitsOf(architecture) != nullptr;
}

std::optional<Occupancy> occupancyOf(const KernelResources &kernel, const QString &architecture, int threads)
{
    using Limiter = Occupancy::Limiter;
    const GpuLimits *limits = limitsOf(architecture);
    if (!limits || threads <= 0 || kernel.warpSize < limits->warpSize)
        return std::nullopt;
    if (threads > kernel.mostThreads.value_or(Occupancy::MostThreads))
        return Occupancy{.limiter = kernel.mostThreads ? Limiter::LaunchBounds : Limiter::Warps};

    const int warps = (threads + kernel.warpSize - 1) / kernel.warpSize;
    const int widening = kernel.warpSize / limits->warpSize;
    const qint64 registers = roundedUp(qint64(std::max(1, kernel.registers)) * widening, limits->registerGranule);
    const qint64 shared =
        roundedUp(qint64(kernel.sharedBytes) + kernel.dynamicSharedBytes.value_or(0) + limits->reservedShared,
                  limits->sharedGranule);
    // AMD's limit is on barriers, and a block of one warp needs none.
    const bool countsBlocks = !kernel.scalarRegisters || warps > 1;
    const bool countsBarriers = limits->barriers > 0 && kernel.barriers > 0;
    // Of those that tie, the first is named: more of another would not help.
    const auto blocksBy = std::to_array<std::pair<Limiter, qint64>>({
        {Limiter::Warps, limits->warps / warps},
        {Limiter::Registers, Parts * (limits->registers / registers) / warps},
        {Limiter::ScalarRegisters, warpsForScalarRegisters(kernel, *limits) / warps},
        {Limiter::SharedMemory, shared > 0 ? qint64(limits->sharedKilobytes) * Kilobyte / shared : Unlimited},
        {Limiter::Blocks, countsBlocks ? limits->blocks : Unlimited},
        {Limiter::Barriers, countsBarriers ? limits->barriers / kernel.barriers : Unlimited},
    });
    const auto [limiter, blocks] = std::ranges::min(blocksBy, {}, &std::pair<Limiter, qint64>::second);
    return Occupancy{double(blocks) * warps / limits->warps, static_cast<int>(blocks), limiter};
}

} // namespace kernelpad
