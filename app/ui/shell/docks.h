#pragma once

#include "ui/menus/actionset.h"

class QDockWidget;
class QMainWindow;

#include <QSet>

namespace kernelpad {

/// The panels around the workspace. Each appears when it has something to show.
class Docks : public QObject
{
    Q_OBJECT

public:
    explicit Docks(QMainWindow &window);

    /// The window takes the panel over. The shortcut shows and focuses it, or hides it.
    QDockWidget *add(QWidget *panel, const QString &id, const QString &title, Qt::DockWidgetArea area,
                     const QKeySequence &shortcut);
    /// Brings a panel to the front without taking the focus.
    void present(QDockWidget *dock);
    /// Makes a panel at the bottom that high, unless the user has sized it. While it is open, it only grows.
    void fit(QDockWidget *dock, int height);
    /// Hides a panel again, unless the user has asked for it.
    void withdraw(QDockWidget *dock);
    void hideAllBut(const QString &id);
    /// Of the panels at the side, as the user has dragged it; 0 for a share of the window. Qt forgets it while they
    /// are hidden.
    int sideWidth() const { return m_sideWidth; }
    void setSideWidth(int width) { m_sideWidth = width; }
    const QList<QAction *> &actions() const { return m_actions; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// Null if none is open.
    QDockWidget *openAtSide() const;

    QMainWindow &m_window;
    QDockWidget *m_firstAtSide = nullptr;
    QList<QAction *> m_actions;
    QSet<const QDockWidget *> m_sized;
    QSet<const QDockWidget *> m_askedFor;
    QSet<const QDockWidget *> m_fitted;
    std::optional<int> m_fittedHeight; ///< Since it was opened.
    bool m_isSizedByUser = false;
    int m_sideWidth = 0;
};

} // namespace kernelpad
