#include "checks/lints/launches.h"

#include "text/characters.h"

namespace kernelpad {
namespace {

/// The kernel's name ends, with any template arguments, just before the token. The configuration starts at the grid.
std::optional<Launch> launchOf(const ActiveCode &code, int end, std::span<const Range> configuration)
{
    constexpr int LongestName = 300;
    if (configuration.size() < 2 || configuration[1].isEmpty())
        return std::nullopt;
    Launch launch{.name = end - 1, .block = configuration[1]};
    if (configuration.size() > 2)
        launch.sharedBytes = configuration[2];
    for (int at = end - 2; code[end - 1] == u">" && at > std::max(0, end - LongestName); --at) {
        if (auto arguments = code.templateArgumentsAt(at); arguments && arguments->back().end == end - 1) {
            launch.name = at - 1;
            launch.templateArguments = std::move(*arguments);
            break;
        }
    }
    return launch.name >= 0 ? std::optional(launch) : std::nullopt;
}

std::optional<Launch> launchWithChevronsAt(const ActiveCode &code, int chevron)
{
    constexpr int ChevronLength = 3;
    constexpr int LongestConfiguration = 200;
    if (!code.reads(chevron, {u"<", u"<", u"<"}))
        return std::nullopt;
    Range configuration = Range::at(chevron + ChevronLength);
    while (!code.reads(configuration.end, {u">", u">", u">", u"("})) {
        if (++configuration.end - configuration.begin == LongestConfiguration)
            return std::nullopt;
    }
    auto launch = launchOf(code, chevron, code.itemsIn(configuration));
    if (const int opener = configuration.end + ChevronLength; launch && code.closerOf(opener) < code.size())
        launch->arguments = {opener + 1, code.closerOf(opener)};
    return launch;
}

std::optional<Launch> launchWithMacroAt(const ActiveCode &code, int macro)
{
    const std::vector<Range> items =
        code[macro + 1] == u"(" ? code.itemsIn({macro + 2, code.closerOf(macro + 1)}) : std::vector<Range>();
    if (items.empty())
        return std::nullopt;
    int end = items.front().end;
    while (code[end - 1] == u")") // HIP_KERNEL_NAME(), or plain brackets, keep a template's commas together.
        --end;
    return launchOf(code, end, std::span(items).subspan(1));
}

} // namespace

std::vector<Launch> launchesIn(const ActiveCode &code)
{
    std::vector<Launch> launches;
    for (const int chevron : code.placesOf(u"<")) {
        if (const auto launch = launchWithChevronsAt(code, chevron))
            launches.push_back(*launch);
    }
    for (const int macro : code.placesOf(u"hipLaunchKernelGGL")) {
        if (const auto launch = launchWithMacroAt(code, macro))
            launches.push_back(*launch);
    }
    return launches;
}

std::optional<qint64> threadsIn(const ActiveCode &code, Range block)
{
    if (const auto given =
            block.length() == 1 && !code.isMacro(code[block.begin]) ? code.initialiserOf(block.begin) : std::nullopt)
        block = *given;
    block.begin += code[block.begin] == u"dim3" ? 1 : 0;
    if (!isOneOf(code[block.begin], {u"(", u"{"}) || code.closerOf(block.begin) != block.end - 1)
        return code.valueOf(block);
    qint64 threads = 1;
    for (const Range side : code.itemsIn({block.begin + 1, block.end - 1})) {
        const auto length = code.valueOf(side);
        if (!length || threads > std::numeric_limits<int>::max())
            return std::nullopt;
        threads *= std::clamp<qint64>(*length, 0, std::numeric_limits<int>::max());
    }
    return threads;
}

} // namespace kernelpad
