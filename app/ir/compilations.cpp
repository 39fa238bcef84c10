#include "ir/compilations.h"

#include <QHash>
#include <QSet>

#include <map>

namespace kernelpad::ir {
namespace {

/// The first few different passes of a pipeline. Where they run again in that order, so may the pipeline.
class Opening
{
public:
    void add(int pass)
    {
        constexpr std::size_t Longest = 3;
        if (m_passes.size() < Longest && std::ranges::count(m_passes, pass) == 0)
            m_passes.push_back(pass);
    }

    /// Looks ahead from a printing; `next` gives the one that follows each, or -1.
    template <typename Next>
    bool recursAt(int start, const std::vector<int> &passes, Next next)
    {
        if (m_passes.empty() || start < m_refutedUntil || passes[start] != m_passes.front())
            return false;
        auto expected = m_passes.begin();
        for (int at = start; at >= 0 && expected != m_passes.end(); at = next(at)) {
            if (passes[at] == *expected) {
                ++expected;
            } else if (std::find(m_passes.begin(), expected, passes[at]) == expected) {
                m_refutedUntil = at;
                return false;
            }
            m_refutedUntil = at;
        }
        // A log may end within the repeat, but one pass alone proves nothing.
        const bool recurs = expected == m_passes.end() || expected - m_passes.begin() > 1;
        m_refutedUntil = recurs ? 0 : m_refutedUntil;
        return recurs;
    }

private:
    std::vector<int> m_passes;
    int m_refutedUntil = 0; ///< So that no stretch is looked through twice in vain.
};

class CompilationFinder
{
public:
    explicit CompilationFinder(const PrintedIr &printed);
    std::vector<int> starts();

private:
    /// What this compilation has shown under one name.
    struct Known {
        int first = -1;
        int latest = -1;
        bool isNested = false;
        bool hasNamesake = false;
        bool wasTarget = false;
        Opening opening;
    };

    const Printing &printingOf(int sighting) const { return m_printings[m_sightings[sighting].printing]; }
    bool followsAnEnd(int index) const;
    bool restartsPipeline(int index);
    bool repeatsOnANamesake(int index);
    bool contradictsThePast(int index) const;
    bool cannotFollow(const Known &known, int sighting) const;
    bool startsLlvmRun(int index, int lastStart) const;
    void remember(int index);

