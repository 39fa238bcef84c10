#include "tools/programs.h"

#include <QDir>
#include <QMutex>
#include <QRegularExpression>
#include <QStandardPaths>

namespace kernelpad {
namespace {

int versionOf(const QString &program)
{
    constexpr int PatienceSeconds = 10;
    static const QRegularExpression inName(uR"((?:-|/llvm-)(\d+)(/bin/[\w-]+)?$)"_s);
    static const QRegularExpression inAnswer(uR"(version (\d+))"_s);
    static QMutex mutex;
    static QHash<QString, int> answers;
    const QString path = QFileInfo(program).canonicalFilePath();
    if (const auto match = inName.match(path); match.hasMatch())
        return match.captured(1).toInt();
    const QMutexLocker lock(&mutex);
    if (!answers.contains(path)) {
        const auto output = runTool(program, {u"--version"_s}, QDir::rootPath(), {.secondsPerTool = PatienceSeconds});
        answers.insert(path, output ? inAnswer.match(output->text).captured(1).toInt() : 0);
    }
    return answers.value(path);
}

} // namespace

QStringList programFolders()
{
    QStringList folders = qEnvironmentVariable("PATH").split(QDir::listSeparator());
    for (const QString &home :
         {qEnvironmentVariable("CUDA_HOME", u"/usr/local/cuda"_s), qEnvironmentVariable("ROCM_PATH", u"/opt/rocm"_s)})
        folders.append(home + u"/bin"_s);
    folders.removeIf(QDir::isRelativePath);
    return folders;
}

QString findProgram(const QString &name)
{
    return QStandardPaths::findExecutable(name, programFolders());
}

QString findVersionedProgram(const QString &name)
{
    constexpr int Newest = 30;
    constexpr int Oldest = 14;
    QString path = findProgram(name);
    for (int version = Newest; path.isEmpty() && version >= Oldest; --version)
        path = findProgram(u"%1-%2"_s.arg(name).arg(version));
    return path;
}

bool isSuppliedBy(const QString &folder, const QString &program)
{
    const auto realPathOf = [](const QString &path) { return QDir::cleanPath(QDir(path).canonicalPath() + u'/'); };
    const auto holds = [](const QString &outer, const QString &inner) {
        return outer == u"/" || inner == outer || inner.startsWith(outer + u'/');
    };
    const QString root = realPathOf(folder);
    return !folder.isEmpty() && holds(root, realPathOf(QFileInfo(program).path()))
           && !holds(root, realPathOf(QDir::homePath()));
}

std::optional<LlvmProgram> findLlvmProgram(const QString &name, const QString &folder)
{
    const QRegularExpression wanted(
        QRegularExpression::anchoredPattern(QRegularExpression::escape(name) + uR"((-\d+)?)"_s));
    std::optional<LlvmProgram> newest;
    for (const QString &place : programFolders()) {
        for (const QFileInfo &entry : QDir(place).entryInfoList({name + u'*'}, QDir::Files | QDir::Executable)) {
            if (!entry.fileName().contains(wanted) || isSuppliedBy(folder, entry.filePath()))
                continue;
            if (const int version = versionOf(entry.filePath()); !newest || version > newest->version)
                newest = {entry.filePath(), version};
        }
    }
    return newest;
}

} // namespace kernelpad
