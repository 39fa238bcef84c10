#pragma once

#include "syntax/kernelcolours.h"
#include "syntax/meanings.h"
#include "text/cells.h"

#include <unordered_map>

namespace kernelpad {

struct ColouredLine {
    Spans spans;
    /// False if the state that the line starts in was not known in time, and the spans are a first impression.
    bool isFinal = true;
};

/// The one source of spans for the editor, the pane, the clipboard and the command line.
/// It stays on the thread that first asks it for spans.
class Colouring
{
public:
    /// All but the text that it takes to make the same colouring on another thread.
    struct Recipe {
        Language language = Language::Text;
        SharedAnalysis analysis;
        std::vector<Range> placeholders;
    };

    /// Where a section of the analysis starts now.
    struct Part {
        Position begin = 0;
        Language language = Language::Text;
        Section::Role role = Section::Role::Shown;

        friend bool operator==(Part, Part) = default;
    };

    /// The text must outlive this.
    Colouring(const TextSource &text, Language language);
    Colouring(const TextSource &text, const Recipe &recipe);
    Q_DISABLE_COPY_MOVE(Colouring)
    ~Colouring() = default;

    Language language() const { return m_language; }
    const TextSource &text() const { return m_text; }
    /// Its analysis is of use only if it is current.
    Recipe recipe() const { return {m_language, m_analysis, m_placeholders}; }

    /// Lays the regions of a Python text over it. The analysis may be of just the start of the text.
    void setAnalysis(SharedAnalysis analysis);
    /// Leaves plain Python.
    void dropAnalysis();
    /// For a text that is a kernel's: colours its placeholders as the Python that they are.
    void setKernel(const Kernel &kernel);
    /// To be called after each edit. Until the next analysis, the regions move with the text around them.
    void noteEdit(const Shifts &shifts);

    /// In MLIR, and in any text too large to go through, a line far from the known ones is coloured from a little
    /// above it.
    ColouredLine line(int line, QDeadlineTimer deadline = QDeadlineTimer::Forever);
    /// What an editor lays over those spans.
    Meanings &meanings() { return m_meanings; }
    /// The states of the text's own language, for those that share out a text among threads.
    LineColours &hostLines() { return m_host; }
    /// Empty unless the text is a notebook's. They are always those of the present text.
    const Cells &cells() const { return m_cells; }
    /// The one around a place. A text that has no others is one section.
    const Part &sectionAt(Position position) const;
    /// The language that is typed at a cursor.
    Language languageAt(Position position) const;
    /// Where the regions are now, in the order of the analysis.
    const std::vector<Range> &regionRanges() const { return m_regions; }
    /// The first and one past the last index of the regions that touch the extent.
    std::pair<int, int> regionsIn(Extent extent) const;
    const SharedAnalysis &analysis() const { return m_analysis; }
    /// Where a place in the present text was in the analysed one.
    Offset toAnalysed(Position position) const;
    Offset fromAnalysed(Offset offset) const;

private:
    std::optional<Lexer::Line> hostLine(int line);
    std::optional<Lexer::Line> maskedLine(Extent extent) const;
    std::optional<Style> styleOfWholeLine(int line) const;
    bool isOutOfReach(int line) const;
    const Spans &fromNearby(int line);
    const Spans &firstImpression(int line);
    const Spans &previewFrom(int start, int line);
    bool appendRegion(Spans &spans, int region, Range part, Offset lineStart, QDeadlineTimer deadline);
    bool appendAnalysed(Spans &spans, const Region &region, Range part, Offset lineStart, QDeadlineTimer deadline);
    KernelColours &coloursOf(int kernel);

    const TextSource &m_text;
    Language m_language;
    LineColours m_host;
    LineColours m_preview; ///< Starts near the lines that m_host has not reached.
    std::optional<int> m_previewStart;
    SharedAnalysis m_analysis;
    std::vector<Range> m_regions;
    Cells m_cells;
    std::vector<Part> m_sections;                   ///< The first stands for what comes before any of the analysis.
    std::vector<std::pair<Shifts, Shifts>> m_edits; ///< Since the analysis, each with its inverse.
    std::unordered_map<int, std::unique_ptr<KernelColours>> m_kernels;
    std::vector<Range> m_placeholders;
    Meanings m_meanings;
};

} // namespace kernelpad
