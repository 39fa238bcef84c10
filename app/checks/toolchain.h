#pragma once

#include "checks/compileflags.h"
#include "checks/toolrun.h"
#include "text/language.h"

namespace kernelpad {

struct Tool {
    Compiler kind;
    QString path;
};

/// The installed tool for a language. The error says what to install.
Result<Tool> findTool(Language language);
/// On PATH, or in the CUDA or ROCm installation; never in the current folder.
QString findProgram(const QString &name);

struct TorchHeaders {
    QStringList folders; ///< With Python's own.
    QString standard;    ///< The -std flag that this version builds with.
};

/// Asks a Python, by default the one on PATH, where its packages are. Nothing of them is imported.
Result<TorchHeaders> findTorchHeaders(const QString &python, const QString &emptyFolder,
                                      const Supervision &supervision);

/// What lets host code include the headers of CUDA or HIP.
QStringList toolkitFlags(Language language, const Supervision &supervision);

/// What load_inline passes to this compiler before the user's flags.
QStringList torchFlags(Compiler compiler);

} // namespace kernelpad
