#pragma once

#include "document/buffer.h"
#include "document/change.h"
#include "syntax/colouring.h"

#include <QObject>

namespace kernelpad {

/// A part of the text that a view sets apart.
struct Zone {
    enum class Kind : quint8 {
        Region,
        Generated,
        Computed,
        Placeholder,
        Added,
        Removed,
        AddedWords,
        RemovedWords,
        Absent
    };

    Extent extent;
    Kind kind = Kind::Region;
    Language language = Language::Text;
    bool hasBadge = false;
};

/// Text that a view can show and ask to change: a document, a kernel or a side of a diff.
class TextModel : public QObject
{
    Q_OBJECT

public:
    explicit TextModel(Buffer text = {}, Language language = Language::Text);

    const Buffer &text() const { return m_text; }
    Colouring &colouring() const { return *m_colouring; }
    Language language() const { return m_colouring->language(); }
    void setMeanings(std::vector<Meaning> meanings);
    /// Counts the changes of the text.
    int revision() const { return m_revision; }

    /// Whether the text is still being read, so that its end is not yet the file's.
    virtual bool isLoading() const { return false; }
    /// Whether all of the text is there, and its analysis has caught up with the edits.
    virtual bool isSettled() const { return true; }
    /// Does it now, or as soon as the model is settled, unless the context has gone by then. Nothing blocks.
    void whenSettled(QObject *context, const std::function<void()> &action);

    bool hasBeenShown() const { return m_hasBeenShown; }
    void noteShown();

    /// Why nothing here can be edited; empty if something can.
    virtual QString whyReadOnly() const;
    /// Whether the change can be made only once the model is settled.
    virtual bool mustWaitFor(const Change & /*change*/) { return false; }
    virtual Result<> apply(const Change &change);
    /// Tells what is being copied, so that a paste of it can bring along more than its text.
    virtual void noteCopied(const std::vector<Extent> & /*extents*/) {}
    /// The same for the primary selection or a drag, which leave the clipboard alone.
    virtual void noteSelected(Extent /*extent*/) {}
    /// Each gives the places for the cursors; none if there was no step to take.
    virtual Selections undo() { return {}; }
    virtual Selections redo() { return {}; }

    virtual std::vector<Zone> zonesIn(Extent extent) const;
    /// Plain text about the zone at a position.
    virtual QString explanationAt(Position position) const;
    /// What the gutter shows for a line; nothing for one that has no number.
    virtual std::optional<int> lineNumber(int line) const;
    /// What stands at the end of a line for those that are folded under it; empty for the usual sign.
    virtual QString labelOfFold(int /*line*/) const { return {}; }
    /// "12", or in a notebook "cell 3:12".
    QString nameOfLine(int line) const { return m_colouring->cells().nameOfLine(m_text, line); }
    virtual int widestLineNumber() const { return m_text.lineCount(); }

Q_SIGNALS:
    void edited(const kernelpad::TextChange &change);
    /// Colours or zones have changed without an edit.
    void restyled();
    /// isSettled() has become true.
    void settled();
    /// A view has painted this for the first time. Work that the first screen does not need may start.
    void firstShown();

protected:
    /// Cuts short any pause before the work that isSettled() waits for.
    virtual void hurry() {}
    /// Returns the patch that undoes it.
    Result<Patch> patch(const Patch &patch);
    /// Takes another text, in which the places of the present one lie as the shifts say.
    void replaceText(Buffer text, Shifts shifts, bool isLoading = false);
    /// Edits a text that is all in memory into the given one.
    void become(const QString &text);
    void resetColouring(Language language);

private:
    Buffer m_text;
    std::unique_ptr<Colouring> m_colouring;
    int m_revision = 0;
    bool m_hasBeenShown = false;
};

/// Read-only text that its owner replaces as a whole.
class FixedText : public TextModel
{
public:
    void set(const QString &text, Language language)
    {
        resetColouring(language);
        become(text);
    }
};

} // namespace kernelpad
