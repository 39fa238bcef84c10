#include "ui/theme/longlist.h"

#include "ui/theme/rowdelegate.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace kernelpad {

class LongList::Model : public QAbstractTableModel
{
public:
    enum Column : quint8 { Name, Detail, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid() || (index.column() == Detail && role != Qt::DisplayRole && role != Qt::TextAlignmentRole))
            return {};
        const auto row = [&] { return m_source(index.row()); };
        switch (role) {
        case Qt::DisplayRole: return index.column() == Name ? row().name : row().detail;
        case Qt::TextAlignmentRole:
            return int(Qt::AlignVCenter | (index.column() == Name ? Qt::AlignLeft : Qt::AlignRight));
        case Qt::ForegroundRole: return row().colour.isValid() ? QVariant(row().colour) : QVariant();
        case Qt::DecorationRole: return row().icon.isNull() ? QVariant() : QVariant(row().icon);
        case RowDelegate::NumberRole: return row().number;
        case RowDelegate::DepthRole: return row().depth;
        case RowDelegate::RemarkRole: return row().remark;
        default: return {};
        }
    }

    Qt::ItemFlags flags(const QModelIndex &index) const override
    {
        const bool isEnabled = index.isValid() && m_source(index.row()).isEnabled;
        return isEnabled ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags;
    }

    void set(int count, RowSource source)
    {
        if (count < m_count) {
            beginRemoveRows({}, count, m_count - 1);
            m_count = count;
            endRemoveRows();
        }
        m_source = std::move(source);
        if (m_count > 0)
            Q_EMIT dataChanged(index(0, Name), index(m_count - 1, Detail));
        if (count > m_count) {
            beginInsertRows({}, m_count, count - 1);
            m_count = count;
            endInsertRows();
        }
    }

private:
    int m_count = 0;
    RowSource m_source;
};

LongList::LongList(const QString &accessibleName)
    : m_model(new Model(this))
{
    setModel(m_model);
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new RowDelegate(this));
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + RowDelegate::Padding.height());
    horizontalHeader()->hide();
    horizontalHeader()->setResizeContentsPrecision(0); // The rows in view.
    horizontalHeader()->setSectionResizeMode(Model::Name, QHeaderView::Stretch);
    connect(this, &QTableView::clicked, this, &LongList::choose);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &LongList::selectedRowChanged);
}

void LongList::setRows(int count, RowSource source)
{
    const QSignalBlocker quiet(this);
    m_model->set(count, std::move(source));
    fitDetails();
}

void LongList::refresh()
{
    fitDetails();
    viewport()->update();
}

std::optional<int> LongList::selectedRow() const
{
    const QItemSelection selection = selectionModel()->selection();
    return selection.empty() ? std::nullopt : std::optional(selection.front().top());
}

void LongList::keepSelected(std::optional<int> row)
{
    const QSignalBlocker quiet(this);
    setAutoScroll(false);
    if (row)
        selectionModel()->setCurrentIndex(m_model->index(*row, Model::Name),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    else
        selectionModel()->clear();
    setAutoScroll(true);
}

void LongList::choose(const QModelIndex &index)
{
    if (index.flags().testFlag(Qt::ItemIsEnabled))
        Q_EMIT chosen(index.row());
}

void LongList::fitDetails()
{
    setColumnWidth(Model::Detail, sizeHintForColumn(Model::Detail));
}

void LongList::keyPressEvent(QKeyEvent *event)
{
    const bool isAtEitherEnd = event->key() == Qt::Key_Home || event->key() == Qt::Key_End;
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        choose(currentIndex());
    else if (isAtEitherEnd)
        setCurrentIndex(m_model->index(event->key() == Qt::Key_Home ? 0 : rowCount() - 1, Model::Name));
    else
        QTableView::keyPressEvent(event);
}

/// Qt goes through all the rows while the window waits.
void LongList::keyboardSearch(const QString &search)
{
    constexpr int MostSearched = 20'000;
    if (rowCount() <= MostSearched)
        QTableView::keyboardSearch(search);
}

void LongList::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    fitDetails();
}

void LongList::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitDetails();
}

} // namespace kernelpad
