#pragma once

#include "checks/compile/buildplan.h"
#include "text/problem.h"

#include <QSet>

namespace kernelpad {

struct CompileOutcome {
    Problems problems;
    int checked = 0; ///< Files that a compiler went through in full.
    int skipped = 0; ///< Files that it did not; each has a problem that says why.
    /// Something that is missing or failed on this machine, not in the file, kept a check from being made.
    bool isBlocked = false;
    bool hasBrokenPython = false; ///< Then nothing was compiled. The lints say where it is broken.
    bool hasHiddenCall = false;   ///< There may be kernels that the analysis does not know.
    TrialValues trials = {};      ///< Those that the kernels were made with.

    /// Whether something was left out, other than what a comment in the file accepts.
    bool hasGaps() const;
    /// One sentence, which says that all is well only if everything was checked.
    QString verdict() const;
    /// The same, with the trial values that it rests on.
    QString summary() const;
};

/// Runs the installed compilers on a file's kernels. Every method blocks, and none needs a GPU.
class Compilation
{
public:
    Compilation(CompileRequest request, Supervision supervision);

    CompileOutcome run();

private:
    void check(const Kernel &kernel);
    bool checkDeviceCode(const Kernel &kernel, const BuildPlan &plan);
    void precompileHeaders(BuildPlan &plan);
    void take(const Kernel &kernel, const BuildPlan &plan, const ToolOutput &output);
    void noteDroppedFlags(const Kernel &kernel, const HostFlags &flags);
    void skip(const Kernel &kernel, const QString &reason, bool isBlocked);
    void postpone(const Kernel &kernel, const QString &message);
    Range placeOf(const Kernel &kernel) const;

    CompileRequest m_request;
    Supervision m_supervision;
    BuildPlanner m_planner;
    BuildCache m_cache;
    CompileOutcome m_outcome;
    QSet<int> m_failedCalls;
};

} // namespace kernelpad
