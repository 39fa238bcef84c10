#include "tools/pythonpaths.h"

#include "files/folders.h"
#include "files/textfile.h"
#include "text/translation.h"
#include "tools/programs.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QVersionNumber>

namespace kernelpad {
namespace {

constexpr QStringView TorchVersionFile = u"torch/version.py";

QString torchAdvice()
{
    return tr("; install PyTorch, or choose a Python (Settings, --python)");
}

QString smallFileAt(const QString &path)
{
    if (!QFileInfo(path).isFile())
        return {};
    const auto file = readTextFile(path, Megabyte);
    return file ? file->text : QString();
}

bool isEnvironment(const QString &prefix)
{
    return QDir::isAbsolutePath(prefix)
           && (QFileInfo::exists(prefix + u"/pyvenv.cfg"_s) || QFileInfo::exists(prefix + u"/conda-meta"_s));
}

/// With the folders that its .pth files name, as an editable install leaves them.
QStringList withLinkedFolders(const QString &packages)
{
    const QDir folder(packages);
    QStringList folders{packages};
    for (const QFileInfo &links : folder.entryInfoList({u"*.pth"_s}, QDir::Files)) {
        for (const QString &line : smallFileAt(links.filePath()).split(u'\n', Qt::SkipEmptyParts)) {
            if (QFileInfo(folder.filePath(line)).isDir())
                folders.append(folder.filePath(line));
        }
    }
    return folders;
}

PythonPaths pathsOfEnvironment(const QString &prefix)
{
    static const QRegularExpression home(uR"(^home\s*=\s*(.+)/bin\s*$)"_s, QRegularExpression::MultilineOption);
    static const QRegularExpression seesSystem(uR"(include-system-site-packages\s*=\s*true)"_s);
    const QString settings = smallFileAt(prefix + u"/pyvenv.cfg"_s);
    const QString base = settings.contains(home) ? home.match(settings).captured(1) : prefix;
    PythonPaths paths{tr("the environment %1").arg(prefix),
                      qEnvironmentVariable("PYTHONPATH").split(QDir::listSeparator())};
    for (const QString &python : QDir(prefix + u"/lib"_s).entryList({u"python3*"_s}, QDir::Dirs | QDir::NoSymLinks)) {
        paths.folders << u"%1/include/%2"_s.arg(base, python);
        paths.folders << withLinkedFolders(u"%1/lib/%2/site-packages"_s.arg(prefix, python));
        if (settings.contains(seesSystem)) {
            paths.folders << u"%1/lib/%2/site-packages"_s.arg(base, python)
                          << u"%1/local/lib/%2/dist-packages"_s.arg(base, python)
                          << base + u"/lib/python3/dist-packages"_s;
        }
    }
    paths.folders.removeIf(QDir::isRelativePath);
    return paths;
}

/// The active ones, then those in the folder and in each folder above it.
QStringList environmentsAround(const QString &folder)
{
    QStringList prefixes{qEnvironmentVariable("VIRTUAL_ENV"), qEnvironmentVariable("CONDA_PREFIX")};
    for (const QDir above : foldersUpFrom(folder)) {
        const QStringList names{u"*env*"_s, u".conda"_s, u"conda"_s};
        for (const QFileInfo &entry : above.entryInfoList(names, QDir::Dirs | QDir::Hidden))
            prefixes.append(entry.absoluteFilePath());
        prefixes.append(above.absoluteFilePath(u".pixi/envs/default"_s));
    }
    prefixes.removeIf(std::not_fn(isEnvironment));
    return prefixes;
}

Result<QString> chosenOrUsualPython(const QString &chosen)
{
    const QString usual = findProgram(u"python"_s).isEmpty() ? u"python3"_s : u"python"_s;
    QString program = findProgram(chosen.isEmpty() ? usual : chosen);
    if (program.isEmpty())
        return Error{tr("%1 was not found").arg(chosen.isEmpty() ? u"Python"_s : chosen) + torchAdvice()};
    return program;
}

Result<PythonPaths> pathsOfProgram(const QString &chosen, const QString &folder, const Supervision &supervision)
{
    const auto found = chosenOrUsualPython(chosen);
    if (!found)
        return found.error();
    const QString &program = *found;
    const QString title = chosen.isEmpty() ? tr("the Python on PATH") : chosen;
    if (const QString prefix = QDir::cleanPath(program + u"/../.."_s); isEnvironment(prefix))
        return PythonPaths{title, pathsOfEnvironment(prefix).folders};
    if (chosen.isEmpty() && isSuppliedBy(folder, program))
        return Error{tr("%1 is in the file's own folder, and so is not run").arg(title) + torchAdvice()};

    const QString script = u"import sys, sysconfig; print(sysconfig.get_path('include'), *sys.path, sep='\\n')"_s;
    const QTemporaryDir emptyFolder;
    const auto output = runTool(program, {u"-c"_s, script}, emptyFolder.path(), supervision);
    if (!output)
        return output.error();
    QStringList folders = output->text.split(u'\n');
    folders.removeIf(QDir::isRelativePath);
    return PythonPaths{title, folders};
}

} // namespace

QString PythonPaths::find(QStringView relative) const
{
    for (const QString &folder : folders) {
        if (QString path = folder + u'/' + relative.toString(); QFileInfo::exists(path))
            return path;
    }
    return {};
}

QStringList PythonPaths::findAll(QStringView relatives) const
{
    QStringList found;
    for (const QStringView relative : relatives.tokenize(u' ', Qt::SkipEmptyParts))
        found.append(find(relative));
    found.removeAll(QString());
    return found;
}

Result<PythonPaths> findPythonPaths(const QString &chosen, const QString &folder, const Supervision &supervision)
{
    for (const QString &prefix : chosen.isEmpty() ? environmentsAround(folder) : QStringList()) {
        if (PythonPaths paths = pathsOfEnvironment(prefix); !paths.find(TorchVersionFile).isEmpty())
            return paths;
    }
    return pathsOfProgram(chosen, folder, supervision);
}

Result<QString> findPythonToRun(const QString &chosen, const QString &folder)
{
    QStringList prefixes = chosen.isEmpty() ? environmentsAround(folder) : QStringList();
    prefixes.removeIf([](const QString &prefix) { return !QFileInfo(prefix + u"/bin/python"_s).isExecutable(); });
    const auto hasTorch = [](const QString &prefix) {
        return !pathsOfEnvironment(prefix).find(TorchVersionFile).isEmpty();
    };
    if (prefixes.empty())
        return chosenOrUsualPython(chosen);
    const auto found = std::ranges::find_if(prefixes, hasTorch);
    return QString((found == prefixes.end() ? prefixes.front() : *found) + u"/bin/python"_s);
}

QStringList TorchHeaders::flags(bool isExtension) const
{
    QStringList flags;
    for (const QString &folder : folders)
        flags << u"-isystem"_s << folder;
    // This lets a PyTorch without CUDA support serve for checking CUDA code.
    flags << u"-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE"_s;
    if (!isExtension)
        flags << u"-DTORCH_EXTENSION_NAME=extension"_s;
    return flags;
}

Result<TorchHeaders> findTorchHeaders(const Result<PythonPaths> &python)
{
    if (!python)
        return python.error();
    const QString versionFile = python->find(TorchVersionFile);
    const QString pythonHeader = python->find(u"Python.h");
    const QString own = QFileInfo(pythonHeader).path();
    // Conda keeps most of PyTorch's headers, and pybind11's, in the environment's own include folder.
    QStringList folders{QFileInfo(versionFile).path() + u"/include"_s};
    if (const QString shared = QFileInfo(own).path();
        !pythonHeader.isEmpty() && QFileInfo::exists(shared + u"/../conda-meta"_s))
        folders.append(shared);
    const auto root = std::ranges::find_if(
        folders, [](const QString &folder) { return QFileInfo::exists(folder + u"/torch/extension.h"_s); });
    if (versionFile.isEmpty() || root == folders.end())
        return Error{tr("%1 has no PyTorch headers").arg(python->title) + torchAdvice()};
    if (pythonHeader.isEmpty())
        return Error{tr("%1 has no Python.h; install its development package, such as python3-dev").arg(python->title)};

    static const QRegularExpression versionLine(uR"(__version__\s*=\s*['"]([\d.]+))"_s);
    const QString version = versionLine.match(smallFileAt(versionFile)).captured(1);
    const QVersionNumber firstWithCpp20(2, 12);
    const bool isOlder = !version.isEmpty() && QVersionNumber::fromString(version) < firstWithCpp20;
    return TorchHeaders{folders + QStringList{*root + u"/torch/csrc/api/include"_s, own},
                        isOlder ? u"-std=c++17"_s : u"-std=c++20"_s, version};
}

} // namespace kernelpad
