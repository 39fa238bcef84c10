#include "ui/pages/testview.h"

#include "ui/pages/documentpage.h"
#include "ui/pages/workspace.h"
#include "ui/theme/longlist.h"
#include "ui/theme/statuslabel.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>
#include <QSplitter>

namespace kernelpad {
namespace {

QString listOfCommands(const TestPlan &plan)
{
    QStringList paragraphs;
    for (const RunLine &line : plan.lines) {
        paragraphs.append(
            line.commands
                ? QString(line.shown).replace(u" | "_s, u"\n| "_s)
                : TestView::tr("%1\nThis line cannot be run: %2.").arg(line.shown, line.commands.error().message));
    }
    return paragraphs.join(u"\n\n") + u'\n';
}

QString programsOf(const RunLine &line)
{
    QStringList names;
    for (const TestCommand &command : line.commands ? *line.commands : std::vector<TestCommand>())
        names.append(QFileInfo(command.program).fileName());
    return line.commands ? names.join(u" | ") : line.shown;
}

} // namespace

TestView::TestView(Workspace &workspace)
    : m_workspace(workspace)
    , m_panel(std::make_unique<EditorPanel>(m_text, workspace.appearance()))
    , m_status(new StatusLabel)
    , m_run(new QPushButton)
    , m_list(new LongList(tr("RUN lines")))
    , m_caption(new StatusLabel)
{
    constexpr QMargins AroundHeader{0, 4, 6, 2};
    constexpr int ListShare = 1800;
    constexpr int TextShare = 8200;
    m_panel->editor().setAccessibleName(tr("Commands or output"));
    static_cast<QBoxLayout *>(m_panel->layout())->insertWidget(0, m_caption);
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_list);
    splitter->addWidget(m_panel.get());
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({ListShare, TextShare});
    auto *header = new QHBoxLayout;
    header->setContentsMargins(AroundHeader);
    header->addWidget(m_status, 1);
    header->addWidget(m_run, 0, Qt::AlignTop);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(splitter, 1);
    setFocusProxy(m_list);

    connect(m_run, &QPushButton::clicked, this, [this] {
        if (isRunning())
            stop();
        else
            runIfAsShown();
    });
    connect(m_list, &LongList::selectedRowChanged, this, &TestView::showChosen);
}

TestView::~TestView()
{
    m_list->disconnect(this);
}

QString TestView::chosenTool() const
{
    return m_workspace.mlirTools().optToolFor(m_workspace.page()->path());
}

void TestView::follow(Checker *checker)
{
    TestRunner *runner = checker ? &TestRunner::of(*checker) : nullptr;
    const bool hasOtherTool = runner && runner == m_runner && chosenTool() != m_tool;
    if (runner == m_runner && !hasOtherTool)
        return;
    if (m_runner)
        m_runner->disconnect(this);
    m_runner = runner;
    if (!runner)
        return;
    m_tool = chosenTool();
    if (hasOtherTool || (!runner->result() && !runner->isRunning()))
        runner->readPlan(m_tool);
    connect(runner, &TestRunner::changed, this, &TestView::showState);
    connect(runner, &TestRunner::outdated, this, &TestView::showSummary);
    connect(runner, &TestRunner::ended, this, &TestView::showFirstFailure);
    showState();
}

void TestView::runIfAsShown()
{
    auto *page = qobject_cast<DocumentPage *>(m_workspace.page());
    if ((page->document()->isModified() || !QFileInfo::exists(page->path())) && !page->save())
        return;
    const auto run = [this, runner = m_runner, tool = chosenTool()] {
        if (runner && runner->readPlan(tool))
            runner->run();
        else if (runner && !runner->plan().lines.empty())
            Q_EMIT m_workspace.notice(tr("The commands have changed. Look at them, and run again."));
    };
    if (!page->document()->isSaving())
        return run();
    const auto runIfSaved = [run](const QString &, const Result<> &saved) {
        if (saved)
            run();
    };
    connect(page->document(), &Document::saveEnded, this, runIfSaved, Qt::SingleShotConnection);
}

void TestView::stop()
{
    m_runner->stop();
}

const TestRun *TestView::finishedRun() const
{
    const auto &result = m_runner->result();
    return result && *result ? &**result : nullptr;
}

void TestView::showState()
{
    using enum Entry::Kind;
    const ColourScheme &scheme = m_workspace.appearance().scheme();
    const TestRun *run = finishedRun();
    std::vector<LongList::Row> rows{{.name = tr("Commands")}};
    m_entries = {{Commands}};
    for (int line = 0; run && line < countOf(m_runner->plan().lines); ++line) {
        const TestRun::Step *step = line < countOf(run->steps) ? &run->steps[line] : nullptr;
        const QString outcome = !step ? tr("not run") : step->hasPassed ? tr("passed") : tr("failed");
        rows.push_back({.name = programsOf(m_runner->plan().lines[line]),
                        .detail = outcome,
                        .isEnabled = step != nullptr,
                        .number = line + 1});
        m_entries.push_back({Output, line});
        for (int miss = 0; step && miss < countOf(step->misses); ++miss) {
            const Problem &problem = step->misses[miss].problem;
            const int number = m_workspace.document()->text().lineAt(m_runner->toPresent(problem.range.begin)) + 1;
            rows.push_back({.name = problem.message,
                            .detail = tr("line %1").arg(number),
                            .colour = scheme.look(Style::Error).colour,
                            .depth = 2});
            m_entries.push_back({Miss, line, miss});
        }
        if (step && !step->report.isEmpty()) {
            rows.push_back({.name = tr("All messages"), .depth = 2});
            m_entries.push_back({Report, line});
        }
    }
    m_list->setRows(countOf(rows), [rows](int row) { return rows[row]; });
    m_list->keepSelected(0);
    showChosen();
    showSummary();
    Q_EMIT m_workspace.stateChanged();
}

