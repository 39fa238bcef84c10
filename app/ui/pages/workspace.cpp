#include "ui/pages/workspace.h"

#include "document/recordbrowser.h"
#include "files/dumptree.h"
#include "ui/editor/codeassistant.h"
#include "ui/editor/mlirassistant.h"
#include "ui/pages/comparepage.h"
#include "ui/pages/documentpage.h"
#include "ui/pages/startpage.h"

#include <QApplication>
#include <QFileDialog>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace kernelpad {

Workspace::Workspace(Appearance &appearance, Autosave &autosave)
    : m_appearance(appearance)
    , m_autosave(autosave)
    , m_messageBar(new MessageBar(this))
    , m_stack(new QStackedWidget)
    , m_splitter(new QSplitter)
    , m_tabs(new PageTabs)
    , m_pane(new KernelPane(appearance))
    , m_optPane(new OptPane(*this))
    , m_panes(new QStackedWidget)
{
    m_panes->addWidget(m_pane);
    m_panes->addWidget(m_optPane);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_tabs);
    m_splitter->addWidget(m_panes);
    constexpr int SourceShare = 5500;
    constexpr int PaneShare = 4500;
    m_splitter->setSizes({SourceShare, PaneShare});
    m_pane->hide();
    m_panes->hide();
    m_stack->addWidget(m_splitter);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_messageBar);
    column->addWidget(m_stack, 1);

    adopt(m_pane->panel().editor());
    connectClangd();
    connectMlirServer();
    connect(m_tabs, &PageTabs::currentChanged, this, &Workspace::showCurrent);
    connect(m_tabs, &PageTabs::pagesChanged, this, &Workspace::stateChanged);
    connect(m_pane, &KernelPane::kernelChanged, this, &Workspace::showKernelPaneIfUseful);
    connect(&appearance, &Appearance::changed, this, &Workspace::showKernelPaneIfUseful);
    connect(m_pane, &KernelPane::editorAdded, this, &Workspace::adopt);
    connect(m_optPane, &OptPane::editorAdded, this, &Workspace::adopt);
    connect(m_optPane, &OptPane::wantedChanged, this, &Workspace::showKernelPaneIfUseful);
    connect(m_pane, &KernelPane::fileRequested, this, [this](const FilePlace &place) { open(place); });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, QWidget *now) {
        if (!m_splitter->isAncestorOf(now))
            return;
        m_isPaneActive = m_panes->isAncestorOf(now);
        Q_EMIT stateChanged();
    });
}

Workspace::~Workspace()
{
    // The children go after this object has, and must not report back to it.
    qApp->disconnect(this);
    m_tabs->disconnect(this);
    m_pane->disconnect(this);
    m_optPane->disconnect(this);
    m_mlirServer.setFront(nullptr, {});
    m_pane->setSource(nullptr, nullptr);
    delete m_stack;
}

void Workspace::connectClangd()
{
    const auto configure = [this] {
        m_clangd.configure(m_appearance.preferences().usesClangd, m_appearance.preferences().python);
    };
    configure();
    connect(&m_appearance, &Appearance::changed, this, configure);
    connect(this, &Workspace::stateChanged, this, [this] {
        if (m_clangd.front() && page())
            m_clangd.front()->setCursor(page()->editor().caret());
    });
    // A header may have been edited in another program.
    connect(qApp, &QApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            m_clangd.recheck();
    });
}

void Workspace::connectMlirServer()
{
    const auto follow = [this] {
        const bool isWanted = page() && m_appearance.preferences().usesClangd;
        m_mlirServer.setFront(
            isWanted ? page()->checker() : nullptr,
            isWanted ? m_mlirTools.valueFor(page()->path(), FolderSetting::MlirServer).value_or(QString()) : QString());
    };
    connect(this, &Workspace::pageChanged, this, follow);
    connect(&m_appearance, &Appearance::changed, this, follow);
    connect(&m_appearance.settings(), &Settings::folderSettingsChanged, this, follow);
}

void Workspace::adopt(CodeEditor &editor)
{
    new MlirAssistant(editor);
    new CodeAssistant(editor, m_clangd, m_mlirServer);
    connect(&editor, &CodeView::notice, this, &Workspace::notice);
    connect(&editor, &CodeView::caretMoved, this, &Workspace::stateChanged);
    connect(&editor.model(), &TextModel::restyled, this, &Workspace::stateChanged, Qt::UniqueConnection);
    connect(&editor, &CodeEditor::definitionRequested, this, &Workspace::definitionRequested);
    connect(&editor, &QWidget::customContextMenuRequested, this, [this, &editor](QPoint point) {
        if (const Position position = editor.positionAt(point); editor.cursors().touching(Extent::at(position)).empty())
            editor.select(Selection::at(position), CodeView::Scroll::Not);
        Q_EMIT contextMenuRequested(editor.viewport()->mapToGlobal(point));
    });
}

