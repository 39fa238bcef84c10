#pragma once

#include "checks/compilation.h"

namespace kernelpad {

struct KernelResources {
    QString name;
    int registers = 0;
    int sharedBytes = 0;
    int spillStoreBytes = 0;
    int spillLoadBytes = 0;
};

struct Ptx {
    QString text;
    /// For each line of the text, the line of the kernel that it was made from, counting from 0.
    std::vector<std::optional<int>> sourceLines;
    std::vector<KernelResources> resources;

    /// Takes the line table out of nvcc's -lineinfo output.
    static Ptx fromCompilerOutput(const QString &ptx, QStringView fileName, const QString &ptxasLog);
};

/// Blocks while nvcc and ptxas run. The architecture is one such as sm_90.
Result<Ptx> makePtx(const CompileRequest &request, int kernel, const QString &architecture,
                    const Supervision &supervision);

} // namespace kernelpad
