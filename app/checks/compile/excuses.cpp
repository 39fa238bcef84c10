#include "checks/compile/excuses.h"

#include "checks/logs/diagnostics.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// NVRTC has none of these on any machine.
bool isStandardHeader(const QString &name)
{
    static const QRegularExpression standard(QRegularExpression::anchoredPattern(
        uR"([a-z_]+|(assert|complex|ctype|errno|float|inttypes|limits|malloc|math|std(arg|bool|def|int|io|lib)|string|)"
        uR"(time|unistd)\.h)"_s));
    return name.contains(standard);
}

std::optional<Excuse> excuseForMissing(const QString &header, const BuildPlan &plan)
{
    if (plan.tool.kind == Compiler::Nvrtc && isStandardHeader(header) && !plan.flags.gaps.folders)
        return std::nullopt;
    const QString folders = plan.usesTorch ? tr("extra_include_paths or CPATH") : u"CPATH"_s;
    const QString advice = plan.tool.kind == Compiler::Nvrtc
                               ? tr("install it, or choose the Python that has it (Settings, --python)")
                               : tr("install it, or add its folder to %1").arg(folders);
    return Excuse{tr("the header %1 was not found; %2").arg(header, advice), true, true};
}

} // namespace

std::optional<Excuse> excuseFor(const QString &message, const BuildPlan &plan)
{
    static const QRegularExpression missing(
        uR"((\S+): No such file|'(\S+)' file not found|(?:cannot|could not) open source file "(\S+)\")"_s);
    static const QRegularExpression dialect(
        u"[Dd]ialect [`'\"]\\w+['\"] not found|unregistered dialect|custom op '[^']+' is unknown"_s);
    static const QRegularExpression cudaName(uR"(['‘:](cuda|cu[A-Z]|cublas|curand|CU|_*nv_|\w*CUDA))"_s);
    static const QRegularExpression target(
        uR"((not supported on|requires) \.target|requires sm_\d+|not supported for this GPU architecture|)"
        uR"(needs target feature)"_s);
    if (const auto match = missing.match(message); match.hasMatch())
        return excuseForMissing(match.captured(match.lastCapturedIndex()), plan);
    if (plan.tool.kind == Compiler::MlirOpt && message.contains(dialect))
        return Excuse{tr("this mlir-opt does not know a dialect that it uses (%1)").arg(message)};
    if ((plan.isHipified || plan.tool.kind == Compiler::Hipcc) && message.contains(cudaName))
        return Excuse{tr("it has CUDA names, which only PyTorch's hipify step translates"), true, true};
    if (plan.flags.gaps.architecture && message.contains(target))
        return Excuse{tr("it is for another GPU; name that with -arch or TORCH_CUDA_ARCH_LIST (%1)").arg(message)};
    return std::nullopt;
}

std::optional<QString> doubtAbout(const std::vector<Diagnostic> &errors, const BuildPlan &plan)
{
    const FlagGaps &gaps = plan.flags.gaps;
    if (plan.isGuess)
        return tr("it fails here, but its text depends on what is known only when the program runs");
    if (gaps.anything)
        return tr("it fails here, but its real build has flags that could not be passed on");
    // A header may use a macro that the source never names.
    static const QRegularExpression ownHeader(uR"(#\s*include\s*")"_s);
    const auto isInHeader = [&plan](const Diagnostic &error) {
        return baseNameOf(error.place.file) != plan.invocation.fileName;
    };
    const bool involvesHeaders = plan.invocation.source.contains(ownHeader) || std::ranges::any_of(errors, isInHeader);
    for (const QString &macro : gaps.macros) {
        const QRegularExpression word(uR"(\b%1\b)"_s.arg(macro));
        const auto namesIt = [&word](const Diagnostic &error) { return error.message.contains(word); };
        if (involvesHeaders || plan.invocation.source.contains(word) || std::ranges::any_of(errors, namesIt))
            return tr("%1 is defined by a flag that could not be passed on").arg(macro);
    }
    return std::nullopt;
}

} // namespace kernelpad
