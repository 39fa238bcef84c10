#pragma once

#include "text/result.h"
#include "text/shifts.h"
#include "text/textsource.h"

namespace kernelpad {

/// The line above each cell and each output in the text of a notebook. A cell's identity is thus part of the text, and
/// goes through undo and drafts with it. The line is made of characters that no search or word takes in.
struct CellBar {
    enum class Kind : quint8 {
        Code,
        Markdown,
        Raw,
        Field, ///< A string of a data set. Its JSON pointer follows on the line.
        Output,
    };
    static constexpr int Length = 17;

    Kind kind = Kind::Code;
    quint64 key = 0;

    QString text() const;
    static std::optional<CellBar> atStartOf(QStringView line);
    static bool isOpenedBy(QChar c);
};

/// Where the cells of a text are. Each is its bar, a line break and its body, with a line break before the next bar.
class Cells
{
public:
    struct Block {
        CellBar bar;
        Extent barLine;
        Extent body;
        int number = 0; ///< From 1. An output has that of its cell.

        bool isOutput() const { return bar.kind == CellBar::Kind::Output; }
    };

    Cells() = default;
    explicit Cells(const TextSource &text);
    void noteEdit(const TextSource &edited, const Shifts &shifts);

    bool isEmpty() const { return m_blocks.empty(); }
    const std::vector<Block> &blocks() const { return m_blocks; }
    /// The one whose bar or body a place is in; null if there is none.
    const Block *blockAt(Position position) const;
    const Block *barOn(const TextSource &text, int line) const;
    /// The block with the cell's source; null if there is no such cell.
    const Block *cell(int number) const;
    /// From its bar to the end of its output.
    Extent extentOf(const Block &cell) const;
    /// From 1 within its cell or output; 0 for a bar.
    int lineNumberOf(const TextSource &text, int line) const;
    /// "cell 3" or a field's pointer; empty outside of any cell.
    QString titleAt(const TextSource &text, Position position) const;
    /// "cell 3:2", or the line's number alone in a text without cells.
    QString nameOfLine(const TextSource &text, int line) const;

    bool isSource(Extent extent) const;
    /// Whether a change that leads to this text leaves all bars and outputs as they are.
    Result<> checkEdit(const Shifts &shifts, const TextSource &edited) const;

private:
    void settle(const TextSource &text);

    std::vector<Block> m_blocks;
};

/// What stands for a bar outside the editor: the comment that marks a cell in a script.
QString commentFor(QStringView barLine);
QString withBarsAsComments(QString text);

} // namespace kernelpad
