#include "checks/compilation.h"

#include "checks/devicecode.h"
#include "checks/diagnostics.h"
#include "checks/lints.h"
#include "files/kernelexport.h"
#include "files/safesave.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace kernelpad {
namespace {

constexpr QStringView TorchInclude = u"#include <torch/extension.h>";
const QString UnknownFlag = u"<unknown>"_s;

/// The strings of a list of flags or folders, with UnknownFlag in the place of each that is not known.
QStringList stringsOf(const HostCall *call, QStringView parameter, const QString &prefix = {})
{
    const CallArgument *argument = call ? call->argument(parameter) : nullptr;
    QStringList strings;
    if (argument && argument->kind == python::Snapshot::Kind::Unknown)
        strings.append(UnknownFlag);
    for (const CallArgument::Item &item : argument ? argument->items : std::vector<CallArgument::Item>())
        strings.append(item.text ? prefix + *item.text : UnknownFlag);
    return strings;
}

QStringList checkOnlyFlags(Compiler compiler)
{
    switch (compiler) {
    case Compiler::Nvcc: return {u"-c"_s, u"-o"_s, u"out.o"_s};
    case Compiler::MlirOpt: return {u"--allow-unregistered-dialect"_s, u"--split-input-file"_s, u"-o"_s, u"out"_s};
    default: return {u"-fsyntax-only"_s};
    }
}

/// What hipify would do to the includes that load_inline adds.
QString withHipIncludes(QString source)
{
    static const QRegularExpression runtime(uR"(<cuda(_runtime(_api)?)?\.h>)"_s);
    return source.replace(runtime, u"<hip/hip_runtime.h>"_s).replace(u"<cuda_fp16.h>"_s, u"<hip/hip_fp16.h>"_s);
}

/// The first complaint of a tool that failed without an error at any line of the source.
QString complaintIn(const QString &output)
{
    static const QRegularExpression complaint(u"^.*(error|fatal).*$"_s, QRegularExpression::MultilineOption);
    static const QRegularExpression placeInPtx(uR"( \S+\.ptx, line \d+;)"_s);
    return complaint.match(output).captured().remove(placeInPtx).simplified().replace(u" : "_s, u": "_s);
}

/// ptxas names no line of the source, but it quotes the instruction, which then is in an asm statement.
std::optional<Range> quotedIn(const QString &complaint, const Kernel &kernel)
{
    const QString quoted = complaint.section(u'\'', 1, 1);
    const QRegularExpression word(uR"(\b%1\b)"_s.arg(QRegularExpression::escape(quoted)));
    const auto at = quoted.isEmpty() ? -1 : static_cast<Offset>(kernel.text.string().indexOf(word, kernel.body.begin));
    return at < 0 ? std::nullopt : std::optional(kernel.text.toSource(Range::at(at, lengthOf(quoted))));
}

} // namespace

SharedAnalysis CompileRequest::analysisOfWholeFile(const QString &text, Language language)
{
    const Range whole{0, lengthOf(text)};
    Analysis analysis{.source = text};
    analysis.kernels.push_back({.title = u"source"_s,
                                .language = language,
                                .text = {text, Origin::Literal, whole},
                                .body = whole,
                                .isExact = true});
    return std::make_shared<Analysis>(std::move(analysis));
}

QString CompileRequest::defaultCacheFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + u"/checks"_s;
}

QString CompileOutcome::summary() const
{
    const auto errors = errorCountOf(problems);
    if (errors > 0)
        return errors == 1 ? tr("The compiler found 1 error.") : tr("The compiler found %1 errors.").arg(errors);
    if (skipped > 0 && checked == 0)
        return tr("Nothing could be checked in full.");
    if (skipped > 0)
        return tr("Only %1 of %2 files could be checked.").arg(checked).arg(checked + skipped);
    return checked == 0 ? tr("There is nothing to compile.") : tr("Compiled without errors.");
}

Compilation::Compilation(CompileRequest request, Supervision supervision)
    : m_request(std::move(request))
    , m_supervision(std::move(supervision))
    , m_cache(m_request.cacheFolder)
{
}

