#include "checks/machine/machinecode.h"

#include "checks/compile/devicecode.h"
#include "checks/compile/verdict.h"
#include "checks/compile/writtenfiles.h"
#include "checks/logs/diagnostics.h"
#include "checks/logs/logmatching.h"
#include "checks/machine/instances.h"
#include "checks/machine/kernelsources.h"
#include "files/textfile.h"
#include "kernels/classifier.h"
#include "text/cells.h"
#include "text/translation.h"
#include "tools/nvrtc.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace kernelpad {
namespace {

const QString BinaryFile = u"out.cubin"_s;

/// Those that a check does without, but that change the code. Each is of plain characters, as nvcc uses a shell.
QStringList tuningFlagsIn(const HostFlags &flags)
{
    static const QRegularExpression tuning(QRegularExpression::anchoredPattern(
        uR"(-G|--device-debug|--?restrict|--?(Xptxas|ptxas-options)=((-v|-O\d|--opt-level=\d|-dl[cs]m=\w+|)"
        uR"(--?maxrregcount=\d+|--?warn-[\w-]+|--allow-expensive-optimizations=\w+),?)+)"_s));
    return flags.dropped.filter(tuning);
}

QStringList omittedFlagsIn(const HostFlags &flags)
{
    const QStringList passed = tuningFlagsIn(flags);
    QStringList omitted = flags.dropped;
    omitted.removeIf([&](const QString &flag) {
        return passed.contains(flag) || (isDispensable(flag) && !flag.contains(u"ptxas")) || choosesArchitecture(flag);
    });
    if (flags.hasUnknownFlags)
        omitted.append(tr("those that are known only when the program runs"));
    return omitted;
}

/// Hipify and HIPRTC add this header. Without line numbers of its own, its code gets those of the lines that use it.
Invocation withHipRuntime(Invocation invocation)
{
    invocation.source.prepend(
        u"#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))\n"
        u"#include <hip/hip_runtime.h>\n#pragma clang attribute pop\n#line 1\n"_s);
    return invocation;
}

class MachineBuilder
{
public:
    MachineBuilder(const CompileRequest &request, const Kernel &kernel, BuildPlan plan, const Supervision &supervision)
        : m_request(request)
        , m_kernel(kernel)
        , m_plan(std::move(plan))
        , m_cache(request.cacheFolder)
        , m_supervision(supervision)
    {
    }

    Result<MachineCode> build(const QString &architecture)
    {
        MachineCode code{.architecture = architecture,
                         .trials = m_request.analysis->trials,
                         .omittedFlags = omittedFlagsIn(m_plan.flags),
                         .fileName = m_plan.invocation.fileName};
        // The file may name several GPUs, or another.
        m_plan.invocation.arguments.removeIf(choosesArchitecture);
        const Invocation bare = m_plan.invocation;
        askForAssemblyText(architecture);
        const auto built = succeeded(compile());
        if (!built)
            return built.error();
        const auto text = readTextFile(built->productPath);
        if (!text)
            return Error{tr("it could not be kept in %1").arg(m_request.cacheFolder)};
        if (m_plan.tool.kind == Compiler::Hipcc) {
            code.listing = Listing::of(text->text, Language::Amdgcn, code.fileName);
            code.kernels = resourcesFromAmdAssembly(text->text);
            return code;
        }
        code.assembly = assemblyOf(bare, text->text, architecture);
        const auto assembled =
            m_plan.tool.kind == Compiler::Nvrtc ? built : succeeded(m_cache.run(*code.assembly, m_supervision));
        if (!assembled)
            return assembled.error();
        code.listing = Listing::of(text->text, Language::Ptx, code.fileName);
        code.kernels = resourcesFromPtxas(assembled->output.text, text->text);
        return code;
    }

private:
    void askForAssemblyText(const QString &architecture)
    {
        Invocation &invocation = m_plan.invocation;
        invocation.product = u"out.s"_s;
        if (m_plan.tool.kind == Compiler::Hipcc) {
            invocation.arguments << u"--offload-arch="_s + architecture << u"--cuda-device-only"_s << u"-S"_s
                                 << u"-gline-tables-only"_s << u"-o"_s << invocation.product;
            return;
        }
        invocation.arguments << tuningFlagsIn(m_plan.flags) << u"-lineinfo"_s << u"-arch="_s + architecture;
        if (m_plan.tool.kind == Compiler::Nvrtc)
            invocation.arguments << nvrtc::PtxOption.toString() + invocation.product << u"--ptxas-options=-v"_s;
        else
            invocation.arguments << u"-ptx"_s << u"-o"_s << invocation.product;
    }

    Invocation assemblyOf(Invocation bare, const QString &ptx, const QString &architecture) const
    {
        static const QRegularExpression ofPtxas(u"^--?(maxrregcount|rdc|relocatable-device-code|fmad)="_s);
        QStringList arguments = tuningFlagsIn(m_plan.flags);
        arguments << u"-lineinfo"_s << u"-arch="_s + architecture;
        if (m_plan.tool.kind == Compiler::Nvrtc) {
            bare.arguments << arguments << nvrtc::BinaryOption.toString() + BinaryFile;
            bare.product = BinaryFile;
            return bare;
        }
        arguments << bare.arguments.filter(ofPtxas) << u"-cubin"_s << u"-Xptxas=-v"_s << u"-o"_s << BinaryFile;
        return {m_plan.tool.path, arguments, u"kernel.ptx"_s, ptx, Invocation::Headers::None, BinaryFile};
    }

