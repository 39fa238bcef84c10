#include "tools/toolrun.h"

#include "text/translation.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QProcess>

#include <csignal>
#include <unistd.h>

namespace kernelpad {

Result<ToolOutput> runTool(const QString &program, const QStringList &arguments, const QString &folder,
                           const Supervision &supervision, const QByteArray &input)
{
    constexpr int PollMs = 20;
    constexpr qsizetype MostOutput = 32LL * 1024 * 1024;
    const QString name = QFileInfo(program).fileName();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"LC_ALL"_s, u"C.UTF-8"_s); // Messages in English, which is what the log parser reads.
    environment.insert(u"TMPDIR"_s, folder);       // So that a killed compiler's files go with the folder.
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setChildProcessModifier([] { setpgid(0, 0); });
    process.start(program, arguments);
    if (!process.waitForStarted())
        return Error{tr("%1 did not start: %2").arg(name, process.errorString())};
    process.write(input);
    process.closeWriteChannel();

    const QDeadlineTimer deadline(std::chrono::seconds(supervision.secondsPerTool));
    QByteArray output;
    for (bool isRunning = true; isRunning;) {
        isRunning = !process.waitForFinished(PollMs) && process.state() != QProcess::NotRunning;
        output += process.readAll().left(std::max<qsizetype>(0, MostOutput - output.size()));
        if (isRunning && (supervision.isCancelled() || deadline.hasExpired())) {
            kill(-static_cast<pid_t>(process.processId()), SIGKILL);
            process.waitForFinished();
            return Error{deadline.hasExpired()
                             ? tr("%1 was stopped after %2 s").arg(name).arg(supervision.secondsPerTool)
                             : tr("it was cancelled")};
        }
    }
    if (process.exitStatus() == QProcess::CrashExit)
        return Error{tr("%1 crashed").arg(name)};
    return ToolOutput{process.exitCode() == 0, QString::fromUtf8(output), output.size() == MostOutput};
}

} // namespace kernelpad
