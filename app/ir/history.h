#pragma once

#include "ir/diffrows.h"
#include "ir/passdump.h"

#include <stop_token>

namespace kernelpad::ir {

/// What the passes of a dump did to one operation, as far as its location and their diffs tell.
struct OperationHistory {
    struct Event {
        enum class Kind : quint8 {
            Created,
            Changed,
            Moved,
            Removed,
            Unknown, ///< The dump does not tell what this pass did.
        };

        int pass = 0;
        Kind kind = Kind::Changed;
        bool isCertain = true;
        /// Its line in its function, if it has one: before the pass if it was removed, and else after it.
        int line = 0;
        QByteArray function = {};
        /// The operation that it was made from or became, with which the trail goes on.
        QByteArray relative = {};
        bool isRelativeCertain = false;

        /// Its number on that side of the whole diff of its pass.
        int lineIn(const DiffRows &rows) const;
    };

    QByteArray operation;
    QByteArray function;       ///< The @symbol of the one that it lies in, if any.
    std::vector<Event> events; ///< In the order of the passes.

    /// For the operation on the line that is so many below a pass's banner.
    static Result<OperationHistory> of(const ByteSource &source, const PassDump &dump, int pass, qint64 linesBelow,
                                       const std::stop_token &stop = {});
};

} // namespace kernelpad::ir
