#pragma once

#include "text/range.h"

#include <optional>
#include <vector>

namespace kernelpad::ir {

/// The "file":line:column that a cursor is in, or that the loc(...) or #loc under it leads to.
std::optional<std::pair<QString, Location>> sourceLocationAt(QStringView text, Offset cursor);

/// The parts of a line that a view may leave out: long constants and blobs, and if asked, locations.
std::vector<Range> noiseIn(QStringView line, bool withLocations);
bool isLocationAlias(QStringView line);

} // namespace kernelpad::ir