const Result<TorchHeaders> &Compilation::torchHeaders()
{
    if (!m_torchHeaders)
        m_torchHeaders = findTorchHeaders(m_request.python, QTemporaryDir().path(), m_supervision);
    return *m_torchHeaders;
}

Range Compilation::placeOf(const Kernel &kernel) const
{
    const CallArgument *argument =
        kernel.call < 0 ? nullptr : m_request.analysis->calls[kernel.call].argument(kernel.parameter->name);
    const Offset begin = argument ? argument->source.begin : kernel.text.toSource(0);
    return {begin,
            std::min(argument ? argument->source.end : begin + 1, findOrEnd(m_request.analysis->source, u'\n', begin))};
}

void Compilation::skip(const Kernel &kernel, const QString &reason, bool isBlocked)
{
    m_outcome.problems.push_back({placeOf(kernel), Severity::Warning, u"not-compiled"_s,
                                  tr("%1 was not checked: %2").arg(fileNameOf(kernel), reason)});
    ++m_outcome.skipped;
    m_outcome.isBlocked |= isBlocked;
}

/// Leaves out slow work that would hold back an error that is already known.
void Compilation::postpone(const Kernel &kernel, const QString &message)
{
    m_outcome.problems.push_back({placeOf(kernel), Severity::Note, u"not-compiled"_s, message.arg(fileNameOf(kernel))});
    ++m_outcome.skipped;
}

Result<Compilation::Plan> Compilation::planFor(const Kernel &kernel)
{
    const auto tool = findTool(kernel.language);
    if (!tool)
        return tool.error();
    Plan plan{*tool,
              {tool->path, {}, fileNameOf(kernel), kernel.text.string(), tool->kind != Compiler::MlirOpt},
              {tool->kind}};
    if (tool->kind == Compiler::MlirOpt)
        return plan;

    const HostCall *call = kernel.call < 0 ? nullptr : &m_request.analysis->calls[kernel.call];
    const QString folder = m_request.path.isEmpty() ? QDir::currentPath() : QFileInfo(m_request.path).absolutePath();
    QStringList flags = stringsOf(call, u"extra_include_paths", u"-I"_s);
    if (!call)
        flags.append(u"-I."_s);
    if (tool->kind == Compiler::Cpp || tool->kind == Compiler::Hipcc)
        flags += stringsOf(call, u"extra_cflags");
    if (tool->kind != Compiler::Cpp)
        flags += stringsOf(call, u"extra_cuda_cflags") + stringsOf(call, u"options");
    const FilteredFlags filtered = filterFlags(flags, tool->kind, folder);
    const auto has = [&filtered](const QString &options) {
        return !filtered.kept.filter(QRegularExpression(u"^--?(%1)="_s.arg(options))).empty();
    };

    QStringList &arguments = plan.invocation.arguments;
    QString standard = u"-std=c++17"_s;
    static const QRegularExpression torchHeader(uR"(#\s*include\s*[<"](torch|ATen|c10|pybind11)/)"_s);
    plan.usesTorch = plan.invocation.source.contains(torchHeader);
    if (plan.usesTorch && !torchHeaders()) {
        plan.missingHeaders = torchHeaders().error();
    } else if (plan.usesTorch) {
        for (const QString &headers : torchHeaders()->folders)
            arguments << u"-isystem"_s << headers;
        standard = torchHeaders()->standard;
        arguments << u"-DTORCH_EXTENSION_NAME=extension"_s;
    }
    if (call && call->host->kind == Host::Kind::TorchExtension)
        arguments += torchFlags(tool->kind);
    for (const int index : call && tool->kind == Compiler::Cpp ? call->kernels : std::vector<int>()) {
        const Kernel &sibling = m_request.analysis->kernels[index];
        if (sibling.isCompiled && sibling.language != Language::Cpp)
            arguments += toolkitFlags(sibling.language, m_supervision);
    }
    if (!has(u"std"_s))
        arguments << standard;
    if (tool->kind == Compiler::Hipcc) {
        plan.invocation.source = withHipIncludes(plan.invocation.source);
        // Without one, hipcc would ask the GPU.
        arguments << u"-x"_s << u"hip"_s
                  << (has(u"offload-arch|amdgpu-target"_s) ? QStringList() : QStringList{u"--offload-arch=gfx90a"_s});
    } else if (tool->kind == Compiler::ClangCuda) {
        arguments << u"-x"_s << u"cuda"_s << u"--cuda-gpu-arch=sm_80"_s;
    } else if (tool->kind == Compiler::Nvcc && !has(u"arch|gpu-architecture|gencode|generate-code"_s)) {
        arguments << u"-gencode=arch=compute_%1,code=sm_%1"_s.arg(architectureFor(m_request.analysis->source));
        plan.circumstances.guessesArchitecture = true;
    }
    arguments += filtered.kept;
    plan.dropped = filtered.dropped;
    static const QRegularExpression mayDefine(u"^(-Xcompiler=)?(-D|@|--?(pre-)?include|%1)"_s.arg(UnknownFlag));
    plan.circumstances.mayLackMacros = !plan.dropped.filter(mayDefine).empty();
    if (plan.dropped.removeAll(UnknownFlag) > 0)
        plan.dropped.append(tr("(flags that are known only when the program runs)"));
    return plan;
}

