#pragma once

#include "ui/menus/actionset.h"

namespace kernelpad {

/// Adds the submenu for the cells of a notebook.
QMenu *addCellMenu(QMenu *parent, Workspace &workspace, ActionSet &actions);

} // namespace kernelpad