std::unique_ptr<Page> Workspace::pageFor(std::unique_ptr<Document> document)
{
    m_autosave.track(document.get());
    return std::make_unique<DocumentPage>(std::move(document), m_appearance);
}

Result<std::unique_ptr<Page>> Workspace::load(const QString &path, bool mayCreate)
{
    const QFileInfo file(path);
    if (mayCreate && path != u"-" && !file.exists() && QFileInfo(file.path()).isDir())
        return pageFor(Document::toBeCreated(path));
    if (!m_setsEditedAsText.contains(file.absoluteFilePath()) && seemsKernelDataSet(path))
        return pageFor(RecordBrowser::open(path));
    auto document = Document::open(path);
    if (!document)
        return document.error();
    return pageFor(std::move(*document));
}

Page *Workspace::open(const FilePlace &place, Opening opening, bool mayCreate)
{
    if (QFileInfo(place.path).isDir() && filesOfDumpTree(place.path).empty()) {
        Q_EMIT folderRequested(place.path);
        return nullptr;
    }
    if (isMlirBytecodeFile(place.path) && !m_messageBar->isAsking()) {
        m_mlirTools.offerToOpenBytecode(place.path);
        return nullptr;
    }
    Page *opened = m_tabs->pageOf(place.path);
    if (opened) {
        opened = viewOnActiveSide(opened, opening);
    } else if (auto loaded = load(place.path, mayCreate)) {
        opened = add(std::move(*loaded), opening);
        if (!opened->path().isEmpty() && !QFileInfo::exists(opened->path()))
            Q_EMIT notice(tr("%1 is a new file.").arg(opened->title()));
    } else {
        const QString message = u"%1 %2."_s.arg(place.path, loaded.error().message);
        // A question that is already there, such as about recovered text, stays.
        if (m_messageBar->isAsking())
            Q_EMIT notice(message);
        else
            m_messageBar->present(message, {{tr("Dismiss"), {}}});
        return nullptr;
    }
    if (opening == Opening::InFront)
        opened->setFocus();
    if (opening != Opening::Preview) {
        m_tabs->keep(opened);
        if (QFileInfo::exists(opened->path()))
            m_appearance.settings().addRecentFile(opened->path());
    }
    opened->goToPlace(place);
    return opened;
}

Page *Workspace::viewOnActiveSide(Page *page, Opening opening)
{
    Page *view = m_tabs->activeSide().viewOf(page->document());
    if (!view)
        return add(qobject_cast<DocumentPage *>(page)->anotherView(), opening);
    if (opening != Opening::Behind)
        m_tabs->setCurrent(view);
    return view;
}

void Workspace::openAll(const std::vector<FilePlace> &places, int front, bool mayCreate)
{
    // A bar that is shown is laid out again for each tab.
    QTabBar *bar = m_tabs->activeSide().tabBar();
    bar->hide();
    QPointer<Page> chosen;
    for (int index = 0; index < countOf(places); ++index) {
        Page *opened = open(places[index], Opening::Behind, mayCreate);
        if (opened && index <= front)
            chosen = opened;
    }
    bar->show();
    if (chosen) {
        m_tabs->setCurrent(chosen);
        chosen->setFocus();
    }
}

Page *Workspace::add(std::unique_ptr<Document> document)
{
    return add(pageFor(std::move(document)));
}

Page *Workspace::add(std::unique_ptr<Page> page, Opening opening)
{
    Page *added = page.get();
    for (CodeEditor *editor : added->findChildren<CodeEditor *>())
        adopt(*editor);
    if (const auto *editable = qobject_cast<DocumentPage *>(added)) {
        connect(editable, &DocumentPage::copyRequested, this, &Workspace::addCopy);
        connect(editable, &DocumentPage::comparisonRequested, this, [this, added] {
            add(ComparePage::withEarlier(*added->document(), ComparePage::Earlier::Saved, appearance()));
        });
        connect(editable, &DocumentPage::textRequested, this, &Workspace::reopenAsText, Qt::QueuedConnection);
    }
    if (!m_messageBar->isAsking())
        m_messageBar->hide();
    m_tabs->add(std::move(page), opening);
    if (opening == Opening::InFront)
        added->setFocus();
    return added;
}

void Workspace::reopenAsText(const FilePlace &place)
{
    m_setsEditedAsText.insert(place.path);
    for (Page *page = m_tabs->pageOf(place.path); page && m_tabs->closePage(page);)
        page = m_tabs->pageOf(place.path);
    open(place);
}

void Workspace::addCopy(const QString &title, QString text, Language language)
{
    normaliseLineEndings(text);
    add(Document::untitled(title, text, language));
}

void Workspace::showEvent(QShowEvent *event)
{
    if (!page())
        showCurrent();
    QWidget::showEvent(event);
}

