#pragma once

#include "editing/command.h"
#include "ide/suggestion.h"
#include "ui/editor/codeview.h"

#include <deque>

class QMimeData;

namespace kernelpad {

class CompletionPopup;
class CursorMover;
class Occurrences;
class Pointer;

/// A view that takes input: the source and the kernel pane are both one of these. Whatever changes the text, be it a
/// key, an input method or a drop, does so through run().
class CodeEditor : public CodeView
{
    Q_OBJECT

public:
    CodeEditor(TextModel &model, Appearance &appearance, QWidget *parent = nullptr);
    ~CodeEditor() override;

    EditContext context() const;
    /// If the model must first settle, the command waits for that, and so does all input after it.
    void run(const EditCommand &command);
    /// Like run(), but a folded block counts as one line.
    void runOnLines(const EditCommand &command);
    /// For an outcome that was worked out from the present text of a settled model. False, with a notice of the
    /// cause, if the model refuses.
    bool perform(const Outcome &outcome);
    /// Whether some input has not had its turn yet.
    bool isWaiting() const { return !m_waiting.empty(); }
    /// For when the model is about to show another text than the one that the waiting input was meant for.
    void dropWaitingInput();
    void undoStep();
    void redoStep();

    void selectEverything();
    void selectNextOccurrence();
    void selectEveryOccurrence();
    void addCursorAbove();
    void addCursorBelow();
    /// Makes the selection the primary one, where the system has that.
    void offerSelection();
    /// With nothing selected, these two take the line.
    void copySelection();
    void cutSelection();
    void paste();
    void pasteFrom(const QMimeData *data);
    void goToMatchingBracket();
    void foldAtCaret();
    void complete();
    /// Asked for completions at the cursor. If it returns true, it gives them later, unless the context has gone.
    std::function<bool(QObject *context, const std::function<void(Suggestions)> &receive)> suggest;

    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

Q_SIGNALS:
    void definitionRequested();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    bool focusNextPrevChild(bool /*isNext*/) override { return false; }

private:
    /// False if it must wait for the model to settle.
    using Input = std::function<bool()>;
    using Action = std::function<void()>;

    void enqueue(Input input);
    void inTurn(const Action &action);
    /// For what needs all of the text.
    void onceLoaded(const Action &action);
    void drain();
    bool tryToPerform(const Outcome &outcome);
    EditContext contextOfLines() const;
    Action actionFor(const QKeyEvent &event);
    void stepInHistory(Selections (TextModel::*step)());
    void addCursor(int direction);
    bool copy(const EditContext &context);

    std::unique_ptr<CursorMover> m_mover;
    std::unique_ptr<Pointer> m_pointer;
    std::unique_ptr<CompletionPopup> m_completion;
    std::unique_ptr<Occurrences> m_occurrences;
    std::deque<Input> m_waiting;
    bool m_isDraining = false;
    bool m_awaitsModel = false;
    bool m_wasRefused = false; ///< The reason is shown until an edit is made.
};

} // namespace kernelpad
