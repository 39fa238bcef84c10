#include "checks/lints/lints.h"

#include "checks/lints/activecode.h"
#include "checks/lints/flagsupplies.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>
#include <QStringTokenizer>

namespace kernelpad {
namespace {

/// Names that neither the compiler's own headers nor those that load_inline adds bring along.
struct HeaderNeed {
    QStringView names; ///< Separated by spaces.
    QStringView header;
    /// Any include that this pattern finds may declare them too.
    QStringView rivals;
    /// What stands before them, if they mean something else without it.
    QStringView scope = {};
};

/// Of PyTorch's headers, only those that are named here are known to bring none of these.
constexpr QStringView AnyOfTorch =
    uR"(^<(?:ATen|c10|torch)/(?!(?:extension|types|torch|all|script|library|ATen|Dispatch)\.h>))";

constexpr auto HeaderNeeds = std::to_array<HeaderNeed>({
    {u"C10_CUDA_KERNEL_LAUNCH_CHECK C10_CUDA_CHECK", u"c10/cuda/CUDAException.h", AnyOfTorch},
    {u"AT_CUDA_CHECK", u"ATen/cuda/Exceptions.h", AnyOfTorch},
    {u"getCurrentCUDAStream getDefaultCUDAStream getCurrentCUDABlasHandle getCurrentDeviceProperties",
     u"ATen/cuda/CUDAContext.h", AnyOfTorch, u"cuda"},
    {u"CUDAGuard OptionalCUDAGuard CUDAStreamGuard", u"c10/cuda/CUDAGuard.h",
     uR"(^<(?:ATen|c10|torch)/(?!(?:extension|types|torch|all|script|library|ATen|Dispatch|cuda/CUDAContext|cuda/CUDAStream|cuda/CUDAException)\.h>))",
     u"cuda"},
    {u"wmma", u"mma.h", u"mma|cutlass|cute|ATen/(?:native|cuda)/(?!CUDAContext)", u"nvcuda"},
    {u"this_thread_block this_grid tiled_partition", u"cooperative_groups.h",
     u"cooperative_groups|cub|thrust|cutlass|cute|cuda/"},
    {u"cublasHandle_t cublasSgemm cublasGemmEx", u"cublas_v2.h",
     u"cublas|cusolver|cutlass|ATen/(?:native|cuda|cudnn)/"},
    {u"curandState curand_init curand_uniform", u"curand_kernel.h",
     u"curand|cutlass|ATen/(?:native|cuda)/(?!CUDAContext)"},
    {u"device_ptr", u"thrust/device_ptr.h", u"thrust|cub/|cutlass|ATen/(?:native|cuda)/(?!CUDAContext)", u"thrust"},
    {u"device_vector", u"thrust/device_vector.h", u"thrust|cub/|cutlass|ATen/(?:native|cuda)/(?!CUDAContext)",
     u"thrust"},
    {u"BlockReduce WarpReduce BlockScan DeviceReduce", u"cub/cub.cuh",
     u"thrust|cub[/.]|cutlass|ATen/(?:native|cuda)/(?!CUDAContext)", u"cub"},
});

/// After the includes that the unit starts with, or else before its first line.
TextEdit includingEdit(const SourceUnit &unit, QStringView header)
{
    static const QRegularExpression includes(uR"(\A(?:(?:\s*+//.*)*+\s*?^([ \t]*)#\s*include.*)++)"_s,
                                             QRegularExpression::MultilineOption);
    const QString line = u"#include <%1>"_s.arg(header);
    if (const auto match = includes.match(unit.body); match.hasMatch())
        return {Range::at(static_cast<Offset>(match.capturedEnd())), u'\n' + match.captured(1) + line};
    return {Range::at(unit.body.startsWith(u'\n') ? 1 : 0), line + u'\n'};
}

std::optional<int> firstUseOf(const HeaderNeed &need, const SourceUnit &unit, const ActiveCode &code,
                              const FlagSupplies &flags)
{
    std::optional<int> first;
    for (const QStringView name : need.names.tokenize(u' ')) {
        const std::span<const int> places = code.placesOf(name);
        const bool mayBeOwn =
            !places.empty()
            && (code.isMacro(name) || !unit.named(name.toString()).empty() || flags.mayDeclare(name.toString()));
        for (const int place : mayBeOwn ? std::span<const int>() : places) {
            if (need.scope.isEmpty() ? !isOneOf(code[place - 1], {u"struct", u"class", u"."})
                                     : code.reads(place - 3, {need.scope, u":", u":"}))
                first = std::min(place, first.value_or(place));
        }
    }
    return first;
}

} // namespace

void lintIncludes(const SourceUnit &unit, const ActiveCode &code, const FlagSupplies &flags, Problems &problems)
{
    if (!unit.isPlain || unit.kernel.language == Language::Hip)
        return;
    static const QHash<QStringView, QRegularExpression> rivals = [] {
        QHash<QStringView, QRegularExpression> patterns;
        for (const HeaderNeed &need : HeaderNeeds)
            patterns.insert(need.rivals, QRegularExpression(need.rivals.toString()));
        return patterns;
    }();
    for (const HeaderNeed &need : HeaderNeeds) {
        const auto use = firstUseOf(need, unit, code, flags);
        if (!use || !unit.declarations.includes.filter(rivals.value(need.rivals)).empty())
            continue;
        problems.push_back({unit.sourceOf(code.rangeOf(*use)), Severity::Error, u"missing-include"_s,
                            tr("%1 needs #include <%2>").arg(code[*use], need.header),
                            unit.fixFor(tr("Include it"), includingEdit(unit, need.header))});
    }
}

void lintRemovedApis(const SourceUnit &unit, const ActiveCode &code, Problems &problems)
{
    for (const int type : code.placesOf(u"type")) {
        if (!code.reads(type - 1, {u".", u"type", u"(", u")", u","}))
            continue;
        // The macro's first argument: names and dots, back to its bracket.
        int opener = type - 1;
        while (code[opener] == u"." && !code[opener - 1].isEmpty() && isWordCharacter(code[opener - 1].front()))
            opener -= 2;
        const QStringView macro = code[opener - 1];
        if (code[opener] != u"(" || !macro.startsWith(u"AT_DISPATCH_") || code.isMacro(macro))
            continue;
        problems.push_back({unit.sourceOf(code.rangeOf(type)), Severity::Error, u"removed-api"_s,
                            tr("Today's PyTorch no longer takes type() in %1; write scalar_type()").arg(macro),
                            unit.fixFor(tr("Write scalar_type()"), {code.rangeOf(type), u"scalar_type"_s})});
    }
}

} // namespace kernelpad
