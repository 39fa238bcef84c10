#pragma once

#include "ir/banner.h"
#include "ir/capture.h"

#include <QHash>

#include <deque>
#include <vector>

namespace kernelpad::ir {

/// One printing of a module or a function. The nested ones follow it in the array.
struct Sighting {
    ByteRange range;
    std::size_t hash = 0;      ///< Of its own lines, and of where the nested ones stand.
    std::size_t signature = 0; ///< Of its first line.
    std::size_t operation = 0; ///< Of the name of its operation.
    int key = 0;               ///< Equal for all of one name.
    int lines = 0;             ///< Its own.
    int indent = 0;
    int printing = 0;
    int parent = -1;
    int end = 0; ///< One past its last nested sighting.
    // The same operation in the same compilation, as far as that is certain.
    int previous = -1;
    int next = -1;
};

/// An entry of the {-# ... #-} section after a module.
struct ResourceEntry {
    std::size_t name;
    std::size_t value;
    ByteRange range;
};

/// What one banner introduces.
struct Printing {
    Banner banner;
    Capture capture;
    qint64 line = 0; ///< Of the banner, from 1.
    ByteRange whole; ///< From the banner to the next.
    ByteRange aliases;
    ByteRange trailer = {};               ///< The location aliases and the resources after the operation.
    std::vector<ResourceEntry> resources; ///< In the order of their names' hashes.
    int root = -1;
    int target = -1; ///< What the pass ran on. It lies within the root under --mlir-print-ir-module-scope.
    bool isOfModule = false;
    bool runsOnModule = false;
    bool isCutShort = false; ///< The log ends, or other output begins, before the closing brace.
    bool hasPrettyLocations = false;
    bool isFollowedByOutput = false; ///< The tool printed its result, so the compilation is over.
    int partner = -1;                ///< The other banner of this run of the pass, if both were printed.
    /// How many dumps so far were of something that could not be told from its namesakes.
    int strangers = 0;

    bool isWhole() const { return root >= 0 && !isCutShort; }
};

/// All that one process printed: a few numbers for each function, and none of the text.
struct PrintedIr {
    std::vector<Printing> printings;
    std::deque<Sighting> sightings;
    QHash<QByteArray, int> keys; ///< By Header::key().
};

} // namespace kernelpad::ir