void TestView::showSummary()
{
    const TestPlan &plan = m_runner->plan();
    const TestRun *run = finishedRun();
    QString summary = tr("Nothing has been run. These are the commands; no shell is used.");
    std::optional<Style> style;
    if (plan.lines.empty()) {
        summary = tr("This file has no RUN lines.");
    } else if (m_runner->isRunning()) {
        summary = tr("Running…");
    } else if (run && run->hasPassed()) {
        summary = tr("%n RUN line(s) passed.", nullptr, countOf(run->steps));
        style = Style::String;
    } else if (const auto &result = m_runner->result()) {
        summary = run ? tr("RUN line %1 of %2 failed.").arg(run->steps.size()).arg(plan.lines.size())
                      : tr("The test did not finish: %1.").arg(result->error().message);
        style = Style::Error;
    }
    if (m_runner->result() && m_runner->isOutdated()) {
        summary += tr(" The text has changed since.");
        style.reset();
    }
    if (!plan.conditions.empty())
        summary += tr(" Not taken into account: %1").arg(plan.conditions.join(u"; "));
    m_status->say(summary, style ? m_workspace.appearance().scheme().look(*style).colour : QColor());
    m_run->setText(m_runner->isRunning() ? tr("Stop") : tr("Run (F5)"));
}

void TestView::showFirstFailure()
{
    const auto miss = std::ranges::find(m_entries, Entry::Kind::Miss, &Entry::kind);
    const auto output = std::ranges::find(m_entries, Entry::Kind::Output, &Entry::kind);
    if (const auto shown = miss != m_entries.end() ? miss : output; shown != m_entries.end())
        m_list->setCurrentIndex(m_list->model()->index(int(shown - m_entries.begin()), 0));
}

void TestView::showChosen()
{
    const Entry entry = m_entries[m_list->selectedRow().value_or(0)];
    const TestRun *run = m_runner ? finishedRun() : nullptr;
    CodeEditor &editor = m_panel->editor();
    editor.marks().set(Marks::Layer::Linked, {});
    m_caption->hide();
    const bool isProse = !run || entry.kind == Entry::Kind::Commands;
    editor.setAlwaysWraps(isProse);
    if (isProse)
        return m_text.set(m_runner ? listOfCommands(m_runner->plan()) : QString(), Language::Text);
    const TestRun::Step &step = run->steps[entry.line];
    const bool isAboutOutput = entry.kind == Entry::Kind::Miss && !step.misses[entry.miss].pointers.empty();
    const bool showsOutput = entry.kind == Entry::Kind::Output || isAboutOutput;
    m_text.set(showsOutput ? step.output : step.report, showsOutput ? Language::Mlir : Language::Text);
    editor.select({});
    if (entry.kind == Entry::Kind::Miss)
        showMiss(step.misses[entry.miss]);
}

void TestView::showMiss(const TestRun::Miss &miss)
{
    CodeEditor &source = m_workspace.page()->editor();
    // Someone who has gone on typing keeps the cursor.
    if (!m_runner->isOutdated() || m_list->hasFocus())
        source.select(Selection::at(m_runner->toPresent(miss.problem.range.begin)), CodeView::Scroll::ToCentre);
    if (miss.pointers.empty())
        return;
    const Buffer &output = m_text.text();
    QStringList remarks;
    std::vector<Mark> marks;
    for (const auto &[location, remark] : miss.pointers) {
        const Position place = output.positionOf(location);
        const Extent line = output.lineExtent(output.lineAt(place));
        const bool isStart = remark.startsWith(u"scanning") || remark.startsWith(u"previous");
        marks.push_back({{line.begin, line.end + 1}, isStart ? Mark::Kind::Use : Mark::Kind::Dependant, remark});
        remarks.append(tr("Line %1: %2.").arg(QString::number(location.line), remark));
    }
    const Position shown = marks.back().extent.begin;
    std::ranges::stable_sort(marks, {}, [](const Mark &mark) { return mark.extent.begin; });
    m_caption->say(remarks.join(u' '));
    m_caption->show();
    m_panel->editor().marks().set(Marks::Layer::Linked, std::move(marks));
    m_panel->editor().select(Selection::at(shown), CodeView::Scroll::ToCentre);
}

} // namespace kernelpad
