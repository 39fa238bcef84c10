#include "ui/shell/mainwindow.h"

#include "ui/menus/checkmenu.h"
#include "ui/menus/editmenu.h"
#include "ui/menus/filemenu.h"
#include "ui/menus/gomenu.h"
#include "ui/menus/helpmenu.h"
#include "ui/menus/viewmenu.h"
#include "ui/pages/stagesopener.h"
#include "ui/panels/filespanel.h"
#include "ui/panels/outlinepanel.h"
#include "ui/panels/passespanel.h"
#include "ui/panels/problemspanel.h"
#include "ui/panels/runpanel.h"
#include "ui/panels/searchpanel.h"
#include "ui/shell/recoveryprompt.h"
#include "ui/shell/statusbar.h"

#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QToolBar>

namespace kernelpad {

MainWindow::MainWindow(Appearance &appearance, Autosave &autosave)
    : m_settings(appearance.settings())
    , m_autosave(autosave)
    , m_workspace(new Workspace(appearance, autosave))
    , m_actions(*m_workspace)
{
    setCentralWidget(m_workspace);
    setStatusBar(new StatusBar(*m_workspace));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    addPanels();
    addMenus();
    connect(m_workspace, &Workspace::pageChanged, this, &MainWindow::updateTitle);
    connect(&m_workspace->tabs(), &PageTabs::pagesChanged, this, &MainWindow::updateTitle);
    connect(&autosave, &Autosave::failed, m_workspace, [this](const QString &cause) {
        Q_EMIT m_workspace->notice(tr("Unsaved text is not being kept for recovery: %1.").arg(cause));
    });
}

MainWindow::~MainWindow()
{
    // The workspace goes while the members that it signals are still whole.
    m_workspace->disconnect();
    m_workspace->tabs().disconnect();
    qDeleteAll(findChildren<QDockWidget *>());
    delete m_workspace;
}

void MainWindow::addPanels()
{
    m_files = new FilesPanel(*m_workspace);
    m_filesDock = m_docks.add(m_files, u"files"_s, tr("&Files"), Qt::LeftDockWidgetArea, Qt::ALT | Qt::Key_1);
    m_docks.add(new OutlinePanel(*m_workspace), u"outline"_s, tr("&Outline"), Qt::LeftDockWidgetArea,
                Qt::ALT | Qt::Key_2);
    m_passes = new PassesPanel(*m_workspace);
    QDockWidget *passesDock =
        m_docks.add(m_passes, u"passes"_s, tr("&Passes"), Qt::LeftDockWidgetArea, Qt::ALT | Qt::Key_3);
    connect(m_passes, &PassesPanel::foundPasses, this, [this, passesDock] { m_docks.present(passesDock); });
    m_problems = new ProblemsPanel(*m_workspace);
    QDockWidget *problems =
        m_docks.add(m_problems, u"problems"_s, tr("Pro&blems"), Qt::BottomDockWidgetArea, Qt::ALT | Qt::Key_4);
    connect(m_problems, &ProblemsPanel::hasNews, this, [this, problems] { m_docks.present(problems); });
    connect(
        m_problems, &ProblemsPanel::wantsHeight, this, [this, problems](int height) { m_docks.fit(problems, height); },
        Qt::QueuedConnection);
    connect(m_problems, &ProblemsPanel::becameEmpty, this, [this, problems] { m_docks.withdraw(problems); });
    m_search = new SearchPanel(*m_workspace, m_files->index());
    QDockWidget *searchDock =
        m_docks.add(m_search, u"search"_s, tr("Search"), Qt::LeftDockWidgetArea, Qt::ALT | Qt::Key_5);
    connect(m_search, &SearchPanel::wantsToBeSeen, this, [this, searchDock] { m_docks.present(searchDock); });
    m_runs = new RunPanel(*m_workspace);
    QDockWidget *output = m_docks.add(m_runs, u"output"_s, tr("Output"), Qt::BottomDockWidgetArea, Qt::ALT | Qt::Key_6);
    connect(m_runs, &RunPanel::wantsToBeSeen, this, [this, output] { m_docks.present(output); });
    connect(m_files, &FilesPanel::wantsToBeSeen, this, [this] { m_docks.present(m_filesDock); });
    m_stages = new StagesOpener(*m_workspace, m_files->index());
    connect(m_workspace, &Workspace::folderRequested, this, [this](const QString &path) {
        m_stages->showWhenListed();
        m_files->index().open(path);
        m_settings.addRecentFile(m_files->index().folder());
        m_docks.present(m_filesDock);
    });
}

void MainWindow::addMenus()
{
    auto *toolBar = new QToolBar(tr("Tools"), this);
    constexpr QSize IconSize(16, 16);
    toolBar->setIconSize(IconSize);
    menuBar()->addMenu(new FileMenu(*m_workspace, m_actions, *toolBar));
    auto *edit = new EditMenu(*m_workspace, m_actions, *toolBar, *m_search);
    auto *go = new GoMenu(*m_workspace, m_actions, *m_files, *m_passes);
    auto *check = new CheckMenu(*m_workspace, m_actions, *toolBar, *m_problems, *m_runs);
    menuBar()->addMenu(edit);
    menuBar()->addMenu(new ViewMenu(*m_workspace, m_actions, *toolBar, m_docks.actions(), *m_stages));
    menuBar()->addMenu(go);
    menuBar()->addMenu(check);
    menuBar()->addMenu(new HelpMenu(*m_workspace, m_actions));
    menuBar()->setCornerWidget(toolBar);
    connect(m_workspace, &Workspace::contextMenuRequested, this, [this, edit, go, check](QPoint position) {
        QMenu menu(this);
        menu.addActions(go->contextActions());
        menu.addAction(check->fixAction());
        menu.addSeparator();
        menu.addActions(edit->contextActions());
        menu.exec(position);
    });
}

void MainWindow::updateTitle()
{
    const Page *page = m_workspace->page();
    setWindowTitle(page ? page->title().replace(u"[*]"_s, u"[*][*]"_s) + u"[*]"_s : QString());
    setWindowModified(page && page->document() && page->document()->isModified());
}

void MainWindow::start(const std::vector<FilePlace> &places)
{
    const Session last = m_settings.session();
    if (!restoreGeometry(last.geometry)) {
        const QSize roomy(1400, 900);
        resize(roomy.boundedTo(screen()->availableSize()));
        if (size() != roomy)
            setWindowState(Qt::WindowMaximized);
    }
    restoreState(last.layout);
    m_workspace->restoreSizes(last);
    m_docks.setSideWidth(last.sideWidth);
    m_docks.hideAllBut(u"outline"_s); // The others come back when they have something to show.
    if (places.empty())
        restoreTabs(last);
    else
        m_workspace->openAll(places, countOf(places) - 1, true);
    show();
    offerRecovery(*m_workspace, m_autosave);
}

void MainWindow::restoreTabs(const Session &session)
{
    m_workspace->restoreTabs(session);
    if (QFileInfo(session.folder).isDir())
        m_workspace->open({session.folder});
    if (m_workspace->page())
        m_stages->keepTabs();
}

Session MainWindow::session() const
{
    Session session{.folder = m_filesDock->isHidden() ? QString() : m_files->index().folder(),
                    .geometry = saveGeometry(),
                    .layout = saveState(),
                    .sideWidth = m_docks.sideWidth()};
    m_workspace->describeIn(session);
    return session;
}

void MainWindow::keepForNextRun()
{
    m_autosave.flush();
    m_settings.setSession(session());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_workspace->tabs().confirmClosingAll());
    if (event->isAccepted())
        m_settings.setSession(session());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent *event)
{
    std::vector<FilePlace> places;
    for (const QUrl &url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            places.push_back({url.toLocalFile()});
    }
    m_workspace->openAll(places, countOf(places) - 1);
    // Never a move, after which a file manager would delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace kernelpad
