#include "ui/panels/historyview.h"

#include "ir/operations.h"
#include "ui/panels/countchart.h"
#include "ui/theme/icons.h"
#include "ui/theme/longlist.h"
#include "ui/theme/statuslabel.h"

#include <QBoxLayout>
#include <QToolButton>

namespace kernelpad {
namespace {

using HistoryEvent = ir::OperationHistory::Event;

QString nameOfEvent(const HistoryEvent &event)
{
    switch (event.kind) {
    case HistoryEvent::Kind::Created: return HistoryView::tr("created");
    case HistoryEvent::Kind::Changed: return HistoryView::tr("changed");
    case HistoryEvent::Kind::Moved: return HistoryView::tr("moved");
    case HistoryEvent::Kind::Removed:
        return event.relative.isEmpty() ? HistoryView::tr("removed") : HistoryView::tr("replaced");
    case HistoryEvent::Kind::Unknown: break;
    }
    return HistoryView::tr("unknown");
}

} // namespace

HistoryView::HistoryView(const Appearance &appearance)
    : m_title(new StatusLabel)
    , m_chart(new CountChart(appearance))
    , m_list(new LongList(tr("History of the operation")))
    , m_job([this](const Result<Findings> &findings) { take(findings); })
{
    constexpr QMargins AroundTitle{0, 0, 2, 0};
    m_title->setForegroundRole(QPalette::WindowText);
    auto *close = new QToolButton;
    close->setAutoRaise(true);
    close->setIcon(themedIcon(u"close"));
    close->setText(tr("Close History"));
    auto *header = new QHBoxLayout;
    header->setContentsMargins(AroundTitle);
    header->addWidget(m_title, 1);
    header->addWidget(close, 0, Qt::AlignTop);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(header);
    column->addWidget(m_chart);
    column->addWidget(m_list, 1);
    hide();

    connect(close, &QToolButton::clicked, this, &HistoryView::dismiss);
    connect(m_chart, &CountChart::passChosen, this, &HistoryView::passChosen);
    connect(m_list, &LongList::chosen, this, [this](int row) { Q_EMIT eventChosen(m_events[row]); });
}

void HistoryView::trace(const SharedBytes &source, const std::shared_ptr<const ir::PassDump> &dump, int pass,
                        qint64 linesBelow)
{
    take(Error{tr("Following the operation…")});
    show();
    m_job.start([=](Progress &progress) -> Result<Findings> {
        const auto history = ir::OperationHistory::of(*source, *dump, pass, linesBelow, progress.stopToken());
        if (!history)
            return Error{tr("No history: %1.").arg(history.error().message)};
        auto counts = ir::countsAcrossPasses(*source, *dump, history->operation, progress.stopToken());
        if (!counts)
            return Error{tr("The file %1.").arg(counts.error().message)};
        // A pass that ran on another function has left this one as it was.
        const QString function = QString::fromUtf8(history->function);
        for (int index = 1; index < countOf(*counts) && !function.isEmpty(); ++index) {
            const QString &scope = dump->passes()[index].banner.scope;
            if ((*counts)[index] == 0 && scope.contains(u'@') && !scope.contains(u"module")
                && !scope.endsWith(function))
                (*counts)[index] = (*counts)[index - 1];
        }
        return Findings{dump, *history, *counts};
    });
}

void HistoryView::dismiss()
{
    m_job.cancel();
    hide();
}

void HistoryView::take(const Result<Findings> &findings)
{
    constexpr int BelowPass = 3;
    std::vector<LongList::Row> rows;
    m_events.clear();
    const auto dump = findings ? findings->dump : nullptr;
    const auto doubted = [](const QString &text, bool isCertain) { return isCertain ? text : tr("%1?").arg(text); };
    for (const HistoryEvent &event : findings ? findings->history.events : std::vector<HistoryEvent>()) {
        rows.push_back({.name = dump->passes()[event.pass].banner.pass,
                        .detail = doubted(nameOfEvent(event), event.isCertain),
                        .number = event.pass + 1});
        if (!event.relative.isEmpty()) {
            const QString link = event.kind == HistoryEvent::Kind::Created ? tr("from %1") : tr("by %1");
            rows.push_back({.name = doubted(link.arg(QString::fromUtf8(event.relative)), event.isRelativeCertain),
                            .depth = BelowPass});
        }
        m_events.resize(rows.size(), event);
    }
    m_list->setRows(countOf(rows), [rows](int row) { return rows[row]; });
    m_chart->plot(dump, findings ? findings->counts : std::vector<int>());
    if (!findings)
        return m_title->say(findings.error().message);
    QString title = QString::fromUtf8(findings->history.operation);
    if (m_events.empty())
        title = tr("%1: no pass of this dump changes it.").arg(title);
    else if (std::ranges::any_of(rows, [](const LongList::Row &row) { return (row.name + row.detail).contains(u'?'); }))
        title = tr("%1 (steps with “?” are uncertain)").arg(title);
    m_title->say(title);
}

} // namespace kernelpad
