#pragma once

#include "document/background.h"
#include "ide/symbols.h"

namespace kernelpad {

struct Survey {
    Stretches stretches;
    std::optional<Error> gap;
};

/// Covers a text with stretches, and reads only what the known ones leave open. In Python it finds classes and
/// functions by their lines alone, which is for a text too large to analyse.
Survey survey(const Buffer &text, Language language, const Stretches &known, Progress &progress);
SymbolTable tableOf(const Survey &survey);

} // namespace kernelpad
