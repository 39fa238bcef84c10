#include "ui/pages/pipelineview.h"

#include "ui/pages/pipelinefield.h"
#include "ui/pages/workspace.h"
#include "ui/theme/statuslabel.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedWidget>

namespace kernelpad {

PipelineView::PipelineView(Workspace &workspace)
    : m_workspace(workspace)
    , m_panel(std::make_unique<EditorPanel>(m_text, workspace.appearance()))
    , m_field(new PipelineField)
    , m_status(new StatusLabel)
    , m_list(new LongList(tr("Passes of the pipeline")))
    , m_diff(new DiffPage(workspace.appearance(), DiffPage::Width::Narrow))
    , m_stack(new QStackedWidget)
{
    constexpr QMargins AroundField{6, 4, 6, 0};
    constexpr int ListShare = 2000;
    constexpr int TextShare = 8000;
    m_field->setFont(workspace.appearance().font());
    m_panel->editor().setAccessibleName(tr("Result of the pipeline"));
    m_stack->addWidget(m_panel.get());
    m_stack->addWidget(m_diff);
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_list);
    splitter->addWidget(m_stack);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({ListShare, TextShare});
    auto *above = new QVBoxLayout;
    above->setContentsMargins(AroundField);
    above->addWidget(m_field);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(above);
    column->addWidget(m_status);
    column->addWidget(splitter, 1);
    setFocusProxy(m_field);

    connect(m_field, &PipelineField::typed, this, &PipelineView::order);
    connect(&workspace.kernelPane(), &KernelPane::kernelChanged, this, &PipelineView::order);
    connect(m_list, &LongList::selectedRowChanged, this, &PipelineView::showChosen);
    connect(&m_counts, &ChangeCounts::counted, m_list, &LongList::refresh);
}

PipelineView::~PipelineView()
{
    m_list->disconnect(this);
    m_field->disconnect(this);
}

void PipelineView::follow(Checker *checker)
{
    PipelineRunner *runner = checker ? &PipelineRunner::of(*checker) : nullptr;
    if (runner != m_runner) {
        if (m_runner)
            m_runner->disconnect(this);
        m_runner = runner;
        if (!runner)
            return;
        const auto last = m_workspace.mlirTools().valueFor(checker->document().path(), FolderSetting::Pipeline);
        m_field->setText(runner->order() ? runner->order()->pipeline : last.value_or(u"canonicalize, cse"_s));
        m_field->selectAll();
        m_list->keepSelected(std::nullopt);
        connect(runner, &PipelineRunner::busyChanged, this, &PipelineView::showStatus);
        connect(runner, &PipelineRunner::resultChanged, this, &PipelineView::takeResult);
        takeResult();
    }
    order();
}

void PipelineView::order()
{
    const KernelModel &pane = m_workspace.kernelPane().model();
    const Page *page = m_workspace.page();
    if (!m_runner || !page || page->checker() != m_runner->parent())
        return;
    int kernel = m_runner->order() ? m_runner->order()->kernel : 0;
    if (pane.kernel() && (pane.kernel()->language == Language::Mlir || !m_runner->order()))
        kernel = pane.index().value_or(0);
    const QString tool = m_workspace.mlirTools().optToolFor(page->path());
    m_field->setChosenTool(tool);
    m_runner->setOrder({{tool, m_field->text(), kernel}});
}

void PipelineView::showStatus()
{
    const Result<PipelineRun> &run = m_runner->result();
    const QString failure = run ? run->failure : tr("Nothing was run: %1.").arg(run.error().message);
    const QColor red = m_workspace.appearance().scheme().look(Style::Error).colour;
    if (m_runner->isBusy())
        m_status->say(tr("Running…"));
    else if (!failure.isEmpty())
        m_status->say(failure, red);
    else
        m_status->say(tr("%n pass(es)", nullptr, countOf(run->passes)));
}

void PipelineView::takeResult()
{
    const PipelineRun run = m_runner->result() ? *m_runner->result() : PipelineRun();
    const std::optional<int> chosen = m_list->selectedRow();
    m_counts.setDump(run.messages, run.dump);
    m_list->setRows(countOf(run.passes) + 1, [this, run](int row) -> LongList::Row {
        if (row == 0)
            return {.name = tr("Result")};
        const int pass = run.passes[row - 1];
        return rowOfPass(run.dump->passes()[pass], row, m_counts.of(pass), m_workspace.appearance());
    });
    m_list->keepSelected(chosen < m_list->rowCount() ? chosen.value_or(0) : 0);
    showChosen();
    showStatus();
    const Page *page = m_workspace.page();
    if (run.dump && run.failure.isEmpty() && page && page->checker() == m_runner->parent()
        && m_workspace.mlirTools().valueFor(page->path(), FolderSetting::Pipeline) != m_field->text())
        m_workspace.mlirTools().remember(page->path(), FolderSetting::Pipeline, m_field->text());
}

void PipelineView::showChosen()
{
    const int row = m_list->selectedRow().value_or(0);
    const bool isSameRow = std::exchange(m_shownRow, row) == row;
    const PipelineRun run = m_runner && m_runner->result() ? *m_runner->result() : PipelineRun();
    const ir::Pass *pass = row > 0 && run.dump ? &run.dump->passes()[run.passes[row - 1]] : nullptr;
    // With no change to show, the IR itself is what there is to see.
    if (!pass || pass->hasChanged != true) {
        const auto text = pass ? irOfPass(*run.messages, *pass) : run.output;
        m_text.set(text ? *text : text.error().message, Language::Mlir);
        m_stack->setCurrentWidget(m_panel.get());
        return;
    }
    m_stack->setCurrentWidget(m_diff);
    const DiffPage::Subject subject = diffOfPass(run.messages, run.dump, run.passes[row - 1], row);
    if (isSameRow)
        m_diff->refresh(subject);
    else
        m_diff->present(subject);
}

} // namespace kernelpad
