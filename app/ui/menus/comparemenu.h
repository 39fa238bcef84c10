#pragma once

#include "ui/menus/actionset.h"

namespace kernelpad {

class CompareMenu : public QMenu
{
    Q_OBJECT

public:
    CompareMenu(Workspace &workspace, ActionSet &actions);

    /// With the present document.
    void compareWith(const QString &path);

private:
    Workspace &m_workspace;
};

} // namespace kernelpad
