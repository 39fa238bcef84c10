#include "ui/editor/codeeditor.h"

#include "editing/brackets.h"
#include "editing/folding.h"
#include "editing/linecommands.h"
#include "editing/typing.h"
#include "ui/editor/clipdata.h"
#include "ui/editor/completionpopup.h"
#include "ui/editor/composition.h"
#include "ui/editor/cursormover.h"
#include "ui/editor/occurrences.h"
#include "ui/editor/pointer.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMimeData>
#include <QScopedValueRollback>

namespace kernelpad {
namespace {

bool isTypable(QChar c)
{
    return c.isPrint() || c.isHighSurrogate() || c.category() == QChar::Other_Format;
}

/// Empty if the key edits nothing.
EditCommand commandFor(const QKeyEvent &event)
{
    if (event.matches(QKeySequence::DeleteStartOfWord))
        return eraseWordBackward;
    if (event.matches(QKeySequence::DeleteEndOfWord))
        return eraseWordForward;
    if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return {};
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return breakLine;
    case Qt::Key_Tab: return event.modifiers().testFlag(Qt::ShiftModifier) ? unindentLines : insertTab;
    case Qt::Key_Backtab: return unindentLines;
    case Qt::Key_Backspace: return eraseBackward;
    case Qt::Key_Delete: return eraseForward;
    default: break;
    }
    if (event.text().isEmpty() || !isTypable(event.text().front()))
        return {};
    return [text = event.text()](const EditContext &context) { return typeText(context, text); };
}

} // namespace

CodeEditor::CodeEditor(TextModel &model, Appearance &appearance, QWidget *parent)
    : CodeView(model, appearance, parent)
    , m_mover(std::make_unique<CursorMover>(*this))
    , m_pointer(std::make_unique<Pointer>(*this))
    , m_completion(std::make_unique<CompletionPopup>(*this))
    , m_occurrences(std::make_unique<Occurrences>(*this))
{
    setContextMenuPolicy(Qt::CustomContextMenu);
    setAttribute(Qt::WA_InputMethodEnabled);
    setInputMethodHints(Qt::ImhMultiLine | Qt::ImhNoAutoUppercase);
    connect(m_occurrences.get(), &Occurrences::finished, this, &CodeEditor::drain, Qt::QueuedConnection);
    connect(this, &CodeView::caretMoved, this, [this] {
        if (hasFocus())
            QGuiApplication::inputMethod()->update(Qt::ImQueryInput);
    });
}

CodeEditor::~CodeEditor() = default;

EditContext CodeEditor::context() const
{
    const Preferences &preferences = appearance().preferences();
    return {model().text(), model().colouring(), cursors(), {preferences.indentsWithTabs, preferences.tabWidth}};
}

EditContext CodeEditor::contextOfLines() const
{
    EditContext lines = context();
    lines.cursors = folds().withFoldedBlocks(cursors());
    return lines;
}

void CodeEditor::enqueue(Input input)
{
    m_waiting.push_back(std::move(input));
    drain();
}

void CodeEditor::inTurn(const Action &action)
{
    enqueue([action] {
        action();
        return true;
    });
}

void CodeEditor::onceLoaded(const Action &action)
{
    enqueue([this, action] {
        if (model().isLoading())
            return false;
        action();
        return true;
    });
}

void CodeEditor::drain()
{
    if (m_isDraining)
        return;
    const QScopedValueRollback draining(m_isDraining, true);
    while (!m_waiting.empty() && !m_awaitsModel && !m_occurrences->isBusy()) {
        if (m_waiting.front()()) {
            m_waiting.pop_front();
            continue;
        }
        m_awaitsModel = true;
        model().whenSettled(this, [this] {
            m_awaitsModel = false;
            drain();
        });
    }
}

void CodeEditor::dropWaitingInput()
{
    if (m_awaitsModel && !std::exchange(m_waiting, {}).empty())
        Q_EMIT notice(tr("The last keys were not entered, as another text is shown now."));
}

