#pragma once

#include <QTreeWidget>

namespace kernelpad {

/// Names with a muted detail each. A click or Enter chooses one.
class TwoColumnList : public QTreeWidget
{
    Q_OBJECT

public:
    enum class Wide : quint8 { First, Second };

    TwoColumnList(const QString &accessibleName, Wide wide);

    /// Takes them in place of its own, and keeps the current row and the scroll position. Fill an item before it is
    /// handed over: each later change measures the columns again.
    void setItems(const QList<QTreeWidgetItem *> &items);
    /// An item that cannot be chosen.
    static QTreeWidgetItem *remark(const QString &text);

Q_SIGNALS:
    void chosen(QTreeWidgetItem *item);

protected:
    void keyPressEvent(QKeyEvent *event) override;
};

} // namespace kernelpad
