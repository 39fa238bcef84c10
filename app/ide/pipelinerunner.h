#pragma once

#include "checks/mlir/pipeline.h"
#include "ide/checker.h"

namespace kernelpad {

/// Runs a pipeline on a document's MLIR whenever either changes, and gives the diagnostics to the document's checker.
class PipelineRunner : public QObject
{
    Q_OBJECT

public:
    struct Order {
        QString chosenTool;
        QString pipeline;
        int kernel = 0; ///< Of the analysis, unless the document is MLIR itself.

        friend bool operator==(const Order &, const Order &) = default;
    };

    /// The checker's one runner, which it owns.
    static PipelineRunner &of(Checker &checker);

    /// Nothing is run without one.
    void setOrder(const std::optional<Order> &order);
    const std::optional<Order> &order() const { return m_order; }
    /// Of the last run that ended.
    const Result<PipelineRun> &result() const { return m_result; }
    bool isBusy() const { return m_order && !m_isCurrent; }

Q_SIGNALS:
    void busyChanged();
    void resultChanged();

private:
    explicit PipelineRunner(Checker &checker);
    void startSoon();
    void start();
    void take(Result<PipelineRun> result);

    Checker &m_checker;
    std::optional<Order> m_order;
    Result<PipelineRun> m_result;
    bool m_isCurrent = false;
    QTimer m_pause;
    Background<Result<PipelineRun>> m_job;
};

} // namespace kernelpad
