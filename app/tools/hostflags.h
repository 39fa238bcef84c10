#pragma once

#include "kernels/analysis.h"
#include "tools/compileflags.h"

namespace kernelpad {

/// How the flags at hand may fall short of those of the real build.
struct FlagGaps {
    QStringList macros;        ///< Those that a missing flag sets.
    bool folders = false;      ///< There may be more include folders.
    bool architecture = false; ///< It is kernelpad's choice, or may not be the only one.
    bool anything = false;     ///< A missing flag could change the meaning of any code.
};

/// What a kernel's host would tell a compiler about it. They are safe to pass on, whatever the file says.
struct HostFlags {
    /// Defines, include folders, standard and optimisation: nothing about input, output or the GPU.
    QStringList arguments;
    QString standard; ///< The host's own -std, to go after the arguments; empty if it adds none.
    /// Such as sm_90a or gfx942: the newest that the file names, if any.
    QString architecture;
    QStringList instances; ///< The templates that the host has instantiated.
    bool hasUnknownInstances = false;
    bool needsToolkit = false; ///< The headers of CUDA or HIP, which this compiler does not bring itself.
    QStringList dropped;       ///< As the user wrote them.
    bool hasUnknownFlags = false;
    FlagGaps gaps;
};

/// Runs nothing. Relative include folders are taken from the given folder.
HostFlags hostFlagsOf(const Analysis &analysis, const Kernel &kernel, Compiler compiler, const QString &folder);

/// Adds those of a file's real compiler command that are safe. Its relative folders are taken from the given one.
void addCommandFlags(HostFlags &flags, const QStringList &command, Compiler compiler, const QString &folder);

/// The GPU that the file names for a kernel, such as sm_90; empty if it names none.
QString ownArchitectureOf(const Analysis &analysis, const Kernel &kernel);
/// Whether its call has a HIP kernel, so that the host would translate CUDA's names first.
bool isBuiltForHip(const Analysis &analysis, const Kernel &kernel);
/// Null for a kernel in a file of its own, and for a host whose flags are not known.
const BuildRecipe *recipeOf(const Analysis &analysis, const Kernel &kernel);
/// Whether its host compiles it with NVRTC, whose rules are not nvcc's.
bool isForNvrtc(const Analysis &analysis, const Kernel &kernel);
/// The parameter that makes the host change the code before it compiles it; empty if none may be set.
QStringView rewritingOf(const Analysis &analysis, const Kernel &kernel);

} // namespace kernelpad
