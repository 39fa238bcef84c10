#pragma once

#include "ui/menus/actionset.h"

class QToolBar;

namespace kernelpad {

class ProblemsPanel;
class RunPanel;

/// Running, compiling, build logs, and going through the problems.
class CheckMenu : public QMenu
{
    Q_OBJECT

public:
    CheckMenu(Workspace &workspace, ActionSet &actions, QToolBar &toolBar, ProblemsPanel &problems, RunPanel &runs);

    QAction *fixAction() const { return m_fixAction; }

private:
    QAction *m_fixAction;
};

} // namespace kernelpad
