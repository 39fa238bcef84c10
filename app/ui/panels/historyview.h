#pragma once

#include "document/background.h"
#include "ir/history.h"
#include "ui/theme/appearance.h"

#include <QWidget>

namespace kernelpad {

class StatusLabel;
class CountChart;
class LongList;

/// The passes that made, changed and removed one operation, and how many of its name each dump holds.
class HistoryView : public QWidget
{
    Q_OBJECT

public:
    explicit HistoryView(const Appearance &appearance);

    /// For the line that is so many below a pass's banner.
    void trace(const SharedBytes &source, const std::shared_ptr<const ir::PassDump> &dump, int pass, qint64 linesBelow);
    void dismiss();

Q_SIGNALS:
    void eventChosen(const kernelpad::ir::OperationHistory::Event &event);
    void passChosen(int pass);

private:
    struct Findings {
        std::shared_ptr<const ir::PassDump> dump;
        ir::OperationHistory history;
        std::vector<int> counts;
    };

    void take(const Result<Findings> &findings);

    StatusLabel *m_title;
    CountChart *m_chart;
    LongList *m_list;
    std::vector<ir::OperationHistory::Event> m_events;
    Background<Result<Findings>> m_job;
};

} // namespace kernelpad
