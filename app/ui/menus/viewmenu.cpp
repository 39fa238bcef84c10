#include "ui/menus/viewmenu.h"

#include "ui/pages/stagesopener.h"
#include "ui/theme/icons.h"
#include "ui/theme/picker.h"

#include <QActionGroup>
#include <QMenuBar>
#include <QToolBar>

namespace kernelpad {
namespace {

void collectCommands(const QList<QAction *> &actions, const QString &group, std::vector<Picker::Entry> &entries)
{
    for (QAction *action : actions) {
        const QString label = group + action->iconText();
        if (QMenu *menu = QMenu::menuInAction(action); menu && action->isEnabled()) {
            Q_EMIT menu->aboutToShow(); // Some are filled only then.
            collectCommands(menu->actions(), label + u": "_s, entries);
        } else if (action->isEnabled() && !action->isSeparator()) {
            entries.push_back(
                {label, action->shortcut().toString(QKeySequence::NativeText), [action] { action->trigger(); }});
        }
    }
}

void addLanguageMenu(QMenu *parent, Workspace &workspace, ActionSet &actions)
{
    QMenu *menu = parent->addMenu(ViewMenu::tr("&Language"));
    auto *group = new QActionGroup(menu);
    for (const LanguageInfo &info : allLanguages()) {
        const Language language = info.language;
        if (language == Language::Notebook)
            continue;
        QAction *action = actions.add(
            menu, info.title.toString(), {}, [&workspace, language] { workspace.document()->setLanguage(language); },
            actions.hasDocument());
        action->setCheckable(true);
        group->addAction(action);
        QObject::connect(menu, &QMenu::aboutToShow, action, [&workspace, action, language] {
            action->setChecked(workspace.document() && workspace.document()->language() == language);
        });
    }
}

void addThemeMenu(QMenu *parent, Settings &settings)
{
    QMenu *menu = parent->addMenu(ViewMenu::tr("Theme"));
    const auto offer = [menu, &settings](const QString &label, const QString &theme) {
        QAction *action =
            menu->addAction(label, &settings, [&settings, theme] { settings.set(&Preferences::theme, theme); });
        action->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, action,
                         [&settings, action, theme] { action->setChecked(settings.preferences().theme == theme); });
    };
    offer(ViewMenu::tr("Follow the &System"), {});
    offer(ViewMenu::tr("&Light"), u"light"_s);
    offer(ViewMenu::tr("&Dark"), u"dark"_s);
}

void addSplitActions(QMenu *menu, Workspace &workspace, ActionSet &actions)
{
    const auto isSplit = [&workspace] { return workspace.tabs().isSplit(); };
    actions.add(
        menu, ViewMenu::tr("Split Ri&ght"), {Qt::CTRL | Qt::Key_2}, [&workspace] { workspace.split(Qt::Horizontal); },
        actions.hasDocument());
    actions.add(
        menu, ViewMenu::tr("Split Dow&n"), {Qt::CTRL | Qt::Key_3}, [&workspace] { workspace.split(Qt::Vertical); },
        actions.hasDocument());
    actions.add(
        menu, ViewMenu::tr("Close Spli&t"), {Qt::CTRL | Qt::Key_1}, [&workspace] { workspace.tabs().joinSides(); },
        isSplit);
    actions.add(
        menu, ViewMenu::tr("Focus Other Side"), {Qt::SHIFT | Qt::Key_F6}, [&workspace] { workspace.focusOtherSide(); },
        isSplit);
}

} // namespace

void showCommandPalette(QMenuBar &menuBar)
{
    std::vector<Picker::Entry> entries;
    collectCommands(menuBar.actions(), {}, entries);
    Picker::pick(menuBar.window(), ViewMenu::tr("Run a command"), Picker::matching(std::move(entries)));
}

ViewMenu::ViewMenu(Workspace &workspace, ActionSet &actions, QToolBar &toolBar, const QList<QAction *> &panelActions,
                   StagesOpener &stages)
    : QMenu(tr("&View"), &workspace)
{
    Appearance &appearance = workspace.appearance();
    actions.add(this, tr("&Command Palette…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                [&workspace] { showCommandPalette(*workspace.window()->findChild<QMenuBar *>()); });
    addSeparator();
    addActions(panelActions);
    QAction *pane =
        actions.addToggle(this, tr("&Kernel Pane"), {Qt::CTRL | Qt::Key_Backslash}, &Preferences::showsKernelPane);
    pane->setIcon(themedIcon(u"pane"));
    pane->setIconVisibleInMenu(false);
    toolBar.addSeparator();
    toolBar.addAction(pane);
    actions.addToggle(this, tr("Kernel Pane B&elow"), {}, &Preferences::hasPaneBelow);
    actions.add(
        this, tr("&Switch Between Source and Kernel"), {Qt::Key_F6}, [&workspace] { workspace.switchPane(); },
        actions.hasPage());
    actions.add(this, tr("Triton Stages"), {Qt::ALT | Qt::SHIFT | Qt::Key_T}, [&stages] { stages.showNearest(); });
    addSeparator();
    addSplitActions(this, workspace, actions);
    addSeparator();
    actions.addForEditor(this, tr("Fol&d or Unfold"), {Qt::CTRL | Qt::Key_M}, &CodeEditor::foldAtCaret);
    actions.addForEditor(this, tr("&Unfold All"), {Qt::CTRL | Qt::SHIFT | Qt::Key_M},
                         [](CodeEditor &editor) { editor.folds().revealAll(); });
    actions.addToggle(this, tr("&Wrap Lines"), {Qt::ALT | Qt::Key_Z}, &Preferences::wrapsLines);
    actions.addToggle(this, tr("Show W&hitespace"), {}, &Preferences::showsWhitespace);
    actions.addToggle(this, tr("Hide MLIR Loc&ations"), {Qt::ALT | Qt::SHIFT | Qt::Key_L},
                      &Preferences::hidesLocations);
    addLanguageMenu(this, workspace, actions);
    addThemeMenu(this, appearance.settings());
    addSeparator();
    actions.add(this, tr("Zoom &In"), standardKeys(QKeySequence::ZoomIn, {Qt::CTRL | Qt::Key_Equal}),
                [&appearance] { appearance.zoom(1); });
    actions.add(this, tr("Zoo&m Out"), standardKeys(QKeySequence::ZoomOut), [&appearance] { appearance.zoom(-1); });
    actions.add(this, tr("&Reset Zoom"), {Qt::CTRL | Qt::Key_0},
                [&appearance] { appearance.zoom(-appearance.preferences().zoom); });
}

} // namespace kernelpad
