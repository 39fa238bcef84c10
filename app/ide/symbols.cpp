#include "ide/symbols.h"

#include "editing/ranking.h"
#include "ide/landmarks.h"

#include <set>

namespace kernelpad {
namespace {

/// Moves the symbols of a kernel's text to where they are written in the source.
void appendFromKernel(std::vector<Symbol> &all, std::vector<Symbol> found, const MappedText &text, int kernel)
{
    for (Symbol &symbol : found) {
        const Offset offset = narrowed(symbol.target.source);
        symbol.name = text.string().mid(offset, symbol.name.size()); // With its placeholders unmasked.
        symbol.target = {text.toSource(offset), kernel, offset};
        symbol.end = text.toSource(Range{offset, narrowed(symbol.end)}).end;
        all.push_back(std::move(symbol));
    }
}

void sortAndNest(std::vector<Symbol> &symbols)
{
    std::ranges::stable_sort(symbols, {}, [](const Symbol &symbol) { return symbol.target.source; });
    std::vector<int> open;
    for (int index = 0; index < countOf(symbols); ++index) {
        Symbol &symbol = symbols[index];
        std::erase_if(open, [&](int outer) { return symbols[outer].end <= symbol.target.source; });
        symbol.parent = open.empty() ? -1 : open.back();
        // The depth within a kernel is known already, even if its text is not in the source.
        symbol.depth += std::ranges::count_if(open, [&](int outer) { return symbols[outer].target.kernel < 0; });
        open.push_back(index);
    }
}

} // namespace

SymbolTable symbolsOf(const SharedAnalysis &analysis)
{
    SymbolTable table{.analysis = analysis};
    std::vector<Symbol> symbols;
    std::set<std::pair<Position, QString>> listed;
    for (int index = 0; index < countOf(analysis->kernels); ++index) {
        const Kernel &kernel = analysis->kernels[index];
        Progress unwatched;
        SymbolTable own = tableOf(survey(Buffer(kernel.maskedText()), kernel.language, {}, unwatched));
        appendFromKernel(table.declarations, std::move(own.declarations), kernel.text, index);
        std::vector<Symbol> defined;
        appendFromKernel(defined, own.symbols.toVector(), kernel.text, index);
        // A header that several kernels share is listed once, but can be reached from each.
        for (Symbol &symbol : defined) {
            const bool isNew = listed.emplace(symbol.target.source, symbol.name).second;
            (isNew ? symbols : table.repeats).push_back(std::move(symbol));
        }
    }
    for (const PythonDefinition &definition : analysis->definitions) {
        symbols.push_back({.name = definition.name.of(analysis->source).toString(),
                           .target = {definition.name.begin},
                           .end = definition.range.end,
                           .kind = definition.isClass ? Symbol::Kind::Class : Symbol::Kind::Function});
    }
    sortAndNest(symbols);
    Range passed;
    int line = 0;
    for (Symbol &symbol : symbols) {
        passed = {passed.end, narrowed(symbol.target.source)};
        line += static_cast<int>(passed.of(analysis->source).count(u'\n'));
        symbol.line = line;
    }
    table.symbols = SymbolList(symbols);
    return table;
}

void addSymbols(SymbolTable &table, const std::vector<Symbol> &more, const TextSource &text)
{
    if (more.empty())
        return;
    std::vector<Symbol> symbols = table.symbols.toVector();
    QSet<Position> listed;
    for (const Symbol &symbol : symbols)
        listed.insert(symbol.target.source);
    for (Symbol symbol : more) {
        const Offset place = narrowed(symbol.target.source);
        if (listed.contains(place))
            continue;
        listed.insert(place);
        if (const Region *region = table.analysis ? table.analysis->regionAt(place) : nullptr)
            symbol.target = {place, region->kernel,
                             table.analysis->kernels[region->kernel].text.fromSource(place).value_or(0)};
        symbol.line = text.lineAt(place);
        symbols.push_back(std::move(symbol));
    }
    sortAndNest(symbols);
    for (Symbol &symbol : symbols)
        symbol.depth = symbol.parent < 0 ? 0 : symbols[symbol.parent].depth + 1;
    table.symbols = SymbolList(symbols);
}

std::optional<Target> SymbolTable::definitionOf(QStringView name, Target from) const
{
    std::optional<int> near;
    if (analysis)
        near = from.kernel >= 0 ? from.kernel : analysis->kernelAt(narrowed(from.source));
    const std::vector<int> siblings = near ? analysis->siblingsOf(*near) : std::vector<int>();
    // `module.f(...)` means the extension's f, even where a Python wrapper has the same name.
    const bool wantsPython = analysis && !near && !QStringView(analysis->source).left(from.source).endsWith(u'.');

    std::optional<Target> best;
    std::tuple<bool, bool, bool, Position> bestRank;
    const auto consider = [&](const Symbol &symbol, bool isDefinition) {
        const Target &target = symbol.target;
        const bool isHere = from.kernel >= 0 ? target.kernel == from.kernel && target.inKernel == from.inKernel
                                             : target.source == from.source;
        if (symbol.name != name || isHere)
            return;
        const std::tuple rank{(target.kernel < 0) == wantsPython, std::ranges::count(siblings, target.kernel) > 0,
                              isDefinition, -std::abs(target.source - from.source)};
        if (!best || rank > bestRank) {
            best = target;
            bestRank = rank;
        }
    };
    for (int index = 0; index < symbols.size(); ++index) {
        if (symbols.nameOf(index) == name)
            consider(symbols[index], true);
    }
    for (const Symbol &symbol : repeats)
        consider(symbol, true);
    for (const Symbol &symbol : declarations)
        consider(symbol, false);
    return best;
}

std::vector<int> SymbolTable::bestMatches(QStringView typed, int most, Position cursor) const
{
    const std::vector<int> around = symbols.around(cursor);
    const int first = !around.empty() && symbols[around.front()].kind == Symbol::Kind::Pass ? around.front() : 0;
    const auto indexOf = [this, first](int turn) { return (first + turn) % symbols.size(); };
    std::vector<int> best =
        bestFuzzyMatches(typed, symbols.size(), most, [&](int turn) { return symbols.nameOf(indexOf(turn)); });
    std::ranges::transform(best, best.begin(), indexOf);
    return best;
}

QString SymbolTable::describe(int index) const
{
    const Symbol symbol = symbols[index];
    const std::vector<int> around = symbols.around(symbol.target.source);
    const bool isInPass = !around.empty() && symbols[around.front()].kind == Symbol::Kind::Pass;
    return isInPass ? symbols[around.front()].name : symbol.kindName();
}

std::optional<Target> kernelAfter(const Analysis &analysis, Position cursor, bool isBackward)
{
    std::vector<Target> starts;
    for (const Region &region : analysis.regions) {
        // A literal that starts with a line break has its code on the next line.
        const Offset start = region.range.begin + (region.range.of(analysis.source).startsWith(u'\n') ? 1 : 0);
        if (starts.empty() || starts.back().kernel != region.kernel)
            starts.push_back(
                {start, region.kernel, analysis.kernels[region.kernel].text.fromSource(start).value_or(0)});
    }
    const auto next = neighbourOf(starts, cursor, isBackward, &Target::source);
    return next ? std::optional(starts[*next]) : std::nullopt;
}

} // namespace kernelpad
