#pragma once

#include "text/range.h"

#include <vector>

namespace kernelpad::ir {

// Navigation by the form of the text alone, so that it works for any dialect and on broken code.

/// All that is looked at of a line to tell what it is; the rest may be a giant constant.
constexpr int HeadLength = 2000;

struct OutlineEntry {
    Range name; ///< The symbol, or the word `module`.
    bool isModule = false;
    int depth = 0;
};

std::vector<OutlineEntry> outlineOf(QStringView text);

/// Where a %value, ^block, @symbol, #alias or !alias is defined: in the same function, or the same dump.
std::optional<Range> definitionOf(QStringView text, Range name);
/// The definition and all its uses, as far as they lie within a range.
std::vector<Range> usesOf(QStringView text, Range name, Range within);
/// The line that defines the name; for an alias, with the aliases in it written out. Empty if there is none.
QString descriptionOf(QStringView text, Range name);

} // namespace kernelpad::ir
