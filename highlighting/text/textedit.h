#pragma once

#include "text/range.h"

namespace kernelpad {

/// Replaces a range with text. Every change to a document is one of these.
struct TextEdit {
    Range range;
    QString text;

    bool isEmpty() const { return range.isEmpty() && text.isEmpty(); }
    int growth() const { return lengthOf(text) - range.length(); }
    /// Where the new text lies once the edit is made.
    Range inserted() const { return Range::at(range.begin, lengthOf(text)); }
    void applyTo(QString &target) const { target.replace(range.begin, range.length(), text); }

    friend bool operator==(const TextEdit &, const TextEdit &) = default;
};

/// The size and place of an edit: all that is needed to move offsets across it.
struct Shift {
    Range removed;
    int added = 0;

    static Shift of(const TextEdit &edit) { return {edit.range, lengthOf(edit.text)}; }
    Shift inverse() const { return {Range::at(removed.begin, added), removed.length()}; }

    /// Which side of text inserted right at an offset that offset ends up on.
    enum class Side { Before, After };
    Offset map(Offset offset, Side side = Side::Before) const;
    /// The range grows to take in text inserted at either end.
    Range map(Range range) const { return {map(range.begin, Side::Before), map(range.end, Side::After)}; }
};

/// The smallest single edit that turns one text into the other. It never splits a surrogate pair.
TextEdit difference(QStringView from, QStringView to);

} // namespace kernelpad
