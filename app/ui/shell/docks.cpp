#include "ui/shell/docks.h"

#include <QDockWidget>
#include <QEvent>
#include <QMainWindow>

namespace kernelpad {

Docks::Docks(QMainWindow &window)
    : m_window(window)
{
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::ForceTabbedDocks);
    window.installEventFilter(this);
}

QDockWidget *Docks::add(QWidget *panel, const QString &id, const QString &title, Qt::DockWidgetArea area,
                        const QKeySequence &shortcut)
{
    constexpr int NarrowestSide = 190;
    auto *action = new QAction(title, this);
    auto *dock = new QDockWidget(action->iconText());
    dock->setObjectName(id);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    if (area == Qt::LeftDockWidgetArea)
        panel->setMinimumWidth(NarrowestSide);
    m_window.addDockWidget(area, dock);
    if (area == Qt::LeftDockWidgetArea && m_firstAtSide)
        m_window.tabifyDockWidget(m_firstAtSide, dock);
    else if (area == Qt::LeftDockWidgetArea)
        m_firstAtSide = dock;
    dock->hide();

    action->setShortcut(shortcut);
    action->setCheckable(true);
    connect(dock->toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
    connect(action, &QAction::triggered, this, [this, dock, action] {
        const bool isInFront = dock->isVisible() && !dock->visibleRegion().isEmpty();
        if (isInFront) {
            dock->hide();
            m_window.centralWidget()->setFocus();
        } else {
            present(dock);
            dock->widget()->setFocus();
        }
        m_askedFor.insert(dock);
        action->setChecked(!isInFront);
    });
    m_actions.append(action);
    return dock;
}

void Docks::hideAllBut(const QString &id)
{
    for (QDockWidget *dock : m_window.findChildren<QDockWidget *>(Qt::FindDirectChildrenOnly)) {
        if (!dock->isHidden())
            m_sized.insert(dock);
        if (dock->objectName() != id)
            dock->hide();
    }
}

void Docks::withdraw(QDockWidget *dock)
{
    if (!m_askedFor.contains(dock))
        dock->hide();
}

void Docks::fit(QDockWidget *dock, int height)
{
    constexpr int Slack = 4;
    m_fitted.insert(dock);
    const auto sharesRow = [this, dock](QDockWidget *other) {
        return other != dock && other->isVisible() && m_window.dockWidgetArea(other) == Qt::BottomDockWidgetArea;
    };
    if (m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea
        || std::ranges::any_of(m_window.findChildren<QDockWidget *>(Qt::FindDirectChildrenOnly), sharesRow))
        return;
    const int frame = dock->minimumSizeHint().height() - dock->widget()->minimumSizeHint().height();
    const int wanted = frame + height + Slack;
    if (m_isSizedByUser || wanted <= m_fittedHeight)
        return;
    m_fittedHeight = wanted;
    m_window.resizeDocks({dock}, {wanted}, Qt::Vertical);
}

QDockWidget *Docks::openAtSide() const
{
    for (QDockWidget *dock : m_window.findChildren<QDockWidget *>(Qt::FindDirectChildrenOnly)) {
        // Qt keeps one that is behind another's tab off the window.
        if (!dock->isHidden() && dock->x() >= 0 && m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea)
            return dock;
    }
    return nullptr;
}

/// The window itself gets a press only on a separator between its docks.
bool Docks::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::MouseButtonPress && m_window.cursor().shape() == Qt::SplitVCursor)
        m_isSizedByUser = true;
    if (event->type() == QEvent::MouseButtonRelease && m_window.cursor().shape() == Qt::SplitHCursor && openAtSide())
        m_sideWidth = openAtSide()->width();
    return QObject::eventFilter(watched, event);
}

void Docks::present(QDockWidget *dock)
{
    constexpr int SideShare = 4;
    constexpr int BottomShare = 5;
    constexpr int WidestSide = 340;
    const bool isAtSide = m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea;
    const bool isFirstTime = dock->isHidden() && !m_sized.contains(dock);
    const bool opensSide = isAtSide && dock->isHidden() && !openAtSide();
    m_sized.insert(dock);
    if (dock->isHidden())
        m_askedFor.remove(dock);
    if (dock->isHidden() && !isAtSide)
        m_fittedHeight.reset();
    dock->show();
    dock->raise();
    const int width = m_sideWidth > 0 ? m_sideWidth : std::min(m_window.width() / SideShare, WidestSide);
    if (opensSide)
        m_window.resizeDocks({dock}, {width}, Qt::Horizontal);
    else if (!isAtSide && !m_isSizedByUser && !m_fittedHeight && !m_fitted.contains(dock))
        m_window.resizeDocks({dock}, {m_window.height() / BottomShare}, Qt::Vertical);
    if (isFirstTime && !isAtSide)
        m_window.resizeDocks({dock}, {m_window.width() / 2}, Qt::Horizontal);
}

} // namespace kernelpad