bool CodeEditor::tryToPerform(const Outcome &outcome)
{
    if (model().mustWaitFor(outcome.change) && !model().isSettled())
        return false;
    perform(outcome);
    return true;
}

void CodeEditor::run(const EditCommand &command)
{
    enqueue([this, command] { return tryToPerform(command(context())); });
}

void CodeEditor::runOnLines(const EditCommand &command)
{
    enqueue([this, command] { return tryToPerform(command(contextOfLines())); });
}

bool CodeEditor::perform(const Outcome &outcome)
{
    if (outcome.refusal) {
        takeCursors(*outcome.refusal);
        return false;
    }
    m_isChanging = true;
    const Result<> applied = outcome.change.edits.empty() ? Result<>() : model().apply(outcome.change);
    m_isChanging = false;
    if (std::exchange(m_wasRefused, !applied) && applied)
        Q_EMIT notice({});
    takeCursors(applied ? Result<Cursors>(outcome.cursors) : applied.error());
    return bool(applied);
}

void CodeEditor::stepInHistory(Selections (TextModel::*step)())
{
    std::optional<Extent> widespread;
    const auto watching = connect(&model(), &TextModel::edited, this, [&widespread](const TextChange &change) {
        if (change.shifts.parts().size() > 1)
            widespread = change.shifts.hullAfter();
    });
    const Selections places = (model().*step)();
    disconnect(watching);
    // A cursor in the midst of what one command changed all over, as formatting does, stays where it is.
    const bool stays = places.size() == 1 && widespread && widespread->begin < caret() && caret() < widespread->end;
    if (!places.empty() && !stays)
        setCursors({places, places.size() - 1}, Scroll::ToCentre);
}

void CodeEditor::undoStep()
{
    inTurn([this] { stepInHistory(&TextModel::undo); });
}

void CodeEditor::redoStep()
{
    inTurn([this] { stepInHistory(&TextModel::redo); });
}

void CodeEditor::selectEverything()
{
    onceLoaded([this] { select(Selection::of(model().text().whole()), Scroll::Not); });
}

void CodeEditor::selectNextOccurrence()
{
    onceLoaded([this] {
        if (selection().isEmpty())
            setCursors(selectNames(context()));
        else
            m_occurrences->select(addNextOccurrence);
    });
}

void CodeEditor::selectEveryOccurrence()
{
    onceLoaded([this] {
        if (selection().isEmpty())
            setCursors(selectNames(context()));
        if (!selection().isEmpty())
            m_occurrences->select(selectAllOccurrences);
    });
}

void CodeEditor::addCursor(int direction)
{
    inTurn([this, direction] {
        takeCursors(addCursorOnNextLine(model().text(), cursors(), direction, appearance().preferences().tabWidth));
    });
}

void CodeEditor::addCursorAbove()
{
    addCursor(-1);
}

void CodeEditor::addCursorBelow()
{
    addCursor(1);
}

void CodeEditor::offerSelection()
{
    const Extent selected = selection().extent();
    QClipboard *clipboard = QGuiApplication::clipboard();
    if (selected.isEmpty() || selected.length() > Clip::Longest || !clipboard->supportsSelection())
        return;
    model().noteSelected(selected);
    clipboard->setMimeData(lazyMimeDataOf(model().text(), selected).release(), QClipboard::Selection);
}

bool CodeEditor::copy(const EditContext &context)
{
    const Result<Clip> clip = copyClip(context);
    if (!clip) {
        Q_EMIT notice(clip.error().message);
        return false;
    }
    model().noteCopied(extentsToCopy(context));
    QGuiApplication::clipboard()->setMimeData(mimeDataOf(*clip).release());
    return true;
}

void CodeEditor::copySelection()
{
    inTurn([this] { copy(selection().isEmpty() ? contextOfLines() : context()); });
}

void CodeEditor::cutSelection()
{
    enqueue([this] {
        const EditContext taken = selection().isEmpty() ? contextOfLines() : context();
        return !copy(taken) || tryToPerform(cutClip(taken));
    });
}

