#pragma once

#include "ui/menus/actionset.h"

namespace kernelpad {

class FilesPanel;
class PassesPanel;

/// Getting about: to files, lines, symbols, kernels and definitions, and back.
class GoMenu : public QMenu
{
    Q_OBJECT

public:
    GoMenu(Workspace &workspace, ActionSet &actions, FilesPanel &files, PassesPanel &passes);

    /// The ones that belong in an editor's context menu too.
    const QList<QAction *> &contextActions() const { return m_contextActions; }

private:
    QList<QAction *> m_contextActions;
};

} // namespace kernelpad