void Workspace::showCurrent()
{
    if (!page() && !m_startPage) {
        m_startPage = new StartPage(m_appearance.settings());
        m_stack->addWidget(m_startPage);
        connect(m_startPage, &StartPage::openFileRequested, this, &Workspace::openFileRequested);
        connect(m_startPage, &StartPage::openFolderRequested, this, &Workspace::openFolderRequested);
        connect(m_startPage, &StartPage::pathChosen, this, [this](const QString &path) { open({path}); });
    }
    const QWidget *focused = window()->focusWidget();
    if (page() && m_splitter->isAncestorOf(focused) && !page()->isAncestorOf(focused))
        page()->setFocus();
    m_isPaneActive = false;
    m_stack->setCurrentWidget(page() ? static_cast<QWidget *>(m_splitter) : m_startPage);
    setFocusProxy(page() ? static_cast<QWidget *>(page()) : m_startPage);
    m_clangd.setFront(document(), page() ? page()->checker() : nullptr);
    m_pane->setSource(document(), page() ? &page()->editor() : nullptr);
    Q_EMIT pageChanged();
    Q_EMIT stateChanged();
}

void Workspace::showKernelPaneIfUseful()
{
    const bool showsKernel = !m_optPane->isWanted() && m_appearance.preferences().showsKernelPane
                             && (m_pane->hasKernel() || m_pane->showsMachineCode());
    const bool isUseful = showsKernel || m_optPane->isWanted();
    if (!isUseful && m_isPaneActive && page())
        page()->setFocus();
    m_splitter->setOrientation(m_appearance.preferences().hasPaneBelow ? Qt::Vertical : Qt::Horizontal);
    m_panes->setCurrentWidget(m_optPane->isWanted() ? static_cast<QWidget *>(m_optPane) : m_pane);
    m_pane->setVisible(showsKernel);
    m_panes->setVisible(isUseful);
}

EditorPanel *Workspace::activePanel() const
{
    if (!page())
        return nullptr;
    if (!m_isPaneActive || m_panes->isHidden())
        return &page()->panel();
    if (!m_optPane->isWanted())
        return &m_pane->frontPanel();
    const auto *editor = qobject_cast<CodeEditor *>(m_optPane->focusWidget());
    auto *panel = editor && editor->isVisible() ? qobject_cast<EditorPanel *>(editor->parentWidget()) : nullptr;
    return panel ? panel : &page()->panel();
}

bool Workspace::askWhereIs(const QString &name)
{
    const QString path = QFileDialog::getOpenFileName(this, tr("Locate %1").arg(QFileInfo(name).fileName()));
    if (!path.isEmpty())
        m_appearance.settings().addPathMapping(name, path);
    return !path.isEmpty();
}

void Workspace::switchPane()
{
    if (!page())
        return;
    if (page()->editor().hasFocus() && !m_panes->isHidden())
        m_panes->currentWidget()->setFocus();
    else
        page()->setFocus();
}

void Workspace::split(Qt::Orientation orientation)
{
    Page *shown = page();
    if (!document())
        return;
    m_tabs->splitter().setOrientation(orientation);
    m_tabs->switchSide();
    viewOnActiveSide(shown, Opening::InFront)->setFocus();
}

void Workspace::focusOtherSide()
{
    if (!m_tabs->isSplit())
        return;
    m_tabs->switchSide();
    page()->setFocus();
}

void Workspace::describeIn(Session &session) const
{
    session.splitter = m_splitter->saveState();
    session.split = m_tabs->splitter().saveState();
    for (const TabSide *side : m_tabs->sides()) {
        Session::Side &described = side == m_tabs->sides().front() ? session.first : session.second;
        for (const Page *each : side->pages()) {
            if (each == side->current())
                described.currentTab = countOf(described.tabs);
            if (!each->path().isEmpty())
                described.tabs.push_back(each->place());
        }
    }
    session.isSecondActive = &m_tabs->activeSide() != m_tabs->sides().front();
}

void Workspace::restoreSizes(const Session &session)
{
    m_splitter->restoreState(session.splitter);
}

void Workspace::restoreTabs(const Session &session)
{
    const Session::Side first = session.first.withoutMissingFiles();
    const Session::Side second = session.second.withoutMissingFiles();
    openAll(first.tabs, first.currentTab);
    if (second.tabs.empty())
        return;
    m_tabs->switchSide();
    m_tabs->splitter().restoreState(session.split);
    openAll(second.tabs, second.currentTab);
    m_tabs->removeEmptySide();
    if (!session.isSecondActive)
        focusOtherSide();
}

void Workspace::goTo(const Target &target)
{
    page()->editor().select(Selection::at(target.source), CodeView::Scroll::ToCentre);
    if (target.kernel >= 0)
        m_pane->reveal(target);
    activePanel()->setFocus();
}

} // namespace kernelpad
