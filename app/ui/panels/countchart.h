#pragma once

#include "ir/passdump.h"
#include "ui/theme/appearance.h"

#include <QWidget>

namespace kernelpad {

/// A bar for each banner of a dump. It hides while there are none.
class CountChart : public QWidget
{
    Q_OBJECT

public:
    explicit CountChart(const Appearance &appearance);

    void plot(std::shared_ptr<const ir::PassDump> dump, std::vector<int> counts);

Q_SIGNALS:
    void passChosen(int pass);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    /// Of those that share a column of pixels, the one with the highest count.
    int passAt(int x) const;

    const Appearance &m_appearance;
    std::shared_ptr<const ir::PassDump> m_dump;
    std::vector<int> m_counts;
};

} // namespace kernelpad
