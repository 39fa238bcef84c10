#pragma once

#include "text/range.h"

#include <QStringList>

namespace kernelpad {

enum class Compiler : quint8 { Cpp, Nvcc, Hipcc, ClangCuda, MlirOpt };

struct FilteredFlags {
    QStringList kept;
    QStringList dropped;
};

/// Keeps only the defines, include folders, standard, architecture and optimisation among flags from a file that
/// is not trusted. Relative folders are taken from the given one.
FilteredFlags filterFlags(const QStringList &flags, Compiler compiler, const QString &folder);

/// The GPU for a script that passes no -arch: 90, or a later one in TORCH_CUDA_ARCH_LIST.
QString architectureFor(const QString &script);

} // namespace kernelpad
