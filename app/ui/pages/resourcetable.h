#pragma once

#include "ide/tuner.h"
#include "ui/theme/appearance.h"

#include <QTreeWidget>

namespace kernelpad {

/// The figures of each kernel, with their changes. It is as high as its rows, up to a few.
class ResourceTable : public QTreeWidget
{
    Q_OBJECT

public:
    enum Column : quint8 { Name, Registers, ScalarRegisters, Shared, Spills, Local, Threads, OccupancyShare, Limiter };

    explicit ResourceTable(const Appearance &appearance);

    void setRows(std::vector<Tuner::Row> rows);
    const std::vector<Tuner::Row> &rows() const { return m_rows; }
    /// Null if there is none.
    const Tuner::Row *currentRow() const;
    /// Emits nothing.
    void selectRow(int row);

Q_SIGNALS:
    /// By the user.
    void rowChosen();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    class Delegate;

    void fitColumns();
    void fill(QTreeWidgetItem &item, const Tuner::Row &row) const;

    const Appearance &m_appearance;
    Delegate *m_delegate;
    std::vector<Tuner::Row> m_rows;
};

} // namespace kernelpad
