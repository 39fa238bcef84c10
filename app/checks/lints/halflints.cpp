#include "checks/lints/lints.h"

#include "checks/lints/activecode.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// The variables of a function that hold CUDA's own half type, each with the subscripts that it takes to get one.
class HalfVariables
{
public:
    HalfVariables(const ActiveCode &code, Range function)
        : m_code(code)
    {
        QSet<QStringView> others;
        for (int at = function.begin; at < function.end; ++at) {
            const bool isHalf =
                isOneOf(code[at], {u"half", u"__half"}) && code[at - 1] != u":" && !code.isMacro(code[at]);
            if (!isHalf && !isOneOf(code[at], {u"float", u"double", u"int", u"auto", u"Half", u"scalar_t"}))
                continue;
            int name = at + 1;
            int subscripts = 0;
            for (; isOneOf(code[name], {u"*", u"&", u"const", u"__restrict__"}); ++name)
                subscripts += code[name] == u"*" ? 1 : 0;
            for (int next = name + 1; code[next] == u"["; next = code.closerOf(next) + 1)
                ++subscripts;
            if (isHalf && !code[name].isEmpty() && code[name].front().isLetter()
                && m_subscripts.value(code[name], subscripts) == subscripts)
                m_subscripts.insert(code[name], subscripts);
            else
                others.insert(code[name]);
        }
        for (const QStringView name : std::as_const(others))
            m_subscripts.remove(name);
    }

    /// The token after a half value that starts at this one, if one does.
    std::optional<int> endOfValueAt(int token) const
    {
        const auto variable = m_subscripts.constFind(m_code[token]);
        if (variable == m_subscripts.cend() || isOneOf(m_code[token - 1], {u".", u"&", u"half", u"__half"})
            || m_code.reads(token - 2, {u"-", u">"}))
            return std::nullopt;
        int end = token + 1;
        for (int left = *variable; left > 0; --left) {
            if (m_code[end] != u"[")
                return std::nullopt;
            end = m_code.closerOf(end) + 1;
        }
        return isOneOf(m_code[end], {u".", u"("}) ? std::nullopt : std::optional(end);
    }

private:
    const ActiveCode &m_code;
    QHash<QStringView, int> m_subscripts;
};

/// Empty unless the flags forbid what is done with the half value at a token.
QString faultAt(const ActiveCode &code, const HalfVariables &halves, int token)
{
    const auto end = halves.endOfValueAt(token);
    if (!end)
        return {};
    const bool isCast = code.reads(token - 3, {u"(", u"float", u")"})
                        || (code.reads(token - 5, {u"static_cast", u"<", u"float", u">", u"("}) && code[*end] == u")");
    if (isCast || (code[token - 3] == u"float" && code[token - 1] == u"=" && code[*end] == u";"))
        return tr("PyTorch's flags turn off the conversions of half; call __half2float()");
    const int right = *end + (code[*end + 1] == u"=" ? 2 : 1);
    const bool isArithmetic = code[token - 1] != u")" && isOneOf(code[*end], {u"+", u"-", u"*", u"/"})
                              && !code[right].isEmpty() && (halves.endOfValueAt(right) || isDigit(code[right].front()));
    if (!isArithmetic)
        return {};
    return tr("PyTorch's flags turn off the operators of half; call __hadd() and its like, or pass "
              "-U__CUDA_NO_HALF_OPERATORS__");
}

} // namespace

void lintHalfArithmetic(const SourceUnit &unit, const ActiveCode &code, Problems &problems)
{
    const HostCall &call = unit.analysis.calls[unit.kernel.call];
    const CallArgument *flags = call.argument(u"extra_cuda_cflags");
    const auto isKnown = [](const CallArgument::Item &item) { return item.text.has_value(); };
    const bool areFlagsKnown = !call.hasUnknownArguments
                               && (!flags
                                   || (!flags->isGuess && flags->kind != python::Snapshot::Kind::Unknown
                                       && std::ranges::all_of(flags->items, isKnown)));
    if (unit.kernel.language != Language::Cuda || !unit.isPlain || !areFlagsKnown
        || (code.placesOf(u"half").empty() && code.placesOf(u"__half").empty()))
        return;
    // PyTorch's own half type has operators, which a using directive would bring in.
    static const QRegularExpression remedy(
        uR"(NO_HALF|COMMON_NVCC_FLAGS|\boperator\b|using namespace (at|c10|torch)\b|(typedef|using).*\bhalf\b)"_s);
    if (unit.analysis.source.contains(remedy) || unit.body.contains(remedy))
        return;
    for (int at = 0; at < code.size();) {
        const Range function = code.functionAround(at);
        const HalfVariables halves(code, function);
        // One finding for each function: the cure is the same for all.
        for (int token = function.begin; token < function.end; ++token) {
            if (const QString fault = faultAt(code, halves, token); !fault.isEmpty()) {
                problems.push_back({unit.sourceOf(code.rangeOf(token)), Severity::Error, u"half-operator"_s, fault});
                break;
            }
        }
        at = std::max(at + 1, function.end);
    }
}

} // namespace kernelpad
