#include "ir/passdump.h"

#include "ir/dumpscanner.h"
#include "ir/linking.h"
#include "ir/nesting.h"
#include "text/translation.h"

#include <QScopedValueRollback>

namespace kernelpad::ir {
namespace {

/// One side of a pass, gathered from the sightings that show it.
struct GatheredSide {
    std::size_t hash = 0;
    qint64 lines = 0;
    IrState state;
    const Printing *ofRoot = nullptr;
    bool isComplete = true; ///< If not, parts of the pass's own dump stand in for what was never printed.
    bool isReliable = true;
    bool isInWanted = false; ///< While the one function that is wanted is gathered.
};

/// A pass's own dump, and the same IR as it was on the other side of that pass.
class Comparison
{
public:
    enum class Keeps : quint8 { Numbers, States };

    Comparison(const PrintedIr &printed, int printing, int farEnd, Keeps keeps, std::optional<int> onlyKey = {});

    GatheredSide own;
    GatheredSide other;

private:
    int nearestBeyond(int sighting) const;
    void gather(int sighting, bool isBeyond, int depth, int indent, GatheredSide &side) const;
    void addChangedResources();

    const PrintedIr &m_printed;
    const Printing &m_printing;
    int m_farEnd;
    Keeps m_keeps;
    std::optional<int> m_onlyKey; ///< Of the function whose states are wanted.
};

Comparison::Comparison(const PrintedIr &printed, int printing, int farEnd, Keeps keeps, std::optional<int> onlyKey)
    : m_printed(printed)
    , m_printing(printed.printings[printing])
    , m_farEnd(farEnd)
    , m_keeps(keeps)
    , m_onlyKey(onlyKey)
{
    gather(m_printing.root, false, 0, 0, own);
    if (m_printing.partner >= 0)
        gather(printed.printings[m_printing.partner].root, false, 0, 0, other);
    else
        gather(m_printing.root, true, 0, 0, other);
    if (!onlyKey)
        addChangedResources();
}

/// The closest printing of the same operation on the other side of the pass; -1 if there is none.
int Comparison::nearestBeyond(int sighting) const
{
    const std::deque<Sighting> &all = m_printed.sightings;
    const bool isLater = m_printing.banner.isBefore;
    const auto isBeyond = [&](int each) {
        return isLater ? all[each].printing > m_farEnd : all[each].printing < m_farEnd;
    };
    const auto away = isLater ? &Sighting::next : &Sighting::previous;
    const auto towards = isLater ? &Sighting::previous : &Sighting::next;
    while (sighting >= 0 && !isBeyond(sighting))
        sighting = all[sighting].*away;
    while (sighting >= 0 && all[sighting].*towards >= 0 && isBeyond(all[sighting].*towards))
        sighting = all[sighting].*towards;
    return sighting;
}

void Comparison::gather(int index, bool isBeyond, int depth, int indent, GatheredSide &side) const
{
    // Dumps that disagree about what lies within what could lead round in a circle.
    constexpr int DeepestGathered = 40;
    if (depth > DeepestGathered || (!side.isReliable && isBeyond)) {
        side.isReliable = false;
        return;
    }
    const int found = isBeyond ? nearestBeyond(index) : index;
    side.isComplete &= found >= 0;
    index = found >= 0 ? found : index;
    const Sighting &sighting = m_printed.sightings[index];
    const Printing &printing = m_printed.printings[sighting.printing];
    side.ofRoot = side.ofRoot ? side.ofRoot : &printing;
    side.isReliable &= !printing.isCutShort;
    if (isBeyond) {
        // Between a Before and an After banner of two passes lies the work of both.
        side.isReliable &= printing.banner.isBefore == m_printing.banner.isBefore;
        side.isReliable &= !m_printing.isOfModule || printing.strangers == m_printing.strangers;
    }
    side.hash = qHash(sighting.hash, side.hash);
    side.lines += sighting.lines;
    ByteOffset copied = sighting.range.begin;
    const QScopedValueRollback wanted(side.isInWanted, side.isInWanted || !m_onlyKey || sighting.key == m_onlyKey);
    const auto copyUpTo = [&](ByteOffset end) {
        if (m_keeps == Keeps::States && side.isInWanted && end > copied)
            side.state.push_back({{copied, end}, &printing, indent - sighting.indent});
    };
    for (int child = index + 1; child < sighting.end; child = m_printed.sightings[child].end) {
        const Sighting &nested = m_printed.sightings[child];
        copyUpTo(nested.range.begin);
        gather(child, isBeyond, depth + 1, indent + nested.indent - sighting.indent, side);
        copied = nested.range.end;
    }
    copyUpTo(sighting.range.end);
}

/// A blob is printed only while something uses it, so one that comes or goes shows in the operations.
void Comparison::addChangedResources()
{
    const auto add = [](GatheredSide &side, const ResourceEntry &entry) {
        side.hash = qHash(entry.value, side.hash);
        side.state.push_back({entry.range, side.ofRoot});
    };
    const std::vector<ResourceEntry> &others = other.ofRoot->resources;
    for (const ResourceEntry &entry : m_printing.resources) {
        const auto namesake = std::ranges::lower_bound(others, entry.name, {}, &ResourceEntry::name);
        if (namesake != others.end() && namesake->name == entry.name && namesake->value != entry.value) {
            add(own, entry);
            add(other, *namesake);
        }
    }
}

/// Whether no module was printed on the side that is compared, so that the functions there are of this compilation.
bool isOutermostModuleDump(const PrintedIr &printed, int index)
{
    const int step = printed.printings[index].banner.isBefore ? 1 : -1;
    for (index += step; index >= 0 && index < countOf(printed.printings); index += step) {
        if (printed.printings[index].isOfModule)
            return false;
    }
    return true;
}

Pass judged(const PrintedIr &printed, int index, Nesting nesting)
{
    const Printing &printing = printed.printings[index];
    Pass pass{printing.banner, printing.capture, printing.line, printing.whole,
              ByteRange{printing.aliases.begin, printing.whole.end}};
    pass.ir = {pass.body.begin, printing.isWhole() ? printed.sightings[printing.root].range.end : pass.body.end};
    pass.ir.end = std::max(pass.ir.end, printing.trailer.end);
    pass.depth = nesting.depth;
    pass.endsCompilation = printing.isFollowedByOutput || printing.banner.isAssembly;
    if (printing.banner.saysUnchanged)
        pass.hasChanged = false;
    if (printing.root < 0)
        return pass;
    const Comparison comparison(printed, index, nesting.farEnd, Comparison::Keeps::Numbers);
    const GatheredSide &own = comparison.own;
    const GatheredSide &other = comparison.other;
    pass.lines = own.lines;
    const bool differs = own.hash != other.hash;
    const bool isEnoughShown = other.isComplete || (differs && isOutermostModuleDump(printed, index));
    const bool isInDoubt = !isEnoughShown || nesting.hasUnknownExtent || (differs && nesting.sharesChanges);
    if (!own.isReliable || !other.isReliable || isInDoubt)
        return pass;
    pass.hasChanged = differs;
    if (other.isComplete)
        pass.addedLines = printing.banner.isBefore ? other.lines - own.lines : own.lines - other.lines;
    return pass;
}

} // namespace

QString Pass::effect() const
{
    if (banner.hasFailed || banner.isAssembly)
        return banner.hasFailed ? tr("failed") : tr("assembly");
    if (hasChanged != true)
        return hasChanged ? tr("unchanged") : tr("unknown");
    const qint64 added = addedLines.value_or(0);
    if (added == 0)
        return tr("changed");
    const auto count = static_cast<int>(std::min<qint64>(std::abs(added), std::numeric_limits<int>::max()));
    return tr("%1 line(s)", nullptr, count).arg(QString::asprintf("%+lld", added));
}

PassDump PassDump::scan(LineReader &reader, const std::function<bool(ByteOffset)> &isWanted)
{
    LogScanner scanner;
    ByteOffset reported{};
    while (const auto line = reader.next()) {
        scanner.read(*line);
        if (!isWanted || line->range.end - reported <= Megabyte)
            continue;
        reported = line->range.end;
        if (!isWanted(reported))
            break;
    }
    return of(std::move(scanner));
}

PassDump PassDump::of(LogScanner scanner)
{
    PassDump dump;
    dump.m_processes = scanner.finish();
    std::vector<std::vector<Nesting>> nestings;
    for (int process = 0; process < countOf(dump.m_processes); ++process) {
        PrintedIr &printed = dump.m_processes[process];
        linkPrintings(printed);
        const std::vector<Nesting> &nesting = nestings.emplace_back(nestingOf(printed));
        for (int index = 0; index < countOf(nesting); ++index)
            dump.m_origins.push_back({process, index, nesting[index].farEnd});
    }
    std::ranges::sort(dump.m_origins, {}, [&dump](const Origin &origin) {
        return dump.m_processes[origin.process].printings[origin.printing].line;
    });
    dump.m_passes.reserve(dump.m_origins.size());
    for (const Origin &origin : dump.m_origins)
        dump.m_passes.push_back(
            judged(dump.m_processes[origin.process], origin.printing, nestings[origin.process][origin.printing]));
    return dump;
}

std::optional<std::pair<IrState, IrState>> PassDump::statesAround(int pass, const QByteArray &function) const
{
    if (!m_passes[pass].hasChanged)
        return std::nullopt;
    const Origin &origin = m_origins[pass];
    if (m_processes[origin.process].printings[origin.printing].root < 0)
        return std::pair(IrState(), IrState());
    const PrintedIr &printed = m_processes[origin.process];
    const auto onlyKey = function.isEmpty() ? std::nullopt : std::optional(printed.keys.value(function, -1));
    const Comparison comparison(printed, origin.printing, origin.farEnd, Comparison::Keeps::States, onlyKey);
    const IrState &own = comparison.own.state;
    const IrState &other = comparison.other.state;
    return m_passes[pass].banner.isBefore ? std::pair(own, other) : std::pair(other, own);
}

} // namespace kernelpad::ir
