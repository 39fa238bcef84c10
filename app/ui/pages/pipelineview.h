#pragma once

#include "ide/pipelinerunner.h"
#include "ui/pages/passviews.h"

class QStackedWidget;

namespace kernelpad {

class PipelineField;
class StatusLabel;
class Workspace;

/// A field for a pipeline, the passes that it ran, and its result or the diff of one of them.
class PipelineView : public QWidget
{
    Q_OBJECT

public:
    explicit PipelineView(Workspace &workspace);
    ~PipelineView() override;

    /// Null for none.
    void follow(Checker *checker);

private:
    void order();
    void showStatus();
    void takeResult();
    void showChosen();

    Workspace &m_workspace;
    QPointer<PipelineRunner> m_runner;
    FixedText m_text;
    std::unique_ptr<EditorPanel> m_panel; ///< Declared after the text, so that it goes first.
    ChangeCounts m_counts;
    PipelineField *m_field;
    StatusLabel *m_status;
    LongList *m_list;
    DiffPage *m_diff;
    QStackedWidget *m_stack;
    std::optional<int> m_shownRow; ///< Whose diff is shown.
};

} // namespace kernelpad
