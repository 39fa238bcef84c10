#include "checks/machine/kernelsources.h"

#include "checks/lints/launches.h"
#include "text/indexedtext.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// False only if a number among the launch's template arguments is not that of the instance.
bool mayLaunch(const ActiveCode &code, const Launch &launch, const QString &instance)
{
    static const QRegularExpression number(uR"(^ ?(\d+)u?l*>?$)"_s);
    const QStringList actual = instance.section(u'<', 1).split(u',');
    for (int index = 0;
         instance.count(u'<') == 1 && index < std::min(countOf(actual), countOf(launch.templateArguments)); ++index) {
        const auto given = code.valueOf(launch.templateArguments[index]);
        if (const auto match = number.match(actual[index]);
            given && match.hasMatch() && *given != match.capturedView(1).toLongLong())
            return false;
    }
    return true;
}

std::optional<LaunchSize> sizeOfLaunch(const ActiveCode &code, std::span<const Launch> launches,
                                       const QString &instance)
{
    const QString name = bareName(instance);
    std::optional<LaunchSize> size;
    for (const Launch &launch : launches) {
        if (code[launch.name] != name || !mayLaunch(code, launch, instance) || (size && size->threads))
            continue;
        size = {threadsIn(code, launch.block), launch.sharedBytes ? code.valueOf(*launch.sharedBytes) : 0};
    }
    return size;
}

/// In the kernel's text. The instructions tell overloads apart, and find what a macro defines.
Offset placeOfDefinition(const SourceUnit &unit, const IndexedText &text, const KernelResources &resources,
                         const Listing &listing)
{
    const qsizetype function = listing.symbols.indexOf(resources.symbol);
    const auto first = std::ranges::find_if(
        listing.lines, [function](auto &line) { return line.function == function && line.sourceLine; });
    const Offset body = unit.kernel.body.begin;
    const Offset code =
        first == listing.lines.end() ? body : text.lineRange(std::min(*first->sourceLine, text.lineCount() - 1)).end;
    std::optional<Offset> found;
    for (const CppFunction *each : unit.named(bareName(resources.name))) {
        if (each->isDefinition && (!found || each->whole.begin + body <= code))
            found = each->nameRange.begin + body;
    }
    return found.value_or(code);
}

std::optional<int> withinInt(std::optional<qint64> value)
{
    return value ? std::optional(static_cast<int>(std::clamp<qint64>(*value, 0, std::numeric_limits<int>::max())))
                 : std::nullopt;
}

} // namespace

void addWhatTheSourceTells(std::vector<KernelResources> &all, const Analysis &analysis, int kernel,
                           const Listing &listing)
{
    static const QRegularExpression dynamicShared(
        uR"(\bextern\b[^;(){]*__shared__|__shared__\s+extern|HIP_DYNAMIC_SHARED)"_s);
    const SourceUnit unit(analysis, kernel);
    const ActiveCode code(unit);
    const std::vector<Launch> launches = launchesIn(code);
    const IndexedText text(unit.kernel.text.string());
    const bool hasDynamicShared = unit.body.contains(dynamicShared);
    for (KernelResources &each : all) {
        each.source = unit.kernel.text.toSource(placeOfDefinition(unit, text, each, listing));
        auto size = sizeOfLaunch(code, launches, each.name);
        if (!size && unit.kernel.call >= 0)
            size = launchFromPython(analysis.calls[unit.kernel.call], bareName(each.name));
        const bool isSized = size && size->threads > 0;
        each.threads = isSized ? withinInt(size->threads) : each.mostThreads;
        each.isSizedByBounds = !isSized && each.mostThreads;
        if (size)
            each.dynamicSharedBytes = withinInt(size->sharedBytes);
        else if (hasDynamicShared)
            each.dynamicSharedBytes.reset();
    }
    std::ranges::stable_sort(all, {}, &KernelResources::source);
}

} // namespace kernelpad
