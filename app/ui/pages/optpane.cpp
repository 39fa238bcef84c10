#include "ui/pages/optpane.h"

#include "ui/pages/pipelineview.h"
#include "ui/pages/testview.h"
#include "ui/pages/workspace.h"
#include "ui/theme/icons.h"

#include <QBoxLayout>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace kernelpad {

OptPane::OptPane(Workspace &workspace)
    : m_workspace(workspace)
{
    connect(&workspace, &Workspace::pageChanged, this, &OptPane::follow);
}

void OptPane::build()
{
    m_tabs = new QTabBar;
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setAccessibleName(tr("What is run"));
    m_tabs->insertTab(PipelineTab, tr("Pipeline"));
    m_tabs->insertTab(TestTab, tr("RUN Lines"));
    m_tool = new QToolButton;
    m_tool->setAutoRaise(true);
    m_tool->setToolTip(tr("The opt tool of this folder"));
    m_tool->setPopupMode(QToolButton::InstantPopup);
    m_tool->setMenu(new QMenu(m_tool));
    m_workspace.mlirTools().offerIn(*m_tool->menu());
    auto *close = new QToolButton;
    close->setAutoRaise(true);
    close->setIcon(themedIcon(u"close"));
    close->setText(tr("Close Pipeline and Test"));
    m_pipeline = new PipelineView(m_workspace);
    m_test = new TestView(m_workspace);
    m_views = new QStackedWidget;
    m_views->insertWidget(PipelineTab, m_pipeline);
    m_views->insertWidget(TestTab, m_test);
    auto *header = new QHBoxLayout;
    header->setContentsMargins(0, 0, 6, 0);
    header->addWidget(m_tabs);
    header->addStretch();
    header->addWidget(m_tool);
    header->addWidget(close);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(m_views, 1);

    for (CodeEditor *editor : findChildren<CodeEditor *>())
        Q_EMIT editorAdded(*editor);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) { choose(Tab(tab)); });
    connect(close, &QToolButton::clicked, this, [this] {
        m_workspace.page()->setFocus();
        choose(std::nullopt);
    });
    connect(&m_workspace.appearance().settings(), &Settings::folderSettingsChanged, this, &OptPane::follow);
}

Checker *OptPane::checker() const
{
    return m_workspace.page() ? m_workspace.page()->checker() : nullptr;
}

bool OptPane::isWanted() const
{
    return m_tabsByChecker.contains(checker());
}

bool OptPane::offersTest() const
{
    return checker() && mayBeTest(checker()->document());
}

bool OptPane::offersPipeline() const
{
    const SharedAnalysis analysis = checker() ? checker()->document().analysis() : nullptr;
    return analysis ? std::ranges::count(analysis->kernels, Language::Mlir, &Kernel::language) > 0
                    : checker() && checker()->document().language() == Language::Mlir;
}

void OptPane::showPipeline()
{
    choose(PipelineTab);
    m_pipeline->setFocus();
}

void OptPane::showOrRunTest()
{
    const bool wasShown = isWanted() && m_tabsByChecker.value(checker()) == TestTab;
    choose(TestTab);
    if (wasShown)
        m_test->runIfAsShown();
}

bool OptPane::isTesting() const
{
    return m_test && m_test->isRunning();
}

void OptPane::stopTest()
{
    m_test->stop();
}

void OptPane::choose(std::optional<Tab> tab)
{
    if (!m_tabs)
        build();
    if (tab && !isWanted())
        connect(checker(), &QObject::destroyed, this, [this](const QObject *gone) { m_tabsByChecker.remove(gone); });
    if (tab)
        m_tabsByChecker.insert(checker(), *tab);
    else
        m_tabsByChecker.remove(checker());
    if (tab != PipelineTab)
        PipelineRunner::of(*checker()).setOrder(std::nullopt);
    if (tab != TestTab)
        TestRunner::of(*checker()).stop();
    follow();
}

void OptPane::follow()
{
    if (!m_tabs)
        return;
    const Tab tab = m_tabsByChecker.value(checker());
    m_pipeline->follow(isWanted() && tab == PipelineTab ? checker() : nullptr);
    m_test->follow(isWanted() && tab == TestTab ? checker() : nullptr);
    if (isWanted()) {
        const QSignalBlocker quiet(m_tabs);
        m_tabs->setCurrentIndex(tab);
        m_tabs->setTabVisible(TestTab, offersTest());
        m_views->setCurrentIndex(tab);
        setFocusProxy(m_views->currentWidget());
        // A test names its own programs.
        m_tool->setText(tab == TestTab
                            ? tr("Tools")
                            : plainLabel(m_workspace.mlirTools().nameOfOptToolFor(m_workspace.page()->path())));
    }
    Q_EMIT wantedChanged();
}

} // namespace kernelpad
