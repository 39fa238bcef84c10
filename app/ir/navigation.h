#pragma once

#include "text/range.h"

#include <vector>

class QRegularExpression;

namespace kernelpad::ir {

// Navigation by the form of the text alone, so that it works for any dialect and on broken code.

/// A description is cut off beyond this.
constexpr int LongestDescription = 400;
/// So many aliases are written out in it.
constexpr int MostExpansions = 12;

/// Matches #name and !name, but not the attributes and types of dialects.
const QRegularExpression &aliasPattern();

/// A named operation with a body is a function too, unless it lies within one and so sees its values.
Range functionAround(QStringView text, Offset offset);
/// Where a %value, ^block, @symbol, #alias or !alias is defined: in the same function, or the same dump.
std::optional<Range> definitionOf(QStringView text, Range name);
/// The definition and all its uses, as far as they lie within a range.
std::vector<Range> usesOf(QStringView text, Range name, Range within);
/// The line that defines the name; for an alias, with the aliases in it written out. Empty if there is none.
QString descriptionOf(QStringView text, Range name);

} // namespace kernelpad::ir
