#pragma once

#include "ide/checker.h"
#include "ui/pages/workspace.h"

class QProgressBar;
class QPushButton;

namespace kernelpad {

class StatusLabel;
class TwoColumnList;

/// Lists the problems of the document in front, and underlines them in its source and its kernel pane.
class ProblemsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace &workspace);

    Checker *checker() const { return m_checker; }
    bool hasProblems() const { return !m_problems.empty(); }
    void step(bool isBackward);
    void fixAtCursor();

Q_SIGNALS:
    /// There is something new that the user should see.
    void hasNews();
    void becameEmpty();
    void changed();
    void wantsHeight(int height);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void build();
    void followPage();
    void refresh();
    void underline();
    void fillList();
    void showStatus();
    void choose(int row);
    void goTo(const Problem &problem);

    Workspace &m_workspace;
    QPointer<Checker> m_checker;
    Problems m_problems;
    bool m_staysOpen = false;
    QTimer m_pause; ///< Runs while m_problems lags behind the typing.
    TwoColumnList *m_list = nullptr;
    QWidget *m_statusRow = nullptr;
    StatusLabel *m_status = nullptr;
    QProgressBar *m_progress = nullptr;
    QPushButton *m_cancel = nullptr;
};

} // namespace kernelpad
