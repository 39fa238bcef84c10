#include "checks/compile/compilation.h"

#include "checks/compile/devicecode.h"
#include "checks/compile/verdict.h"
#include "checks/compile/writtenfiles.h"
#include "checks/lints/lints.h"
#include "checks/logs/diagnostics.h"
#include "checks/logs/logmatching.h"
#include "files/kernelexport.h"
#include "files/safesave.h"
#include "kernels/trials.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

constexpr QStringView NotCompiled = u"not-compiled";

/// The strings of such a file may end in the wrong places, so no verdict on them would hold.
bool isBrokenPython(const Analysis &analysis)
{
    if (!analysis.syntaxError)
        return false;
    Problems problems;
    lintPython(analysis, problems);
    dropSilenced(problems, analysis.source);
    return errorCountOf(problems) > countOf(analysis.otherSyntaxErrors);
}

} // namespace

bool CompileOutcome::hasGaps() const
{
    const auto isGap = [](const Problem &problem) { return problem.code == NotCompiled; };
    return isBlocked || hasBrokenPython || hasHiddenCall || std::ranges::any_of(problems, isGap);
}

QString CompileOutcome::summary() const
{
    return trials.empty() ? verdict() : tr("%1 Trial values: %2.").arg(verdict(), describe(trials));
}

QString CompileOutcome::verdict() const
{
    if (hasBrokenPython)
        return tr("Nothing was compiled, because the Python has a syntax error.");
    const auto errors = errorCountOf(problems);
    if (errors > 0)
        return tr("The compiler found %n error(s).", nullptr, static_cast<int>(errors));
    if (skipped > 0 && checked == 0)
        return tr("Nothing could be checked in full.");
    if (skipped > 0)
        return tr("Only %1 of %2 files could be checked.").arg(checked).arg(checked + skipped);
    if (hasHiddenCall)
        return tr("Not every call could be looked at in full.");
    return checked == 0 ? tr("There is nothing to compile.") : tr("Compiled without errors.");
}

Compilation::Compilation(CompileRequest request, Supervision supervision)
    : m_request(std::move(request))
    , m_supervision(std::move(supervision))
    , m_planner(m_request, m_supervision)
    , m_cache(m_request.cacheFolder)
{
}

Range Compilation::placeOf(const Kernel &kernel) const
{
    return placeOfKernel(*m_request.analysis, kernel);
}

void Compilation::skip(const Kernel &kernel, const QString &reason, bool isBlocked)
{
    m_outcome.problems.push_back({placeOf(kernel), Severity::Warning, NotCompiled.toString(),
                                  tr("%1 was not checked: %2").arg(fileNameOf(kernel), reason)});
    ++m_outcome.skipped;
    m_outcome.isBlocked |= isBlocked;
}

/// Leaves out slow work that would hold back an error that is already known.
void Compilation::postpone(const Kernel &kernel, const QString &message)
{
    m_outcome.problems.push_back(
        {placeOf(kernel), Severity::Note, NotCompiled.toString(), message.arg(fileNameOf(kernel))});
    ++m_outcome.skipped;
}

void Compilation::noteDroppedFlags(const Kernel &kernel, const HostFlags &flags)
{
    QStringList dropped = flags.dropped;
    if (flags.hasUnknownFlags)
        dropped.append(tr("(flags that are known only when the program runs)"));
    if (!dropped.empty())
        m_outcome.problems.push_back({placeOf(kernel), Severity::Note, u"flags-dropped"_s,
                                      tr("Not passed to the compiler: %1").arg(dropped.join(u' '))});
}

