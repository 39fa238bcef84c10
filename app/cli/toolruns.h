#pragma once

#include "checks/compile/buildplan.h"
#include "cli/inputs.h"
#include "kernels/trials.h"

#include <QCommandLineParser>
#include <QMutex>

namespace kernelpad::cli {

/// What the commands that run compilers have in common: their options, and stopping. Any thread may use it.
class ToolRuns
{
public:
    static QList<QCommandLineOption> options();
    static QCommandLineOption trialOption();
    /// Nothing, with the cause on the console, if an option is wrong.
    static std::optional<Trials> trialsIn(const QCommandLineParser &arguments, Console &console);
    static bool hasValidOptions(const QCommandLineParser &arguments, Console &console);

    explicit ToolRuns(const QCommandLineParser &arguments);

    /// Compilers run in process groups of their own, out of Ctrl+C's reach, so they are stopped from here.
    static void catchInterruptions();
    const QString &python() const { return m_python; }
    const Supervision &supervision() const { return m_supervision; }
    /// With the analysis of a script, or of a file that is a kernel as a whole.
    CompileRequest requestFor(const Input &input, const TrialValues &trials);
    /// Reports an interruption, and the trial values that no file had a use for.
    void finish(const Trials &trials, Console &console) const;

private:
    QString m_python;
    QString m_cacheFolder = CompileRequest::defaultCacheFolder();
    Supervision m_supervision;
    QMutex m_mutex;
    TrialValues m_used;
};

bool isWholeKernel(const Input &input);

} // namespace kernelpad::cli