std::optional<Invocation> Compilation::deviceOnly(const Plan &plan)
{
    const bool isDevice = plan.tool.kind == Compiler::Nvcc || plan.tool.kind == Compiler::Hipcc;
    const auto source = isDevice && plan.usesTorch ? deviceCodeOf(plan.invocation.source) : std::nullopt;
    if (!source)
        return std::nullopt;
    Invocation invocation = plan.invocation;
    invocation.source = *source;
    invocation.arguments << u"-include"_s << u"stdint.h"_s << u"-include"_s << u"stdio.h"_s;
    return invocation;
}

/// Returns whether that has found errors that the rest of the file cannot explain.
bool Compilation::checkDeviceCode(const Kernel &kernel, const Plan &plan)
{
    auto invocation = deviceOnly(plan);
    if (!invocation)
        return false;
    invocation->arguments += plan.tool.kind == Compiler::Nvcc ? QStringList{u"-ptx"_s} : checkOnlyFlags(plan.tool.kind);
    const auto result = m_cache.run(*invocation, m_supervision);
    const DiagnosticMapper mapper(kernel, invocation->fileName);
    Problems problems;
    for (const Diagnostic &error : result ? parseBuildLog(result->output.text) : std::vector<Diagnostic>()) {
        if (error.severity != Severity::Error)
            continue;
        if (mapper.fitOf(error) == DiagnosticMapper::Fit::Elsewhere || mayComeFromOmission(error, invocation->source))
            return false;
        problems.push_back(mapper.problemOf(error, m_request.analysis->files));
    }
    dropSilenced(problems, m_request.analysis->source);
    if (problems.empty())
        return false;
    m_outcome.problems.insert(m_outcome.problems.end(), problems.begin(), problems.end());
    postpone(kernel, tr("The host code in %1 is checked once its device code compiles"));
    return true;
}

/// PyTorch's header is nearly all of the work for main.cpp, and the same every time.
void Compilation::precompileHeaders(Plan &plan)
{
    if (plan.tool.kind != Compiler::Cpp || !plan.invocation.source.startsWith(TorchInclude))
        return;
    Invocation header{
        plan.invocation.program, plan.invocation.arguments, u"torch.h"_s, TorchInclude.toString() + u'\n', true,
        u"torch.h.gch"_s};
    header.arguments << u"-x"_s << u"c++-header"_s << u"-o"_s << header.product;
    const auto result = m_cache.run(header, m_supervision);
    if (result && !result->productPath.isEmpty() && saveBytes(result->productPath.chopped(4), header.source.toUtf8()))
        plan.invocation.arguments << u"-include"_s << result->productPath.chopped(4);
}

