#include "checks/clangd/clangdsetup.h"

#include "checks/clangd/intrinsics.h"
#include "checks/clangd/ownheaders.h"
#include "checks/compile/buildplan.h"
#include "files/folders.h"
#include "files/textfile.h"
#include "text/translation.h"
#include "tools/toolchain.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace kernelpad {
namespace {

/// The first include folder in these homes that has all of the files.
QString headerFolderIn(const QStringList &homes, const QStringList &files)
{
    for (const QString &home : homes) {
        for (const QString &way :
             {u"/include"_s, u"/targets/x86_64-linux/include"_s, u"/targets/sbsa-linux/include"_s}) {
            const QDir folder(home + way);
            if (folder.isAbsolute() && std::ranges::all_of(files, [&](auto &file) { return folder.exists(file); }))
                return folder.path();
        }
    }
    return {};
}

std::vector<CompileCommand> commandsIn(const QString &path)
{
    const auto file = readTextFile(path);
    std::vector<CompileCommand> commands;
    for (const auto &value : QJsonDocument::fromJson(file ? file->text.toUtf8() : QByteArray()).array()) {
        const QJsonObject entry = value.toObject();
        const QDir folder(QFileInfo(path).dir().absoluteFilePath(entry[u"directory"].toString()));
        commands.push_back({QDir::cleanPath(folder.absoluteFilePath(entry[u"file"].toString())), folder.path(),
                            entry.contains(u"arguments") ? entry[u"arguments"].toVariant().toStringList()
                                                         : QProcess::splitCommand(entry[u"command"].toString())});
    }
    return commands;
}

std::vector<CompileCommand> commandsAround(const QString &folder)
{
    for (const QDir above : foldersUpFrom(folder)) {
        for (const QString &name : {u"compile_commands.json"_s, u"build/compile_commands.json"_s}) {
            if (QFileInfo(above.filePath(name)).isFile())
                return commandsIn(above.filePath(name));
        }
    }
    return {};
}

ClangdSetup findSetup(const QString &folder, const QString &python)
{
    constexpr int PatienceSeconds = 20;
    ClangdSetup setup{.folder = folder};
    const auto clangd = findLlvmProgram(u"clangd"_s, folder);
    if (!clangd) {
        setup.clangd = Error{tr("clangd was not found; install it, as with `apt install clangd` or "
                                "`conda install -c conda-forge clang-tools`")};
        return setup;
    }
    const auto ownHeaders = installOwnHeaders();
    if (!ownHeaders) {
        setup.clangd = ownHeaders.error();
        return setup;
    }
    setup.clangd = *clangd;
    setup.ownHeaders = *ownHeaders;
    setup.python = findPythonPaths(python, folder, {.secondsPerTool = PatienceSeconds});
    setup.torch = findTorchHeaders(setup.python);
    setup.cudaHeaders = headerFolderIn(toolkitHomes(setup.python ? setup.python->folders : QStringList()),
                                       {u"cuda_runtime.h"_s, u"crt/host_config.h"_s, u"nv/target"_s});
    intrinsicsIn(setup.cudaHeaders); // Now, while on a thread that may wait.
    setup.rocmHeaders =
        headerFolderIn({qEnvironmentVariable("ROCM_PATH", u"/opt/rocm"_s), u"/usr"_s}, {u"hip/hip_runtime.h"_s});
    setup.commands = commandsAround(folder);
    return setup;
}

} // namespace

const CompileCommand *ClangdSetup::commandFor(const QString &path) const
{
    const auto nearness = [&path](const CompileCommand &command) {
        return std::pair(command.file == path, std::ranges::mismatch(path, command.file).in1 - path.begin());
    };
    return commands.empty() ? nullptr : &*std::ranges::max_element(commands, {}, nearness);
}

bool ClangdSetup::isInstalledHeader(const QString &path) const
{
    QStringList folders{u"/usr/include"_s, u"/usr/lib"_s, cudaHeaders, rocmHeaders, ownHeaders};
    if (torch)
        folders += torch->folders;
    return std::ranges::any_of(folders, [real = QFileInfo(path).canonicalFilePath()](const QString &each) {
        const QString root = QFileInfo(each).canonicalFilePath();
        return !root.isEmpty() && real.startsWith(root + u'/');
    });
}

QString ClangdSetup::explained(const Error &fault) const
{
    return clangd->version < OldestSoundVersion
               ? tr("%1; install clangd %2 or later").arg(fault.message).arg(OldestSoundVersion)
               : fault.message;
}

QStringList ClangdSetup::description() const
{
    if (!clangd)
        return {clangd.error().message + u'.'};
    QStringList lines{tr("clangd %1: %2").arg(clangd->version).arg(clangd->path)};
    lines << (cudaHeaders.isEmpty()
                  ? tr("CUDA: no toolkit, so only common names are known; install one, or set CUDA_HOME")
                  : tr("CUDA: %1").arg(cudaHeaders));
    lines << (rocmHeaders.isEmpty() ? tr("HIP: no ROCm, so only common names are known; install it, or set ROCM_PATH")
                                    : tr("HIP: %1").arg(rocmHeaders));
    lines << (torch ? tr("PyTorch %1: %2").arg(torch->version, python->title)
                    : tr("PyTorch: %1").arg(torch.error().message));
    return lines;
}

SharedSetup ClangdSetups::of(const QString &path)
{
    const QString folder = CompileRequest{.path = path}.folder();
    const QMutexLocker lock(&m_mutex);
    SharedSetup &setup = m_known[folder];
    if (!setup)
        setup = std::make_shared<const ClangdSetup>(findSetup(folder, m_python));
    return setup;
}

} // namespace kernelpad
