#include "ui/pages/pagetabs.h"

#include "ui/pages/documentpage.h"

#include <QApplication>
#include <QSplitter>
#include <QTabBar>
#include <QVBoxLayout>

namespace kernelpad {

PageTabs::PageTabs()
    : m_splitter(new QSplitter)
{
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_splitter);
    m_splitter->setChildrenCollapsible(false);
    m_active = makeSide();
    m_sides.push_back(m_active);
    m_splitter->addWidget(m_active);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, const QWidget *now) {
        if (TabSide *side = inactiveSide(); side && !m_isRearranging && side->isAncestorOf(now))
            activate(side);
    });
}

PageTabs::~PageTabs()
{
    // The pages go after this object has, and must not report back to it.
    qApp->disconnect(this);
    for (const TabSide *side : m_sides)
        side->disconnect(this);
    for (const Page *page : pages())
        page->disconnect(this);
}

TabSide *PageTabs::makeSide()
{
    auto *side = new TabSide([this](Page *page) { return closePage(page); });
    connect(side, &QTabWidget::currentChanged, this, &PageTabs::announceCurrent);
    connect(side, &QTabWidget::tabBarClicked, this, [this, side] { activate(side); });
    connect(side, &QTabWidget::tabBarDoubleClicked, this, [this, side](int index) { keep(side->pageAt(index)); });
    return side;
}

TabSide *PageTabs::sideOf(const Page *page) const
{
    return m_active->isAncestorOf(page) ? m_active : inactiveSide();
}

TabSide *PageTabs::inactiveSide() const
{
    if (!isSplit())
        return nullptr;
    return m_sides.front() == m_active ? m_sides.back() : m_sides.front();
}

void PageTabs::activate(TabSide *side)
{
    m_active = side;
    for (TabSide *each : m_sides)
        each->setMuted(each != side);
    if (current() || !isSplit())
        announceCurrent();
}

void PageTabs::announceCurrent()
{
    if (!m_isRearranging && std::exchange(m_announced, current()) != current())
        Q_EMIT currentChanged();
}

void PageTabs::rearrange(const std::function<void()> &work)
{
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    m_isRearranging = true;
    work();
    removeEmptySide();
    m_isRearranging = false;
    if (hadFocus && current() && !current()->isAncestorOf(window()->focusWidget()))
        current()->setFocus();
    announceCurrent();
}

void PageTabs::switchSide()
{
    if (!isSplit()) {
        TabSide *side = m_spare ? std::exchange(m_spare, nullptr) : makeSide();
        m_sides.push_back(side);
        m_splitter->addWidget(side);
        side->show();
        m_splitter->setSizes({QWIDGETSIZE_MAX, QWIDGETSIZE_MAX});
    }
    m_preview.clear(); // Or the next preview would take a page from the other side.
    activate(inactiveSide());
}

void PageTabs::removeEmptySide()
{
    const auto empty = std::ranges::find(m_sides, 0, &TabSide::count);
    if (!isSplit() || empty == m_sides.end())
        return;
    m_spare = *empty;
    m_sides.erase(empty);
    m_spare->hide();
    activate(m_sides.front());
}

void PageTabs::joinSides()
{
    TabSide *other = inactiveSide();
    if (!other)
        return;
    int place = other == m_sides.front() ? 0 : m_active->count();
    for (Page *page : other->pages()) {
        if (m_active->viewOf(page->document())) {
            discard(page);
        } else {
            rearrange([&] {
                other->removeTab(other->indexOf(page));
                m_active->insertTab(place++, page, {});
                relabel(page);
            });
        }
    }
    Q_EMIT pagesChanged();
}

std::vector<Page *> PageTabs::pages() const
{
    std::vector<Page *> all;
    for (const TabSide *side : m_sides)
        std::ranges::copy(side->pages(), std::back_inserter(all));
    return all;
}

std::vector<Document *> PageTabs::documents() const
{
    std::vector<Document *> all;
    for (const Page *page : pages()) {
        if (page->document() && std::ranges::find(all, page->document()) == all.end())
            all.push_back(page->document());
    }
    return all;
}

Page *PageTabs::pageOf(const QString &path) const
{
    const QList<Page *> views = m_list.pagesOf(path);
    const auto near = std::ranges::find_if(views, [this](const Page *page) { return sideOf(page) == m_active; });
    return near != views.end() ? *near : views.value(0);
}

void PageTabs::setCurrent(Page *page)
{
    TabSide *side = sideOf(page);
    side->setCurrentWidget(page);
    activate(side);
}

void PageTabs::add(std::unique_ptr<Page> owned, Opening opening)
{
    Page *page = owned.get();
    connect(page, &Page::changed, this, [this, page] {
        keep(page);
        leave(page);
        enter(page);
    });
    if (opening == Opening::Behind)
        m_active->addTab(owned.release(), {});
    else
        m_active->setCurrentIndex(m_active->insertTab(m_active->currentIndex() + 1, owned.release(), {}));
    if (opening == Opening::Preview) {
        if (m_preview && sideOf(m_preview) == m_active)
            discard(m_preview);
        m_preview = page;
    }
    enter(page);
}

void PageTabs::keep(const Page *page)
{
    if (m_preview == page)
        m_preview.clear();
}

void PageTabs::enter(Page *page)
{
    m_list.enter(page);
    for (Page *namesake : m_list.affectedBy(page->title())) {
        if (namesake != page)
            relabel(namesake);
    }
    relabel(page);
    Q_EMIT pagesChanged();
}

void PageTabs::leave(Page *page)
{
    for (Page *namesake : m_list.affectedBy(m_list.leave(page)))
        relabel(namesake);
}

void PageTabs::relabel(Page *page)
{
    sideOf(page)->label(page, m_list.isAmbiguous(page));
}

bool PageTabs::confirmClosing(Page *page)
{
    auto *editable = qobject_cast<DocumentPage *>(page);
    if (!editable)
        return true;
    if (editable->document()->isModified())
        setCurrent(page);
    return editable->confirmDiscard();
}

bool PageTabs::confirmClosingAll()
{
    QSet<const Document *> asked;
    return std::ranges::all_of(pages(), [&](Page *page) {
        if (asked.contains(page->document()))
            return true;
        asked.insert(page->document());
        return confirmClosing(page);
    });
}

void PageTabs::discard(Page *page)
{
    leave(page);
    TabSide *side = sideOf(page);
    rearrange([side, page] { side->removeTab(side->indexOf(page)); });
    delete page;
}

bool PageTabs::closePage(Page *page)
{
    const auto *editable = qobject_cast<DocumentPage *>(page);
    const bool staysOpen = editable && editable->hasOtherView();
    if (!page || (!staysOpen && !confirmClosing(page)))
        return false;
    if (!page->path().isEmpty())
        m_closed.push_back(page->place());
    discard(page);
    Q_EMIT pagesChanged();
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

void PageTabs::cycle(int steps)
{
    if (const int tabCount = m_active->count(); tabCount > 0)
        m_active->setCurrentIndex((m_active->currentIndex() + steps + tabCount) % tabCount);
}

} // namespace kernelpad
