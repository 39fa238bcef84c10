#pragma once

#include "checks/logs/buildlog.h"
#include "kernels/analysis.h"

namespace kernelpad {

struct MatchedLog {
    Problems problems;
    /// For each diagnostic, whether it was placed.
    std::vector<bool> isPlaced;
};

/// Only the errors of a log.
std::vector<Diagnostic> errorsIn(const QString &log);

/// Finds the call that each diagnostic comes from: by the build folder or the extension's name, then by the
/// quoted source. One that fits no call, or several alike, is not placed. See also placeWithoutLine().
MatchedLog matchLog(const Analysis &analysis, const std::vector<Diagnostic> &diagnostics);
/// The errors in the outputs of a notebook's cells that still fit its code.
Problems failuresInOutputs(const Analysis &analysis);

/// The same for a file that is a kernel as a whole, which the log knows by its name. The path may be empty.
MatchedLog matchLogToFile(const Analysis &analysis, const QString &path, const std::vector<Diagnostic> &diagnostics);

/// "cuda.cu:12: message"
QString describe(const Diagnostic &diagnostic);

} // namespace kernelpad
