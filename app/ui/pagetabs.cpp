#include "ui/pagetabs.h"

#include "ui/documentpage.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QTabBar>

namespace kernelpad {

PageTabs::PageTabs()
{
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    tabBar()->setDrawBase(false);
    tabBar()->setAccessibleName(tr("Open files"));
    tabBar()->setFocusPolicy(Qt::TabFocus);
    tabBar()->installEventFilter(this);
    tabBar()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tabBar(), &QWidget::customContextMenuRequested, this, &PageTabs::showMenu);
    connect(this, &QTabWidget::tabCloseRequested, this, [this](int index) { closePage(pageAt(index)); });
    connect(this, &QTabWidget::tabBarDoubleClicked, this, [this](int index) { keep(pageAt(index)); });
}

std::vector<Page *> PageTabs::pages() const
{
    std::vector<Page *> all(count());
    for (int index = 0; index < count(); ++index)
        all[index] = pageAt(index);
    return all;
}

Page *PageTabs::pageOf(const QString &path) const
{
    const QFileInfo wanted(path);
    for (Page *page : pages()) {
        const QFileInfo open(page->path());
        if (!page->path().isEmpty()
            && (wanted.exists() ? open == wanted : open.filePath() == wanted.absoluteFilePath()))
            return page;
    }
    return nullptr;
}

void PageTabs::add(std::unique_ptr<Page> owned, bool isPreview)
{
    Page *page = owned.get();
    connect(page, &Page::changed, this, [this, page] {
        keep(page);
        relabel();
    });
    setCurrentIndex(insertTab(currentIndex() + 1, owned.release(), {}));
    if (isPreview && m_preview)
        discard(m_preview);
    if (isPreview)
        m_preview = page;
    relabel();
}

void PageTabs::keep(const Page *page)
{
    if (m_preview == page)
        m_preview.clear();
}

void PageTabs::relabel()
{
    constexpr int MostCharacters = 48; // Or the button that closes a tab could be out of reach.
    const int widestLabel = MostCharacters * fontMetrics().averageCharWidth();
    QHash<QString, int> titles;
    for (const Page *page : pages())
        ++titles[page->title()];
    for (int index = 0; index < count(); ++index) {
        const Page *page = pageAt(index);
        const bool isAmbiguous = titles.value(page->title()) > 1 && !page->path().isEmpty();
        const bool isModified = page->document() && page->document()->isModified();
        const QString folder = isAmbiguous ? QFileInfo(page->path()).dir().dirName() + u'/' : QString();
        const QString label = fontMetrics().elidedText(folder + page->title(), Qt::ElideMiddle, widestLabel);
        setTabText(index, plainLabel(label) + (isModified ? u" •"_s : QString()));
        setTabToolTip(index, plainToolTip(page->path()));
    }
    QTimer::singleShot(0, this, &PageTabs::watchFiles);
    Q_EMIT pagesChanged();
}

void PageTabs::watchFiles()
{
    if (!m_watcher) {
        m_watcher = std::make_unique<FileWatcher>();
        connect(m_watcher.get(), &FileWatcher::changed, this, [this](const QString &path) {
            for (Page *page : pages()) {
                if (page->path() == path)
                    page->checkDisk();
            }
        });
    }
    QStringList paths;
    for (const Page *page : pages())
        paths.append(page->path());
    paths.removeAll(QString());
    m_watcher->setPaths(paths);
}

bool PageTabs::confirmClosing(Page *page)
{
    auto *editable = qobject_cast<DocumentPage *>(page);
    if (!editable || !editable->document()->isModified())
        return true;
    setCurrentWidget(page);
    return editable->confirmClose();
}

void PageTabs::discard(Page *page)
{
    removeTab(indexOf(page));
    delete page;
}

bool PageTabs::closePage(Page *page)
{
    if (!page || !confirmClosing(page))
        return false;
    if (!page->path().isEmpty())
        m_closed.push_back({page->path(), page->location()});
    discard(page);
    relabel();
    return true;
}

std::optional<FilePlace> PageTabs::takeLastClosed()
{
    if (m_closed.empty())
        return std::nullopt;
    FilePlace last = m_closed.back();
    m_closed.pop_back();
    return last;
}

void PageTabs::showMenu(QPoint point)
{
    Page *page = pageAt(tabBar()->tabAt(point));
    if (!page)
        return;
    const auto closeOthers = [this, page] {
        std::ranges::all_of(pages(), [this, page](Page *other) { return other == page || closePage(other); });
    };
    QMenu menu(this);
    menu.addAction(tr("&Close"), this, [this, page] { closePage(page); });
    menu.addAction(tr("Close &Others"), this, closeOthers)->setEnabled(count() > 1);
    menu.addAction(tr("Copy &Path"), this, [page] { QGuiApplication::clipboard()->setText(page->path()); })
        ->setEnabled(!page->path().isEmpty());
    menu.exec(tabBar()->mapToGlobal(point));
}

bool PageTabs::confirmClosingAll()
{
    return std::ranges::all_of(pages(), [this](Page *page) { return confirmClosing(page); });
}

void PageTabs::cycle(int steps)
{
    if (count() > 0)
        setCurrentIndex((currentIndex() + steps + count()) % count());
}

bool PageTabs::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::MouseButtonRelease) {
        if (const auto *mouse = static_cast<QMouseEvent *>(event); mouse->button() == Qt::MiddleButton)
            closePage(pageAt(tabBar()->tabAt(mouse->position().toPoint())));
    }
    return QTabWidget::eventFilter(watched, event);
}

} // namespace kernelpad
