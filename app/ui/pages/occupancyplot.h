#pragma once

#include "checks/machine/occupancy.h"
#include "ui/theme/appearance.h"

#include <QWidget>

namespace kernelpad {

/// Occupancy against block size, with a bar for each whole number of warps.
class OccupancyPlot : public QWidget
{
    Q_OBJECT

public:
    explicit OccupancyPlot(const Appearance &appearance);

    /// It hides if the GPU's limits are not known.
    void plot(const KernelResources &kernel, const QString &architecture);
    QSize sizeHint() const override;

Q_SIGNALS:
    void threadsChosen(int threads);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    int barAt(int x) const;

    const Appearance &m_appearance;
    std::vector<Occupancy> m_bars;
    int m_warpSize = 1;
    std::optional<int> m_threads;
};

} // namespace kernelpad
