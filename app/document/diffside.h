#pragma once

#include "document/textmodel.h"
#include "ir/diffrows.h"

namespace kernelpad {

/// A diff, or one side of it, laid out as a text. It is made on any thread.
struct DiffText {
    /// The two sides have a line for every row, so that they scroll as one.
    enum class Part : quint8 { Before, After, Both };
    struct Line {
        int number = 0; ///< 0 for one that stands for nothing of this side.
        QChar sign = u' ';
    };

    Buffer text;
    Language language = Language::Text;
    SharedAnalysis analysis;
    std::vector<Line> lines;
    std::vector<Zone> zones;   ///< In the order of their lines.
    std::vector<Range> folded; ///< Unchanged lines far from any change, each run under an empty line of its own.
    std::vector<int> changes;  ///< The first line of each run of changed ones.

    static DiffText of(const ir::DiffRows &rows, Part part, Language language);
};

class DiffSide : public TextModel
{
public:
    void set(DiffText text);
    const DiffText &layout() const { return m_layout; }

    std::vector<Zone> zonesIn(Extent extent) const override;
    std::optional<int> lineNumber(int line) const override;
    QString labelOfFold(int line) const override;
    QChar signOf(int line) const { return line < countOf(m_layout.lines) ? m_layout.lines[line].sign : u' '; }
    int widestLineNumber() const override { return m_widest; }

private:
    DiffText m_layout;
    int m_widest = 0;
};

} // namespace kernelpad
