#include "ui/pages/stagespage.h"

#include "ui/pages/workspace.h"
#include "ui/theme/icons.h"
#include "ui/theme/statuslabel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

namespace kernelpad {

StagesPage::StagesPage(Workspace &workspace, const QStringList &stems, const QString &chosen)
    : m_workspace(workspace)
    , m_stems(stems)
    , m_kernels(new QComboBox)
    , m_status(new StatusLabel)
    , m_messageBar(new MessageBar)
    , m_job([this](Result<Stages> stages) { take(std::move(stages)); })
{
    constexpr QMargins AroundHeader{6, 3, 6, 3};
    constexpr int HashLength = 12;
    constexpr int NameLength = 30;
    for (const QString &stem : stems) {
        const QFileInfo file(stem);
        m_kernels->addItem(u"%1  (%2)"_s.arg(file.fileName(), file.dir().dirName().left(HashLength)), stem);
    }
    choose(chosen);
    m_kernels->setAccessibleName(tr("Kernel"));
    m_kernels->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_kernels->setMinimumContentsLength(NameLength);
    setUp(m_left, tr("Left stage"));
    setUp(m_right, tr("Right stage"));
    auto *columns = new QSplitter;
    columns->setChildrenCollapsible(false);
    columns->addWidget(m_left.panel.get());
    columns->addWidget(m_right.panel.get());
    auto *header = new QHBoxLayout;
    header->setContentsMargins(AroundHeader);
    header->addWidget(m_kernels);
    header->addWidget(m_status, 1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(m_messageBar);
    column->addWidget(columns, 1);
    m_kernels->setVisible(stems.size() > 1);
    setFocusProxy(m_left.panel.get());

    connect(m_kernels, &QComboBox::currentIndexChanged, this, [this] {
        m_sourceLine.reset();
        read();
    });
    connect(&m_watcher, &FileWatcher::changed, this, &StagesPage::read);
    read();
}

StagesPage::~StagesPage()
{
    m_left.editor().disconnect(this);
    m_right.editor().disconnect(this);
}

void StagesPage::setUp(Column &column, const QString &accessibleName)
{
    column.panel = std::make_unique<EditorPanel>(column.text, m_workspace.appearance());
    column.panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column.editor().setAccessibleName(accessibleName);
    column.tabs = new QTabBar;
    column.tabs->setDocumentMode(true);
    column.tabs->setDrawBase(false);
    column.tabs->setExpanding(false);
    column.tabs->setAccessibleName(accessibleName);
    auto *edit = new QToolButton;
    edit->setAutoRaise(true);
    edit->setIcon(themedIcon(u"file"));
    edit->setText(tr("Edit This File"));
    edit->setToolTip(edit->text());
    auto *header = new QHBoxLayout;
    header->addWidget(column.tabs, 1);
    header->addWidget(edit);
    static_cast<QBoxLayout *>(column.panel->layout())->insertLayout(0, header);

    connect(column.tabs, &QTabBar::currentChanged, this, [this, &column] { showStage(column); });
    connect(&column.editor(), &CodeView::caretMoved, this, [this, &column] { followCaret(column); });
    connect(edit, &QToolButton::clicked, this, [this, &column] {
        if (const Stages::Stage *stage = stageOf(column))
            m_workspace.open({stage->path, column.text.text().locationOf(column.editor().caret())});
    });
}

void StagesPage::choose(const QString &stem)
{
    if (m_stems.contains(stem))
        m_kernels->setCurrentIndex(static_cast<int>(m_stems.indexOf(stem)));
}

QString StagesPage::title() const
{
    return tr("%1 (stages)").arg(QFileInfo(locationBase()).fileName());
}

QString StagesPage::locationBase() const
{
    return m_kernels->currentData().toString();
}

EditorPanel &StagesPage::panel() const
{
    return m_right.panel->isAncestorOf(focusWidget()) ? *m_right.panel : *m_left.panel;
}

const Stages::Stage *StagesPage::stageOf(const Column &column) const
{
    const int index = column.tabs->currentIndex();
    return index >= 0 && index < countOf(m_stages.stages) ? &m_stages.stages[index] : nullptr;
}

void StagesPage::read()
{
    m_job.start([stem = locationBase(), finder = m_workspace.sourceFinder()] { return Stages::read(stem, finder); });
}

void StagesPage::take(Result<Stages> stages)
{
    const bool hasGainedSource = stages && !m_stages.missingSource.isEmpty() && stages->missingSource.isEmpty();
    m_stages = stages ? std::move(*stages) : Stages{.caveat = stages.error().message + u'.'};
    QStringList titles;
    QStringList paths;
    for (const Stages::Stage &stage : m_stages.stages) {
        titles.append(plainLabel(stage.title));
        paths.append(stage.path);
    }
    m_watcher.setPaths(paths);
    const auto firstLinked = [](const Stages::Stage &stage) {
        const auto found =
            std::ranges::find_if(stage.sourceLines, [](const QList<int> &lines) { return !lines.empty(); });
        return found == stage.sourceLines.end() ? std::nullopt : std::optional(found->back());
    };
    if (!m_sourceLine && countOf(m_stages.stages) > 1)
        m_sourceLine = firstLinked(m_stages.stages[1]);
    for (Column *column : {&m_left, &m_right}) {
        const QSignalBlocker quiet(column->tabs);
        const qsizetype kept = hasGainedSource && column == &m_left
                                   ? -1
                                   : titles.indexOf(column->tabs->tabText(column->tabs->currentIndex()));
        while (column->tabs->count() > 0)
            column->tabs->removeTab(0);
        for (const QString &title : std::as_const(titles))
            column->tabs->addTab(title);
        column->tabs->setCurrentIndex(kept >= 0 ? int(kept) : int(column == &m_right));
    }
    showStage(m_left);
    showStage(m_right);
    m_messageBar->hide();
    if (!m_stages.missingSource.isEmpty())
        m_messageBar->present(
            tr("The source, %1, is not on this machine or in the open folder.").arg(m_stages.missingSource),
            {{tr("Locate…"), [this] { locateSource(); }}, {tr("Dismiss"), {}}});
    else if (!m_stages.caveat.isEmpty())
        m_messageBar->present(m_stages.caveat, {{tr("Dismiss"), {}}});
    Q_EMIT changed();
}

void StagesPage::locateSource()
{
    m_workspace.askWhereIs(m_stages.missingSource);
    read();
}

void StagesPage::showStage(Column &column)
{
    const QScopedValueRollback following(m_isFollowing, true);
    const Stages::Stage *stage = stageOf(column);
    column.editor().marks().set(Marks::Layer::Linked, {});
    column.text.set(stage ? stage->text : QString(), stage ? stage->language : Language::Text);
    column.editor().select({});
    bringIntoView(column, column.editor().rowCount() / 3);
}

void StagesPage::followCaret(Column &leader)
{
    const Stages::Stage *stage = stageOf(leader);
    if (m_isFollowing || !stage)
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    const QList<int> &sources = stage->sourceLines[leader.text.text().lineAt(leader.editor().caret())];
    m_sourceLine = sources.empty() ? std::nullopt : std::optional(sources.front());
    mark(leader);
    bringIntoView(besides(leader), leader.editor().rowOf(leader.editor().caret()));
}

std::vector<int> StagesPage::mark(Column &column)
{
    const Stages::Stage *stage = stageOf(column);
    std::vector<int> lines = stage && m_sourceLine ? stage->linesMadeFrom(*m_sourceLine) : std::vector<int>();
    std::vector<Mark> marks;
    for (const int line : lines) {
        const Extent extent = column.text.text().lineExtent(line);
        marks.push_back({{extent.begin, extent.end + 1}, Mark::Kind::Source, {}});
    }
    column.editor().marks().set(Marks::Layer::Linked, std::move(marks));
    return lines;
}

void StagesPage::bringIntoView(Column &column, int row)
{
    const std::vector<int> lines = mark(column);
    if (!lines.empty()) {
        const Position start = column.text.text().lineStart(lines.front());
        column.editor().select(Selection::at(start), CodeView::Scroll::Not);
        column.editor().scrollToRow(start,
                                    std::clamp(row, 0, std::max(0, column.editor().rowCount() - countOf(lines) - 1)));
    }
    QStringList counts;
    for (const Stages::Stage &stage : m_stages.stages) {
        if (m_sourceLine && stage.language != Language::Python)
            counts.append(tr("%1 in %2").arg(QString::number(stage.linesMadeFrom(*m_sourceLine).size()), stage.title));
    }
    m_status->say(m_sourceLine ? tr("Lines made from line %1 of the source: %2")
                                     .arg(QString::number(*m_sourceLine + 1), counts.join(u", "))
                               : tr("This line has no location in the kernel's source."));
}

} // namespace kernelpad