    const std::vector<Printing> &m_printings;
    const std::deque<Sighting> &m_sightings;
    std::vector<int> m_passes;        ///< A number for each printing's kind of banner.
    std::vector<int> m_nextOfItsRoot; ///< The next printing whose root has the same name.
    QHash<int, Opening> m_openings;   ///< By their first pass.
    QHash<int, Known> m_known;
    int m_outermost = -1; ///< The last module that a pass ran on, unless it is known to be nested.
};

CompilationFinder::CompilationFinder(const PrintedIr &printed)
    : m_printings(printed.printings)
    , m_sightings(printed.sightings)
    , m_nextOfItsRoot(m_printings.size(), -1)
{
    std::map<std::tuple<QString, bool, bool>, int> numbers;
    QHash<int, int> lastOfRoot;
    for (int index = 0; index < countOf(m_printings); ++index) {
        const Printing &printing = m_printings[index];
        // A pass on a module and the same on a function are different steps of a pipeline.
        const std::tuple kind(printing.banner.pass, printing.banner.isBefore, printing.runsOnModule);
        m_passes.push_back(numbers.try_emplace(kind, countOf(numbers)).first->second);
        if (printing.root < 0)
            continue;
        const int key = m_sightings[printing.root].key;
        if (lastOfRoot.contains(key))
            m_nextOfItsRoot[lastOfRoot.value(key)] = index;
        lastOfRoot.insert(key, index);
    }
}

bool CompilationFinder::followsAnEnd(int index) const
{
    const Printing &last = m_printings[index - 1];
    return last.isFollowedByOutput || last.banner.hasFailed || last.banner.isAssembly;
}

bool CompilationFinder::restartsPipeline(int index)
{
    // A pass goes through the functions of a module in turn, which is no repeat.
    const int key = m_sightings[m_printings[index].target].key;
    const bool isRevisit = m_outermost >= 0 || m_known.value(key).wasTarget;
    const auto opening = m_openings.find(m_passes[index]);
    const auto next = [this](int at) { return at + 1 < countOf(m_passes) ? at + 1 : -1; };
    return isRevisit && opening != m_openings.end() && opening->recursAt(index, m_passes, next);
}

/// Until a module has shown it, the same passes on the same name may have run on a second function.
bool CompilationFinder::repeatsOnANamesake(int index)
{
    const Printing &printing = m_printings[index];
    const auto known = m_known.find(m_sightings[printing.root].key);
    return printing.target == printing.root && known != m_known.end() && !known->isNested
           && known->opening.recursAt(index, m_passes, [this](int at) { return m_nextOfItsRoot[at]; });
}

/// Whether no pass could have made this sighting of the last one of its name.
bool CompilationFinder::cannotFollow(const Known &known, int sighting) const
{
    const Sighting &first = m_sightings[known.first];
    const Sighting &last = m_sightings[known.latest];
    const Sighting &now = m_sightings[sighting];
    const Printing &printing = printingOf(sighting);
    if (known.hasNamesake || now.hash == last.hash)
        return false;
    const bool isLeaf = now.end == sighting + 1;
    if ((isLeaf && now.hash == first.hash) || (now.operation == first.operation && now.operation != last.operation))
        return true; // Lowering does not turn back.
    if (printing.banner.isBefore != printingOf(known.latest).banner.isBefore)
        return false;

    const Printing &cause = printing.banner.isBefore ? printingOf(known.latest) : printing;
    if (sighting == printing.root && cause.target != cause.root && !cause.banner.pass.startsWith(u"Canonicalizer"))
        return true; // A pass on a function leaves the module around it alone.
    const bool removesFunctions = cause.banner.pass.startsWith(u"SymbolDCE");
    const bool onlyRemoves = cause.banner.pass.startsWith(u"CSE") || removesFunctions;
    const bool onlyFolds = cause.banner.pass.startsWith(u"Canonicalizer") || cause.banner.pass.startsWith(u"SCCP");
    const int gainedFunctions = (now.end - sighting) - (last.end - known.latest);
    if ((onlyRemoves || onlyFolds) && (gainedFunctions > 0 || (gainedFunctions < 0 && !removesFunctions)))
        return true; // These make no functions, and only one of them takes any away.
    return onlyRemoves
           && (now.lines > last.lines || (isLeaf && !printing.isOfModule && now.signature != last.signature));
}

bool CompilationFinder::contradictsThePast(int index) const
{
    const Printing &printing = m_printings[index];
    const Sighting &root = m_sightings[printing.root];
    bool sharesAName = false;
    QSet<int> keys;
    bool isImpossible = false;
    for (int sighting = printing.root; sighting < root.end; ++sighting) {
        const int key = m_sightings[sighting].key;
        keys.insert(key);
        if (const auto known = m_known.constFind(key); known != m_known.cend()) {
            sharesAName |= sighting != printing.root;
            isImpossible |= cannotFollow(*known, sighting);
        }
    }
    if (countOf(keys) < root.end - printing.root) { // Namesakes within, which only their places tell apart.
        const auto known = m_known.constFind(root.key);
        return known != m_known.cend() && cannotFollow(*known, printing.root);
    }
    if (isImpossible || m_outermost < 0)
        return isImpossible;

    const Sighting &module = m_sightings[m_outermost];
    const bool wasEmpty = module.end == m_outermost + 1;
    if (root.key == module.key) // As with --split-input-file.
        return !m_known.value(root.key).hasNamesake && !wasEmpty && root.end > printing.root + 1 && !sharesAName;
    // A function that the module did not have. A Before dump does not show what its own pass adds.
    return !printing.isOfModule && !m_known.contains(root.key) && printing.banner.scope.contains(u'@')
           && printingOf(m_outermost).banner.scope.endsWith(u"module") && !m_known.value(module.key).hasNamesake
           && (wasEmpty || !printingOf(m_outermost).banner.isBefore);
}

void CompilationFinder::remember(int index)
{
    const Printing &printing = m_printings[index];
    for (int sighting = printing.root; sighting < m_sightings[printing.root].end; ++sighting) {
        Known &known = m_known[m_sightings[sighting].key];
        known.hasNamesake |= known.latest >= printing.root;
        known.isNested |= sighting != printing.root;
        known.first = known.first < 0 ? sighting : known.first;
        known.latest = sighting;
    }
    Known &target = m_known[m_sightings[printing.target].key];
    target.wasTarget = true;
    target.opening.add(m_passes[index]);
    if (printing.runsOnModule && printing.target == printing.root && printing.banner.scope.endsWith(u"module"))
        m_outermost = printing.root;
}

/// LLVM repeats its passes all the time, but seldom the one that it began the module with.
bool CompilationFinder::startsLlvmRun(int index, int lastStart) const
{
    const Banner &banner = m_printings[index].banner;
    const Banner &first = m_printings[lastStart].banner;
    return !first.isLlvm || m_printings[index - 1].isFollowedByOutput
           || (m_printings[index].isOfModule && banner.pass == first.pass && banner.isBefore == first.isBefore);
}

std::vector<int> CompilationFinder::starts()
{
    std::vector<int> starts;
    int firstPass = -1;
    for (int index = 0; index < countOf(m_printings); ++index) {
        if (m_printings[index].banner.isLlvm) {
            if (starts.empty() || startsLlvmRun(index, starts.back()))
                starts.push_back(index);
            continue;
        }
        const bool isWhole = m_printings[index].isWhole();
        const bool opensPipeline = index == 0 || m_printings[index - 1].banner.isLlvm || followsAnEnd(index)
                                   || (isWhole && (restartsPipeline(index) || contradictsThePast(index)));
        // What happened in a dump that cannot be read must not be charged to the passes beside it.
        if (opensPipeline || !isWhole || !m_printings[index - 1].isWhole() || repeatsOnANamesake(index)) {
            starts.push_back(index);
            m_known = {};
            m_outermost = -1;
        }
        if (opensPipeline) {
            firstPass = m_passes[index];
            m_openings.insert(firstPass, {});
        }
        m_openings[firstPass].add(m_passes[index]);
        if (isWhole)
            remember(index);
    }
    return starts;
}

} // namespace

std::vector<int> compilationStarts(const PrintedIr &printed)
{
    return CompilationFinder(printed).starts();
}

} // namespace kernelpad::ir
