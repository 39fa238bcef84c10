#pragma once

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
        /// Its line in the pass's diff: on the side before if it was removed, and else on that after.
        int line = 0;
        QString text = {};
        /// The operation that it was made from or became, with which the trail goes on.
        QByteArray relative = {};
        bool isRelativeCertain = false;
    };

    QByteArray operation;
    QByteArray function;       ///< The @symbol of the one that it lies in, if any.
    std::vector<Event> events; ///< In the order of the passes.

    /// For the operation on the line that is so many below a pass's banner.
    static Result<OperationHistory> of(const ByteSource &source, const PassDump &dump, int pass, qint64 linesBelow,
                                       const std::stop_token &stop = {});
};

} // namespace kernelpad::ir
