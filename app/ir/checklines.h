#pragma once

#include "text/range.h"

namespace kernelpad::ir {

/// Where the pattern begins, if the line is a FileCheck directive of any prefix in capitals.
std::optional<Offset> patternStartIn(QStringView line);

/// The NAME of the [[NAME]] or [[#NAME]] that a cursor is in, if that is in a comment.
std::optional<Range> captureAt(QStringView text, Offset cursor);
/// The last [[NAME:...]] before it, of the same prefix if there is such a one.
std::optional<Offset> captureDefinitionOf(QStringView text, Range name);

} // namespace kernelpad::ir
