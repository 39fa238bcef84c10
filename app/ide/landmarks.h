#pragma once

#include "document/background.h"
#include "ide/symbols.h"

#include <map>

namespace kernelpad {

/// A place where a symbol starts or ends. What lies within what follows from the indentation.
struct Landmark {
    enum class Role : quint8 {
        Opener,      ///< Defines a symbol whose body follows.
        Leaf,        ///< Defines a symbol without one.
        Declaration, ///< Names a function that is defined elsewhere.
        Closer,
    };

    int name = 0;  ///< Among those of its stretch.
    Offset at = 0; ///< Where each open symbol ends that is indented as far as this, or further.
    Offset nameAt = 0;
    int line = 0; ///< Of the name.
    int indent = 0;
    Role role = Role::Closer;
    Symbol::Kind kind = Symbol::Kind::Function;
};

/// What a part of a text holds. It counts from its own start and depends on nothing outside, so it holds good until
/// that very part is edited.
struct Stretch {
    Position length = 0;
    int lineCount = 0;
    std::vector<Landmark> landmarks;
    QStringList names; ///< Each once, since a dump repeats them.
    std::vector<Range> locationTables;
};

/// By where they start.
using Stretches = std::map<Position, std::shared_ptr<const Stretch>>;

struct Survey {
    Stretches stretches;
    std::optional<Error> gap;
};

/// Covers a text with stretches, and reads only what the known ones leave open. In Python it finds classes and
/// functions by their lines alone, which is for a text too large to analyse.
Survey survey(const Buffer &text, Language language, const Stretches &known, Progress &progress);
SymbolTable tableOf(const Survey &survey);

} // namespace kernelpad
