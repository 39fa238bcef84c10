#include "ui/menus/editmenu.h"

#include "editing/linecommands.h"
#include "ui/editor/findbar.h"
#include "ui/menus/cellmenu.h"
#include "ui/panels/searchpanel.h"
#include "ui/theme/icons.h"

#include <QToolBar>

namespace kernelpad {

EditMenu::EditMenu(Workspace &workspace, ActionSet &actions, QToolBar &toolBar, SearchPanel &search)
    : QMenu(tr("&Edit"), &workspace)
    , m_workspace(workspace)
{
    const auto can = [this](bool (QUndoStack::*isPossible)() const) {
        return
            [this, isPossible] { return m_workspace.document() && (m_workspace.document()->history().*isPossible)(); };
    };
    actions.add(
        this, tr("&Undo"), standardKeys(QKeySequence::Undo), [this] { m_workspace.activeEditor()->undoStep(); },
        can(&QUndoStack::canUndo));
    actions.add(
        this, tr("Re&do"), standardKeys(QKeySequence::Redo, {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}),
        [this] { m_workspace.activeEditor()->redoStep(); }, can(&QUndoStack::canRedo));
    addSeparator();
    toolBar.addSeparator();
    addClipboardActions(actions, toolBar);
    addCursorActions(actions);
    addSeparator();
    addFindActions(actions, toolBar);
    actions.add(this, tr("Search in Folder…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_H}, [&search] { search.open(); });
    addSeparator();
    addLineActions(actions);
    addCellMenu(this, workspace, actions);
}

void EditMenu::addClipboardActions(ActionSet &actions, QToolBar &toolBar)
{
    m_contextActions << actions.addForEditor(
        this, tr("Cu&t"), standardKeys(QKeySequence::Cut), &CodeEditor::cutSelection,
        true) << actions.addForEditor(this, tr("&Copy"), standardKeys(QKeySequence::Copy), &CodeEditor::copySelection);
    QAction *html = actions.addForEditor(this, tr("Copy as &HTML"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
                                         [this](CodeEditor &editor) { m_copier.copyFrom(editor); });
    html->setIcon(themedIcon(u"copy"));
    toolBar.addAction(html);
    m_contextActions << html
                     << actions.addForEditor(this, tr("&Paste"), standardKeys(QKeySequence::Paste), &CodeEditor::paste,
                                             true)
                     << actions.addForEditor(this, tr("Se&lect All"), standardKeys(QKeySequence::SelectAll),
                                             &CodeEditor::selectEverything);
}

void EditMenu::addCursorActions(ActionSet &actions)
{
    actions.addForEditor(this, tr("Select Next Occurrence"), {Qt::CTRL | Qt::Key_D}, &CodeEditor::selectNextOccurrence);
    actions.addForEditor(this, tr("Select All Occurrences"), {Qt::CTRL | Qt::Key_F2, Qt::ALT | Qt::SHIFT | Qt::Key_D},
                         &CodeEditor::selectEveryOccurrence);
    // Some desktops keep Ctrl+Alt and an arrow for themselves.
    actions.addForEditor(this, tr("Add Cursor Above"),
                         {Qt::CTRL | Qt::ALT | Qt::Key_Up, Qt::CTRL | Qt::SHIFT | Qt::Key_Up},
                         &CodeEditor::addCursorAbove);
    actions.addForEditor(this, tr("Add Cursor &Below"),
                         {Qt::CTRL | Qt::ALT | Qt::Key_Down, Qt::CTRL | Qt::SHIFT | Qt::Key_Down},
                         &CodeEditor::addCursorBelow);
}

void EditMenu::addFindActions(ActionSet &actions, QToolBar &toolBar)
{
    const auto add = [&](const QString &text, const Keys &keys, void (FindBar::*run)(bool), bool argument) {
        return actions.add(
            this, text, keys, [this, run, argument] { (m_workspace.activePanel()->findBar().*run)(argument); },
            actions.hasPage());
    };
    QAction *find = add(tr("&Find…"), standardKeys(QKeySequence::Find), &FindBar::open, false);
    find->setIcon(themedIcon(u"find"));
    toolBar.addAction(find);
    add(tr("&Replace…"), standardKeys(QKeySequence::Replace, {Qt::CTRL | Qt::Key_H}), &FindBar::open, true);
    // Ctrl+G, which some desktops use here, goes to a line.
    add(tr("Find &Next"), {Qt::Key_F3}, &FindBar::step, false);
    add(tr("Find Pre&vious"), {Qt::SHIFT | Qt::Key_F3}, &FindBar::step, true);
    m_contextActions << actions.addForEditor(
        this, tr("Ren&ame…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_R}, [this](CodeEditor &) { m_renamer.start(); }, true);
}

void EditMenu::addLineActions(ActionSet &actions)
{
    const auto add = [&](const QString &text, const Keys &keys, const EditCommand &command) {
        return actions.addForEditor(
            this, text, keys, [command](CodeEditor &editor) { editor.runOnLines(command); }, true);
    };
    actions.addForEditor(this, tr("Complete"), {Qt::CTRL | Qt::Key_Space}, &CodeEditor::complete, true);
    m_contextActions << add(tr("Toggle Co&mment"), {Qt::CTRL | Qt::Key_Slash}, toggleComment);
    const auto canFormat = [this] { return m_formatter.canFormat(); };
    m_contextActions << actions.add(
        this, tr("Format &Kernel or Selection"), {Qt::CTRL | Qt::SHIFT | Qt::Key_I},
        [this] { m_formatter.formatHere(); }, canFormat);
    actions.add(
        this, tr("Format All Kernels"), {Qt::ALT | Qt::SHIFT | Qt::Key_F}, [this] { m_formatter.formatAll(); },
        canFormat);
    add(tr("&Indent"), {Qt::CTRL | Qt::Key_BracketRight}, indentLines);
    add(tr("Unind&ent"), {Qt::CTRL | Qt::Key_BracketLeft}, unindentLines);
    add(tr("Duplicate Lines"), {Qt::CTRL | Qt::SHIFT | Qt::Key_D}, duplicateLines);
    add(tr("Delete Line&s"), {Qt::CTRL | Qt::SHIFT | Qt::Key_K}, deleteLines);
    add(tr("M&ove Lines Up"), {Qt::ALT | Qt::Key_Up}, moveLinesUp);
    add(tr("Move Lines Down"), {Qt::ALT | Qt::Key_Down}, moveLinesDown);
}

} // namespace kernelpad
