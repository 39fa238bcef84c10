#pragma once

#include "text/result.h"

#include <vector>

namespace kernelpad {

struct CommandWord {
    QString text;
    bool isOperator = false; ///< Such as | or 2>&1.
    bool isQuoted = false;
};

/// Splits a command line at blanks and operators, and takes its quotes and backslashes off. Nothing is expanded.
Result<std::vector<CommandWord>> commandWordsOf(const QString &line);
/// A word as it would have to be typed.
QString quotedIfNeeded(const QString &word);

} // namespace kernelpad
