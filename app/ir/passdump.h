#pragma once

#include "files/linereader.h"
#include "ir/banner.h"

#include <deque>
#include <vector>

namespace kernelpad::ir {

/// Lines of a file that belong to one state of the IR, and the dump that they were printed in.
struct Excerpt {
    ByteRange range;
    ByteRange aliases;
    int indent = 0; ///< To add to each line, or to take from it.
};

/// The IR at one time. It may be pieced together: a module with functions that were printed later, on their own.
using IrState = std::vector<Excerpt>;

struct Pass {
    Banner banner;
    qint64 line = 0; ///< Of the banner, from 1.
    ByteRange whole; ///< From the banner to the next.
    ByteRange aliases;
    int root = -1;
    bool isCutShort = false; ///< The log ends, or other output begins, before the closing brace.
    bool isOfModule = false;
    int partner = -1; ///< The other banner of this run of the pass, if both were printed.
    /// How many dumps so far were of something that could not be told from its namesakes.
    int strangers = 0;
    /// Nothing if the dump cannot tell.
    std::optional<bool> hasChanged;
    qint64 lines = 0;
    std::optional<qint64> addedLines;

    /// In a word or two: failed, unchanged, +3 lines.
    QString effect() const;
};

/// The passes of a dump. It keeps a few numbers for each function that was printed, and none of the text.
class PassDump
{
public:
    /// Reads to the end, or until isWanted, which is told the progress now and then, returns false.
    static PassDump scan(LineReader &reader, const std::function<bool(ByteOffset)> &isWanted = {});

    const std::vector<Pass> &passes() const { return m_passes; }
    /// The states before and after a pass; nothing if the dump has only one of them.
    std::optional<std::pair<IrState, IrState>> statesAround(int pass) const;

private:
    friend class DumpScanner;

    /// One printing of a module or a function. The nested ones follow it in the array.
    struct Sighting {
        ByteRange range;
        std::size_t hash = 0; ///< Of its own lines, and of where the nested ones stand.
        int lines = 0;        ///< Its own.
        int indent = 0;
        int pass = 0;
        int end = 0; ///< One past its last nested sighting.
        int previous = -1;
        int next = -1;
    };
    struct Summary {
        std::size_t hash = 0;
        qint64 lines = 0;
        bool isComplete = true;
        bool isCutShort = false;
        bool spansStranger = false;
    };

    int nearest(int sighting, int pass, bool isLater) const;
    void collect(int sighting, std::optional<int> besidePass, int indent, Summary &summary, IrState *state) const;
    void collectOtherSide(int pass, Summary &summary, IrState *state) const;
    bool mayHaveNestedPasses(int pass) const;
    void judge(int pass);

    std::vector<Pass> m_passes;
    std::deque<Sighting> m_sightings;
};

} // namespace kernelpad::ir
