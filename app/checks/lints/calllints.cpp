#include "checks/lints/lints.h"

#include "checks/lints/sourceunit.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using python::ObservedUse;
using python::Snapshot;

/// What an extension's module holds.
struct Exports {
    /// The C++ function behind each name; empty where its arguments may be other than its parameters.
    QHash<QString, QString> functions;
    bool areAllKnown = true;
};

Exports exportsOf(const HostCall &call, const SourceUnits &units)
{
    static const QRegularExpression definition(
        uR"re(\.def\(\s*"(\w+)"\s*,(?:\s*&?(\w+)\s*(?:,\s*"[^"]*"\s*)?\))?)re"_s);
    static const QRegularExpression other(
        uR"(class_|enum_|\.attr\(|def_submodule|\.def\(\s*[^"\s]|[(,]\s*m\s*\)\s*;)"_s);
    Exports exports;
    if (const CallArgument *functions = call.argument(u"functions");
        functions && functions->kind != Snapshot::Kind::None) {
        exports.areAllKnown = !functions->isGuess && functions->kind != Snapshot::Kind::Unknown;
        for (const CallArgument::Item &item : functions->items) {
            exports.areAllKnown &= item.text.has_value();
            exports.functions.insert(item.text.value_or(QString()), item.text.value_or(QString()));
        }
        return exports;
    }
    for (const SourceUnit &unit : units) {
        exports.areAllKnown &= unit.isPlain && !unit.body.contains(other);
        for (const auto &match : definition.globalMatch(unit.body))
            exports.functions.insert(match.captured(1),
                                     exports.functions.contains(match.captured(1)) ? QString() : match.captured(2));
    }
    exports.areAllKnown &= !exports.functions.empty() && !call.hasUnknownArguments;
    return exports;
}

bool isTensorParameter(const QStringList &tokens)
{
    return tokens.contains(u"Tensor") && !tokens.contains(u"<") && !tokens.contains(u"*");
}

bool isIntegerParameter(const QStringList &tokens)
{
    const qsizetype type = tokens.startsWith(u"const"_s) ? 1 : 0;
    return tokens.size() == type + 2 && isOneOf(tokens[type], {u"int", u"int64_t", u"long"});
}

class CallLinter
{
public:
    CallLinter(const HostCall &call, const SourceUnits &units, Problems &problems)
        : m_analysis(units.front().analysis)
        , m_call(call)
        , m_units(units)
        , m_exports(exportsOf(call, units))
        , m_problems(problems)
    {
    }

    void lint(const ObservedUse &use);

private:
    Range nameIn(const ObservedUse &use) const;
    bool isInAnotherModule(const QString &name) const;
    void lintUnknown(const ObservedUse &use);
    void lintValue(const ObservedUse &use, const python::ObservedArgument &argument, const QStringList &parameter);
    const python::NoneAttribute *attributeLeftNone(const python::ObservedArgument &argument) const;
    void add(Range range, const QString &message)
    {
        m_problems.push_back({range, Severity::Error, u"call-arguments"_s, message});
    }

    const Analysis &m_analysis;
    const HostCall &m_call;
    const SourceUnits &m_units;
    Exports m_exports;
    Problems &m_problems;
};

Range CallLinter::nameIn(const ObservedUse &use) const
{
    const qsizetype dot = use.source.of(m_analysis.source).indexOf(QString(u'.' + use.member + u'('));
    return dot < 0 ? use.source : Range::at(use.source.begin + static_cast<Offset>(dot) + 1, lengthOf(use.member));
}

bool CallLinter::isInAnotherModule(const QString &name) const
{
    return std::ranges::any_of(m_analysis.kernels, [&](const Kernel &kernel) {
        return kernel.call >= 0 && &m_analysis.calls[kernel.call] != &m_call
               && kernel.text.string().contains(u'"' + name + u'"');
    });
}

void CallLinter::lintUnknown(const ObservedUse &use)
{
    const QString &source = m_analysis.source;
    if (!m_exports.areAllKnown || use.isGuarded || use.member.startsWith(u"__") || source.contains(u"hasattr(")
        || source.contains(u"setattr(") || source.contains(QRegularExpression(uR"(\.%1\s*=)"_s.arg(use.member))))
        return;
    QStringList names = m_exports.functions.keys();
    names.sort();
    Problem problem{
        nameIn(use), Severity::Error, u"unknown-function"_s,
        tr("The module has no %1; it has %2").arg(use.member, names.empty() ? tr("no functions") : names.join(u", "))};
    if (names.size() == 1 && problem.range != use.source)
        problem.fix = {tr("Call %1").arg(names.front()), {{problem.range, names.front()}}};
    m_problems.push_back(problem);
}

