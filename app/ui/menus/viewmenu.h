#pragma once

#include "ui/menus/actionset.h"

class QMenuBar;
class QToolBar;

namespace kernelpad {

class StagesOpener;

/// What the window shows, and how.
class ViewMenu : public QMenu
{
    Q_OBJECT

public:
    ViewMenu(Workspace &workspace, ActionSet &actions, QToolBar &toolBar, const QList<QAction *> &panelActions,
             StagesOpener &stages);
};

/// Offers every enabled action of the menus by name.
void showCommandPalette(QMenuBar &menuBar);

} // namespace kernelpad