void Compilation::take(const Kernel &kernel, const Plan &plan, const ToolOutput &output)
{
    const DiagnosticMapper mapper(kernel, plan.invocation.fileName);
    Problems problems;
    std::optional<Excuse> excuse;
    for (const Diagnostic &diagnostic : parseBuildLog(output.text)) {
        const bool isError = diagnostic.severity == Severity::Error;
        if (const auto found = isError ? excuseFor(diagnostic.message, plan.circumstances) : std::nullopt)
            excuse = found;
        else if (mapper.fitOf(diagnostic) != DiagnosticMapper::Fit::Elsewhere
                 && (isError || baseNameOf(diagnostic.place.file) == plan.invocation.fileName))
            problems.push_back(mapper.problemOf(diagnostic, m_request.analysis->files));
    }
    const bool hasErrors = errorCountOf(problems) > 0;
    const QString said = output.hasSucceeded || hasErrors || excuse ? QString() : complaintIn(output.text);
    if (said.startsWith(u"ptxas"))
        excuse = excuseFor(said, plan.circumstances);
    if (!excuse || !excuse->coversOtherErrors)
        m_outcome.problems.insert(m_outcome.problems.end(), problems.begin(), problems.end());
    if (excuse)
        return skip(kernel, excuse->reason, excuse->isOfThisMachine);
    if (output.hasSucceeded || hasErrors) {
        ++m_outcome.checked;
    } else if (said.startsWith(u"ptxas")) {
        m_outcome.problems.push_back(
            {quotedIn(said, kernel).value_or(placeOf(kernel)), Severity::Error, u"compiler"_s, said});
        ++m_outcome.checked;
    } else {
        skip(kernel,
             tr("%1 failed: %2")
                 .arg(baseNameOf(plan.tool.path), said.isEmpty() ? output.text.left(200).simplified() : said),
             true);
    }
}

void Compilation::check(const Kernel &kernel)
{
    const Analysis &analysis = *m_request.analysis;
    if (m_supervision.isCancelled())
        return skip(kernel, tr("it was cancelled"), true);
    const bool isInPython = !analysis.literals.empty();
    const bool isWhole =
        kernel.call >= 0 ? analysis.calls[kernel.call].host->kind != Host::Kind::Fragments
                         : !isInPython || (kernel.language == Language::Mlir && kernel.text.string().contains(u'@'));
    const auto unknown = std::ranges::find(kernel.text.pieces(), Origin::Placeholder, &Piece::origin);
    if (!isWhole)
        return skip(kernel, tr("the code that it is compiled with is not in this file"), false);
    if (unknown != kernel.text.pieces().end())
        return skip(kernel, tr("%1 is known only when the program runs").arg(unknown->range.of(kernel.text.string())),
                    false);
    if (kernel.language > Language::Mlir || kernel.title == u"sycl.sycl")
        return skip(kernel, tr("kernelpad does not compile its language"), false);

    m_supervision.report(tr("Compiling %1…").arg(fileNameOf(kernel)));
    auto plan = planFor(kernel);
    if (!plan)
        return skip(kernel, plan.error().message, true);
    if (!plan->dropped.empty())
        m_outcome.problems.push_back({placeOf(kernel), Severity::Note, u"flags-dropped"_s,
                                      tr("Not passed to the compiler: %1").arg(plan->dropped.join(u' '))});
    if (checkDeviceCode(kernel, *plan))
        return;
    if (plan->missingHeaders)
        return skip(kernel, plan->missingHeaders->message, true);
    if (plan->usesTorch && m_failedCalls.contains(kernel.call))
        return postpone(kernel, tr("%1 is checked once the rest of the extension compiles"));
    precompileHeaders(*plan);
    plan->invocation.arguments += checkOnlyFlags(plan->tool.kind);
    const auto result = m_cache.run(plan->invocation, m_supervision);
    result ? take(kernel, *plan, result->output) : skip(kernel, result.error().message, true);
}

CompileOutcome Compilation::run()
{
    // Device code first: that is where most mistakes are, and where they are quickest to find.
    for (const bool isHostCode : {false, true}) {
        for (const Kernel &kernel : m_request.analysis->kernels) {
            if (!kernel.isCompiled || (kernel.language == Language::Cpp) != isHostCode)
                continue;
            const auto errorsBefore = errorCountOf(m_outcome.problems);
            check(kernel);
            dropSilenced(m_outcome.problems, m_request.analysis->source);
            tidy(m_outcome.problems);
            if (errorCountOf(m_outcome.problems) > errorsBefore)
                m_failedCalls.insert(kernel.call);
            m_supervision.found(m_outcome.problems);
        }
    }
    return m_outcome;
}

} // namespace kernelpad
