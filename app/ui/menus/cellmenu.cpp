#include "ui/menus/cellmenu.h"

#include "editing/cellcommands.h"
#include "text/translation.h"

namespace kernelpad {

QMenu *addCellMenu(QMenu *parent, Workspace &workspace, ActionSet &actions)
{
    QMenu *menu = parent->addMenu(tr("Cell"));
    const auto hasCells = [&workspace] {
        return workspace.document() && workspace.document()->language() == Language::Notebook;
    };
    const auto isEditable = [&workspace, hasCells] {
        return hasCells() && workspace.document()->whyReadOnly().isEmpty();
    };
    const auto add = [&](const QString &text, const Keys &keys, const EditCommand &command) {
        const auto run = [&workspace, command] {
            workspace.page()->setFocus();
            workspace.page()->editor().run(command);
        };
        actions.add(menu, text, keys, run, isEditable);
    };
    const auto adding = [](CellBar::Kind kind, bool isAbove) {
        return [=](const EditContext &context) { return addCell(context, kind, isAbove); };
    };
    const auto moving = [](bool isUp) { return [=](const EditContext &context) { return moveCell(context, isUp); }; };
    const auto stepping = [&workspace](bool isBackward) {
        return [&workspace, isBackward] {
            const CodeEditor &editor = workspace.page()->editor();
            workspace.goTo({neighbouringCell(editor.model().colouring().cells(), editor.caret(), isBackward)});
        };
    };
    add(tr("Add Code Cell &Below"), {Qt::ALT | Qt::Key_Return}, adding(CellBar::Kind::Code, false));
    add(tr("Add Code Cell &Above"), {Qt::ALT | Qt::SHIFT | Qt::Key_Return}, adding(CellBar::Kind::Code, true));
    add(tr("Add &Markdown Cell Below"), {Qt::CTRL | Qt::ALT | Qt::Key_M}, adding(CellBar::Kind::Markdown, false));
    add(tr("&Delete Cell"), {Qt::ALT | Qt::SHIFT | Qt::Key_Delete}, deleteCell);
    add(tr("Move Cell &Up"), {Qt::ALT | Qt::SHIFT | Qt::Key_PageUp}, moving(true));
    add(tr("Move Cell Do&wn"), {Qt::ALT | Qt::SHIFT | Qt::Key_PageDown}, moving(false));
    menu->addSeparator();
    actions.add(menu, tr("&Next Cell"), {Qt::CTRL | Qt::ALT | Qt::Key_PageDown}, stepping(false), hasCells);
    actions.add(menu, tr("&Previous Cell"), {Qt::CTRL | Qt::ALT | Qt::Key_PageUp}, stepping(true), hasCells);
    return menu;
}

} // namespace kernelpad
