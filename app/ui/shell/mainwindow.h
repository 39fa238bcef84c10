#pragma once

#include "ui/shell/docks.h"

#include <QMainWindow>

namespace kernelpad {

class FilesPanel;
class PassesPanel;
class ProblemsPanel;
class RunPanel;
class SearchPanel;
class StagesOpener;

/// Wires the parts together.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow(Appearance &appearance, Autosave &autosave);
    ~MainWindow() override;

    Workspace &workspace() const { return *m_workspace; }
    /// Shows the window with the places open or, without any, with the tabs of last time.
    void start(const std::vector<FilePlace> &places);
    /// For an end that leaves no time for questions: writes the drafts and the list of tabs.
    void keepForNextRun();

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addPanels();
    void addMenus();
    void updateTitle();
    void restoreTabs(const Session &session);
    Session session() const;

    Settings &m_settings;
    Autosave &m_autosave;
    Workspace *m_workspace;
    ActionSet m_actions;
    Docks m_docks{*this};
    FilesPanel *m_files = nullptr;
    PassesPanel *m_passes = nullptr;
    ProblemsPanel *m_problems = nullptr;
    RunPanel *m_runs = nullptr;
    StagesOpener *m_stages = nullptr;
    SearchPanel *m_search = nullptr;
    QDockWidget *m_filesDock = nullptr;
};

} // namespace kernelpad
