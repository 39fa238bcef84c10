#include "ide/pipelinerunner.h"

#include "checks/mlir/opttool.h"
#include "ide/cancellation.h"

#include <QDir>

namespace kernelpad {

PipelineRunner &PipelineRunner::of(Checker &checker)
{
    auto *runner = checker.findChild<PipelineRunner *>();
    return runner ? *runner : *new PipelineRunner(checker);
}

PipelineRunner::PipelineRunner(Checker &checker)
    : QObject(&checker)
    , m_checker(checker)
    , m_job([this](Result<PipelineRun> result) { take(std::move(result)); }, Lane::Compiler)
{
    constexpr int PauseMs = 200;
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMs);
    connect(&m_pause, &QTimer::timeout, this, &PipelineRunner::start);
    connect(&checker.document(), &TextModel::edited, this, &PipelineRunner::startSoon);
    connect(&checker.document().analyser(), &Analyser::analysisReplaced, this, &PipelineRunner::startSoon);
}

void PipelineRunner::setOrder(const std::optional<Order> &order)
{
    if (order == m_order)
        return;
    const bool isFirst = !std::exchange(m_order, order);
    startSoon();
    if (!order)
        take({});
    else if (isFirst)
        start();
}

void PipelineRunner::startSoon()
{
    m_job.cancel();
    m_isCurrent = false;
    if (m_order) {
        m_pause.start();
        Q_EMIT busyChanged();
    }
}

void PipelineRunner::start()
{
    const Document &document = m_checker.document();
    m_pause.stop();
    if (!m_order)
        return;
    if (!document.isSettled())
        return m_pause.start();
    const QString folder = QFileInfo(document.path()).absolutePath();
    m_job.start(
        [order = *m_order, known = document.analysis(), text = document.text(),
         folder = QFileInfo(folder).isDir() ? folder : QDir::tempPath()](Progress &progress) -> Result<PipelineRun> {
            const auto tool = optToolOf(order.chosenTool);
            const auto analysis = known ? known : analysisOfKernelFile(text, Language::Mlir);
            if (!tool || !analysis)
                return tool ? analysis.error() : tool.error();
            const auto &kernels = (*analysis)->kernels;
            if (order.kernel >= countOf(kernels) || kernels[order.kernel].language != Language::Mlir)
                return Error{tr("put the cursor in a string that holds MLIR")};
            return PipelineRun::of(kernels[order.kernel], {*tool, order.pipeline, folder}, cancelledWith(progress));
        });
}

void PipelineRunner::take(Result<PipelineRun> result)
{
    m_result = std::move(result);
    m_isCurrent = true;
    m_checker.setLive(Checker::Reporter::Pipeline, m_result ? m_result->problems : Problems());
    Q_EMIT resultChanged();
    Q_EMIT busyChanged();
}

} // namespace kernelpad
