#include "ide/pythonqueries.h"

#include "cpp/declarations.h"
#include "ide/pythonnames.h"
#include "python/eval/bindings.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using python::Binding;

/// The attributes that the class around a place assigns through `self`, and its methods.
std::vector<Binding> attributesAround(const Analysis &analysis, Offset place)
{
    static const QRegularExpression assignment(uR"(\bself\.(\w+)\s*(:[^=\n]+)?=(?!=))"_s);
    const auto holdsIt = [place](const PythonDefinition &each) { return each.isClass && each.range.touches(place); };
    const auto owner = std::find_if(analysis.definitions.rbegin(), analysis.definitions.rend(), holdsIt);
    if (owner == analysis.definitions.rend())
        return {};
    std::vector<Binding> attributes;
    for (const auto &match : assignment.globalMatch(owner->range.of(analysis.source).toString())) {
        const Range name{static_cast<Offset>(match.capturedStart(1)), static_cast<Offset>(match.capturedEnd(1))};
        attributes.push_back({name.shifted(owner->range.begin)});
    }
    for (const PythonDefinition &definition : analysis.definitions) {
        if (!definition.isClass && owner->range.contains(definition.range))
            attributes.push_back({definition.name, Binding::Kind::Function});
    }
    return attributes;
}

std::vector<Binding> bindingsFor(const Analysis &analysis, Range name)
{
    const QStringView before = QStringView(analysis.source).first(name.begin);
    if (!before.endsWith(u'.'))
        return python::bindingsVisibleAt(python::parse(analysis.source, analysis.scriptAt(name.begin)), name.begin);
    const bool isOfSelf = wordAt(analysis.source, name.begin - 1).of(analysis.source) == u"self";
    return isOfSelf ? attributesAround(analysis, name.begin) : std::vector<Binding>();
}

Suggestion::Kind suggestionKindOf(Binding::Kind kind)
{
    switch (kind) {
    case Binding::Kind::Function: return Suggestion::Kind::Function;
    case Binding::Kind::Class: return Suggestion::Kind::Type;
    case Binding::Kind::Import: return Suggestion::Kind::Module;
    case Binding::Kind::Variable:
    case Binding::Kind::Parameter: break;
    }
    return Suggestion::Kind::Variable;
}

/// The parameters after a function's name.
QString parametersAfter(QStringView source, Offset name)
{
    static const QRegularExpression parameters(uR"(^\s*(\((?:[^()]|(?1))*\)))"_s);
    constexpr int Longest = 400;
    return parameters.match(source.mid(name, Longest).toString()).captured(1).simplified();
}

void appendBoundFunctions(std::vector<Suggestion> &items, const Analysis &analysis, const HostCall &call)
{
    static const QRegularExpression definition(uR"re(\.def\(\s*"(\w+)")re"_s);
    QStringList names;
    if (const CallArgument *functions = call.argument(u"functions")) {
        for (const CallArgument::Item &item : functions->items)
            names.append(item.text.value_or(QString()));
    }
    QHash<QString, QString> signatures;
    for (const int index : call.kernels) {
        const QString text = analysis.kernels[index].maskedText();
        for (const auto &match : definition.globalMatch(text))
            names.append(match.captured(1));
        for (const CppFunction &function : scanDeclarations(text).functions)
            signatures.insert(function.name, u"(%1)"_s.arg(function.parameters.of(text)).simplified());
    }
    names.removeDuplicates();
    for (const QString &name : std::as_const(names)) {
        if (!name.isEmpty() && wordAt(name, 0).length() == name.size())
            items.push_back({name, Suggestion::Kind::Function, signatures.value(name)});
    }
}

} // namespace

std::optional<Range> pythonDefinitionOf(const Analysis &analysis, Range name)
{
    for (const Binding &binding : bindingsFor(analysis, name)) {
        if (binding.name.of(analysis.source) == name.of(analysis.source))
            return binding.name;
    }
    return std::nullopt;
}

Suggestions pythonSuggestionsAt(const Analysis &analysis, Offset cursor)
{
    const QStringView source = analysis.source;
    const Range word = wordAt(source, cursor);
    Suggestions suggestions;
    if (characterAt(source, word.begin - 1) == u'.') {
        for (const int call : PythonNames(analysis).callsBefore(word.begin - 1))
            appendBoundFunctions(suggestions.items, analysis, analysis.calls[call]);
        if (!suggestions.items.empty())
            return suggestions;
    }
    suggestions.wantsWords = true;
    QSet<QStringView> listed;
    for (const Binding &binding : bindingsFor(analysis, word)) {
        const QStringView name = binding.name.of(source);
        if (binding.name == word || listed.contains(name) || name == u"*")
            continue;
        listed.insert(name);
        const bool isFunction = binding.kind == Binding::Kind::Function;
        suggestions.items.push_back({name.toString(), suggestionKindOf(binding.kind),
                                     isFunction ? parametersAfter(source, binding.name.end) : QString()});
    }
    return suggestions;
}

} // namespace kernelpad
