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
        const auto counts = ir::countsAcrossPasses(*source, *dump, history->operation, progress.stopToken());
        if (!counts)
            return Error{tr("The file %1.").arg(counts.error().message)};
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
    m_events = findings ? findings->history.events : std::vector<HistoryEvent>();
    const auto dump = findings ? findings->dump : nullptr;
    m_list->setRows(countOf(m_events), [events = m_events, dump](int row) -> LongList::Row {
        const HistoryEvent &event = events[row];
        const QString relative = QString::fromUtf8(event.relative);
        const QString link = event.kind == HistoryEvent::Kind::Created ? tr("from %1") : tr("by %1");
        return {.name = dump->passes()[event.pass].banner.pass,
                .detail = event.isCertain ? nameOfEvent(event) : tr("%1?").arg(nameOfEvent(event)),
                .number = event.pass + 1,
                .remark = relative.isEmpty() ? QString() : link.arg(relative)};
    });
    m_chart->plot(dump, findings ? findings->counts : std::vector<int>());
    if (!findings)
        return m_title->say(findings.error().message);
    QString title = QString::fromUtf8(findings->history.operation);
    if (m_events.empty())
        title = tr("%1: no pass of this dump changes it.").arg(title);
    else if (!std::ranges::all_of(m_events, &HistoryEvent::isCertain))
        title = tr("%1. A ? marks where it may be taken for another of its name.").arg(title);
    m_title->say(title);
}

} // namespace kernelpad
