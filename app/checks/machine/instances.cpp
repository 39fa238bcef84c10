#include "checks/machine/instances.h"

#include "checks/lints/launches.h"
#include "cpp/cpplexer.h"
#include "text/characters.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// What scalar_t stands for in turn within the dispatch macro at a token.
std::optional<QStringList> typesDispatchedBy(const ActiveCode &code, int macro)
{
    static const QRegularExpression name(
        uR"(^AT_DISPATCH_(FLOATING|ALL|INTEGRAL)_TYPES(?:(_AND_HALF)|(_AND)([2-4])?)?$)"_s);
    static const QRegularExpression extra(uR"((?:ScalarType::|::k)(Half|BFloat16)$)"_s);
    const auto match = name.match(code[macro].toString());
    if (!match.hasMatch())
        return std::nullopt;
    QStringList types;
    if (match.capturedView(1) != u"INTEGRAL")
        types << u"float"_s << u"double"_s;
    if (match.capturedView(1) != u"FLOATING")
        types += u"uint8_t int8_t int16_t int int64_t"_s.split(u' ');
    if (match.capturedLength(2) > 0)
        types << u"c10::Half"_s;
    const std::vector<Range> items = code.itemsIn({macro + 2, code.closerOf(macro + 1)});
    const int extras = match.capturedLength(3) > 0 ? std::max(1, match.capturedView(4).toInt()) : 0;
    for (const Range item : std::span(items).first(std::min(extras, countOf(items)))) {
        const QString type = extra.match(code.textOf(item).toString()).captured(1);
        if (type.isEmpty())
            return std::nullopt;
        types << u"c10::"_s + type;
    }
    return types;
}

std::optional<QStringList> scalarTypesAt(const ActiveCode &code, int token)
{
    const Range function = code.functionAround(token);
    for (int at = token; at >= function.begin; --at) {
        if (code[at].startsWith(u"AT_DISPATCH") && code[at + 1] == u"(" && code.closerOf(at + 1) > token)
            return typesDispatchedBy(code, at);
    }
    return std::nullopt;
}

/// Whether a name in these tokens may be one that only the function around them knows.
bool mayBeLocal(const ActiveCode &code, Range tokens)
{
    const Range function = code.functionAround(tokens.begin);
    const auto declares = [&](int place) {
        return function.contains(place) && (code[place + 1] == u"=" || code[place - 1] == u"struct");
    };
    for (int at = tokens.begin; at < tokens.end; ++at) {
        if (std::ranges::any_of(code.placesOf(code[at]), declares))
            return true;
    }
    return false;
}

/// The instances that the mention of a template kernel at a token asks for.
std::optional<QStringList> instancesAt(const ActiveCode &code, int name)
{
    static const QRegularExpression scalarType(uR"(\bscalar_t\b)"_s);
    const CppFunction *around = code.declarationAround(name);
    const auto arguments = code.reads(name + 1, {u"<", u"<"}) ? std::nullopt : code.templateArgumentsAt(name + 1);
    if (!arguments || !around || around->isTemplate)
        return std::nullopt;
    QStringList texts;
    for (const Range argument : *arguments) {
        const auto value = code.valueOf(argument);
        if (!value && mayBeLocal(code, argument))
            return std::nullopt;
        texts << (value ? QString::number(*value) : code.textOf(argument).toString().simplified());
    }
    int first = name;
    while (code.reads(first - 2, {u":", u":"}) && first > 2 && isWordCharacter(code[first - 3].front()))
        first -= 3;
    const QString instance = u"%1<%2>"_s.arg(code.textOf({first, name + 1}), texts.join(u", "));
    if (!instance.contains(scalarType))
        return QStringList{instance};
    auto types = scalarTypesAt(code, name);
    for (QString &type : types ? std::span(*types) : std::span<QString>())
        type = QString(instance).replace(scalarType, type);
    return types;
}

class InstanceFinder
{
public:
    InstanceFinder(const SourceUnit &unit, QStringView deviceCode)
        : m_unit(unit)
        , m_code(unit)
        , m_deviceCode(deviceCode)
    {
    }

    /// By where the host function that asks for them begins.
    std::optional<std::map<Offset, QStringList>> find() const
    {
        const auto isOfAnotherFile = [this](const Launch &launch) {
            return m_unit.named(m_code[launch.name].toString()).empty();
        };
        if (std::ranges::any_of(launchesIn(m_code), isOfAnotherFile))
            return std::nullopt;
        std::map<Offset, QStringList> found;
        CppLexer lexer(m_unit.body);
        for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
            if (token.kind != CppToken::Kind::Word || !namesTemplateKernel(token.range))
                continue;
            const std::span<const int> places = m_code.placesOf(token.range.of(m_unit.body));
            const auto place = std::ranges::find(places, token.range, [this](int at) { return m_code.rangeOf(at); });
            if (place == places.end()) // It is in a macro, or under a condition.
                return std::nullopt;
            if (!m_deviceCode[token.range.begin].isSpace())
                return std::nullopt; // What is left of the code may be called only by what has gone.
            const auto instances = instancesAt(m_code, *place);
            if (!instances)
                return std::nullopt;
            found[m_code.declarationAround(*place)->whole.begin] += *instances;
        }
        return found;
    }

private:
    /// But does not declare it.
    bool namesTemplateKernel(Range word) const
    {
        const auto functions = m_unit.named(word.of(m_unit.body).toString());
        const auto isTemplateKernel = [](auto *each) {
            return each->isTemplate && each->kind == CppFunction::Kind::Kernel;
        };
        return std::ranges::any_of(functions, isTemplateKernel)
               && std::ranges::find(functions, word, &CppFunction::nameRange) == functions.end();
    }

    const SourceUnit &m_unit;
    ActiveCode m_code;
    QStringView m_deviceCode;
};

} // namespace

std::optional<Invocation> quickInvocationOf(const BuildPlan &plan)
{
    auto invocation = plan.deviceOnly();
    if (!invocation)
        return std::nullopt;
    const SharedAnalysis whole = CompileRequest::analysisOfWholeFile(plan.invocation.source, Language::Cuda);
    const SourceUnit unit(*whole, 0);
    const auto found = InstanceFinder(unit, invocation->source).find();
    if (!found || (unit.body.contains(u"##") && unit.body.contains(u"template")))
        return std::nullopt;
    // Each list takes the place of its host function, and so is in the same namespace. No line moves.
    for (auto entry = found->rbegin(); entry != found->rend(); ++entry) {
        const QString addresses = u"(void *)"_s + entry->second.join(u", (void *)");
        invocation->source.insert(
            entry->first, u"void *kernelpad_instances_%1[] = {%2};"_s.arg(QString::number(entry->first), addresses));
        for (const QString &type : {u"Half"_s, u"BFloat16"_s}) {
            if (addresses.contains(u"c10::"_s + type))
                invocation->arguments << u"-include"_s << u"c10/util/%1.h"_s.arg(type);
        }
    }
    return invocation;
}

} // namespace kernelpad
