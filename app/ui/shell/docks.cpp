#include "ui/shell/docks.h"

#include <QDockWidget>
#include <QMainWindow>

namespace kernelpad {

Docks::Docks(QMainWindow &window)
    : m_window(window)
{
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::ForceTabbedDocks);
}

QDockWidget *Docks::add(QWidget *panel, const QString &id, const QString &title, Qt::DockWidgetArea area,
                        const QKeySequence &shortcut)
{
    auto *action = new QAction(title, this);
    auto *dock = new QDockWidget(action->iconText());
    dock->setObjectName(id);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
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

void Docks::present(QDockWidget *dock)
{
    constexpr int SideShare = 4;
    constexpr int BottomShare = 5;
    constexpr int WidestSide = 340;
    const bool isAtSide = m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea;
    const bool isFirstTime = dock->isHidden() && !m_sized.contains(dock);
    m_sized.insert(dock);
    if (dock->isHidden())
        m_askedFor.remove(dock);
    dock->show();
    dock->raise();
    if (isFirstTime && isAtSide)
        m_window.resizeDocks({dock}, {std::min(m_window.width() / SideShare, WidestSide)}, Qt::Horizontal);
    else if (isFirstTime)
        m_window.resizeDocks({dock}, {m_window.height() / BottomShare}, Qt::Vertical);
    if (isFirstTime && !isAtSide)
        m_window.resizeDocks({dock}, {m_window.width() / 2}, Qt::Horizontal);
}

} // namespace kernelpad
