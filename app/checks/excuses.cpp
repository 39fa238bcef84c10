#include "checks/excuses.h"

#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {

std::optional<Excuse> excuseFor(const QString &message, Circumstances circumstances)
{
    static const QRegularExpression missing(
        uR"((\S+): No such file|'(\S+)' file not found|cannot open source file "(\S+)\")"_s);
    static const QRegularExpression dialect(
        u"[Dd]ialect [`'\"]\\w+['\"] not found|unregistered dialect|custom op '[^']+' is unknown"_s);
    static const QRegularExpression cudaName(
        uR"((undeclared identifier|unknown type name) '(cuda[A-Z]|cublas|__nv_))"_s);
    static const QRegularExpression macro(
        u"(?|(?:identifier|type name) ['\"]([A-Z][A-Z\\d_]*)['\"]|"
        u"\\W([A-Z][A-Z\\d_]*)\\W (?:was not declared|has not been declared|does not name))"_s);
    static const QRegularExpression target(uR"((not supported on|requires) \.target|requires sm_\d+)"_s);
    const bool isHip = circumstances.compiler == Compiler::Hipcc;
    if (const auto match = missing.match(message); match.hasMatch())
        return Excuse{tr("the header %1 was not found; install it, or add its folder to extra_include_paths or CPATH")
                          .arg(match.captured(match.lastCapturedIndex())),
                      true, isHip};
    if (circumstances.compiler == Compiler::MlirOpt && message.contains(dialect))
        return Excuse{tr("this mlir-opt does not know a dialect that it uses (%1)").arg(message)};
    if (isHip && message.contains(cudaName))
        return Excuse{tr("it has CUDA names, which only PyTorch's hipify step translates"), true, true};
    if (const auto match = macro.match(message); circumstances.mayLackMacros && match.hasMatch())
        return Excuse{tr("%1 may be defined by a flag that could not be passed on").arg(match.captured(1)), false,
                      true};
    if (circumstances.guessesArchitecture && message.contains(target))
        return Excuse{tr("it is for another GPU; name that with -arch or TORCH_CUDA_ARCH_LIST (%1)").arg(message)};
    return std::nullopt;
}

} // namespace kernelpad
