#include "ui/pages/resourcetable.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace kernelpad {
namespace {

using Figure = std::optional<int> (*)(const Tuner::Figures &);

std::optional<int> percentOf(const Tuner::Figures &figures)
{
    constexpr int Whole = 100;
    return figures.occupancy ? std::optional(qRound(Whole * figures.occupancy->share)) : std::nullopt;
}

std::optional<int> sharedBytesOf(const Tuner::Figures &figures)
{
    return figures.kernel.sharedBytes + figures.kernel.dynamicSharedBytes.value_or(0);
}

/// "40 (+8)"
QString withChange(const Tuner::Row &row, Figure figureOf, const QString &format = u"%1"_s)
{
    const auto now = figureOf(row.now);
    const auto before = row.before ? figureOf(*row.before) : std::nullopt;
    if (!now)
        return u"?"_s;
    if (!before || before == now)
        return format.arg(*now);
    return u"%1 (%2%3)"_s.arg(format.arg(*now), now > before ? u"+" : u"−", QString::number(std::abs(*now - *before)));
}

} // namespace

class ResourceTable::Delegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    bool showsChanges = true;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        constexpr QSize Padding{8, 6};
        return QStyledItemDelegate::sizeHint(option, index) + Padding;
    }

protected:
    /// A warning keeps its colour in the selected row.
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.data(Qt::ForegroundRole).isValid())
            option->palette.setBrush(QPalette::HighlightedText, option->palette.text());
        if (index.column() != Name && !showsChanges)
            option->text = option->text.section(u" ("_s, 0, 0);
    }
};

ResourceTable::ResourceTable(const Appearance &appearance)
    : m_appearance(appearance)
    , m_delegate(new Delegate(this))
{
    setAccessibleName(tr("Resources of each kernel"));
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setColumnCount(Limiter + 1);
    setItemDelegate(m_delegate);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);
    connect(this, &QTreeWidget::currentItemChanged, this, &ResourceTable::rowChosen);
    connect(this, &QTreeWidget::itemClicked, this, &ResourceTable::rowChosen);
    connect(&appearance, &Appearance::changed, this, [this] { setRows(m_rows); });
}

