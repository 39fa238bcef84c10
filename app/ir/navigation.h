#pragma once

#include "text/range.h"

#include <vector>

namespace kernelpad::ir {

// Navigation by the form of the text alone, so that it works for any dialect and on broken code.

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

/// The "file":line:column that a cursor is in, or that the loc(...) or #loc under it leads to.
std::optional<std::pair<QString, Location>> sourceLocationAt(QStringView text, Offset cursor);

/// The parts of a line that a view may leave out: long constants and blobs, and if asked, locations.
std::vector<Range> noiseIn(QStringView line, bool withLocations);
bool isLocationAlias(QStringView line);

} // namespace kernelpad::ir
