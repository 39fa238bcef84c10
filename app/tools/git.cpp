#include "tools/git.h"

#include "text/translation.h"
#include "tools/programs.h"

#include <QFileInfo>
#include <QProcess>

namespace kernelpad {

Result<QByteArray> committedBytesOf(const QString &path)
{
    const QString program = findProgram(u"git"_s);
    if (program.isEmpty())
        return Error{tr("has no last commit to show: git was not found; install it")};
    const QFileInfo file(QFileInfo::exists(path) ? QFileInfo(path).canonicalFilePath() : path);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"GIT_ALLOW_PROTOCOL"_s, QString()); // A partial clone would fetch what it lacks.
    QProcess git;
    git.setProcessEnvironment(environment);
    git.setWorkingDirectory(file.path());
    git.start(program, {u"-c"_s, u"core.fsmonitor=false"_s, u"cat-file"_s, u"blob"_s, u"HEAD:./"_s + file.fileName()});
    if (!git.waitForFinished())
        return Error{tr("has no last commit to show: %1").arg(git.errorString())};
    if (git.exitStatus() == QProcess::NormalExit && git.exitCode() == 0)
        return git.readAllStandardOutput();
    const QString complaint = QString::fromUtf8(git.readAllStandardError()).section(u'\n', 0, 0);
    return Error{tr("has no last commit to show: %1").arg(complaint.section(u": "_s, 1))};
}

} // namespace kernelpad
