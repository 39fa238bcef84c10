#include "ui/pages/occupancyplot.h"

#include "ui/editor/tints.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace kernelpad {

OccupancyPlot::OccupancyPlot(const Appearance &appearance)
    : m_appearance(appearance)
{
    setAccessibleName(tr("Occupancy by block size"));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void OccupancyPlot::plot(const KernelResources &kernel, const QString &architecture)
{
    m_warpSize = std::max(1, kernel.warpSize);
    m_threads = kernel.threads;
    m_bars.clear();
    for (int threads = m_warpSize; threads <= Occupancy::MostThreads; threads += m_warpSize) {
        if (const auto occupancy = occupancyOf(kernel, architecture, threads))
            m_bars.push_back(*occupancy);
    }
    setVisible(!m_bars.empty());
    update();
}

QSize OccupancyPlot::sizeHint() const
{
    constexpr int Width = 192;
    return {Width, 3 * fontMetrics().height()};
}

int OccupancyPlot::barAt(int x) const
{
    return std::clamp(x * countOf(m_bars) / width(), 0, countOf(m_bars) - 1);
}

void OccupancyPlot::paintEvent(QPaintEvent * /*event*/)
{
    constexpr qreal LabelScale = 0.8;
    constexpr float TrackOpacity = 0.07F;
    constexpr float BarOpacity = 0.35F;
    const ColourScheme &scheme = m_appearance.scheme();
    const QColor accent = scheme.look(Style::Function).colour;
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * LabelScale);
    QPainter painter(this);
    painter.setFont(small);
    const qreal full = height() - painter.fontMetrics().height();
    const qreal step = qreal(width()) / std::max(1, countOf(m_bars));
    for (int index = 0; index < countOf(m_bars); ++index) {
        const bool isCurrent = m_threads && (*m_threads - 1) / m_warpSize == index;
        const qreal bar = full * m_bars[index].share;
        painter.fillRect(QRectF(index * step, 0, step - 1, full), translucent(scheme.text(), TrackOpacity));
        painter.fillRect(QRectF(index * step, full - bar, step - 1, bar),
                         isCurrent ? accent : translucent(accent, BarOpacity));
    }
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, QString::number(m_warpSize));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignHCenter, tr("occupancy by block"));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, QString::number(Occupancy::MostThreads));
}

void OccupancyPlot::mousePressEvent(QMouseEvent *event)
{
    if (!m_bars.empty() && event->button() == Qt::LeftButton)
        Q_EMIT threadsChosen((barAt(event->position().toPoint().x()) + 1) * m_warpSize);
}

bool OccupancyPlot::event(QEvent *event)
{
    constexpr int Percent = 100;
    if (event->type() != QEvent::ToolTip || m_bars.empty())
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const int bar = barAt(help->x());
    QToolTip::showText(help->globalPos(),
                       tr("%1 threads: %2%, limited by %3")
                           .arg((bar + 1) * m_warpSize)
                           .arg(qRound(Percent * m_bars[bar].share))
                           .arg(m_bars[bar].limiterTitle()),
                       this);
    return true;
}

} // namespace kernelpad
