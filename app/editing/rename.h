#pragma once

#include "editing/linecommands.h"

namespace kernelpad {

/// The places that renaming could change.
struct RenameScope {
    enum class Kind : quint8 {
        Uses,
        Kernel,
        File, ///< Like Kernel, it tells x from the member in threadIdx.x, and from %x in a string.
        Text, ///< Wherever the word stands.
    };

    Kind kind = Kind::File;
    std::vector<Range> places;
    bool isMlir = false;

    bool takes(const QString &name) const;
    Outcome renamedTo(const QString &name, Offset cursor) const;
};

/// The ways to rename the name at a cursor, the likeliest first. No two have the same places.
/// A function is renamed across the file, where its binding and its callers are, and anything else within its kernel.
std::vector<RenameScope> renameScopesAt(const TextModel &model, Offset cursor);

} // namespace kernelpad
