#pragma once

#include "files/filewatcher.h"
#include "ui/page.h"

#include <QPointer>
#include <QTabWidget>

namespace kernelpad {

/// The open pages. It keeps their labels true, and tells each when its file changes.
class PageTabs : public QTabWidget
{
    Q_OBJECT

public:
    PageTabs();

    /// A preview takes the place of the last preview, unless that was edited.
    void add(std::unique_ptr<Page> page, bool isPreview = false);
    void keep(const Page *page);
    Page *current() const { return static_cast<Page *>(currentWidget()); }
    Page *pageAt(int index) const { return static_cast<Page *>(widget(index)); }
    std::vector<Page *> pages() const;
    /// Whatever link or relative path leads to the file.
    Page *pageOf(const QString &path) const;

    /// Asks about unsaved work first.
    bool closePage(Page *page);
    bool confirmClosingAll();
    void cycle(int steps);
    /// Where the file that was closed last had its cursor. Each is given once.
    std::optional<FilePlace> takeLastClosed();

Q_SIGNALS:
    /// A page has come or gone, or its title or modified state has changed.
    void pagesChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool confirmClosing(Page *page);
    void discard(Page *page);
    void relabel();
    void showMenu(QPoint point);
    void watchFiles();

    QPointer<Page> m_preview;
    std::vector<FilePlace> m_closed;
    std::unique_ptr<FileWatcher> m_watcher;
};

} // namespace kernelpad
