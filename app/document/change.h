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
