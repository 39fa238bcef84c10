#include "kernels/scriptanalysis.h"

#include "kernels/detector.h"
#include "kernels/evidence.h"
#include "kernels/imports.h"
#include "kernels/kernelparts.h"
#include "python/eval/bindings.h"
#include "python/eval/noneattributes.h"

#include <QStringTokenizer>

namespace kernelpad {
namespace {

const QSet<QStringView> &hostFunctions()
{
    static const QSet<QStringView> names = [] {
        QSet<QStringView> all;
        for (const Host &host : allHosts()) {
            for (const QStringView name : host.functions.tokenize(u' '))
                all.insert(name);
        }
        return all;
    }();
    return names;
}

/// PyTorch puts its headers and bindings into the caller's own lists of sources.
bool addsToList(QStringView callee, int position, QStringView keyword)
{
    const Host &host = *hostNamed(callee);
    const auto isGiven = [&](const CodeParameter &parameter) {
        // The fourth position may be that of the functions.
        constexpr int LastCertainPosition = 2;
        return keyword.isEmpty() ? position == parameter.position && position <= LastCertainPosition
                                 : keyword == parameter.name;
    };
    return host.kind == Host::Kind::TorchExtension && std::ranges::any_of(host.parameters, isGiven);
}

/// The tree's text is the source, with that of the modules after it.
Analysis analysisOfKernels(const python::SyntaxTree &tree, const QString &source,
                           const std::vector<python::ImportedModule> &modules, const Surroundings &surroundings)
{
    python::StringPool strings(tree, surroundings.readFile);
    const auto isHost = [](QStringView name) { return hostNamed(name) != nullptr; };
    const bool hasTags = std::ranges::any_of(tree.lexemes().comments, [&](Range comment) {
        return languageOfComment(comment.of(tree.source())).has_value();
    });
    const auto isWanted = [&](const python::StringLiteral &literal) {
        return hasTags || mayStartCode(literal, tree.source());
    };
    Analysis result{.source = source};
    const auto noteTried = [&](const QString &name) { result.trials.insert(name, surroundings.trials.value(name)); };
    const python::Evaluation evaluation =
        python::evaluate(tree, strings,
                         {hostFunctions(), isHost, addsToList, isWanted, surroundings.path, modules,
                          surroundings.trials, noteTried, !surroundings.wantsOnlyRegions});
    detect(tree, strings, evaluation, result);
    result.formatUses = formatUsesOf(strings);
    result.files = strings.files();
    return result;
}

/// Those of host calls whose values are not known in full, in order.
std::vector<Range> unknownArgumentsOf(const Analysis &analysis)
{
    std::vector<Range> ranges;
    for (const HostCall &call : analysis.calls) {
        for (const CallArgument &argument : call.arguments) {
            const bool isKnown =
                argument.kind != python::Snapshot::Kind::Unknown
                && std::ranges::all_of(argument.items, [](auto &item) { return item.text.has_value(); });
            if (!isKnown && !call.isUnreachable)
                ranges.push_back(argument.source);
        }
    }
    std::ranges::sort(ranges, {}, &Range::begin);
    return ranges;
}

/// The literals are those that the regions refer to.
void addOutline(const python::SyntaxTree &tree, const std::vector<python::StringLiteral> &literals, Analysis &result)
{
    for (python::NodeId id = 0; id < tree.size(); ++id) {
        python::throwIfStopped(tree.stop());
        const python::Node &node = tree[id];
        if (node.kind == python::NodeKind::Function || node.kind == python::NodeKind::Class)
            result.definitions.push_back({node.name, node.range, node.kind == python::NodeKind::Class});
    }
    std::ranges::sort(result.definitions, {}, [](const PythonDefinition &each) { return each.range.begin; });
    result.syntaxError = tree.error();
    const auto hasFields = [&](const Region &region) { return !literals[region.literal].fields.empty(); };
    const std::vector<Range> doubtful = unknownArgumentsOf(result);
    if (!doubtful.empty() || std::ranges::any_of(result.regions, hasFields))
        result.unboundNames = python::unboundNames(tree, doubtful);
    if (std::ranges::any_of(result.calls, [](const HostCall &call) { return !call.uses.empty(); }))
        result.noneAttributes = python::attributesLeftNone(tree);
}

} // namespace

Analysis analyseScript(const QString &source, const python::Script &script, const Surroundings &surroundings)
{
    python::SyntaxTree tree = python::parse(source, script, surroundings.stop);
    Analysis result = analysisOfKernels(tree, source, {}, surroundings);
    if (const Imports imports(tree, script, result, surroundings.readFile); imports.isEmpty()) {
        addOutline(tree, tree.lexemes().literals, result);
        result.literals = std::move(tree.lexemes().literals);
    } else {
        python::SyntaxTree joined = python::parse(imports.text(), imports.script(), surroundings.stop);
        result = analysisOfKernels(joined, source, imports.modules(), surroundings);
        addOutline(tree, joined.lexemes().literals, result);
        result.literals = std::move(joined.lexemes().literals);
        imports.confineToScript(result);
    }
    result.comments = std::move(tree.lexemes().comments);
    result.magics = std::move(tree.lexemes().magics);
    return result;
}

} // namespace kernelpad
