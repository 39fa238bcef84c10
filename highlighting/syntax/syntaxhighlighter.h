#pragma once

#include "syntax/colourscheme.h"

#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace kernelpad {

/// How one block is to look, in its own columns.
struct BlockLook {
    Spans spans;
    std::vector<Range> dimmed;
    std::vector<std::pair<int, qreal>> widened; ///< Columns that need room for a label, and how much.
};

/// Puts spans on a document's blocks.
///
/// The usual QSyntaxHighlighter runs on every change, through all blocks whose state changes, before the view may
/// paint. This one keeps no state in the blocks and is told which to colour, so the cost of a change is that of
/// one screen. The spans come from Colouring, which switches definitions by block and in mid-line.
class SyntaxHighlighter : public QSyntaxHighlighter
{
public:
    /// The document must still be empty.
    explicit SyntaxHighlighter(QTextDocument *document);

    void setScheme(const ColourScheme &scheme, bool showsWhitespace);
    /// Does nothing if the block already looks like this.
    void show(const QTextBlock &block, const BlockLook &look);

protected:
    void highlightBlock(const QString &text) override;

private:
    std::array<QTextCharFormat, StyleCount> m_formats;
    std::array<QTextCharFormat, StyleCount> m_dimmedFormats;
    QColor m_whitespace; ///< Invalid unless white space is shown.
    std::size_t m_schemeNumber = 0;
    const BlockLook *m_look = nullptr;
};

} // namespace kernelpad
