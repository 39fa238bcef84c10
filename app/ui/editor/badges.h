#pragma once

#include "ide/suggestion.h"
#include "ide/symbols.h"
#include "text/problem.h"
#include "ui/theme/appearance.h"
#include "ui/theme/badge.h"

namespace kernelpad {

Badge badgeOf(Suggestion::Kind kind, const ColourScheme &scheme);
Badge badgeOf(Symbol::Kind kind, const ColourScheme &scheme);
Badge badgeOf(Severity severity, const ColourScheme &scheme);
/// By its extension.
Badge badgeOfFile(const QString &path, const Appearance &appearance);

} // namespace kernelpad
