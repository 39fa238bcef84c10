#include "ui/editor/scroller.h"

#include <QAbstractScrollArea>
#include <QScopedValueRollback>
#include <QScreen>
#include <QScrollBar>

namespace kernelpad {
namespace {

/// Columns that stay in sight beside the cursor.
constexpr int ColumnsAround = 4;

} // namespace

Scroller::Scroller(QAbstractScrollArea &area, Screen &picture, const Folds &folds)
    : m_area(area)
    , m_picture(picture)
    , m_folds(folds)
{
}

int Scroller::rowCount() const
{
    const int height = m_area.isVisible() ? m_area.viewport()->height() : m_area.screen()->size().height();
    return std::max(1, static_cast<int>(height / m_picture.rowHeight()));
}

/// The top at which the last row is at the bottom.
Screen::Place Scroller::lastTop()
{
    const int line = m_folds.lineOfRow(m_folds.rowCount() - 1);
    if (!m_area.isVisible()) // Its size is not known yet.
        return {line, 0};
    const int row = m_picture.wraps() ? m_picture.line(line).rowCount() - 1 : 0;
    return m_picture.moved({line, row}, 1 - rowCount());
}

void Scroller::setTop(Screen::Place top)
{
    m_picture.setTop(top);
    updateBars();
}

void Scroller::showColumn(qreal x, bool startsFromLeft)
{
    const qreal room = ColumnsAround * m_picture.spaceWidth();
    const qreal least = x + Screen::Margin + room - m_area.viewport()->width();
    // A view that has to go back goes all the way, if the column is in sight from there.
    const bool goesHome = startsFromLeft || (x - room < m_picture.left() && least <= 0);
    const qreal left = std::max(least, goesHome ? 0 : std::min<qreal>(m_picture.left(), x - room));
    if (const int wanted = m_picture.wrapsCode() ? 0 : std::max(0, qRound(left)); wanted != m_picture.left()) {
        m_picture.setLeft(wanted);
        updateBars();
    }
}

void Scroller::updateBars()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    const Screen::Place last = lastTop();
    if (last < m_picture.top())
        m_picture.setTop(last);
    QScrollBar &vertical = *m_area.verticalScrollBar();
    vertical.setRange(0, m_folds.rowOf(last.line) + (last.row > 0 ? 1 : 0));
    vertical.setPageStep(rowCount());
    vertical.setValue(m_picture.top() == last ? vertical.maximum() : m_folds.rowOf(m_picture.top().line));

    QScrollBar &horizontal = *m_area.horizontalScrollBar();
    const int width = m_area.viewport()->width();
    const int beyond = qRound(m_picture.widest() + 2 * Screen::Margin) - width;
    if (m_picture.wrapsCode())
        m_picture.setLeft(0);
    horizontal.setRange(0, m_picture.wrapsCode() ? 0 : std::max(beyond, m_picture.left()));
    horizontal.setPageStep(width);
    horizontal.setSingleStep(qRound(ColumnsAround * m_picture.spaceWidth()));
    horizontal.setValue(m_picture.left());
}

void Scroller::followBars(bool isVertical)
{
    if (m_isUpdating)
        return;
    const QScrollBar &vertical = *m_area.verticalScrollBar();
    if (!isVertical)
        m_picture.setLeft(m_area.horizontalScrollBar()->value());
    else if (vertical.value() == vertical.maximum())
        m_picture.setTop(lastTop());
    else
        m_picture.setTop({m_folds.lineOfRow(std::min(vertical.value(), m_folds.rowCount() - 1)), 0});
}

} // namespace kernelpad
