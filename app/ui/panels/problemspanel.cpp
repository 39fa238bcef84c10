#include "ui/panels/problemspanel.h"

#include "ui/editor/badges.h"
#include "ui/theme/rowdelegate.h"
#include "ui/theme/statuslabel.h"
#include "ui/theme/twocolumnlist.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace kernelpad {
namespace {

enum ProblemColumn : quint8 { MessageColumn, CodeColumn, PlaceColumn, ProblemColumns };

Mark::Kind kindOf(Severity severity)
{
    switch (severity) {
    case Severity::Error: return Mark::Kind::Error;
    case Severity::Warning: return Mark::Kind::Warning;
    case Severity::Note: break;
    }
    return Mark::Kind::Note;
}

QString fixHint(const Problem &problem)
{
    return problem.fix ? ProblemsPanel::tr("%1 (%2)").arg(
               problem.fix->label, QKeySequence(Qt::CTRL | Qt::Key_Period).toString(QKeySequence::NativeText))
                       : QString();
}

QString textOfEmptyList(const Checker *checker)
{
    if (checker && !checker->isLinted())
        return ProblemsPanel::tr("Checking…");
    return checker && !checker->liveCaveat().isEmpty() ? checker->liveCaveat() : ProblemsPanel::tr("No problems found");
}

} // namespace

ProblemsPanel::ProblemsPanel(Workspace &workspace)
    : m_workspace(workspace)
{
    constexpr int PauseMs = 200;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &ProblemsPanel::refresh);
    connect(&workspace, &Workspace::pageChanged, this, &ProblemsPanel::followPage);
    connect(&workspace.kernelPane(), &KernelPane::kernelChanged, this, &ProblemsPanel::underline);
    connect(&workspace.appearance(), &Appearance::changed, this, &ProblemsPanel::fillList);
}

void ProblemsPanel::showEvent(QShowEvent *event)
{
    build();
    showStatus();
    QWidget::showEvent(event);
}

void ProblemsPanel::build()
{
    if (m_list)
        return;
    m_list = new TwoColumnList(tr("Problems"), TwoColumnList::Wide::First);
    m_list->setColumnCount(ProblemColumns);
    m_list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_status = new StatusLabel;
    m_status->setForegroundRole(QPalette::WindowText);
    m_progress = new QProgressBar;
    m_progress->setRange(0, 0);
    m_progress->setFixedSize(120, 4);
    m_progress->setAccessibleName(tr("Compiling"));
    m_cancel = new QPushButton(tr("Cancel"));
    m_statusRow = new QWidget;
    auto *row = new QHBoxLayout(m_statusRow);
    row->setContentsMargins(0, 0, 6, 0);
    row->addWidget(m_status, 1);
    row->addWidget(m_progress);
    row->addWidget(m_cancel);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_statusRow);
    column->addWidget(m_list, 1);
    setFocusProxy(m_list);
    connect(m_cancel, &QPushButton::clicked, this, [this] { m_checker->cancel(); });
    connect(m_list, &TwoColumnList::chosen, this,
            [this](QTreeWidgetItem *item) { choose(m_list->indexOfTopLevelItem(item)); });
}

void ProblemsPanel::followPage()
{
    if (m_checker)
        m_checker->disconnect(this);
    m_checker = m_workspace.page() ? m_workspace.page()->checker() : nullptr;
    if (m_checker) {
        connect(m_checker, &Checker::problemsChanged, this, &ProblemsPanel::refresh);
        connect(m_checker, &Checker::problemsMoved, this, [this] {
            underline();
            m_pause.start();
        });
        connect(m_checker, &Checker::statusChanged, this, &ProblemsPanel::showStatus);
        connect(m_checker, &Checker::linted, this, &ProblemsPanel::fillList);
    }
    m_problems.clear();
    m_staysOpen = false;
    refresh();
    showStatus();
}

void ProblemsPanel::refresh()
{
    m_pause.stop();
    // clangd's warnings are only underlined.
    const auto deservesPanel = [](const Problem &problem) {
        return !problem.isShownElsewhere && (problem.severity == Severity::Error || !problem.isLive);
    };
    const bool wasClear = std::ranges::none_of(m_problems, deservesPanel);
    m_problems = m_checker ? m_checker->problems() : Problems();
    // Its errors come and go with each line that is typed, and the panel must not.
    m_staysOpen |= std::ranges::any_of(m_problems, &Problem::isLive);
    underline();
    fillList();
    Q_EMIT changed();
    if (wasClear && std::ranges::any_of(m_problems, deservesPanel))
        Q_EMIT hasNews();
    else if (!hasProblems() && !m_staysOpen && (!m_checker || m_checker->status().isEmpty()))
        Q_EMIT becameEmpty();
}

