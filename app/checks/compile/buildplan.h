#pragma once

#include "checks/compile/buildcache.h"
#include "tools/hostflags.h"
#include "tools/pythonpaths.h"
#include "tools/toolchain.h"

namespace kernelpad {

struct CompileRequest {
    SharedAnalysis analysis;
    QString path;   ///< Of the file that the kernels are in; may be empty.
    QString python; ///< Empty for the one on PATH.
    QString cacheFolder;
    QString optTool = {}; ///< Empty for the installed mlir-opt.

    /// The one that relative paths start from.
    QString folder() const;
    /// A file that is a kernel as a whole, as an analysis with that one kernel.
    static SharedAnalysis analysisOfWholeFile(const QString &text, Language language, const TrialValues &trials = {});
    static QString defaultCacheFolder();
};

/// How to compile one kernel with what is installed.
struct BuildPlan {
    Tool tool;
    HostFlags flags;
    /// Its arguments do not yet say which GPU it is for, or what to make of it.
    Invocation invocation;
    QStringList checkArguments;          ///< Those that do, for a check.
    bool isGuess = false;                ///< The text may be one that the program never makes, or not for this GPU.
    bool isHipified = false;             ///< The real build would translate CUDA's names first.
    bool usesTorch = false;              ///< Its headers make a compile take many seconds.
    std::optional<Error> missingHeaders; ///< Then only the device code can be compiled.

    /// The invocation for just the device code, if that stands without PyTorch's headers.
    std::optional<Invocation> deviceOnly() const;
};

/// The chosen GPU, or the usual one if that is empty.
QString architectureFor(Compiler compiler, const QString &chosen);

/// Why no compiler can be given a kernel as its host would give it; nothing if one can.
std::optional<QString> obstacleTo(const Analysis &analysis, const Kernel &kernel);

/// Joins a host's flags to the tools and headers of this machine. It blocks while it asks them where they are.
class BuildPlanner
{
public:
    BuildPlanner(CompileRequest request, Supervision supervision);

    Result<BuildPlan> planFor(const Kernel &kernel);

private:
    const Result<PythonPaths> &pythonPaths();
    Result<Tool> toolFor(const Kernel &kernel);
    void addTorch(BuildPlan &plan, bool isExtension);
    void addPackageFolders(BuildPlan &plan, const BuildRecipe &recipe);
    void addToolkit(BuildPlan &plan);

    CompileRequest m_request;
    Supervision m_supervision;
    std::optional<Result<PythonPaths>> m_pythonPaths;
};

} // namespace kernelpad
