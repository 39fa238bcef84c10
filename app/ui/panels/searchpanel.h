#pragma once

#include "session/folderfinder.h"
#include "session/folderindex.h"
#include "ui/editor/searchoptions.h"
#include "ui/pages/workspace.h"

class QPushButton;
class QTreeView;

namespace kernelpad {

class StatusLabel;

/// Searches and replaces in the open folder or, without one, in that of the file in front.
class SearchPanel : public QWidget
{
    Q_OBJECT

public:
    SearchPanel(Workspace &workspace, const FolderIndex &index);

    /// Takes the editor's selection, if that is part of one line, as the text to find.
    void open();

Q_SIGNALS:
    void wantsToBeSeen();

protected:
    void showEvent(QShowEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void build();
    void layOut();
    void chooseFolder();
    void search();
    void updateReplacement();
    void replace();
    void visit(const QModelIndex &index, Opening opening);

    Workspace &m_workspace;
    const FolderIndex &m_index;
    QString m_folder;
    FolderFinder m_finder;
    QTimer m_pause;
    std::unique_ptr<SearchOptions> m_options;
    QLineEdit *m_query = nullptr;
    QToolButton *m_replaces = nullptr;
    QLineEdit *m_replacement = nullptr;
    QPushButton *m_replaceButton = nullptr;
    StatusLabel *m_status = nullptr;
    QTreeView *m_tree = nullptr;
};

} // namespace kernelpad