void ProblemsPanel::underline()
{
    const KernelModel &kernel = m_workspace.kernelPane().model();
    std::vector<Mark> inSource;
    std::vector<Mark> inPane;
    // While the page is being switched, the pane is one step ahead of this panel.
    const bool isCurrent = m_checker && m_workspace.page() && m_workspace.page()->checker() == m_checker;
    for (const Problem &problem : isCurrent ? m_checker->problems() : Problems()) {
        const Mark &mark = inSource.emplace_back(
            Mark{problem.range, kindOf(problem.severity), (problem.message + u'\n' + fixHint(problem)).trimmed()});
        if (const auto begin = kernel.fromSource(problem.range.begin)) {
            const Extent extent{*begin, std::max(*begin, kernel.fromSource(problem.range.end).value_or(*begin))};
            inPane.push_back({extent, mark.kind, mark.message});
        }
    }
    std::ranges::stable_sort(inPane, {}, [](const Mark &mark) { return mark.extent.begin; });
    m_workspace.kernelPane().panel().editor().marks().set(Marks::Layer::Problems, std::move(inPane));
    if (isCurrent)
        m_workspace.page()->editor().marks().set(Marks::Layer::Problems, std::move(inSource));
}

void ProblemsPanel::fillList()
{
    constexpr int MostRows = 500;
    if (!m_list || !isVisible() || m_pause.isActive())
        return;
    QList<QTreeWidgetItem *> items;
    for (const Problem &problem : std::span(m_problems).first(std::min(MostRows, countOf(m_problems)))) {
        const Location place = m_workspace.document()->text().locationOf(problem.range.begin);
        const QString where =
            u"%1:%2"_s.arg(m_workspace.document()->nameOfLine(place.line - 1), QString::number(place.column));
        QTreeWidgetItem *item = items.emplace_back(new QTreeWidgetItem({problem.message, problem.code, where}));
        item->setIcon(MessageColumn, badgeOf(problem.severity, m_workspace.appearance().scheme()).icon());
        item->setTextAlignment(PlaceColumn, Qt::AlignRight | Qt::AlignVCenter);
        item->setData(MessageColumn, RowDelegate::RemarkRole, fixHint(problem));
        item->setData(MessageColumn, Qt::AccessibleTextRole,
                      u"%1: %2"_s.arg(nameOf(problem.severity), problem.message));
    }
    if (countOf(m_problems) > MostRows)
        items.append(TwoColumnList::remark(tr("%1 more").arg(m_problems.size() - MostRows)));
    else if (m_problems.empty() && m_statusRow->isHidden())
        items.append(TwoColumnList::remark(textOfEmptyList(m_checker)));
    m_list->setItems(items);
    constexpr int MostRowsInSight = 6;
    const int listHeight = std::min(countOf(items), MostRowsInSight) * m_list->sizeHintForRow(0);
    Q_EMIT wantsHeight(listHeight
                       + (m_statusRow->isHidden() ? 0
                                                  : std::max(m_statusRow->minimumSizeHint().height(),
                                                             m_statusRow->heightForWidth(width()))));
}

void ProblemsPanel::showStatus()
{
    Q_EMIT changed();
    if (!m_list)
        return;
    m_status->say(m_checker ? m_checker->status() : QString());
    m_statusRow->setVisible(!m_status->text().isEmpty());
    m_progress->setVisible(m_checker && m_checker->isCompiling());
    m_cancel->setVisible(m_checker && m_checker->isCompiling());
    fillList();
}

void ProblemsPanel::choose(int row)
{
    if (const Problems present = m_checker->problems(); row < countOf(present))
        goTo(present[row]);
}

void ProblemsPanel::goTo(const Problem &problem)
{
    Q_EMIT m_workspace.notice(problem.message);
    m_workspace.page()->setFocus();
    m_workspace.goTo({problem.range.begin});
}

void ProblemsPanel::step(bool isBackward)
{
    // Notes only say what was left for later, and must not come between the user and an error.
    Problems stops = m_checker->problems();
    if (errorCountOf(stops) > 0)
        std::erase_if(stops, [](const Problem &each) { return each.severity == Severity::Note; });
    if (const auto next = neighbourOf(stops, m_workspace.page()->editor().caret(), isBackward,
                                      [](const Problem &each) { return each.range.begin; }))
        goTo(stops[*next]);
}

void ProblemsPanel::fixAtCursor()
{
    const QPointer<CodeEditor> editor = &m_workspace.page()->editor();
    const int revision = editor->model().revision();
    m_checker->whenLinted(editor, [this, editor, revision, checker = m_checker, cursor = editor->caret()] {
        const auto fix = checker->fixAt(cursor);
        if (editor->model().revision() != revision)
            Q_EMIT m_workspace.notice(tr("Nothing was fixed, as the text has changed."));
        else if (!fix)
            Q_EMIT m_workspace.notice(tr("There is nothing on this line that has a certain fix."));
        else if (editor->perform({Change{widened(fix->edits)}, Selection::at(fix->edits.front().inserted().end)}))
            Q_EMIT m_workspace.notice(tr("Fixed: %1.").arg(fix->label));
    });
}

} // namespace kernelpad
