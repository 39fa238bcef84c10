#pragma once

#include "session/folderfilter.h"
#include "ui/pages/workspace.h"

class QLineEdit;
class QListView;

namespace kernelpad {

class StatusLabel;

/// The files of the open folder. Moving through the list shows each in one reused tab.
class FilesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit FilesPanel(Workspace &workspace);

    FolderIndex &index() { return m_index; }
    void step(int rows);
    void focusFilter();

Q_SIGNALS:
    void wantsToBeSeen();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void build();
    void preview(const QModelIndex &index);
    void markCurrentFile();

    Workspace &m_workspace;
    FolderIndex m_index;
    FolderFilter m_filter{m_index};
    QLineEdit *m_field = nullptr;
    QListView *m_list = nullptr;
    StatusLabel *m_status = nullptr;
    bool m_isMarking = false;
};

} // namespace kernelpad
