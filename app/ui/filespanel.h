#pragma once

#include "document/folderindex.h"
#include "ui/workspace.h"

class QLabel;
class QTreeView;

namespace kernelpad {

/// The files of the open folder. Moving through the list shows each in one reused tab.
class FilesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit FilesPanel(Workspace &workspace);

    FolderIndex &index() { return m_index; }
    void step(int rows);

private:
    void build();
    void markCurrentFile();

    Workspace &m_workspace;
    FolderIndex m_index;
    QTreeView *m_list = nullptr;
    QLabel *m_status = nullptr;
    bool m_isMarking = false;
};

} // namespace kernelpad
