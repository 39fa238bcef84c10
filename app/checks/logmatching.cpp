#include "checks/logmatching.h"

#include "checks/diagnostics.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

using Fit = DiagnosticMapper::Fit;

/// The banner of a hipified file, and the include that is added to device code without one.
int linesAddedByHipify(QStringView text)
{
    const auto hasAny = [text](std::initializer_list<QStringView> words) {
        return std::ranges::any_of(words, [text](QStringView word) { return text.contains(word); });
    };
    const bool hasDeviceCode = hasAny({u"__global__", u"__shared__", u"<<<", u"hipLaunchKernelGGL", u"__syncthreads"});
    const bool hasRuntime =
        hasAny({u"hip/hip_runtime.h", u"hip/hip_runtime_api.h", u"cuda_runtime.h", u"cuda_runtime_api.h", u"<cuda.h>"});
    return hasDeviceCode && !hasRuntime ? 2 : 1;
}

/// The ways in which a compiler could have known the kernel, given the name of a file in the log.
std::optional<DiagnosticMapper> mapperFor(const Analysis &analysis, const Kernel &kernel, QStringView file)
{
    const HostCall &call = analysis.calls[kernel.call];
    const QStringView own = kernel.parameter->fileName;
    if (own == file)
        return DiagnosticMapper(kernel, file.toString());
    const bool isHipified =
        (own == u"cuda.cu" && file == u"hip.hip") || (own == u"main.cpp" && file == u"main_hip.cpp");
    if (isHipified)
        return DiagnosticMapper(kernel, file.toString(), linesAddedByHipify(kernel.text.string()));
    // NVRTC names its input as its caller likes.
    static const QRegularExpression source(uR"(^(?!cuda\.cu$|hip\.hip$)(?:[^.]+|.*\.(?:cu|hip|cl|metal|mlir))$)"_s);
    if (own.isEmpty() && call.host->kind == Host::Kind::Unit && source.match(file.toString()).hasMatch())
        return DiagnosticMapper(kernel, file.toString());
    return std::nullopt;
}

/// Whether the log's names are those of the call: nothing if either side has none.
std::optional<bool> hasNameOf(const HostCall &call, const Kernel &kernel, const Diagnostic &diagnostic,
                              const LogPlace &place)
{
    if (call.name.isEmpty())
        return std::nullopt;
    if (kernel.parameter->fileName.isEmpty())
        return baseNameOf(place.file) == kernel.title ? std::optional(true) : std::nullopt;
    static const QRegularExpression version(uR"(_v\d+$)"_s);
    const QString folder = place.file.section(u'/', -2, -2);
    if (folder == call.name || diagnostic.module == call.name
        || QString(diagnostic.module).remove(version) == call.name)
        return true;
    const bool namesAnother = place.file.contains(u"torch_extensions/")
                              || (!diagnostic.module.isEmpty() && call.argument(u"build_directory"));
    const bool isExtension = call.host->kind == Host::Kind::TorchExtension;
    return isExtension && (namesAnother || !diagnostic.module.isEmpty()) ? std::optional(false) : std::nullopt;
}

std::optional<Problem> place(const Analysis &analysis, const Diagnostic &diagnostic)
{
    std::vector<LogPlace> places{diagnostic.place};
    places.insert(places.end(), diagnostic.trail.begin(), diagnostic.trail.end());
    std::optional<Problem> best;
    int bestScore = 0;
    bool isAmbiguous = false;
    for (const Kernel &kernel : analysis.kernels) {
        for (const LogPlace &each : kernel.call >= 0 && kernel.isCompiled ? places : std::vector<LogPlace>()) {
            const auto mapper = mapperFor(analysis, kernel, baseNameOf(each.file));
            if (!mapper)
                continue;
            const Fit fit = mapper->fitOf(diagnostic);
            const auto isNamed = hasNameOf(analysis.calls[kernel.call], kernel, diagnostic, each);
            const int score =
                fit < Fit::Possible || isNamed == false ? 0 : 1 + (isNamed ? 2 : 0) + (fit == Fit::Confirmed ? 1 : 0);
            if (score > 0 && score >= bestScore) {
                Problem problem = mapper->problemOf(diagnostic, analysis.files);
                isAmbiguous = score == bestScore && (isAmbiguous || problem.range != best->range);
                best = std::move(problem);
                bestScore = score;
            }
            break;
        }
    }
    return isAmbiguous ? std::nullopt : best;
}

} // namespace

std::vector<Diagnostic> errorsIn(const QString &log)
{
    std::vector<Diagnostic> diagnostics = parseBuildLog(log);
    std::erase_if(diagnostics, [](const Diagnostic &each) { return each.severity != Severity::Error; });
    return diagnostics;
}

MatchedLog matchLog(const Analysis &analysis, const std::vector<Diagnostic> &diagnostics)
{
    MatchedLog result;
    for (const Diagnostic &diagnostic : diagnostics) {
        const auto problem = place(analysis, diagnostic);
        result.isPlaced.push_back(problem.has_value());
        if (problem)
            result.problems.push_back(*problem);
    }
    tidy(result.problems);
    return result;
}

QString describe(const Diagnostic &diagnostic)
{
    return u"%1:%2: %3"_s.arg(diagnostic.place.file, QString::number(diagnostic.place.line), diagnostic.message);
}

} // namespace kernelpad
