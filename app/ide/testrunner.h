#pragma once

#include "checks/mlir/testrun.h"
#include "ide/checker.h"
#include "ide/edittrail.h"

#include <QTemporaryDir>

namespace kernelpad {

/// Works out what a document's RUN lines would run, runs that when told to, and gives the failures to its checker.
class TestRunner : public QObject
{
    Q_OBJECT

public:
    /// The checker's one runner, which it owns.
    static TestRunner &of(Checker &checker);

    /// Reads the lines as they are now. Returns whether they run just what they did when they were last read.
    bool readPlan(const QString &chosenTool);
    const TestPlan &plan() const { return m_plan; }
    /// Runs the plan that was last read, on the saved file.
    void run();
    /// Also drops the result.
    void stop();

    bool isRunning() const { return m_job.isBusy(); }
    const std::optional<Result<TestRun>> &result() const { return m_result; }
    /// Whether the text has been edited since the plan was read.
    bool isOutdated() const { return m_revision != m_checker.document().revision(); }
    /// Where a place of the text as it was then lies now.
    Position toPresent(Position place) const { return m_edits.toPresent(place); }

Q_SIGNALS:
    void changed();
    void outdated();
    void ended();

private:
    explicit TestRunner(Checker &checker);
    void take(Result<TestRun> result);

    Checker &m_checker;
    std::shared_ptr<QTemporaryDir> m_scratch; ///< A job that is being stopped may still use it.
    TestPlan::Setting m_setting;
    TestPlan m_plan;
    QString m_text;
    int m_revision = 0;
    EditTrail m_edits;
    std::optional<Result<TestRun>> m_result;
    Background<Result<TestRun>> m_job;
};

} // namespace kernelpad