void CodeEditor::paste()
{
    pasteFrom(QGuiApplication::clipboard()->mimeData());
}

void CodeEditor::pasteFrom(const QMimeData *data)
{
    if (const auto clip = clipIn(data))
        run([clip](const EditContext &context) { return pasteClip(context, *clip); });
}

void CodeEditor::goToMatchingBracket()
{
    constexpr int LongestMs = 300;
    inTurn([this] {
        const QDeadlineTimer deadline(LongestMs);
        if (const auto brackets = bracketsAt(model().colouring(), caret(), deadline))
            select(Selection::at(brackets->second), Scroll::ToCentre);
        else if (deadline.hasExpired())
            Q_EMIT notice(tr("The matching bracket is too far away to be found."));
    });
}

void CodeEditor::foldAtCaret()
{
    inTurn([this] {
        const int line = model().text().lineAt(caret());
        if (const auto header = folds().isFolded(line) ? line : enclosingFold(model().colouring(), line))
            toggleFold(*header);
    });
}

void CodeEditor::complete()
{
    inTurn([this] { m_completion->request(); });
}

/// Empty if the key is not the editor's.
CodeEditor::Action CodeEditor::actionFor(const QKeyEvent &event)
{
    using Binding = std::pair<QKeySequence::StandardKey, void (CodeEditor::*)()>;
    constexpr std::array Bindings{
        Binding{QKeySequence::Undo, &CodeEditor::undoStep},
        Binding{QKeySequence::Redo, &CodeEditor::redoStep},
        Binding{QKeySequence::Copy, &CodeEditor::copySelection},
        Binding{QKeySequence::Cut, &CodeEditor::cutSelection},
        Binding{QKeySequence::Paste, &CodeEditor::paste},
        Binding{QKeySequence::SelectAll, &CodeEditor::selectEverything},
    };
    for (const auto &[keys, method] : Bindings) {
        if (event.matches(keys))
            return std::bind_front(method, this);
    }
    if (event.matches(QKeySequence::Cancel) && m_occurrences->isBusy())
        return [this] {
            m_waiting.clear(); // It was meant for the occurrences.
            m_occurrences->cancel();
        };
    if (event.matches(QKeySequence::Cancel) && cursors().size() > 1)
        return [this] { inTurn([this] { select(selection()); }); };
    if (const EditCommand command = commandFor(event))
        return [this, command] { run(command); };

    const Action move = m_mover->actionFor(event);
    if (!move)
        return {};
    const Action moveAndOffer = [this, move] {
        move();
        offerSelection();
    };
    const bool needsEnd =
        event.matches(QKeySequence::MoveToEndOfDocument) || event.matches(QKeySequence::SelectEndOfDocument);
    return std::bind_front(needsEnd ? &CodeEditor::onceLoaded : &CodeEditor::inTurn, this, moveAndOffer);
}

bool CodeEditor::event(QEvent *event)
{
    if (event->type() != QEvent::ShortcutOverride)
        return CodeView::event(event);
    event->setAccepted(actionFor(*static_cast<QKeyEvent *>(event)) != nullptr);
    return true;
}

void CodeEditor::keyPressEvent(QKeyEvent *event)
{
    if (m_completion->takeKey(*event))
        return event->accept();
    const int revision = model().revision();
    const Action action = actionFor(*event);
    event->setAccepted(action != nullptr);
    if (action)
        action();
    m_completion->followKey(*event, model().revision() != revision);
}

void CodeEditor::inputMethodEvent(QInputMethodEvent *event)
{
    compose(*this, *event);
    event->accept();
}

QVariant CodeEditor::inputMethodQuery(Qt::InputMethodQuery query) const
{
    // Qt asks through a const function, but the lines on screen are laid out only when they are needed.
    const QVariant answer = answerInputMethod(const_cast<CodeEditor &>(*this), query);
    return answer.isValid() ? answer : CodeView::inputMethodQuery(query);
}

} // namespace kernelpad
