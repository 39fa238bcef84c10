#include "ide/testrunner.h"

#include "ide/cancellation.h"

namespace kernelpad {

TestRunner &TestRunner::of(Checker &checker)
{
    auto *runner = checker.findChild<TestRunner *>();
    return runner ? *runner : *new TestRunner(checker);
}

TestRunner::TestRunner(Checker &checker)
    : QObject(&checker)
    , m_checker(checker)
    , m_job([this](Result<TestRun> result) { take(std::move(result)); }, Lane::Compiler)
{
    connect(&checker.document(), &TextModel::edited, this, [this](const TextChange &change) {
        if (m_plan.lines.empty())
            return;
        m_edits.add(m_checker.document().revision(), change.shifts);
        if (m_revision + 1 == m_checker.document().revision())
            Q_EMIT outdated();
    });
}

bool TestRunner::readPlan(const QString &chosenTool)
{
    const Document &document = m_checker.document();
    const QStringList earlier = m_plan.shown();
    if (!m_scratch)
        m_scratch = std::make_shared<QTemporaryDir>();
    m_setting = {document.path(), m_scratch->path(), chosenTool};
    m_text = mayBeTest(document) ? document.text().slice(document.text().whole()) : QString();
    m_plan = TestPlan::of(m_text, m_setting);
    m_revision = document.revision();
    m_edits = {};
    stop();
    return !earlier.empty() && m_plan.shown() == earlier;
}

void TestRunner::run()
{
    if (!m_scratch->isValid())
        return take(Error{tr("no temporary folder can be made: %1").arg(m_scratch->errorString())});
    m_job.start([plan = m_plan, text = m_text, setting = m_setting, scratch = m_scratch](Progress &progress) {
        return TestRun::of(plan, text, setting, cancelledWith(progress));
    });
    Q_EMIT changed();
}

void TestRunner::stop()
{
    m_job.cancel();
    m_result.reset();
    m_checker.setLive(Checker::Reporter::Test, {});
    Q_EMIT changed();
}

void TestRunner::take(Result<TestRun> result)
{
    Problems problems;
    if (result && !result->steps.empty()) {
        for (const TestRun::Miss &miss : result->steps.back().misses) {
            Problem &problem = problems.emplace_back(miss.problem);
            problem.range = narrowed(Extent{toPresent(problem.range.begin), toPresent(problem.range.end)});
        }
    }
    m_result = std::move(result);
    m_checker.setLive(Checker::Reporter::Test, std::move(problems));
    Q_EMIT changed();
    Q_EMIT ended();
}

} // namespace kernelpad
