#pragma once

#include "ide/testrunner.h"
#include "ui/editor/editorpanel.h"

#include <QPointer>

class QPushButton;

namespace kernelpad {

class LongList;
class StatusLabel;
class Workspace;

/// The commands of a file's RUN lines and, once they have run, each failure beside the output that it is about.
class TestView : public QWidget
{
    Q_OBJECT

public:
    explicit TestView(Workspace &workspace);
    ~TestView() override;

    /// Null for none.
    void follow(Checker *checker);
    /// Saves the file and runs the commands, unless they differ from those on show; then it shows the new ones.
    void runIfAsShown();
    bool isRunning() const { return m_runner && m_runner->isRunning(); }
    void stop();

private:
    struct Entry {
        enum class Kind : quint8 { Commands, Output, Miss, Report };

        Kind kind;
        int line = 0;
        int miss = 0;
    };

    const TestRun *finishedRun() const;
    QString chosenTool() const;
    void showState();
    void showSummary();
    void showFirstFailure();
    void showChosen();
    void showMiss(const TestRun::Miss &miss);

    Workspace &m_workspace;
    QPointer<TestRunner> m_runner;
    QString m_tool; ///< The chosen one that the plan was read with.
    FixedText m_text;
    std::unique_ptr<EditorPanel> m_panel; ///< Declared after the text, so that it goes first.
    std::vector<Entry> m_entries;
    StatusLabel *m_status;
    QPushButton *m_run;
    LongList *m_list;
    StatusLabel *m_caption;
};

} // namespace kernelpad
