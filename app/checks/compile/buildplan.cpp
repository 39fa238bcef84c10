#include "checks/compile/buildplan.h"

#include "checks/compile/devicecode.h"
#include "checks/compile/writtenfiles.h"
#include "files/kernelexport.h"
#include "kernels/trials.h"
#include "text/characters.h"
#include "text/translation.h"
#include "tools/nvrtc.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace kernelpad {
namespace {

/// What hipify would do to the includes that load_inline adds.
QString withHipIncludes(QString source)
{
    static const QRegularExpression runtime(uR"(<cuda(_runtime(_api)?)?\.h>)"_s);
    return source.replace(runtime, u"<hip/hip_runtime.h>"_s).replace(u"<cuda_fp16.h>"_s, u"<hip/hip_fp16.h>"_s);
}

QStringList checkArgumentsFor(Compiler compiler, const QString &architecture, const BuildRecipe *recipe)
{
    const QString gpu = architectureFor(compiler, architecture);
    switch (compiler) {
    case Compiler::Nvcc:
        // With -arch, the code would also be compiled for the family's plain member, which lacks instructions.
        return {u"-gencode=arch=%1,code=%2"_s.arg(QString(gpu).replace(u"sm_"_s, u"compute_"_s), gpu),
                recipe ? recipe->deviceOutput.toString() : u"-c"_s, u"-o"_s, u"out.o"_s};
    case Compiler::Nvrtc: return {u"-arch="_s + gpu};
    case Compiler::Hipcc: return {u"--offload-arch="_s + gpu, u"-fsyntax-only"_s};
    case Compiler::ClangCuda: return {u"--cuda-gpu-arch=sm_80"_s, u"-fsyntax-only"_s};
    case Compiler::Cpp: return {u"-fsyntax-only"_s};
    case Compiler::MlirOpt: return {u"--allow-unregistered-dialect"_s, u"--split-input-file"_s, u"-o"_s, u"out"_s};
    }
    Q_UNREACHABLE();
}

Invocation bareInvocation(const Tool &tool, const Kernel &kernel, const HostFlags &flags)
{
    Invocation invocation{tool.path, {}, fileNameOf(kernel), kernel.text.string()};
    if (tool.kind == Compiler::Nvrtc) {
        invocation.program = QCoreApplication::applicationFilePath();
        invocation.arguments << nvrtc::ChildOption.toString() << tool.path;
        for (const QString &instance : flags.instances)
            invocation.arguments << nvrtc::InstanceOption.toString() + instance;
        invocation.headers = Invocation::Headers::Untold;
    } else if (tool.kind == Compiler::MlirOpt) {
        invocation.headers = Invocation::Headers::None;
    } else if (tool.kind == Compiler::Hipcc) {
        invocation.source = withHipIncludes(invocation.source);
        invocation.arguments << u"-x"_s << u"hip"_s;
    } else if (tool.kind == Compiler::ClangCuda) {
        invocation.arguments << u"-x"_s << u"cuda"_s;
    }
    invocation.arguments += flags.arguments;
    return invocation;
}

} // namespace

SharedAnalysis CompileRequest::analysisOfWholeFile(const QString &text, Language language, const TrialValues &trials)
{
    const Range whole{0, lengthOf(text)};
    Analysis analysis{.source = text};
    analysis.kernels.push_back({.title = u"source"_s,
                                .language = language,
                                .text = {text, Origin::Literal, whole},
                                .body = whole,
                                .isExact = true,
                                .isFile = true});
    applyTrials(analysis, trials);
    return std::make_shared<Analysis>(std::move(analysis));
}

QString CompileRequest::folder() const
{
    return path.isEmpty() ? QDir::currentPath() : QFileInfo(path).absolutePath();
}

QString CompileRequest::defaultCacheFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + u"/checks"_s;
}

std::optional<Invocation> BuildPlan::deviceOnly() const
{
    const bool isDevice = tool.kind == Compiler::Nvcc || tool.kind == Compiler::Hipcc;
    const auto source = isDevice && usesTorch ? deviceCodeOf(invocation.source) : std::nullopt;
    if (!source)
        return std::nullopt;
    Invocation result = invocation;
    result.source = *source;
    result.arguments << u"-include"_s << u"stdint.h"_s << u"-include"_s << u"stdio.h"_s;
    return result;
}

QString architectureFor(Compiler compiler, const QString &chosen)
{
    // The toolkit's own default is too old for much of today's code.
    const QString usual = compiler == Compiler::Hipcc ? u"gfx90a"_s : u"sm_90"_s;
    return chosen.isEmpty() ? usual : chosen;
}

