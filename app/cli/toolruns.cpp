#include "cli/toolruns.h"

#include <QFileInfo>

#include <csignal>

namespace kernelpad::cli {
namespace {

std::atomic<bool> isInterrupted = false;

} // namespace

QList<QCommandLineOption> ToolRuns::options()
{
    return {
        {u"python"_s, u"The Python to take headers from, if not that of an environment or on PATH."_s, u"PROGRAM"_s},
        {u"time-limit"_s, u"Stop each compiler run after this long (default %1)."_s.arg(Supervision::DefaultSeconds),
         u"SECONDS"_s, QString::number(Supervision::DefaultSeconds)}};
}

QCommandLineOption ToolRuns::trialOption()
{
    return {u"set"_s, u"Try a value for a run-time field or a constant."_s, u"NAME=VALUE"_s};
}

std::optional<Trials> ToolRuns::trialsIn(const QCommandLineParser &arguments, Console &console)
{
    Trials trials;
    for (const QString &setting : arguments.values(trialOption())) {
        const QString name = setting.section(u'=', 0, 0).trimmed();
        const QStringList values = trialValuesIn(setting.section(u'=', 1));
        if (name.isEmpty() || values.empty()) {
            console.fail(u"--set needs NAME=VALUE, and got '%1'."_s.arg(setting));
            return std::nullopt;
        }
        trials[name] += values;
    }
    return trials;
}

bool ToolRuns::hasValidOptions(const QCommandLineParser &arguments, Console &console)
{
    const bool isValid = arguments.value(u"time-limit"_s).toInt() > 0;
    if (!isValid)
        console.fail(u"--time-limit needs a number of seconds."_s);
    return isValid;
}

ToolRuns::ToolRuns(const QCommandLineParser &arguments)
    : m_python(arguments.value(u"python"_s))
    , m_supervision{.isCancelled = [] { return isInterrupted.load(); },
                    .secondsPerTool = arguments.value(u"time-limit"_s).toInt()}
{
    if (m_python.contains(u'/'))
        m_python = QFileInfo(m_python).absoluteFilePath();
}

void ToolRuns::catchInterruptions()
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { isInterrupted = true; });
}

CompileRequest ToolRuns::requestFor(const Input &input, const TrialValues &trials)
{
    const SharedAnalysis analysis =
        isWholeKernel(input) ? CompileRequest::analysisOfWholeFile(input.text.string(), input.language, trials)
                             : std::make_shared<const Analysis>(input.analyse(trials));
    if (!analysis->trials.empty()) {
        const QMutexLocker lock(&m_mutex);
        m_used.insert(analysis->trials);
    }
    return {analysis, input.path == u"-" ? QString() : input.path, m_python, m_cacheFolder};
}

void ToolRuns::finish(const Trials &trials, Console &console) const
{
    if (isInterrupted)
        return console.fail(u"interrupted"_s);
    for (const QString &name : trials.keys()) {
        if (!m_used.contains(name))
            console.fail(u"--set %1 found no field, variable or constant of that name"_s.arg(name));
    }
}

bool isWholeKernel(const Input &input)
{
    const Language named = languageOfFileName(input.path);
    return named != Language::Text && !holdsKernels(named);
}

} // namespace kernelpad::cli
