#include "cli/commands.h"

#include "checks/clangd/clangdcheck.h"
#include "checks/compile/compilation.h"
#include "checks/lints/filechecklints.h"
#include "checks/lints/lints.h"
#include "checks/logs/logmatching.h"
#include "cli/toolruns.h"
#include "files/textfile.h"

#include <QMutex>

namespace kernelpad::cli {
namespace {

void addProblems(const Input &input, const Problems &problems, bool asJson, Report &report)
{
    Locator locator(input.text);
    for (const Problem &problem : problems) {
        const Location place = locator.locate(problem.range.begin);
        if (problem.severity == Severity::Error)
            report.status = worseOf(report.status, Status::FoundErrors);
        if (!asJson) {
            report.addLine(u"%1: %2: %3 [%4]"_s.arg(input.placeOf(place), nameOf(problem.severity), problem.message,
                                                    problem.code));
            continue;
        }
        report.addJson(input.describe(place, {{u"line"_s, input.lineOf(place)},
                                              {u"column"_s, place.column},
                                              {u"severity"_s, nameOf(problem.severity).toString()},
                                              {u"code"_s, problem.code},
                                              {u"message"_s, problem.message}}));
    }
}

/// Without a compiler, clangd or a log, only scripts have anything to check.
QList<Language> languagesToCheck(const QCommandLineParser &arguments)
{
    QList<Language> languages = languagesThatHoldKernels();
    for (const LanguageInfo &info : allLanguages()) {
        const bool isRead = arguments.isSet(u"compile"_s) || arguments.isSet(u"log"_s)
                            || (arguments.isSet(u"clangd"_s) && isCFamily(info.language));
        if (canCompile(info.language) && isRead)
            languages.append(info.language);
    }
    return languages;
}

Problems compile(const Input &input, const CompileRequest &request, const Supervision &supervision, Report &report)
{
    const CompileOutcome outcome = Compilation(request, supervision).run();
    // An error that was found is news enough; without one, a partial check must not look like a pass.
    if (errorCountOf(outcome.problems) == 0 && (outcome.hasGaps() || outcome.skipped > 0)) {
        report.messages.append(input.path + u": "_s + outcome.verdict());
        if (outcome.hasGaps() && !outcome.hasBrokenPython)
            report.status = Status::Failed;
    }
    return outcome.problems;
}

Problems askClangd(ClangdCheck &clangd, const Input &input, const CompileRequest &request, Report &report)
{
    Problems problems = clangd.run(*request.analysis, request.path);
    const auto isGap = [](const Problem &problem) { return problem.code == u"not-checked"; };
    if (errorCountOf(problems) == 0 && std::ranges::any_of(problems, isGap)) {
        report.messages.append(input.path + u": clangd could not check all of it"_s);
        report.status = Status::Failed;
    }
    return problems;
}

std::optional<std::vector<Diagnostic>> readLog(const QString &path, Console &console)
{
    const auto log = readTextFile(path);
    if (!log) {
        console.fail(path + u' ' + log.error().message);
        return std::nullopt;
    }
    std::vector<Diagnostic> errors = failuresIn(log->text);
    if (errors.empty() && (log->text.contains(u"error", Qt::CaseInsensitive) || log->text.contains(u"FAILED")))
        console.fail(path + u" reports a failure, but no compiler error that can be matched to a line"_s);
    else if (errors.empty())
        console.print({.messages = {path + u" holds no compiler errors"_s}});
    return errors;
}

void runCheck(const QCommandLineParser &arguments, Console &console)
{
    const bool compiles = arguments.isSet(u"compile"_s);
    const auto trials = ToolRuns::trialsIn(arguments, console);
    if (!trials || !ToolRuns::hasValidOptions(arguments, console))
        return;
    if (std::ranges::any_of(*trials, [](const QStringList &values) { return values.size() > 1; }))
        return console.fail(u"check takes one value for each name; resources can sweep over several."_s);
    const auto errors =
        arguments.isSet(u"log"_s) ? readLog(arguments.value(u"log"_s), console) : std::vector<Diagnostic>();
    if (!errors)
        return;
    ToolRuns tools(arguments);
    if (compiles)
        ToolRuns::catchInterruptions();

    std::optional<ClangdCheck> clangd;
    if (arguments.isSet(u"clangd"_s))
        clangd.emplace(tools.python(), lsp::Limits{.work = std::chrono::seconds(tools.supervision().secondsPerTool)});
    QMutex mutex;
    std::vector<bool> isPlaced(errors->size());
    const QStringList paths = arguments.positionalArguments();
    reportOnEach(
        expandFolders(paths, languagesToCheck(arguments), console), console, [&](const Input &input, Report &report) {
            const bool isWhole = isWholeKernel(input);
            const CompileRequest request = tools.requestFor(input, firstOf(*trials));
            const SharedAnalysis &analysis = request.analysis;
            if (!analysis->trials.empty())
                report.messages.append(u"%1: with the trial values %2"_s.arg(input.path, describe(analysis->trials)));
            Problems problems = isWhole ? Problems() : lint(*analysis);
            if (input.language == Language::Mlir)
                problems = lintCheckLines(input.text.string());
            const MatchedLog matched =
                isWhole ? matchLogToFile(*analysis, input.path, *errors) : matchLog(*analysis, *errors);
            // A header is checked through the files that include it: alone, it may lack what they declare.
            const bool standsAlone = !isHeaderName(input.path) || paths.contains(input.path);
            for (const Problems &more :
                 {matched.problems,
                  compiles && standsAlone ? compile(input, request, tools.supervision(), report) : Problems(),
                  clangd && standsAlone ? askClangd(*clangd, input, request, report) : Problems()})
                problems.insert(problems.end(), more.begin(), more.end());
            tidy(problems);
            addProblems(input, problems, arguments.isSet(jsonOption()), report);
            const QMutexLocker lock(&mutex);
            std::transform(isPlaced.begin(), isPlaced.end(), matched.isPlaced.begin(), isPlaced.begin(),
                           std::logical_or());
        });
    for (std::size_t index = 0; index < isPlaced.size(); ++index) {
        if (!isPlaced[index])
            console.fail(u"this error of the log could not be matched to a kernel: "_s + describe((*errors)[index]));
    }
    tools.finish(*trials, console);
}

} // namespace

Command checkCommand()
{
    const QList<QCommandLineOption> own{
        jsonOption(),
        {u"clangd"_s, u"Also report what clangd finds in the kernels."_s},
        {u"compile"_s, u"Also run the installed compilers on the kernels."_s},
        {u"log"_s, u"Also place the errors of this build log; - is standard input."_s, u"LOG"_s},
        ToolRuns::trialOption()};
    return {u"check", u"[--json] [--clangd] [--compile] [--log LOG] [--set NAME=VALUE]... PATH...",
            u"Report the mistakes in kernels, at their Python lines.", own + ToolRuns::options(), runCheck};
}

} // namespace kernelpad::cli
