#pragma once

#include "checks/compileflags.h"

#include <optional>

namespace kernelpad {

/// Why an error from a compiler is not the user's.
struct Excuse {
    QString reason;
    bool isOfThisMachine = false; ///< And not of the file.
    bool coversOtherErrors = false;
};

/// How a run differs from the real build.
struct Circumstances {
    Compiler compiler;
    bool mayLackMacros = false;
    bool guessesArchitecture = false;
};

std::optional<Excuse> excuseFor(const QString &message, Circumstances circumstances);

} // namespace kernelpad
