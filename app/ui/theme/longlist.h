#pragma once

#include <QTableView>

#include <functional>
#include <optional>

namespace kernelpad {

/// Looks like a TwoColumnList, but asks only for the rows that it shows, so there may be millions.
/// It is a table because Qt's lists and trees lay out every row.
class LongList : public QTableView
{
    Q_OBJECT

public:
    struct Row {
        QString name;
        QString detail = {};
        QColor colour = {}; ///< Of the name, if it is valid.
        bool isEnabled = true;
        int number = 0; ///< Stands in a column before the name, unless it is 0.
        int depth = 0;
        QString remark = {}; ///< Follows the name, muted.
        QIcon icon = {};
    };
    using RowSource = std::function<Row(int row)>;

    explicit LongList(const QString &accessibleName);

    /// The list stays scrolled as it is.
    void setRows(int count, RowSource source);
    /// Asks for the rows in view again.
    void refresh();
    int rowCount() const { return model()->rowCount(); }
    std::optional<int> selectedRow() const;
    /// Neither scrolls nor emits.
    void keepSelected(std::optional<int> row);
    void keyboardSearch(const QString &search) override;

Q_SIGNALS:
    /// By a click or by Enter.
    void chosen(int row);
    void selectedRowChanged();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    class Model;

    void choose(const QModelIndex &index);
    void fitDetails();

    Model *m_model;
};

} // namespace kernelpad
