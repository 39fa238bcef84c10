#pragma once

#include <QPointer>
#include <QWidget>

class QStackedWidget;
class QTabBar;
class QToolButton;

namespace kernelpad {

class Checker;
class CodeEditor;
class PipelineView;
class TestView;
class Workspace;

/// Stands beside the source in the place of the kernel pane, and shows what MLIR's tools make of the document in front.
/// Each document has it open or closed, and it runs nothing while it is closed.
class OptPane : public QWidget
{
    Q_OBJECT

public:
    explicit OptPane(Workspace &workspace);

    bool isWanted() const;
    bool offersPipeline() const;
    bool offersTest() const;
    void showPipeline();
    /// Shows the commands or, if it has shown just these, runs them.
    void showOrRunTest();
    bool isTesting() const;
    void stopTest();

Q_SIGNALS:
    void wantedChanged();
    void editorAdded(kernelpad::CodeEditor &editor);

private:
    enum Tab : quint8 { PipelineTab, TestTab };

    Checker *checker() const;
    void build();
    void choose(std::optional<Tab> tab);
    void follow();

    Workspace &m_workspace;
    QHash<const QObject *, Tab> m_tabsByChecker;
    QTabBar *m_tabs = nullptr;
    QToolButton *m_tool = nullptr;
    QStackedWidget *m_views = nullptr;
    PipelineView *m_pipeline = nullptr;
    TestView *m_test = nullptr;
};

} // namespace kernelpad
