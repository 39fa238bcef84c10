#include "checks/lints/lints.h"

#include "checks/lints/launches.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using python::Element;

enum class Launcher : quint8 { None, CuPy, PyCuda, Torch };

Launcher launcherOf(const HostCall &call)
{
    if (call.host->kind == Host::Kind::PyCudaModule)
        return Launcher::PyCuda;
    if (call.host->functions == u"_compile_kernel")
        return Launcher::Torch;
    return call.callee.startsWith(u"cupy.") && call.host->kind == Host::Kind::Unit ? Launcher::CuPy : Launcher::None;
}

const python::ObservedArgument *launchArgument(const python::ObservedUse &use, int position, QStringView keyword)
{
    if (position >= 0 && position < countOf(use.arguments) && use.arguments[position].keyword.isEmpty())
        return &use.arguments[position];
    const auto found = std::ranges::find(use.arguments, keyword, &python::ObservedArgument::keyword);
    return found == use.arguments.end() ? nullptr : &*found;
}

/// Null unless it is certain.
const python::ObservedArgument *blockOf(const python::ObservedUse &use, Launcher launcher)
{
    const python::ObservedArgument *block = launchArgument(use, launcher == Launcher::PyCuda ? -1 : 1, u"block");
    return block && !block->value.isGuess ? block : nullptr;
}

qint64 productOfKnownSides(const python::Snapshot &block)
{
    qint64 threads = 1;
    for (const python::Snapshot &side : block.items)
        threads = std::min<qint64>(threads, std::numeric_limits<int>::max())
                  * std::clamp<qint64>(side.integer.value_or(1), 0, std::numeric_limits<int>::max());
    return threads;
}

bool isSequence(const python::Snapshot &value)
{
    return value.kind == python::Snapshot::Kind::Tuple || value.kind == python::Snapshot::Kind::List;
}

/// What a parameter is, or points to.
python::ArrayType typeOfParameter(QStringList tokens)
{
    static const QHash<QString, Element> elements{{u"float"_s, Element::Float32},   {u"double"_s, Element::Float64},
                                                  {u"int"_s, Element::Int32},       {u""_s, Element::Int32},
                                                  {u"long long"_s, Element::Int64}, {u"size_t"_s, Element::Int64}};
    const qsizetype stars = tokens.removeAll(u"*"_s);
    tokens.removeIf([](const QString &token) { return isOneOf(token, {u"const", u"__restrict__"}); });
    if (tokens.size() < 2 || stars > 1)
        return {};
    tokens.removeLast();
    tokens.removeAll(u"unsigned"_s);
    return {elements.value(tokens.join(u' '), Element::Unknown), stars == 1};
}

QString nameOfElement(Element element)
{
    switch (element) {
    case Element::Float32: return u"float32"_s;
    case Element::Float64: return u"float64"_s;
    case Element::Int32: return u"int32"_s;
    case Element::Int64: return u"int64"_s;
    case Element::Unknown: break;
    }
    return {};
}

/// Nothing converts an argument: the kernel reads the bytes that it is given as the type that it declares.
std::optional<Problem> typeProblem(const python::Snapshot &value, const QStringList &parameter, Range place)
{
    const python::ArrayType taken = typeOfParameter(parameter);
    python::ArrayType given = value.array;
    if (value.kind == python::Snapshot::Kind::Number && value.isTrue && (value.isFloat || value.integer))
        given.element = value.isFloat ? Element::Float64 : Element::Int64;
    // The low half of a 64-bit integer comes first.
    const bool isHarmless = !given.isArray && given.element == Element::Int64 && taken.element == Element::Int32;
    if (value.isGuess || isHarmless || given.element == Element::Unknown || taken.element == Element::Unknown
        || given.isArray != taken.isArray || given.element == taken.element)
        return std::nullopt;
    const QString message = given.isArray ? tr("“%1” gets an array of %2, and reads it as %3")
                            : value.kind == python::Snapshot::Kind::Number
                                ? tr("“%1” gets a Python number, which is passed as %2; wrap it in %3()")
                                : tr("“%1” gets a %2, and reads it as %3");
    return Problem{place, given.isArray ? Severity::Warning : Severity::Error, u"launch-type"_s,
                   message.arg(parameter.join(u' ').replace(u" *"_s, u"*"_s), nameOfElement(given.element),
                               nameOfElement(taken.element))};
}

