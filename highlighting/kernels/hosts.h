#pragma once

#include "text/language.h"

#include <vector>

namespace kernelpad {

struct CodeParameter {
    QStringView name;
    int position; ///< From 0; -1 if it is only given by keyword.
    Language language;
    /// The file that the host writes it to, and the lines that it puts first. Empty if there is no such file.
    QStringView fileName = {};
    QStringView prelude = {};
};

/// What a host tells its compilers. Each text is a list, separated by spaces.
struct BuildRecipe {
    QStringView signature; ///< Its parameters in order, as far as they matter; for load_inline, all.
    bool usesNvrtc = false;
    QStringView deviceOutput = u"-c"; ///< What it asks nvcc for.

    // The flags that it adds.
    QStringView commonFlags = {};
    QStringView cudaFlags = {};
    QStringView hipFlags = {};
    QStringView standard = {}; ///< Unless the caller names one.
    bool includesToolkit = false;
    QStringView packageFolders = {}; ///< Its own headers, from the folder that its package is in.

    // The parameters that hold the caller's settings.
    QStringView cppOptions = {};
    QStringView deviceOptions = {};
    QStringView includeFolders = {};
    QStringView architecture = {};
    QStringView instances = {};   ///< The templates to instantiate.
    QStringView rewritings = {};  ///< Switches that make it change the code or supply headers.
    QStringView optionsCall = {}; ///< Another function, if that is what takes the options.
};

/// A Python function that compiles the strings it is given.
struct Host {
    enum class Kind : quint8 {
        Unit,           ///< Each argument is a whole source file.
        Fragments,      ///< The arguments are pasted into code that the host generates.
        TorchExtension, ///< torch.utils.cpp_extension.load_inline
        TvmExtension,
        PyCudaModule,
    };

    QStringView functions; ///< Separated by spaces.
    /// One of these must be part of the function's dotted name. Empty if the name alone is distinctive.
    QStringView qualifiers;
    Kind kind;
    std::vector<CodeParameter> parameters;
    const BuildRecipe *recipe = nullptr; ///< Null if its flags are not known.

    bool takesFileNames() const { return functions.contains(u"tune_kernel"); }
};

/// In order of precedence.
const std::vector<Host> &allHosts();
/// The host that a dotted name calls, or null.
const Host *hostNamed(QStringView dottedName);

} // namespace kernelpad