void ResourceTable::fill(QTreeWidgetItem &item, const Tuner::Row &row) const
{
    const KernelResources &kernel = row.now.kernel;
    const QColor warning = m_appearance.scheme().look(Style::Warning).colour;
    if (!row.fault.isEmpty()) {
        item.setText(Name, u"%1: %2"_s.arg(row.trial, row.fault));
        item.setToolTip(Name, plainToolTip(item.text(Name)));
        item.setForeground(Name, warning);
        return;
    }
    // Shared memory that is asked for at run time can only lower it.
    const bool isBound = !kernel.dynamicSharedBytes;
    item.setText(Name, row.trial.isEmpty() ? kernel.name : u"%1  %2"_s.arg(row.trial, kernel.name));
    item.setToolTip(Name, plainToolTip(item.text(Name)));
    item.setText(Registers, withChange(row, [](auto &each) -> std::optional<int> { return each.kernel.registers; }));
    item.setText(ScalarRegisters, withChange(row, [](auto &each) { return each.kernel.scalarRegisters; }));
    item.setText(Shared, withChange(row, sharedBytesOf, isBound ? u"≥ %1"_s : u"%1"_s));
    item.setToolTip(
        Shared,
        isBound
            ? tr("%1 bytes are static. The dynamic ones are known only when the program runs.").arg(kernel.sharedBytes)
            : tr("%1 static and %2 dynamic bytes").arg(kernel.sharedBytes).arg(*kernel.dynamicSharedBytes));
    item.setText(Spills, withChange(row, [](auto &each) -> std::optional<int> { return each.kernel.spillBytes; }));
    item.setToolTip(Spills, tr("Bytes of registers that each thread stores to local memory"));
    item.setText(Local, withChange(row, [](auto &each) -> std::optional<int> { return each.kernel.localBytes; }));
    item.setToolTip(Local,
                    tr("Bytes of slow local memory for each thread: spills, and arrays that are not in registers"));
    item.setText(Threads, kernel.threads ? QString::number(*kernel.threads) : u"?"_s);
    if (kernel.isSizedByBounds) {
        item.setText(Threads, u"≤ "_s + item.text(Threads));
        item.setToolTip(Threads, tr("From __launch_bounds__, as no launch tells the size"));
    }
    item.setText(OccupancyShare, withChange(row, percentOf, isBound ? u"≤ %1%"_s : u"%1%"_s));
    if (const auto &occupancy = row.now.occupancy) {
        item.setText(Limiter, occupancy->limiterTitle());
        item.setToolTip(OccupancyShare,
                        tr("%n block(s) of %1 threads at a time, limited by %2", nullptr, occupancy->blocks)
                            .arg(kernel.threads.value_or(0))
                            .arg(occupancy->limiterTitle()));
    } else if (!kernel.threads) {
        item.setToolTip(OccupancyShare, tr("The block size is not known. Give one above."));
    }
    for (const auto &[column, bytes] :
         {std::pair(Spills, &KernelResources::spillBytes), std::pair(Local, &KernelResources::localBytes)}) {
        if (kernel.*bytes == 0)
            continue;
        QFont font = this->font();
        font.setBold(row.before && kernel.*bytes > row.before->kernel.*bytes);
        item.setFont(column, font);
        item.setForeground(column, warning);
    }
    for (int column = Registers; column <= Limiter; ++column)
        item.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

void ResourceTable::setRows(std::vector<Tuner::Row> rows)
{
    constexpr int MostRowsShown = 8;
    const QSignalBlocker quiet(this);
    const int current = indexOfTopLevelItem(currentItem());
    const int scrolled = verticalScrollBar()->value();
    m_rows = std::move(rows);
    clear();
    const bool isAmd =
        std::ranges::any_of(m_rows, [](auto &row) { return row.now.kernel.scalarRegisters.has_value(); });
    setHeaderLabels({tr("Kernel"), isAmd ? tr("VGPRs") : tr("Regs"), tr("SGPRs"), isAmd ? tr("LDS") : tr("Shared"),
                     tr("Spills"), tr("Local"), tr("Block"), tr("Occ."), tr("Limit")});
    headerItem()->setToolTip(OccupancyShare, tr("Theoretical occupancy"));
    for (int column = Registers; column <= Limiter; ++column)
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    // Each change of an item in the table would measure the columns again.
    QList<QTreeWidgetItem *> items;
    for (const Tuner::Row &row : m_rows)
        fill(*items.emplace_back(new QTreeWidgetItem), row);
    addTopLevelItems(items);
    for (int row = 0; row < countOf(m_rows); ++row) {
        if (!m_rows[row].fault.isEmpty())
            items[row]->setFirstColumnSpanned(true);
    }
    selectRow(std::clamp(current, 0, std::max(0, countOf(m_rows) - 1)));
    verticalScrollBar()->setValue(scrolled);
    setFixedHeight(header()->sizeHint().height()
                   + std::max(0, sizeHintForRow(0)) * std::min(MostRowsShown, countOf(m_rows)));
    setVisible(!m_rows.empty());
    fitColumns();
}

/// In a narrow pane the least telling columns make room for the names, and then the changes do.
void ResourceTable::fitColumns()
{
    constexpr int FewestCharacters = 14;
    const auto hasAny = [this](auto test) { return std::ranges::any_of(m_rows, test); };
    int forNames = FewestCharacters * fontMetrics().averageCharWidth();
    for (const Tuner::Row &row : m_rows)
        forNames = std::max(forNames, fontMetrics().horizontalAdvance(row.trial + u"  kernel…"_s));
    // A trial value leads its row, and must be whole.
    setTextElideMode(hasAny([](auto &row) { return !row.trial.isEmpty(); }) ? Qt::ElideRight : Qt::ElideMiddle);
    const auto widthOf = [this](int column) {
        return isColumnHidden(column) ? 0 : std::max(sizeHintForColumn(column), header()->sectionSizeHint(column));
    };
    const auto fitsWithout = [&](std::initializer_list<Column> dispensable) {
        setColumnHidden(ScalarRegisters, !hasAny([](auto &row) { return row.now.kernel.scalarRegisters.has_value(); }));
        setColumnHidden(Local, !hasAny([](auto &row) { return row.now.kernel.localBytes > 0; }));
        for (const Column column : {Threads, Limiter, Shared})
            showColumn(column);
        int needed = forNames;
        for (int column = Registers; column < columnCount(); ++column)
            needed += widthOf(column);
        for (const Column column : dispensable) {
            if (needed <= viewport()->width())
                break;
            needed -= widthOf(column);
            hideColumn(column);
        }
        return needed <= viewport()->width();
    };
    m_delegate->showsChanges = true;
    if (!fitsWithout({Threads, ScalarRegisters, Limiter, Shared})) {
        m_delegate->showsChanges = false;
        fitsWithout({Threads, ScalarRegisters, Limiter, Shared, Local});
    }
    header()->setSectionResizeMode(Name, QHeaderView::Stretch); // It measures the others again.
}

void ResourceTable::resizeEvent(QResizeEvent *event)
{
    QTreeWidget::resizeEvent(event);
    fitColumns();
}

const Tuner::Row *ResourceTable::currentRow() const
{
    const int row = indexOfTopLevelItem(currentItem());
    return row >= 0 && m_rows[row].fault.isEmpty() ? &m_rows[row] : nullptr;
}

void ResourceTable::selectRow(int row)
{
    const QSignalBlocker quiet(this);
    setCurrentItem(topLevelItem(row));
}

} // namespace kernelpad
