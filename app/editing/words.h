#pragma once

#include "syntax/colouring.h"

namespace kernelpad {

/// The name that a cursor touches. In MLIR that includes its sigil, dots and hyphens.
Range nameAt(const Colouring &colouring, Offset cursor);
/// The span that holds the character at an offset.
std::optional<Span> spanAt(Colouring &colouring, Offset offset, QDeadlineTimer deadline);
bool isKeyword(Colouring &colouring, Range name);
/// Where that same name stands, as a whole, within a range.
std::vector<Range> occurrencesOf(const Colouring &colouring, Range name, Range within);

struct Completions {
    Range typed;
    QStringList words; ///< The nearest in the text first, then the language's own.
};

Completions completionsAt(const Colouring &colouring, Offset cursor);

/// How well some letters, in order, match a name: higher is better, and nothing is no match.
std::optional<int> fuzzyScore(QStringView letters, QStringView name);

} // namespace kernelpad
