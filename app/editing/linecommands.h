#pragma once

#include "document/textmodel.h"

namespace kernelpad {

struct Indentation {
    bool usesTabs = false;
    int width = 4; ///< Of one level, or of a tab.

    QString unit() const { return usesTabs ? u"\t"_s : QString(width, u' '); }
    /// What the lines around an offset use, staying inside or outside its kernel; the fallback if they show nothing.
    static Indentation around(const Colouring &colouring, Offset offset, Indentation fallback);

    friend bool operator==(Indentation, Indentation) = default;
};

struct EditContext {
    Colouring &colouring;
    Selection selection;
    Indentation preferred;

    const IndexedText &text() const { return colouring.text(); }
    Indentation indentation() const { return Indentation::around(colouring, selection.caret, preferred); }
};

/// What a command would do. Commands only look at the text, so the editor and the kernel pane share them.
struct Outcome {
    Change change;
    Selection selection; ///< In the text after the change.
};

using EditCommand = Outcome (*)(const EditContext &context);

/// Replaces the selection.
Outcome insertText(const EditContext &context, const QString &text);
Outcome breakLine(const EditContext &context);
/// Nothing unless the text is a bracket that should first line up with its opener, or with its "if".
std::optional<Outcome> typeBracket(const EditContext &context, const QString &text);
/// Nothing unless the cursor is in indentation of spaces, where Backspace goes back one level.
std::optional<Outcome> eraseIndentation(const EditContext &context);
/// What Tab does: indents whole lines, or inserts up to the next stop.
Outcome insertTab(const EditContext &context);

Outcome indentLines(const EditContext &context);
Outcome unindentLines(const EditContext &context);
Outcome duplicateLines(const EditContext &context);
Outcome deleteLines(const EditContext &context);
Outcome moveLinesUp(const EditContext &context);
Outcome moveLinesDown(const EditContext &context);
/// Uses the comment of the language at the cursor, and stays inside the kernel's quotes.
Outcome toggleComment(const EditContext &context);

} // namespace kernelpad
