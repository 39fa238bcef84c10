#include "checks/lints/lints.h"

#include "checks/lints/flagsupplies.h"
#include "cpp/cpplexer.h"
#include "cpp/signature.h"
#include "text/characters.h"
#include "text/translation.h"

namespace kernelpad {
namespace {

using Kind = python::Snapshot::Kind;

/// The names that stand more than once in the code, not counting comments, strings, members and qualified names.
QSet<QStringView> repeatedNames(QStringView text)
{
    QSet<QStringView> seen;
    QSet<QStringView> repeated;
    CppLexer lexer(text);
    for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
        const bool isAnothers = isMember(text, token.range) || text.first(token.range.begin).endsWith(u"::");
        if (token.kind != CppToken::Kind::Word || isAnothers)
            continue;
        const QStringView word = token.range.of(text);
        if (seen.contains(word))
            repeated.insert(word);
        else
            seen.insert(word);
    }
    return repeated;
}

class BindingLinter
{
public:
    BindingLinter(const Analysis &analysis, const HostCall &call, const SourceUnits &units, Problems &problems)
        : m_analysis(analysis)
        , m_call(call)
        , m_problems(problems)
        , m_flags(call)
        , m_units(units)
    {
    }

    void lintModule();
    void lintFunctions();

private:
    void lintUndeclared(const SourceUnit &main, const CallArgument::Item &entry);
    void lintDeclared(const SourceUnit &main, const CppFunction &declaration);
    void lintDefined(const SourceUnit &main, const CppFunction &declaration, const SourceUnit &home,
                     const CppFunction &definition);

