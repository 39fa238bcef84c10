#include "cli/commands.h"

#include "checks/clangd/clangdcheck.h"
#include "checks/compile/compilation.h"
#include "checks/lints/lints.h"
#include "checks/logs/logmatching.h"
#include "cli/inputs.h"
#include "files/textfile.h"

#include <QFileInfo>
#include <QMutex>

#include <csignal>

namespace kernelpad::cli {
namespace {

/// Compilers run in process groups of their own, out of Ctrl+C's reach, so they are stopped from here.
volatile std::sig_atomic_t interruption = 0;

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

bool isWholeKernel(const Input &input)
{
    const Language named = languageOfFileName(input.path);
    return named != Language::Text && !holdsKernels(named);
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

QString chosenPython(const QCommandLineParser &arguments)
{
    const QString python = arguments.value(u"python"_s);
    return python.contains(u'/') ? QFileInfo(python).absoluteFilePath() : python;
}

QString fileOf(const Input &input)
{
    return input.path == u"-" ? QString() : input.path;
}

Problems compile(const Input &input, const SharedAnalysis &analysis, const QCommandLineParser &arguments,
                 Report &report)
{
    const CompileRequest request{analysis, fileOf(input), chosenPython(arguments),
                                 CompileRequest::defaultCacheFolder()};
    const Supervision supervision{.isCancelled = [] { return interruption != 0; },
                                  .secondsPerTool = arguments.value(u"time-limit"_s).toInt()};
    const CompileOutcome outcome = Compilation(request, supervision).run();
    // An error that was found is news enough; without one, a partial check must not look like a pass.
    if (errorCountOf(outcome.problems) == 0 && (outcome.hasGaps() || outcome.skipped > 0)) {
        report.messages.append(input.path + u": "_s + outcome.summary());
        if (outcome.hasGaps() && !outcome.hasBrokenPython)
            report.status = Status::Failed;
    }
    return outcome.problems;
}

Problems askClangd(ClangdCheck &clangd, const Input &input, const Analysis &analysis, Report &report)
{
    Problems problems = clangd.run(analysis, fileOf(input));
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
    if (arguments.value(u"time-limit"_s).toInt() <= 0)
        return console.fail(u"--time-limit needs a number of seconds."_s);
    const auto errors =
        arguments.isSet(u"log"_s) ? readLog(arguments.value(u"log"_s), console) : std::vector<Diagnostic>();
    if (!errors)
        return;
    for (const int number : compiles ? std::vector{SIGINT, SIGTERM, SIGHUP} : std::vector<int>())
        std::signal(number, [](int received) { interruption = received; });

    std::optional<ClangdCheck> clangd;
    if (arguments.isSet(u"clangd"_s))
        clangd.emplace(chosenPython(arguments),
                       lsp::Limits{.work = std::chrono::seconds(arguments.value(u"time-limit"_s).toInt())});
    QMutex mutex;
    std::vector<bool> isPlaced(errors->size());
    const QStringList paths = arguments.positionalArguments();
    reportOnEach(
        expandFolders(paths, languagesToCheck(arguments), console), console, [&](const Input &input, Report &report) {
            const bool isWhole = isWholeKernel(input);
            const SharedAnalysis analysis =
                isWhole ? CompileRequest::analysisOfWholeFile(input.text.string(), input.language)
                        : std::make_shared<const Analysis>(input.analyse());
            Problems problems = isWhole ? Problems() : lint(*analysis);
            const MatchedLog matched =
                isWhole ? matchLogToFile(*analysis, input.path, *errors) : matchLog(*analysis, *errors);
            // A header is checked through the files that include it: alone, it may lack what they declare.
            const bool standsAlone = !isHeaderName(input.path) || paths.contains(input.path);
            for (const Problems &more :
                 {matched.problems, compiles && standsAlone ? compile(input, analysis, arguments, report) : Problems(),
                  clangd && standsAlone ? askClangd(*clangd, input, *analysis, report) : Problems()})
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
    if (interruption != 0)
        console.fail(u"interrupted"_s);
}

} // namespace

Command checkCommand()
{
    return {
        u"check",
        u"[--json] [--clangd] [--compile] [--log LOG] PATH...",
        u"Report the mistakes in kernels, at their Python lines.",
        {jsonOption(),
         {u"clangd"_s, u"Also report what clangd finds in the kernels."_s},
         {u"compile"_s, u"Also run the installed compilers on the kernels."_s},
         {u"log"_s, u"Also place the errors of this build log; - is standard input."_s, u"LOG"_s},
         {u"python"_s, u"The Python to take headers from, if not that of an environment or on PATH."_s, u"PROGRAM"_s},
         {u"time-limit"_s, u"Stop each compiler run after this long (default %1)."_s.arg(Supervision::DefaultSeconds),
          u"SECONDS"_s, QString::number(Supervision::DefaultSeconds)}},
        runCheck};
}

} // namespace kernelpad::cli
