#include "ir/nesting.h"

#include "text/characters.h"

#include <QHash>
#include <QSet>

#include <span>

namespace kernelpad::ir {
namespace {

/// The dumps of functions that lie beside an inliner's, nearest first, as far as it may have caused them.
std::vector<int> possiblyNested(const PrintedIr &printed, int inliner)
{
    const bool isBefore = printed.printings[inliner].banner.isBefore;
    const int step = isBefore ? 1 : -1;
    std::vector<int> all;
    std::vector<int> canonicalizers;
    QSet<int> canonicalized;
    bool areAllCanonicalized = true;
    for (int index = inliner + step; index >= 0 && index < countOf(printed.printings); index += step) {
        const Printing &printing = printed.printings[index];
        if (printing.root < 0 || printing.runsOnModule || printing.banner.isBefore != isBefore
            || printing.banner.pass.startsWith(u"Inliner"))
            break;
        const Sighting &function = printed.sightings[printing.target];
        if (canonicalizers.size() == all.size() && printing.banner.pass.startsWith(u"Canonicalizer")) {
            canonicalizers.push_back(index);
            canonicalized.insert(function.key);
        }
        all.push_back(index);
        // The inliner passes over declarations.
        areAllCanonicalized &= function.lines < 2 || canonicalized.contains(function.key);
    }
    // Otherwise it may have been given another pipeline than its default.
    const bool hasRepeat = canonicalized.size() < countOf(canonicalizers);
    return areAllCanonicalized || (hasRepeat && canonicalized.size() > 1) ? canonicalizers : all;
}

/// The inliner canonicalizes each function once, and again after inlining into it. A canonicalizer beside it in the
/// pipeline would add one to each count.
bool areCertainlyNested(const PrintedIr &printed, const std::vector<int> &run)
{
    QHash<int, int> counts;
    QSet<std::size_t> operations;
    for (const int index : run) {
        const Printing &printing = printed.printings[index];
        const Sighting &function = printed.sightings[printing.target];
        if (!printing.banner.pass.startsWith(u"Canonicalizer") || function.lines < 2)
            return false;
        ++counts[function.key];
        operations.insert(function.operation);
    }
    return operations.size() == 1 && counts.size() < countOf(run) && std::ranges::count(counts, 1) > 0;
}

void markInliner(const PrintedIr &printed, int inliner, std::vector<Nesting> &nesting)
{
    const std::vector<int> run = possiblyNested(printed, inliner);
    if (run.empty())
        return;
    nesting[inliner] = {run.back(), !areCertainlyNested(printed, run)};
    for (const int nested : run)
        nesting[nested].sharesChanges = true;
}

/// The name on the command line, without the options that newer banners add.
QStringView argumentOf(const Banner &banner)
{
    return QStringView(banner.argument).first(findOrEnd(banner.argument, u'{', 0));
}

constexpr QStringView Sparsifier = u"sparsification-and-bufferization";

bool mayBeRunBySparsifier(QStringView pass)
{
    return pass != Sparsifier
           && (pass.contains(u"spars")
               || isOneOf(pass, {u"empty-tensor-to-alloc-tensor", u"loop-invariant-code-motion", u"cse"}));
}

/// It bufferizes between the passes that it runs, which would be charged with that.
void markSparsifier(const PrintedIr &printed, int sparsifier, std::vector<Nesting> &nesting)
{
    nesting[sparsifier].hasUnknownExtent = true;
    const int step = printed.printings[sparsifier].banner.isBefore ? 1 : -1;
    for (int index = sparsifier + step;
         index >= 0 && index < countOf(nesting) && mayBeRunBySparsifier(argumentOf(printed.printings[index].banner));
         index += step)
        nesting[index].sharesChanges = true;
}

/// LLVM's passes over functions also add declarations and remove functions, which only a module's dump shows.
bool mayShowWorkOfFunctionPasses(const PrintedIr &printed, int index)
{
    const Printing &printing = printed.printings[index];
    if (!printing.isOfModule)
        return false;
    const Sighting &module = printed.sightings[printing.root];
    const int other = printing.banner.isBefore ? module.next : module.previous;
    if (other < 0 || printed.sightings[other].hash == module.hash)
        return false;
    const auto [first, last] = std::minmax(index, printed.sightings[other].printing);
    return std::ranges::any_of(std::span(printed.printings).subspan(first, last - first),
                               [](const Printing &each) { return each.root >= 0 && !each.isOfModule; });
}

/// A pass over functions lies within the pipeline of the module, and so does one that another pass has run.
void measureDepths(const PrintedIr &printed, std::vector<Nesting> &nesting)
{
    int openPasses = 0;
    for (int index = 0; index < countOf(nesting); ++index) {
        const Printing &printing = printed.printings[index];
        const QString &scope = printing.banner.scope;
        const bool isOutermost = scope.isEmpty() || scope.startsWith(u"module") || scope.startsWith(u"builtin.module")
                                 || scope == u"[module]";
        openPasses -= printing.partner >= 0 && printing.partner < index ? 1 : 0;
        nesting[index].depth = openPasses + (isOutermost ? 0 : 1);
        openPasses += printing.partner > index ? 1 : 0;
    }
}

} // namespace

std::vector<Nesting> nestingOf(const PrintedIr &printed)
{
    std::vector<Nesting> nesting;
    nesting.reserve(printed.printings.size());
    for (int index = 0; index < countOf(printed.printings); ++index)
        nesting.push_back({index});
    for (int index = 0; index < countOf(printed.printings); ++index) {
        const Printing &printing = printed.printings[index];
        if (printing.partner >= 0)
            continue;
        if (printing.banner.isLlvm)
            nesting[index].sharesChanges = mayShowWorkOfFunctionPasses(printed, index);
        else if (printing.banner.pass.startsWith(u"Inliner"))
            markInliner(printed, index, nesting);
        else if (argumentOf(printing.banner) == Sparsifier)
            markSparsifier(printed, index, nesting);
        else if (argumentOf(printing.banner) == u"composite-fixed-point-pass")
            nesting[index].hasUnknownExtent = true;
    }
    measureDepths(printed, nesting);
    return nesting;
}

} // namespace kernelpad::ir
