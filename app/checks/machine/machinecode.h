#pragma once

#include "checks/compile/buildplan.h"
#include "checks/machine/listing.h"
#include "checks/machine/occupancy.h"

namespace kernelpad {

/// What a compiler makes of one CUDA or HIP text, for one GPU.
struct MachineCode {
    QString architecture;
    TrialValues trials;                   ///< Those that it rests on.
    QStringList omittedFlags;             ///< The real build has them, and they may change its figures.
    std::vector<KernelResources> kernels; ///< In the order of the source.
    Listing listing;                      ///< PTX or AMD ISA.
    QString fileName;
    std::optional<Invocation> assembly; ///< Makes the binary that SASS is read from.

    /// For the block size that is given, or else that of its launch.
    std::optional<Occupancy> occupancyOf(const KernelResources &kernel, std::optional<int> threads = {}) const;
    /// Its figures in words.
    QString describe(const KernelResources &kernel, std::optional<int> threads = {}) const;
    /// A sentence if flags were omitted; otherwise empty.
    QString caveat() const;
};

constexpr bool hasMachineCode(Language language)
{
    return language == Language::Cuda || language == Language::Hip;
}

constexpr bool mayHaveMachineCode(Language ofFile)
{
    return hasMachineCode(ofFile) || ofFile == Language::Cpp;
}

/// That of a plain file, for compiling it for a GPU: kernels for hipcc are often kept in .cpp files.
Language deviceLanguageOf(Language named, QStringView text);
/// The texts of a file that are compiled for a GPU, without the headers that others include.
std::vector<int> deviceKernelsOf(const Analysis &analysis);
/// Whether it is the name of a GPU that the language is compiled for.
bool isArchitectureOf(Language language, const QString &name);

// These block while the tools run.
/// Those that the installed compiler knows.
QStringList installedArchitectures(Language language, const Supervision &supervision);
/// With no architecture that suits the language, it is for the file's own, or else the usual one. CUDA is compiled as
/// HIP for a GPU of AMD's.
Result<MachineCode> buildMachineCode(const CompileRequest &request, int kernel, const QString &architecture,
                                     const Supervision &supervision);
Result<Listing> disassemble(const MachineCode &code, const QString &cacheFolder, const Supervision &supervision);

} // namespace kernelpad
