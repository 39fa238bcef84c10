#pragma once

#include "checks/buildcache.h"
#include "checks/excuses.h"
#include "checks/problem.h"
#include "checks/toolchain.h"
#include "kernels/analysis.h"

#include <QSet>

namespace kernelpad {

struct CompileRequest {
    SharedAnalysis analysis;
    QString path;   ///< Of the file that the kernels are in; may be empty.
    QString python; ///< Empty for the one on PATH.
    QString cacheFolder;

    /// A file that is a kernel as a whole, as an analysis with that one kernel.
    static SharedAnalysis analysisOfWholeFile(const QString &text, Language language);
    static QString defaultCacheFolder();
};

struct CompileOutcome {
    Problems problems;
    int checked = 0; ///< Files that a compiler went through in full.
    int skipped = 0; ///< Files that it did not; each has a problem that says why.
    /// Something that is missing or failed on this machine, not in the file, kept a check from being made.
    bool isBlocked = false;

    /// One sentence, which says that all is well only if everything was checked.
    QString summary() const;
};

/// Runs the installed compilers on a file's kernels. Every method blocks, and none needs a GPU.
class Compilation
{
public:
    Compilation(CompileRequest request, Supervision supervision);

    CompileOutcome run();

    /// How to compile one kernel; the arguments do not yet say what to make of it.
    struct Plan {
        Tool tool;
        Invocation invocation;
        Circumstances circumstances;
        QStringList dropped;
        bool usesTorch = false;              ///< Its headers make a compile take many seconds.
        std::optional<Error> missingHeaders; ///< Then only the device code can be compiled.
    };
    Result<Plan> planFor(const Kernel &kernel);
    /// The same plan for just the device code, if that stands without PyTorch's headers.
    static std::optional<Invocation> deviceOnly(const Plan &plan);
    const BuildCache &cache() const { return m_cache; }

private:
    void check(const Kernel &kernel);
    bool checkDeviceCode(const Kernel &kernel, const Plan &plan);
    void precompileHeaders(Plan &plan);
    void take(const Kernel &kernel, const Plan &plan, const ToolOutput &output);
    void skip(const Kernel &kernel, const QString &reason, bool isBlocked);
    void postpone(const Kernel &kernel, const QString &message);
    Range placeOf(const Kernel &kernel) const;
    const Result<TorchHeaders> &torchHeaders();

    CompileRequest m_request;
    Supervision m_supervision;
    BuildCache m_cache;
    std::optional<Result<TorchHeaders>> m_torchHeaders;
    CompileOutcome m_outcome;
    QSet<int> m_failedCalls;
};

} // namespace kernelpad
