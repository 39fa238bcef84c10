#include "checks/mlir/testrun.h"

#include "checks/compile/buildplan.h"
#include "checks/logs/logmatching.h"
#include "checks/mlir/opttool.h"
#include "files/textfile.h"
#include "text/characters.h"
#include "text/indexedtext.h"
#include "text/translation.h"

#include <QDir>
#include <QRegularExpression>

namespace kernelpad {
namespace {

bool isFileCheck(const TestCommand &command)
{
    return QFileInfo(command.program).fileName().startsWith(u"FileCheck");
}

/// Runs the programs of one RUN line, one after the other.
class LineRunner
{
public:
    LineRunner(const QString &text, const TestPlan::Setting &setting, const Supervision &supervision)
        : m_text(text)
        , m_setting(setting)
        , m_supervision(supervision)
    {
    }

    Result<TestRun::Step> run(const RunLine &line)
    {
        using enum TestCommand::Joint;
        m_line = line.range;
        m_step.hasPassed = bool(line.commands);
        if (!line.commands) {
            m_step.report = tr("This line cannot be run: %1.").arg(line.commands.error().message);
            addMiss(m_line, m_step.report);
            return m_step;
        }
        for (const TestCommand &command : *line.commands) {
            // After a program has failed, FileCheck would only complain of what it did not print.
            const bool isDue = command.joint == IfFailed ? !m_step.hasPassed : m_step.hasPassed;
            m_isSkipping = command.joint == Pipe ? m_isSkipping || !isDue : !isDue;
            if (m_isSkipping)
                continue;
            m_step.misses.clear();
            if (const auto ran = runOne(command); !ran)
                return ran.error();
        }
        return m_step;
    }

private:
    QString inScratch(const QString &path) const { return QDir(m_setting.scratchFolder).filePath(path); }

    Result<> deliver(const QByteArray &bytes, const TestCommand::Sink &sink)
    {
        using enum TestCommand::Sink::Kind;
        if (sink.kind == Pipe) {
            m_piped += bytes;
        } else if (sink.kind == Report) {
            m_step.report += QString::fromUtf8(bytes);
        } else if (QFile file(inScratch(sink.path));
                   !file.open(sink.kind == File ? QIODevice::WriteOnly : QIODevice::Append) || file.write(bytes) < 0) {
            return Error{tr("%1 cannot be written: %2").arg(sink.path, file.errorString())};
        }
        return {};
    }

    Result<> runOne(const TestCommand &command)
    {
        const QByteArray piped = std::exchange(m_piped, {});
        const auto input = !command.inputFile.isEmpty()                ? readBytes(inScratch(command.inputFile))
                           : command.joint == TestCommand::Joint::Pipe ? piped
                                                                       : QByteArray();
        if (!input)
            return Error{command.inputFile + u' ' + input.error().message};
        const bool sharesSink = command.errors == command.output;
        const auto end = runCommand({command.program, command.arguments, m_setting.scratchFolder, *input,
                                     command.environment, sharesSink, MostOptOutput},
                                    m_supervision);
        const QString name = QFileInfo(command.program).fileName();
        if (!end)
            return end.error();
        if (end->isCut)
            return Error{tr("%1 printed more than the limit of %2 MB").arg(name).arg(MostOptOutput / Megabyte)};
        auto delivered = deliver(end->output, command.output);
        if (delivered && !sharesSink)
            delivered = deliver(end->errors, command.errors);
        m_step.output = QString::fromUtf8(isFileCheck(command) ? *input : end->output);

        using enum TestCommand::Expectation;
        const auto outcome = end->hasCrashed ? Crash : end->hasSucceeded() ? Success : Failure;
        m_step.hasPassed = outcome == command.expectation;
        if (m_step.hasPassed)
            return delivered;
        const QString messages = QString::fromUtf8(sharesSink ? end->output : end->errors);
        if (isFileCheck(command))
            readFileCheck(messages);
        else if (outcome != Success)
            readDiagnostics(messages);
        if (m_step.misses.empty() && outcome == Success)
            addMiss(m_line, tr("%1 succeeded, and was meant to fail").arg(name));
        else if (m_step.misses.empty())
            addMiss(
                m_line,
                (outcome == Crash ? tr("%1 crashed: %2") : tr("%1 failed: %2")).arg(name, gistOfMessages(messages)));
        return delivered;
    }

    void addMiss(Range range, const QString &message)
    {
        m_step.misses.push_back({{range, Severity::Error, u"test"_s, message}, {}});
    }

    void readFileCheck(const QString &messages)
    {
        static const QRegularExpression remark(uR"(^(.+):(\d+):(\d+): (error|note): (.*))"_s,
                                               QRegularExpression::MultilineOption);
        const IndexedText test(m_text);
        for (const auto &match : remark.globalMatch(messages.left(messages.indexOf(u"\nInput was:\n")))) {
            const Location location{match.capturedView(2).toInt(), match.capturedView(3).toInt()};
            if (match.capturedView(4) == u"error") {
                const bool isInTest = match.captured(1) == m_setting.path && location.line <= test.lineCount();
                const Range line = isInTest ? lineAround(m_text, test.lineStart(location.line - 1)) : m_line;
                const Offset comment = line.begin + lengthOf(indentationOf(line.of(m_text)));
                addMiss({comment, line.end}, match.captured(5));
            } else if (!m_step.misses.empty() && match.capturedView(1) == u"<stdin>"
                       && !match.capturedView(5).startsWith(u"with \"")) {
                m_step.misses.back().pointers.push_back({location, match.captured(5)});
            }
        }
    }

    void readDiagnostics(const QString &messages)
    {
        const SharedAnalysis analysis = CompileRequest::analysisOfWholeFile(m_text, Language::Mlir);
        for (const Problem &problem : matchLogToFile(*analysis, m_setting.path, errorsIn(messages)).problems)
            addMiss(problem.range, problem.message);
    }

    const QString &m_text;
    const TestPlan::Setting &m_setting;
    const Supervision &m_supervision;
    Range m_line;
    TestRun::Step m_step;
    QByteArray m_piped;
    bool m_isSkipping = false;
};

} // namespace

Result<TestRun> TestRun::of(const TestPlan &plan, const QString &text, const TestPlan::Setting &setting,
                            const Supervision &supervision)
{
    TestRun run;
    for (const RunLine &line : plan.lines) {
        const auto step = LineRunner(text, setting, supervision).run(line);
        if (!step)
            return step.error();
        run.steps.push_back(*step);
        if (!step->hasPassed)
            break;
    }
    return run;
}

} // namespace kernelpad