    /// Whether the whole text would fail too, so that there is no need to wait for it.
    bool isOwnFault(const Invocation &quick, const ToolOutput &output) const
    {
        const Omissions omissions(m_plan.invocation.source, m_plan.deviceOnly().value().source);
        const std::vector<Diagnostic> errors = errorsIn(output.text);
        return !errors.empty() && baseNameOf(errors.front().place.file) == quick.fileName
               && !errors.front().excerpt.contains(u"kernelpad_instances") && !omissions.mayExplain(errors.front());
    }

    Result<BuildResult> run(const Invocation &invocation) const
    {
        return m_cache.run(m_plan.tool.kind == Compiler::Hipcc ? withHipRuntime(invocation) : invocation,
                           m_supervision);
    }

    Result<BuildResult> compile() const
    {
        if (const auto quick = quickInvocationOf(m_plan)) {
            auto built = run(*quick);
            if (!built || built->output.hasSucceeded || isOwnFault(*quick, built->output))
                return built;
            if (m_plan.missingHeaders)
                return Error{tr("%1, and without them: %2")
                                 .arg(m_plan.missingHeaders->message, firstErrorIn(built->output.text))};
        }
        if (m_plan.missingHeaders)
            return *m_plan.missingHeaders;
        return run(m_plan.invocation);
    }

    /// A failure gives its first error, at its line in the user's file if it has one.
    Result<BuildResult> succeeded(Result<BuildResult> built) const
    {
        if (!built || built->output.hasSucceeded)
            return built;
        const Analysis &analysis = *m_request.analysis;
        const CompilerVerdict verdict = verdictOn(analysis, m_kernel, m_plan, built->output);
        const auto error = std::ranges::find(verdict.problems, Severity::Error, &Problem::severity);
        if (error == verdict.problems.end())
            return Error{firstErrorIn(built->output.text)};
        const IndexedText source(analysis.source);
        const StringSource lines(source);
        const Cells cells = analysis.language == Language::Notebook ? Cells(lines) : Cells();
        const QString place = cells.nameOfLine(lines, source.lineAt(error->range.begin));
        return Error{(cells.isEmpty() ? tr("line %1: %2") : u"%1: %2"_s).arg(place, error->message)};
    }

    const CompileRequest &m_request;
    const Kernel &m_kernel;
    BuildPlan m_plan;
    BuildCache m_cache;
    const Supervision &m_supervision;
};

/// A file with no host is checked as relocatable code, which takes more registers. Few are built so.
Result<MachineCode> buildAsUsual(const CompileRequest &request, const Kernel &kernel, const BuildPlan &plan,
                                 const QString &architecture, const Supervision &supervision)
{
    static const QRegularExpression needsLinking(u"Unresolved extern|separate compilation|relocatable|rdc"_s);
    BuildPlan usual = plan;
    const bool isOwnGuess =
        !recipeOf(*request.analysis, kernel) && usual.invocation.arguments.removeOne(u"-rdc=true"_s);
    auto code = MachineBuilder(request, kernel, usual, supervision).build(architecture);
    if (code || !isOwnGuess || !code.error().message.contains(needsLinking))
        return code;
    return MachineBuilder(request, kernel, plan, supervision).build(architecture);
}

} // namespace

std::optional<Occupancy> MachineCode::occupancyOf(const KernelResources &kernel, std::optional<int> threads) const
{
    return kernelpad::occupancyOf(kernel, architecture, threads.value_or(kernel.threads.value_or(0)));
}

QString MachineCode::describe(const KernelResources &kernel, std::optional<int> threads) const
{
    constexpr int Percent = 100;
    QStringList parts;
    if (kernel.scalarRegisters)
        parts << tr("%1 VGPRs, %2 SGPRs, %3 B LDS")
                     .arg(kernel.registers)
                     .arg(*kernel.scalarRegisters)
                     .arg(kernel.sharedBytes);
    else
        parts << tr("%1 registers, %2 B shared").arg(kernel.registers).arg(kernel.sharedBytes);
    if (kernel.dynamicSharedBytes > 0)
        parts << tr("%1 B dynamic").arg(*kernel.dynamicSharedBytes);
    parts << (kernel.spillBytes > 0 ? tr("%1 B spilled").arg(kernel.spillBytes) : tr("no spills"));
    if (kernel.localBytes > 0)
        parts << tr("%1 B of local memory").arg(kernel.localBytes);
    if (const auto occupancy = occupancyOf(kernel, threads)) {
        const QString share =
            (kernel.dynamicSharedBytes ? tr("%1%") : tr("at most %1%")).arg(qRound(Percent * occupancy->share));
        const QString block =
            kernel.isSizedByBounds && !threads ? tr("its launch bound of %1 threads") : tr("%1 threads");
        parts << tr("%1 occupancy at %2 (%3)")
                     .arg(share, block.arg(threads.value_or(kernel.threads.value_or(0))), occupancy->limiterTitle());
    }
    return parts.join(u", ");
}

