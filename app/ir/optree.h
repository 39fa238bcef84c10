#pragma once

#include "text/range.h"

#include <vector>

namespace kernelpad::ir {

/// The operations of a function and the values that they define and use, by the form of the text alone.
struct OpTree {
    struct Mention {
        Range range;
        int value = -1;
    };
    using Mentions = std::vector<Mention>;
    /// The arguments of a block or, after its name in a branch, what is passed for them.
    struct BlockList {
        QStringView label;
        Mentions values;
    };
    struct Binding {
        Mention argument;
        Mention initial;
    };
    struct Op {
        QStringView name;
        Range header; ///< Up to its first region.
        int parent = -1;
        int region = 0; ///< Which of its parent's it lies in.
        Mentions results;
        Mentions operands;             ///< But for those in bindings and branches.
        Mentions arguments;            ///< Of its regions, where the header names them without a first value.
        std::vector<Binding> bindings; ///< As in iter_args(%a = %b).
        std::vector<BlockList> branches;
    };
    struct Block {
        BlockList head;
        int parent = -1;
        int region = 0;
        bool isEntry = false;
    };

    std::vector<Op> ops;
    std::vector<Block> blocks;
    int valueCount = 0;

    /// It holds views of the text.
    static OpTree of(QStringView text, Range function);
};

} // namespace kernelpad::ir