std::optional<QString> obstacleTo(const Analysis &analysis, const Kernel &kernel)
{
    const bool isWhole =
        kernel.call >= 0 ? analysis.calls[kernel.call].host->kind != Host::Kind::Fragments
                         : kernel.isFile || (kernel.language == Language::Mlir && kernel.text.string().contains(u'@'));
    if (!isWhole)
        return tr("the code that it is compiled with is not in this file");
    const auto unknown = std::ranges::find(kernel.text.pieces(), Origin::Placeholder, &Piece::origin);
    if (unknown != kernel.text.pieces().end())
        return tr("%1 is known only when the program runs").arg(unknown->range.of(kernel.text.string()));
    if (!canCompile(kernel.language) || kernel.title == u"sycl.sycl")
        return tr("kernelpad does not compile its language");
    if (const QStringView parameter = rewritingOf(analysis, kernel); !parameter.isEmpty())
        return tr("with %1, its host compiles other text than this").arg(parameter);
    return std::nullopt;
}

BuildPlanner::BuildPlanner(CompileRequest request, Supervision supervision)
    : m_request(std::move(request))
    , m_supervision(std::move(supervision))
{
}

const Result<PythonPaths> &BuildPlanner::pythonPaths()
{
    if (!m_pythonPaths)
        m_pythonPaths = findPythonPaths(m_request.python, m_request.folder(), m_supervision);
    return *m_pythonPaths;
}

Result<Tool> BuildPlanner::toolFor(const Kernel &kernel)
{
    if (!isForNvrtc(*m_request.analysis, kernel))
        return findTool(kernel.language);
    auto tool = findNvrtc({});
    return tool || !pythonPaths() ? tool : findNvrtc(pythonPaths()->folders);
}

void BuildPlanner::addTorch(BuildPlan &plan, bool isExtension)
{
    plan.usesTorch = includesTorch(plan.invocation.source);
    if (!plan.usesTorch && !isExtension)
        return;
    const auto headers = findTorchHeaders(pythonPaths());
    if (!headers) {
        if (plan.usesTorch)
            plan.missingHeaders = headers.error();
        return;
    }
    plan.invocation.arguments += headers->flags(isExtension);
    if (!plan.flags.standard.isEmpty())
        plan.flags.standard = headers->standard;
}

void BuildPlanner::addPackageFolders(BuildPlan &plan, const BuildRecipe &recipe)
{
    // Asking Python takes longer than NVRTC does for a small kernel.
    if (recipe.packageFolders.isEmpty() || !plan.invocation.source.contains(u"include") || !pythonPaths())
        return;
    for (const QString &folder : pythonPaths()->findAll(recipe.packageFolders))
        plan.invocation.arguments += systemFolderFlags(plan.tool.kind, folder);
}

void BuildPlanner::addToolkit(BuildPlan &plan)
{
    if (plan.tool.kind != Compiler::Nvrtc) {
        plan.invocation.arguments += toolkitFlags(plan.isHipified ? Language::Hip : Language::Cuda, m_supervision);
        return;
    }
    for (const QString &folder : headerFoldersOfNvrtc(plan.tool.path))
        plan.invocation.arguments += systemFolderFlags(plan.tool.kind, folder);
}

Result<BuildPlan> BuildPlanner::planFor(const Kernel &kernel)
{
    const bool hasChosenTool = kernel.language == Language::Mlir && !m_request.optTool.isEmpty();
    const auto tool = hasChosenTool ? Tool{Compiler::MlirOpt, m_request.optTool} : toolFor(kernel);
    if (!tool)
        return tool.error();
    const Analysis &analysis = *m_request.analysis;
    const BuildRecipe *recipe = recipeOf(analysis, kernel);
    BuildPlan plan{*tool, hostFlagsOf(analysis, kernel, tool->kind, m_request.folder())};
    plan.flags.arguments = flagsForWrittenHeaders(analysis, kernel, m_request.cacheFolder) + plan.flags.arguments;
    plan.invocation = bareInvocation(*tool, kernel, plan.flags);
    plan.isGuess = kernel.isGuess;
    plan.checkArguments = checkArgumentsFor(tool->kind, plan.flags.architecture, recipe);
    if (tool->kind == Compiler::MlirOpt)
        return plan;

    const HostCall *call = kernel.call < 0 ? nullptr : &analysis.calls[kernel.call];
    plan.isHipified = isBuiltForHip(analysis, kernel);
    if (recipe)
        addPackageFolders(plan, *recipe);
    if (tool->kind != Compiler::Nvrtc)
        addTorch(plan, call && call->host->kind == Host::Kind::TorchExtension);
    if (plan.flags.needsToolkit)
        addToolkit(plan);
    if (kernel.isFile && (kernel.isVerbatim ? kernel.writtenTo : m_request.path).endsWith(u".c"))
        plan.invocation.arguments << u"-x"_s << u"c"_s;
    else if (!plan.flags.standard.isEmpty())
        plan.invocation.arguments << plan.flags.standard;
    return plan;
}

} // namespace kernelpad
