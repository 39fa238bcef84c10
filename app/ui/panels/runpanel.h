#pragma once

#include "tools/scriptrun.h"
#include "ui/pages/workspace.h"

class QPushButton;

namespace kernelpad {

class ElidedLabel;
class OutputView;
struct LogPlace;

/// Runs the script in front, shows its output, and hands the errors in that to its checker.
class RunPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RunPanel(Workspace &workspace);

    bool canRun() const;
    bool isRunning() const { return m_run.isRunning(); }
    /// Saves it first. A run that is under way is stopped for it.
    void run(bool isSanitized);
    void stop();

Q_SIGNALS:
    void wantsToBeSeen();
    void changed();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void build();
    void startWanted();
    void noteEnd(const QString &outcome);
    void open(const LogPlace &place);

    Workspace &m_workspace;
    ScriptRun m_run;
    std::optional<ScriptRun::Request> m_wanted;
    QPointer<Checker> m_wantedChecker;
    QPointer<Checker> m_checker; ///< Of the script that is running.
    QString m_path;
    QString m_command;
    OutputView *m_output = nullptr;
    ElidedLabel *m_status = nullptr;
    QPushButton *m_stop = nullptr;
};

} // namespace kernelpad