class LaunchLinter
{
public:
    LaunchLinter(const HostCall &call, const SourceUnit &unit, Problems &problems)
        : m_call(call)
        , m_unit(unit)
        , m_launcher(launcherOf(call))
        , m_problems(problems)
    {
    }

    void lintName(const QString &name, Range place);
    void lintLaunch(const python::ObservedUse &use);

private:
    void lintThreads(const python::ObservedUse &use);

    const HostCall &m_call;
    const SourceUnit &m_unit;
    Launcher m_launcher;
    Problems &m_problems;
};

void LaunchLinter::lintName(const QString &name, Range place)
{
    static const QRegularExpression linkageInMacro(uR"(#\s*define\b.*\b(extern|__global__)\b)"_s);
    if (name.isEmpty() || name.startsWith(u"_Z") || !std::ranges::all_of(name, isWordCharacter) || m_unit.mayHide(name)
        || m_unit.body.contains(linkageInMacro) || m_call.argument(u"header_code"))
        return;
    const auto found = m_unit.named(name);
    if (found.empty()) {
        QStringList kernels;
        for (const CppFunction &function : m_unit.declarations.functions) {
            if (function.kind == CppFunction::Kind::Kernel && !kernels.contains(function.name))
                kernels.append(function.name);
        }
        Problem problem{place, Severity::Error, u"unknown-kernel"_s,
                        kernels.empty()
                            ? tr("The code has no kernel")
                            : tr("The code has no kernel named %1; it has %2").arg(name, kernels.join(u", "))};
        if (kernels.size() == 1 && place.of(m_unit.analysis.source) == name)
            problem.fix = {tr("Name %1").arg(kernels.front()), {{place, kernels.front()}}};
        // The scanner may have missed one that is declared in an unusual way.
        if (!m_unit.body.contains(QRegularExpression(uR"(\b%1\s*\()"_s.arg(QRegularExpression::escape(name)))))
            m_problems.push_back(problem);
        return;
    }
    const bool getsLinkage = m_launcher == Launcher::Torch || m_call.argument(u"name_expressions")
                             || m_call.hasUnknownArguments
                             || (m_launcher == Launcher::PyCuda && m_call.flag(u"no_extern_c", false) != true);
    const auto isFound = [](const CppFunction *each) {
        return each->hasCLinkage || each->isConditional || each->isTemplate || each->isScoped;
    };
    if (getsLinkage || std::ranges::any_of(found, isFound) || found.front()->kind != CppFunction::Kind::Kernel)
        return;
    m_problems.push_back(
        {place, Severity::Error, u"mangled-kernel"_s,
         tr("C++ mangles the name of %1, so it will not be found; declare it extern \"C\"").arg(name),
         found.size() > 1 || found.front()->isLocal
             ? std::nullopt
             : m_unit.fixFor(tr("Add extern \"C\""), {Range::at(found.front()->signature.begin), u"extern \"C\" "_s})});
}

void LaunchLinter::lintThreads(const python::ObservedUse &use)
{
    const python::ObservedArgument *block = blockOf(use, m_launcher);
    if (const auto problem = block ? tooManyThreads(productOfKnownSides(block->value), block->source) : std::nullopt)
        m_problems.push_back(*problem);
}

void LaunchLinter::lintLaunch(const python::ObservedUse &use)
{
    const auto found = m_unit.named(use.selector.isEmpty() ? m_call.name : use.selector);
    if (found.size() != 1 || found[0]->kind != CppFunction::Kind::Kernel || use.hasUnknownArguments)
        return;
    lintThreads(use);
    const CppFunction &kernel = *found[0];
    const auto isUnnamed = [](const QStringList &tokens) { return tokens.size() < 2; };
    if (!m_unit.kernel.isExact || kernel.isConditional || kernel.parameters.of(m_unit.body).contains(u'#')
        || std::ranges::any_of(kernel.parameterTokens, isUnnamed) || kernel.parameters.of(m_unit.body).contains(u'('))
        return;
    std::vector<python::ObservedArgument> given;
    Range place = use.source;
    if (m_launcher == Launcher::PyCuda) {
        std::ranges::copy_if(use.arguments, std::back_inserter(given), &QString::isEmpty,
                             &python::ObservedArgument::keyword);
    } else if (const auto *all = launchArgument(use, 2, u"args");
               all && isSequence(all->value) && !all->value.isGuess) {
        place = all->source;
        for (const python::Snapshot &item : all->value.items)
            given.push_back({{}, item, place});
    } else {
        return;
    }
    if (given.size() != kernel.parameterTokens.size()) {
        m_problems.push_back({place, Severity::Error, u"launch-arguments"_s,
                              wrongCountMessage(kernel.name, countOf(kernel.parameterTokens), countOf(given))});
        return;
    }
    static const QRegularExpression renamedType(uR"(#\s*define\s+(float|double|int)\b)"_s);
    for (std::size_t index = 0;
         index < given.size() && m_launcher != Launcher::Torch && !m_unit.body.contains(renamedType); ++index) {
        if (const auto problem = typeProblem(given[index].value, kernel.parameterTokens[index], given[index].source))
            m_problems.push_back(*problem);
    }
}

} // namespace