/// Returns whether that has found errors that the rest of the file cannot explain.
bool Compilation::checkDeviceCode(const Kernel &kernel, const BuildPlan &plan)
{
    auto invocation = plan.deviceOnly();
    if (!invocation)
        return false;
    // The assembler adds time, and no error that is trusted here.
    invocation->arguments +=
        QStringList(plan.checkArguments).replaceInStrings(QRegularExpression(u"^-c$"_s), u"-ptx"_s);
    const auto result = m_cache.run(*invocation, m_supervision);
    const std::vector<Diagnostic> errors = result ? errorsIn(result->output.text) : std::vector<Diagnostic>();
    if (errors.empty() || doubtAbout(errors, plan))
        return false;
    const DiagnosticMapper mapper(kernel, invocation->fileName);
    const Omissions omissions(plan.invocation.source, invocation->source);
    Problems problems;
    for (const Diagnostic &error : errors) {
        if (baseNameOf(error.place.file) != invocation->fileName || excuseFor(error.message, plan)
            || omissions.mayExplain(error))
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
void Compilation::precompileHeaders(BuildPlan &plan)
{
    const QStringView include = hostNamed(u"load_inline")->parameters.front().prelude;
    if (plan.tool.kind != Compiler::Cpp || !plan.invocation.source.startsWith(include))
        return;
    constexpr QStringView Suffix = u".gch";
    Invocation header{plan.invocation.program, plan.invocation.arguments, u"torch.h"_s, include.toString() + u'\n',
                      Invocation::Headers::Listed};
    header.product = header.fileName + Suffix.toString();
    header.arguments << u"-x"_s << u"c++-header"_s << u"-o"_s << header.product;
    const auto result = m_cache.run(header, m_supervision);
    if (!result || result->productPath.isEmpty())
        return;
    if (const QString path = result->productPath.chopped(Suffix.size()); saveBytes(path, header.source.toUtf8()))
        plan.invocation.arguments << u"-include"_s << path;
}

void Compilation::take(const Kernel &kernel, const BuildPlan &plan, const ToolOutput &output)
{
    const CompilerVerdict verdict = verdictOn(*m_request.analysis, kernel, plan, output);
    m_outcome.problems.insert(m_outcome.problems.end(), verdict.problems.begin(), verdict.problems.end());
    if (verdict.excuse)
        skip(kernel, verdict.excuse->reason, verdict.excuse->isOfThisMachine);
    else if (output.hasSucceeded && plan.flags.hasUnknownInstances && plan.invocation.source.contains(u"template"))
        skip(kernel, tr("the instances of its templates are known only when the program runs"), false);
    else
        ++m_outcome.checked;
}

void Compilation::check(const Kernel &kernel)
{
    if (m_supervision.isCancelled())
        return skip(kernel, tr("it was cancelled"), true);
    if (const auto obstacle = obstacleTo(*m_request.analysis, kernel))
        return skip(kernel, *obstacle, false);

    m_supervision.report(tr("Compiling %1…").arg(fileNameOf(kernel)));
    auto plan = m_planner.planFor(kernel);
    if (!plan)
        return skip(kernel, plan.error().message, true);
    noteDroppedFlags(kernel, plan->flags);
    if (checkDeviceCode(kernel, *plan))
        return;
    if (plan->missingHeaders)
        return skip(kernel, plan->missingHeaders->message, true);
    if (plan->usesTorch && kernel.call >= 0 && m_failedCalls.contains(kernel.call))
        return postpone(kernel, tr("%1 is checked once the rest of the extension compiles"));
    precompileHeaders(*plan);
    plan->invocation.arguments += plan->checkArguments;
    if (const auto result = m_cache.run(plan->invocation, m_supervision))
        take(kernel, *plan, result->output);
    else
        skip(kernel, result.error().message, true);
}

CompileOutcome Compilation::run()
{
    if (isBrokenPython(*m_request.analysis))
        return {.hasBrokenPython = true};
    m_outcome.trials = m_request.analysis->trials;
    m_outcome.hasHiddenCall = m_request.analysis->hiddenCall.has_value();
    // Device code first: that is where most mistakes are, and where they are quickest to find.
    for (const bool isHostCode : {false, true}) {
        for (const Kernel &kernel : m_request.analysis->kernels) {
            if (!kernel.isCompiled || (kernel.language == Language::Cpp) != isHostCode
                || isIncludedHeader(*m_request.analysis, kernel))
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
