#pragma once

#include "ir/printings.h"
#include "text/language.h"

namespace kernelpad::ir {

class LogScanner;

/// Lines of a file that belong to one state of the IR, and the dump that they were printed in.
struct Excerpt {
    ByteRange range;
    const Printing *printing;
    int indent = 0; ///< To add to each line, or to take from it.
};

/// The IR at one time. It may be pieced together: a module with functions that were printed later, on their own.
using IrState = std::vector<Excerpt>;

struct Pass {
    Banner banner;
    Capture capture;
    qint64 line = 0;   ///< Of the banner, from 1.
    ByteRange whole;   ///< From the banner to the next.
    ByteRange body;    ///< Without the banner.
    ByteRange ir = {}; ///< Without what the tool printed after it.
    /// Nothing if the dump cannot tell.
    std::optional<bool> hasChanged;
    qint64 lines = 0;
    std::optional<qint64> addedLines;
    int depth = 0;                ///< 0 for a pass over the whole module.
    bool endsCompilation = false; ///< For certain.

    Language language() const { return banner.isLlvm ? Language::Llvm : Language::Mlir; }
    /// In a word or two: failed, unchanged, +3 lines.
    QString effect() const;
};

/// The passes of a dump. It keeps a few numbers for each function that was printed, and none of the text.
class PassDump
{
public:
    /// Reads until the end or the reader's fault, or until isWanted, which is told the progress now and then,
    /// returns false.
    static PassDump scan(LineReader &reader, const std::function<bool(ByteOffset)> &isWanted = {});

    /// Of the lines that the scanner has read. A copy of it can read on.
    static PassDump of(LogScanner scanner);

    const std::vector<Pass> &passes() const { return m_passes; }
    /// The states before and after a pass, which point into this object; nothing if its effect is unknown.
    /// Given a function's @symbol, they hold only that function.
    std::optional<std::pair<IrState, IrState>> statesAround(int pass, const QByteArray &function = {}) const;

private:
    struct Origin {
        int process;
        int printing;
        int farEnd; ///< The last printing, on the side that is compared, of the passes that this one ran itself.
    };

    std::vector<PrintedIr> m_processes;
    std::vector<Pass> m_passes;
    std::vector<Origin> m_origins; ///< Of each pass.
};

} // namespace kernelpad::ir