void lintLaunches(const HostCall &call, const SourceUnit &unit, Problems &problems)
{
    if (launcherOf(call) == Launcher::None)
        return;
    LaunchLinter linter(call, unit, problems);
    for (const QStringView parameter : {QStringView(u"name"), QStringView(u"kernel_name")}) {
        if (const CallArgument *name = call.argument(parameter); name && !name->isGuess && name->items.size() == 1)
            linter.lintName(call.name, name->items.front().source);
    }
    for (const python::ObservedUse &use : call.uses) {
        const bool isQuoted = use.selectorSource.length() == use.selector.size() + 2
                              && isOneOf(unit.analysis.source[use.selectorSource.begin], u"\"'");
        if (use.member == u"get_function" && !use.isGuess && !use.isGuarded)
            linter.lintName(use.selector, isQuoted ? Range{use.selectorSource.begin + 1, use.selectorSource.end - 1}
                                                   : use.selectorSource);
        else if (use.member.isEmpty() && !use.isGuess)
            linter.lintLaunch(use);
    }
}

std::optional<LaunchSize> launchFromPython(const HostCall &call, const QString &function)
{
    const Launcher launcher = launcherOf(call);
    const auto isKnown = [](const python::Snapshot &side) { return side.integer && !side.isGuess; };
    for (const python::ObservedUse &use :
         launcher == Launcher::None ? std::span<const python::ObservedUse>() : call.uses) {
        const python::ObservedArgument *block = blockOf(use, launcher);
        const QString named = (use.selector.isEmpty() ? call.name : use.selector).section(u'<', 0, 0);
        if (!use.member.isEmpty() || named != function || !block || block->value.items.empty()
            || !std::ranges::all_of(block->value.items, isKnown))
            continue;
        LaunchSize size{productOfKnownSides(block->value), 0};
        const bool isTorch = launcher == Launcher::Torch;
        constexpr int PositionInTorch = 3;
        if (const auto *shared = launchArgument(use, isTorch ? PositionInTorch : -1,
                                                launcher == Launcher::PyCuda ? u"shared" : u"shared_mem"))
            size.sharedBytes = isKnown(shared->value) ? shared->value.integer : std::nullopt;
        return size;
    }
    return std::nullopt;
}

void lintGeneratedName(const HostCall &call, Problems &problems)
{
    // Those that one might well call a kernel by.
    static const QStringList keywords =
        u"and auto bool break case char class const continue default delete do double else float for if inline int "
        u"long new not or "
        u"register return short signed static switch template this try union unsigned void while xor"_s.split(u' ');
    constexpr int NameOfElementwise = 3;
    constexpr int NameOfReduction = 6;
    const int position = call.callee == u"cupy.ElementwiseKernel" ? NameOfElementwise : NameOfReduction;
    if (position == NameOfReduction && call.callee != u"cupy.ReductionKernel")
        return;
    const bool isPositional = position < countOf(call.arguments) && call.arguments[position].isPositional;
    const CallArgument *name = isPositional ? &call.arguments[position] : call.argument(u"name");
    if (name && !name->isGuess && name->items.size() == 1
        && keywords.contains(name->items.front().text.value_or(QString())))
        problems.push_back(
            {name->items.front().source, Severity::Error, u"keyword-name"_s,
             tr("CuPy names a C++ function after this, and %1 is a keyword there").arg(*name->items.front().text)});
}

} // namespace kernelpad