    const Analysis &m_analysis;
    const HostCall &m_call;
    Problems &m_problems;
    FlagSupplies m_flags;
    const SourceUnits &m_units;
};

void BindingLinter::lintModule()
{
    const CallArgument *functions = m_call.argument(u"functions");
    const bool generates = functions && functions->kind != Kind::None;
    bool mayHaveModule = m_call.hasUnknownArguments || m_flags.mayLinkOwnCode();
    for (const SourceUnit &unit : m_units) {
        mayHaveModule |= !unit.isPlain || containsByRarest(unit.body, u"_MODULE", u'U')
                         || containsByRarest(unit.body, u"PyInit_", u'P')
                         || containsByRarest(unit.body, u"PyMODINIT", u'P');
        for (const auto &[name, range, whole, isConditional] : unit.declarations.macroCalls) {
            if (name != u"PYBIND11_MODULE" || isConditional || !generates || functions->kind == Kind::Unknown
                || functions->isGuess || unit.kernel.isGuess)
                continue;
            // A module of another name is legal, if of little use.
            const QStringView module =
                wordAt(unit.body, skipWhile(unit.body, range.end, std::not_fn(isWordCharacter))).of(unit.body);
            if (module != u"TORCH_EXTENSION_NAME" && module != m_call.name)
                continue;
            Problem problem{
                unit.sourceOf(range), Severity::Error, u"duplicate-module"_s,
                tr("load_inline writes a PYBIND11_MODULE of its own unless functions is None, so there are two")};
            if (functions->source.of(m_analysis.source) == u"[]")
                problem.fix = {tr("Pass None for functions"), {{functions->source, u"None"_s}}};
            m_problems.push_back(problem);
        }
    }
    if (generates || mayHaveModule || (functions && functions->isGuess)
        || m_call.flag(u"is_python_module", true) != true)
        return;
    const Range callee{m_call.source.begin, findOrEnd(m_analysis.source, u'(', m_call.source.begin)};
    m_problems.push_back({callee, Severity::Error, u"missing-module"_s,
                          tr("There is no Python module to import: give functions, write a PYBIND11_MODULE, or pass "
                             "is_python_module=False")});
}

void BindingLinter::lintUndeclared(const SourceUnit &main, const CallArgument::Item &entry)
{
    const QString &name = *entry.text;
    if (main.mayHide(name) || main.usesNamespace || m_flags.mayDeclare(name))
        return;
    Problem problem{entry.source, Severity::Error, u"undeclared-function"_s,
                    tr("%1 is not declared in cpp_sources").arg(name)};
    for (const SourceUnit &unit : m_units) {
        const auto found = unit.named(name);
        if (!found.empty() && found[0]->kind == CppFunction::Kind::Kernel)
            problem.message = tr("%1 is a __global__ function, which Python cannot call; write a host function that "
                                 "launches it, and bind that")
                                  .arg(name);
        if (found.size() != 1 || found[0]->kind != CppFunction::Kind::Host || found[0]->isTemplate || found[0]->isScoped
            || found[0]->isLocal)
            continue;
        const QString separator = main.body.isEmpty() || main.body.endsWith(u'\n') ? QString() : u"\n"_s;
        const QString declaration =
            separator + found[0]->signature.of(unit.body).toString() + (main.body.endsWith(u'\n') ? u";\n"_s : u";"_s);
        problem.fix = main.fixFor(tr("Declare it"), {Range::at(lengthOf(main.body)), declaration});
    }
    m_problems.push_back(problem);
}

/// The parameters agree, so no compiler will object. The module fails to load, or crashes.
void BindingLinter::lintDefined(const SourceUnit &main, const CppFunction &declaration, const SourceUnit &home,
                                const CppFunction &definition)
{
    if (&home == &main || home.named(definition.name).size() > 1)
        return;
    const QList<QStringView> declared = main.wordsBeforeName(declaration);
    const QList<QStringView> defined = home.wordsBeforeName(definition);
    const auto add = [&](const QString &code, const QString &message) {
        m_problems.push_back({main.sourceOf(declaration.nameRange), Severity::Error, code,
                              message.arg(declaration.name, home.kernel.title)});
    };
    const auto returns = [&](QStringView first, QStringView second) {
        return declared.endsWith(first) && defined.endsWith(second);
    };
    if (defined.contains(u"static"))
        add(u"undefined-function"_s, tr("%1 is static in %2, so no other file can call it"));
    else if (declaration.hasCLinkage != definition.hasCLinkage)
        add(u"signature-mismatch"_s, tr("%1 is extern \"C\" either here or in %2, but not in both"));
    else if (returns(u"Tensor", u"void") || returns(u"void", u"Tensor"))
        add(u"signature-mismatch"_s, tr("%1 is declared with another return type than it has in %2"));
}

void BindingLinter::lintDeclared(const SourceUnit &main, const CppFunction &declaration)
{
    const auto isUnusual = [](const CppFunction *f) { return f->isTemplate || f->isScoped || f->isConditional; };
    const QString &name = declaration.name;
    if (m_flags.mayDeclare(name) || m_flags.mayLinkOwnCode()
        || (declaration.hasCLinkage && m_flags.linksWellKnownLibrary()))
        return;
    const SourceUnit *home = nullptr;
    const CppFunction *definition = nullptr;
    for (const SourceUnit &unit : m_units) {
        const auto found = unit.named(name);
        if (unit.mayHide(name) || std::ranges::any_of(found, isUnusual))
            return;
        for (const CppFunction *function : found) {
            if (function->isDefinition && !haveDifferentParameters(declaration, *function))
                return lintDefined(main, declaration, unit, *function);
            home = function->isDefinition ? &unit : home;
            definition = function->isDefinition ? function : definition;
        }
    }
    if (!definition) {
        m_problems.push_back({main.sourceOf(declaration.nameRange), Severity::Error, u"undefined-function"_s,
                              tr("%1 is declared but never defined").arg(name)});
        return;
    }
    const QString parameters = definition->parameters.of(home->body).toString();
    const bool hasDefaults = declaration.parameters.of(main.body).contains(u'=') || parameters.contains(u'=');
    m_problems.push_back(
        {main.sourceOf(declaration.nameRange), Severity::Error, u"signature-mismatch"_s,
         tr("%1 is declared with other parameter types than it is defined with: (%2)")
             .arg(name, parameters.simplified()),
         hasDefaults || home->named(name).size() > 1
             ? std::nullopt
             : main.fixFor(tr("Copy the definition's parameters"), {declaration.parameters, parameters})});
}

void BindingLinter::lintFunctions()
{
    if (m_units.empty() || m_units.front().kernel.parameter->name != u"cpp_sources")
        return;
    const SourceUnit &main = m_units.front();
    const CallArgument *functions = m_call.argument(u"functions");
    QSet<QString> bound;
    for (const CallArgument::Item &entry :
         functions && !functions->isGuess ? functions->items : std::vector<CallArgument::Item>()) {
        if (!entry.text || entry.text->isEmpty() || !std::ranges::all_of(*entry.text, isWordCharacter))
            continue;
        bound.insert(*entry.text);
        if (main.named(*entry.text).empty())
            lintUndeclared(main, entry);
    }
    const QSet<QStringView> mentioned = repeatedNames(main.body);
    for (const CppFunction &function : main.declarations.functions) {
        // An unused declaration does no harm.
        const bool isUsed = bound.contains(function.name) || mentioned.contains(function.name);
        if (isUsed && !function.isDefinition && main.named(function.name).size() == 1)
            lintDeclared(main, function);
    }
}

} // namespace

void lintBindings(const Analysis &analysis, const HostCall &call, const SourceUnits &units, Problems &problems)
{
    BindingLinter linter(analysis, call, units, problems);
    linter.lintModule();
    linter.lintFunctions();
}

} // namespace kernelpad