/// Null if the function asks about the attribute before the call.
const python::NoneAttribute *CallLinter::attributeLeftNone(const python::ObservedArgument &argument) const
{
    const QStringView source = m_analysis.source;
    const QStringView given = argument.source.of(source);
    const auto isIt = [&](const python::NoneAttribute &each) {
        return each.inClass.contains(argument.source) && given == QString(u"self."_s + each.name.of(source).toString());
    };
    const auto found = std::ranges::find_if(m_analysis.noneAttributes, isIt);
    if (found == m_analysis.noneAttributes.end())
        return nullptr;
    const auto holdsIt = [&](const PythonDefinition &each) { return each.range.contains(argument.source); };
    const auto function = std::find_if(m_analysis.definitions.rbegin(), m_analysis.definitions.rend(), holdsIt);
    const QRegularExpression test(uR"(\b(if|assert)\b.*(%1|%2))"_s.arg(found->name.of(source), found->flag.of(source)));
    const QString before =
        Range{function->range.begin, lineAround(source, argument.source.end).end}.of(source).toString();
    return before.contains(test) ? nullptr : &*found;
}

void CallLinter::lintValue(const ObservedUse &use, const python::ObservedArgument &argument,
                           const QStringList &parameter)
{
    const Snapshot &value = argument.value;
    const QString taken = parameter.join(u' ').replace(u" : : "_s, u"::"_s).replace(u" &"_s, u"&"_s);
    if (isIntegerParameter(parameter) && value.isFloat && !value.isGuess)
        add(argument.source, tr("%1 takes “%2” here, and pybind11 makes no integer of a float").arg(use.member, taken));
    if (!isTensorParameter(parameter))
        return;
    if (!value.isGuess && value.kind == Snapshot::Kind::None) {
        add(argument.source, tr("%1 takes “%2” here, which cannot be None; make it a std::optional<torch::Tensor>")
                                 .arg(use.member, taken));
    } else if (!value.isGuess && value.kind == Snapshot::Kind::Number) {
        add(argument.source, tr("%1 takes “%2” here, not a number").arg(use.member, taken));
    } else if (const python::NoneAttribute *attribute = attributeLeftNone(argument)) {
        m_problems.push_back({argument.source, Severity::Warning, u"call-arguments"_s,
                              tr("This is None when %1 is False, as it is by default, and “%2” cannot be None; make it "
                                 "a std::optional<torch::Tensor>")
                                  .arg(attribute->flag.of(m_analysis.source), taken)});
    }
}

void CallLinter::lint(const ObservedUse &use)
{
    if (use.member.isEmpty() || !use.selector.isEmpty() || (use.isGuess && isInAnotherModule(use.member)))
        return;
    if (!m_exports.functions.contains(use.member))
        return lintUnknown(use);
    const QString name = m_exports.functions.value(use.member);
    const auto home =
        std::ranges::find_if(m_units, [&name](const SourceUnit &unit) { return !unit.named(name).empty(); });
    if (home == m_units.end() || !home->kernel.isExact)
        return;
    const CppFunction &function = *home->named(name).front();
    const auto mayDiffer = [&function](const CppFunction *each) {
        return each->isTemplate || each->isConditional
               || each->parameterTokens.size() != function.parameterTokens.size();
    };
    static const QRegularExpression open(uR"(\b(k?w?args|[A-Z_]{4,})\b)"_s);
    const QString parameters = function.parameters.of(home->body).toString();
    if (std::ranges::any_of(home->named(name), mayDiffer) || parameters.contains(open))
        return;
    const auto keyword = std::ranges::find_if(use.arguments, [](const auto &each) { return !each.keyword.isEmpty(); });
    if (keyword != use.arguments.end())
        return add(keyword->source,
                   tr("%1 takes no keywords: the names of its parameters are not bound").arg(use.member));
    if (use.hasUnknownArguments)
        return;
    if (const int taken = countOf(function.parameterTokens); taken != countOf(use.arguments)) {
        const bool reliesOnDefault = taken > countOf(use.arguments) && parameters.contains(u'=');
        return add(nameIn(use),
                   wrongCountMessage(use.member, taken, countOf(use.arguments))
                       + (reliesOnDefault ? tr("; pybind11 does not carry C++ defaults over") : QString()));
    }
    for (std::size_t index = 0; index < use.arguments.size(); ++index)
        lintValue(use, use.arguments[index], function.parameterTokens[index]);
}

} // namespace

void lintModuleCalls(const HostCall &call, const SourceUnits &units, Problems &problems)
{
    if (call.uses.empty() || units.empty() || call.flag(u"is_python_module", true) != true)
        return;
    CallLinter linter(call, units, problems);
    for (const ObservedUse &use : call.uses)
        linter.lint(use);
}

} // namespace kernelpad
