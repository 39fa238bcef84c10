#include "tools/toolrun.h"

#include "text/translation.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QProcess>

#include <csignal>
#include <unistd.h>

namespace kernelpad {

Result<ToolEnd> runCommand(const ToolCommand &command, const Supervision &supervision)
{
    constexpr int PollMs = 20;
    const QString name = QFileInfo(command.program).fileName();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"LC_ALL"_s, u"C.UTF-8"_s); // Messages in English, which is what the log parser reads.
    for (const QString &variable : command.environment)
        environment.insert(variable.section(u'=', 0, 0), variable.section(u'=', 1));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(command.folder);
    process.setProcessChannelMode(command.mergesChannels ? QProcess::MergedChannels : QProcess::SeparateChannels);
    process.setChildProcessModifier([] { setpgid(0, 0); });
    process.start(command.program, command.arguments);
    if (!process.waitForStarted())
        return Error{tr("%1 did not start: %2").arg(name, process.errorString())};
    process.write(command.input);
    process.closeWriteChannel();

    const QDeadlineTimer deadline(std::chrono::seconds(supervision.secondsPerTool));
    ToolEnd end;
    const auto keep = [&](QByteArray &kept, const QByteArray &more) {
        end.isCut = end.isCut || kept.size() + more.size() > command.mostOutput;
        kept += more.left(command.mostOutput - kept.size());
    };
    for (bool isRunning = true; isRunning;) {
        isRunning = !process.waitForFinished(PollMs) && process.state() != QProcess::NotRunning;
        keep(end.output, process.readAllStandardOutput());
        if (!command.mergesChannels)
            keep(end.errors, process.readAllStandardError());
        if (isRunning && (supervision.isCancelled() || deadline.hasExpired())) {
            kill(-static_cast<pid_t>(process.processId()), SIGKILL);
            process.waitForFinished();
            return Error{deadline.hasExpired()
                             ? tr("%1 was stopped after %2 s").arg(name).arg(supervision.secondsPerTool)
                             : tr("it was cancelled")};
        }
    }
    end.status = process.exitCode();
    end.hasCrashed = process.exitStatus() == QProcess::CrashExit;
    return end;
}

Result<ToolOutput> runTool(const QString &program, const QStringList &arguments, const QString &folder,
                           const Supervision &supervision, const QByteArray &input)
{
    // With TMPDIR there, a killed compiler's files go with the folder.
    const auto end = runCommand({program, arguments, folder, input, {u"TMPDIR="_s + folder}, true}, supervision);
    if (!end)
        return end.error();
    if (end->hasCrashed)
        return Error{tr("%1 crashed").arg(QFileInfo(program).fileName())};
    return ToolOutput{end->hasSucceeded(), QString::fromUtf8(end->output), end->isCut};
}

} // namespace kernelpad
