#pragma once

#include "text/shifts.h"

namespace kernelpad {

struct Selection {
    Position anchor = 0;
    Position caret = 0;

    static Selection at(Position position) { return {position, position}; }
    static Selection of(Extent extent) { return {extent.begin, extent.end}; }
    Extent extent() const { return {std::min(anchor, caret), std::max(anchor, caret)}; }
    bool isEmpty() const { return anchor == caret; }

    friend bool operator==(Selection, Selection) = default;
};

using Selections = std::vector<Selection>;

/// What is asked of a model: one step for undo.
struct Change {
    /// In order, not overlapping, and all in positions of the text before the change.
    std::vector<Edit> edits;
    /// Typing is undone a word at a time, not a key at a time.
    bool isTyping = false;
    /// Its text comes from the clipboard, or from a drag.
    bool isPaste = false;
    /// Several cursors made it, so undo and redo put a cursor at each edit.
    bool isPerCursor = false;
    /// It adds, removes or moves whole cells of a notebook. No other change may touch their bars.
    bool isOfCells = false;
    /// Where the edits do not end in it: what is written back from a kernel leaves out the text that stays the same.
    std::optional<QChar> typed = {};

    /// The last character that was typed; nothing for a deletion.
    std::optional<QChar> lastTyped() const
    {
        if (typed || !isTyping || edits.front().text.isEmpty())
            return typed;
        return edits.front().text.back();
    }

    static Change of(Edit edit) { return {{std::move(edit)}}; }
};

/// What has happened to a model's text. The lines are those from the first place to the last, with both ends.
struct TextChange {
    Shifts shifts;
    int firstLine = 0;
    int removedLines = 1;
    int addedLines = 1;
    /// Nobody edited: more of the file has been read, and is added at the end.
    bool isLoading = false;
};

} // namespace kernelpad
