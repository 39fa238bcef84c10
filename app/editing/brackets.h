#pragma once

#include "syntax/colouring.h"

namespace kernelpad {

constexpr QStringView Openers = u"([{";
constexpr QStringView Closers = u")]}";

/// The partner of the bracket at an offset. Brackets in strings, comments and the other language do not count.
std::optional<Offset> matchingBracket(Colouring &colouring, Offset bracket,
                                      QDeadlineTimer deadline = QDeadlineTimer::Forever);
/// The bracket that a closing one typed at the offset would match.
std::optional<Offset> openBracketBefore(Colouring &colouring, Offset offset, QChar closer, QDeadlineTimer deadline);
/// The bracket next to a cursor, and its partner.
std::optional<std::pair<Offset, Offset>> bracketsAt(Colouring &colouring, Offset cursor, QDeadlineTimer deadline);

/// The last character on the line before the offset that is code of the given language, and not blank.
std::optional<Offset> lastCodeBefore(Colouring &colouring, Offset offset, Language language);

} // namespace kernelpad
