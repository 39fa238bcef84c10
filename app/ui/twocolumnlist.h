#pragma once

#include <QTreeWidget>

namespace kernelpad {

/// Gives a view the look that all lists here share: no frame or header, roomy rows, and a muted last column.
void styleAsList(QTreeView *view, const QString &accessibleName, int wideColumn);

/// Names with a detail each. A click or Enter chooses one.
class TwoColumnList : public QTreeWidget
{
    Q_OBJECT

public:
    enum class Wide : quint8 { First, Second };

    TwoColumnList(const QString &accessibleName, Wide wide);

Q_SIGNALS:
    void chosen(QTreeWidgetItem *item);

protected:
    void keyPressEvent(QKeyEvent *event) override;
};

} // namespace kernelpad
