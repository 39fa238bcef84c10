#pragma once

#include "text/range.h"

#include <QByteArrayView>

namespace kernelpad::ir {

/// The comment line that MLIR or LLVM puts before each dump.
struct Banner {
    QString pass;
    QString argument; ///< Its name on the command line, if given.
    QString scope;    ///< The operation that the pass ran on, if given.
    bool isBefore = false;
    bool hasFailed = false;
    bool isAssembly = false;    ///< Triton's NVPTX and AMDGCN dumps, which are not MLIR.
    bool isLlvm = false;        ///< Not every such banner tells, and then the dump does.
    bool saysUnchanged = false; ///< And so no dump follows.

    /// What every banner holds.
    static constexpr QByteArrayView Keyword = "Dump";
    static constexpr qsizetype Longest = 100'000;

    /// A quick test, which a line with any prefix passes too.
    static bool mayBeIn(QByteArrayView line);
    /// The line has no colour codes.
    static std::optional<Banner> parse(QByteArrayView line);
};

} // namespace kernelpad::ir
