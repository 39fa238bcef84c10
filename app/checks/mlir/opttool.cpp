#include "checks/mlir/opttool.h"

#include "text/translation.h"
#include "tools/toolchain.h"

#include <QDir>
#include <QRegularExpression>

namespace kernelpad {

Result<QString> optToolOf(const QString &chosen)
{
    if (!chosen.isEmpty() && !QFileInfo(chosen).isExecutable())
        return Error{tr("%1 is gone, or is no program; choose another tool").arg(chosen)};
    if (!chosen.isEmpty())
        return chosen;
    const auto installed = findTool(Language::Mlir);
    return installed ? Result<QString>(installed->path) : installed.error();
}

QStringList installedOptTools()
{
    static const QRegularExpression name(uR"(^(?!wasm|spirv|llvm|mlir-minimal).+-opt(-\d+)?$)"_s);
    QStringList tools;
    QStringList names;
    for (const QString &folder : programFolders()) {
        for (const QFileInfo &entry : QDir(folder).entryInfoList({u"*-opt*"_s}, QDir::Files | QDir::Executable)) {
            if (entry.fileName().contains(name) && !names.contains(entry.fileName())) {
                names.append(entry.fileName());
                tools.append(entry.filePath());
            }
        }
    }
    return tools;
}

Result<QString> textOfBytecode(const QString &tool, const QString &path, const Supervision &supervision)
{
    const QFileInfo file(path);
    const auto end = runCommand(
        {.program = tool,
         .arguments = {u"--allow-unregistered-dialect"_s, u"--mlir-print-debuginfo"_s, file.absoluteFilePath()},
         .folder = QDir::tempPath(),
         .mostOutput = MostOptOutput},
        supervision);
    if (!end)
        return end.error();
    if (end->isCut)
        return Error{tr("its text is longer than the limit of %1 MB").arg(MostOptOutput / 1024 / 1024)};
    if (!end->hasSucceeded())
        return Error{tr("%1 says: %2").arg(QFileInfo(tool).fileName(), gistOfMessages(QString::fromUtf8(end->errors)))};
    return QString::fromUtf8(end->output);
}

std::vector<OfferedPass> passesOfTool(const QString &tool, const Supervision &supervision)
{
    // The options of a pass are indented further, and those of the tool less.
    static const QRegularExpression pass(uR"(^ {6}--([\w-]+) +- +(.*))"_s, QRegularExpression::MultilineOption);
    const auto end = runCommand(
        {.program = tool, .arguments = {u"--help"_s}, .folder = QDir::tempPath(), .mostOutput = MostOptOutput},
        supervision);
    const QString help = end ? QString::fromUtf8(end->output) : QString();
    std::vector<OfferedPass> passes;
    for (const auto &match : pass.globalMatch(help))
        passes.push_back({match.captured(1), match.captured(2).trimmed()});
    return passes;
}

QString gistOfMessages(const QString &messages)
{
    constexpr int Longest = 300;
    static const QRegularExpression error(
        uR"((?:\berror: |LLVM ERROR: |(?=Assertion )|(?=Unknown command line))(.+))"_s);
    const auto match = error.match(messages);
    return (match.hasMatch() ? match.captured(1) : messages.trimmed().section(u'\n', 0, 0)).left(Longest);
}

} // namespace kernelpad