Language deviceLanguageOf(Language named, QStringView text)
{
    return named == Language::Cpp && text.contains(u"__global__") ? refinedLanguage(Language::Cuda, classify(text))
                                                                  : named;
}

std::vector<int> deviceKernelsOf(const Analysis &analysis)
{
    std::vector<int> found;
    for (int index = 0; index < countOf(analysis.kernels); ++index) {
        const Kernel &kernel = analysis.kernels[index];
        const bool isFragment = kernel.call >= 0 ? analysis.calls[kernel.call].host->kind == Host::Kind::Fragments
                                                 : !kernel.isFile && !kernel.text.string().contains(u"__global__");
        if (hasMachineCode(kernel.language) && kernel.isCompiled && !isFragment && !isIncludedHeader(analysis, kernel))
            found.push_back(index);
    }
    return found;
}

bool isArchitectureOf(Language language, const QString &name)
{
    static const QRegularExpression nvidia(uR"(\Asm_\d+[af]?\z)"_s);
    static const QRegularExpression amd(uR"(\Agfx[0-9a-f]+\z)"_s);
    return name.contains(language == Language::Hip ? amd : nvidia);
}

QStringList installedArchitectures(Language language, const Supervision &supervision)
{
    static const QRegularExpression hasOwnInstructions(uR"(^sm_(9|1\d)\d$)"_s);
    const auto tool = findTool(language);
    // Without a GPU's name, hipcc would look for one in the machine.
    const QStringList question =
        language == Language::Hip
            ? u"--offload-arch=gfx906 --target=amdgcn-amd-amdhsa -nogpulib --print-supported-cpus"_s.split(u' ')
            : QStringList{u"--list-gpu-code"_s};
    const auto answer = tool ? runTool(tool->path, question, QTemporaryDir().path(), supervision) : tool.error();
    QStringList names;
    for (const QString &name : answer ? answer->text.simplified().split(u' ') : QStringList()) {
        if (!isArchitectureOf(language, name) || (language == Language::Hip && !hasKnownLimits(name)))
            continue;
        names << name;
        if (name.contains(hasOwnInstructions))
            names << name + u'a';
    }
    std::ranges::stable_sort(names, {}, [](const QString &name) {
        return std::pair(name.size() - int(name.startsWith(u"sm_") && name.endsWith(u'a')), name);
    });
    return names;
}

Result<MachineCode> buildMachineCode(const CompileRequest &request, int kernelIndex, const QString &architecture,
                                     const Supervision &supervision)
{
    const Analysis &analysis = *request.analysis;
    Kernel kernel = analysis.kernels[kernelIndex];
    Q_ASSERT(hasMachineCode(kernel.language));
    if (isArchitectureOf(Language::Hip, architecture))
        kernel.language = Language::Hip;
    // A string that no call is seen to take may well be a whole file.
    const bool mustBeWhole = kernel.call >= 0 || kernel.text.has(Origin::Placeholder);
    if (const auto obstacle = mustBeWhole ? obstacleTo(analysis, kernel) : std::nullopt)
        return Error{*obstacle};
    const auto plan = BuildPlanner(request, supervision).planFor(kernel);
    if (!plan)
        return plan.error();
    if (plan->tool.kind == Compiler::ClangCuda)
        return Error{tr("nvcc was not found; install the CUDA toolkit, or set CUDA_HOME")};
    const QString chosen = isArchitectureOf(kernel.language, architecture)
                               ? architecture
                               : architectureFor(plan->tool.kind, plan->flags.architecture);
    auto code = buildAsUsual(request, kernel, *plan, chosen, supervision);
    if (code)
        addWhatTheSourceTells(code->kernels, analysis, kernelIndex, code->listing);
    return code;
}

QString MachineCode::caveat() const
{
    return omittedFlags.empty() ? QString() : tr("Built without these flags: %1.").arg(omittedFlags.join(u' '));
}

Result<Listing> disassemble(const MachineCode &code, const QString &cacheFolder, const Supervision &supervision)
{
    const QString program = findProgram(u"nvdisasm"_s);
    if (program.isEmpty())
        return Error{tr("nvdisasm was not found; install the CUDA toolkit, or conda-forge's cuda-nvdisasm")};
    const auto binary = BuildCache(cacheFolder).run(code.assembly.value(), supervision);
    if (!binary || binary->productPath.isEmpty())
        return binary ? Error{firstErrorIn(binary->output.text)} : binary.error();
    const auto output = runTool(program, {u"--print-line-info-inline"_s, u"--print-code"_s, binary->productPath},
                                QTemporaryDir().path(), supervision);
    if (!output || !output->hasSucceeded)
        return output ? Error{firstErrorIn(output->text)} : output.error();
    if (output->isCut)
        return Error{tr("there is too much SASS to show")};
    return Listing::of(output->text, Language::Sass, code.fileName);
}

} // namespace kernelpad
