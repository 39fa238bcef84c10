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
};

/// In order of precedence.
const std::vector<Host> &allHosts();
/// The host that a dotted name calls, or null.
const Host *hostNamed(QStringView dottedName);

} // namespace kernelpad
