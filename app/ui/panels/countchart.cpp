#include "ui/panels/countchart.h"

#include "ui/editor/tints.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace kernelpad {

CountChart::CountChart(const Appearance &appearance)
    : m_appearance(appearance)
{
    setAccessibleName(tr("Count of the operation in each dump"));
    setFixedHeight(3 * fontMetrics().height());
}

void CountChart::plot(std::shared_ptr<const ir::PassDump> dump, std::vector<int> counts)
{
    m_dump = std::move(dump);
    m_counts = std::move(counts);
    setVisible(!m_counts.empty());
    update();
}

int CountChart::passAt(int x) const
{
    const auto firstAt = [this](int column) { return qint64(column) * countOf(m_counts) / width(); };
    x = std::clamp(x, 0, width() - 1);
    const auto first = m_counts.begin() + firstAt(x);
    return static_cast<int>(std::max_element(first, m_counts.begin() + std::max(firstAt(x) + 1, firstAt(x + 1)))
                            - m_counts.begin());
}

void CountChart::paintEvent(QPaintEvent * /*event*/)
{
    constexpr float BarOpacity = 0.55F;
    constexpr int NarrowestSeparateBar = 4;
    constexpr int AboveCaption = 3;
    if (m_counts.empty())
        return;
    const ColourScheme &scheme = m_appearance.scheme();
    const int most = std::ranges::max(m_counts);
    const int full = height() - fontMetrics().height() - AboveCaption;
    QPainter painter(this);
    painter.fillRect(0, 0, width(), full, scheme.background);
    const bool hasRoomForGaps = countOf(m_counts) * NarrowestSeparateBar <= width();
    for (int x = 0; x < width(); ++x) {
        if (hasRoomForGaps && passAt(x) != passAt(x + 1))
            continue;
        const int count = m_counts[passAt(x)];
        const int bar = count == 0 ? 0 : std::max(2, static_cast<int>(qint64(full) * count / most));
        painter.fillRect(x, full - bar, 1, bar, translucent(scheme.look(Style::Function).colour, BarOpacity));
    }
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignHCenter, tr("Count by pass, at most %1").arg(most));
}

void CountChart::mousePressEvent(QMouseEvent *event)
{
    if (!m_counts.empty() && event->button() == Qt::LeftButton)
        Q_EMIT passChosen(passAt(event->position().toPoint().x()));
}

bool CountChart::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || m_counts.empty())
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const int pass = passAt(help->x());
    const QString text = u"%1  %2: %3"_s.arg(QString::number(pass + 1), m_dump->passes()[pass].banner.pass,
                                             QString::number(m_counts[pass]));
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

} // namespace kernelpad
