#pragma once

#include "document/textmodel.h"
#include "editing/cursors.h"

namespace kernelpad {

/// Which lines of a text one view hides. They move with the edits; a fold that is edited at its edge or within opens.
/// The lines that are left count as rows, from 0. The first line is never hidden.
class Folds : public QObject
{
    Q_OBJECT

public:
    explicit Folds(const TextModel &model);

    bool isHidden(int line) const;
    /// Whether the lines after this one are hidden.
    bool isFolded(int line) const { return !isHidden(line) && isHidden(line + 1); }
    /// Each is the lines from begin up to, but without, end. They are in order.
    void hide(const std::vector<Range> &lines);
    /// Opens the fold that hides a line, if there is one.
    void reveal(int line);
    void revealAll();
    std::vector<Range> hiddenLines() const;

    int rowCount() const;
    /// For a hidden line, the row that it is folded under.
    int rowOf(int line) const;
    int lineOfRow(int row) const;

    /// A folded block looks like one line, so commands for lines take all of it, with the line that closes it.
    Cursors withFoldedBlocks(const Cursors &cursors) const;

Q_SIGNALS:
    void changed();

private:
    struct Fold {
        Range lines;
        int hiddenSoFar = 0; ///< With its own lines.
    };

    /// The last one that begins on a line or above it.
    const Fold *lastFrom(int line) const;
    void recount();
    void followEdit(const TextChange &change);

    const TextModel &m_model;
    std::vector<Fold> m_folds; ///< In order, with a line in sight between any two.
    Buffer m_text;             ///< What their lines count in, for when the model's text has changed.
};

} // namespace kernelpad
