#include "tools/toolchain.h"

#include "text/translation.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace kernelpad {
namespace {

Result<Tool> firstOf(std::initializer_list<std::pair<Compiler, QString>> candidates, const char *advice)
{
    for (const auto &[kind, name] : candidates) {
        if (const QString path = name.isEmpty() ? QString() : findVersionedProgram(name); !path.isEmpty())
            return Tool{kind, path};
    }
    return Error{tr(advice)};
}

QStringList libraryFoldersIn(const QString &home)
{
    return {home + u"/lib64"_s, home + u"/lib"_s, home + u"/lib/x86_64-linux-gnu"_s,
            home + u"/lib/aarch64-linux-gnu"_s};
}

/// The toolkit is asked, because the compiler on PATH is often a wrapper that lives somewhere else.
QStringList headerFoldersOf(Compiler compiler, const QString &path, const Supervision &supervision)
{
    const auto answerOf = [&supervision](const QString &program, const QStringList &arguments) {
        const auto output = runTool(program, arguments, QTemporaryDir().path(), supervision);
        return output && output->hasSucceeded ? output->text.trimmed() : QString();
    };
    QStringList folders;
    if (compiler == Compiler::Nvcc) {
        static const QRegularExpression include(uR"re("(?:-I|-isystem" ")([^"]+)")re"_s);
        const QString steps = answerOf(path, {u"--dryrun"_s, u"-E"_s, u"empty.cu"_s});
        for (const auto &match : include.globalMatch(steps))
            folders.append(match.captured(1));
        folders.removeDuplicates();
    } else if (compiler == Compiler::Hipcc) {
        if (const QString root = answerOf(findProgram(u"hipconfig"_s), {u"--path"_s}); !root.isEmpty())
            folders.append(root + u"/include"_s);
    }
    return folders;
}

} // namespace

Result<Tool> findTool(Language language)
{
    using enum Compiler;
    switch (language) {
    case Language::Cpp:
        return firstOf({{Cpp, qEnvironmentVariable("CXX")}, {Cpp, u"c++"_s}, {Cpp, u"g++"_s}, {Cpp, u"clang++"_s}},
                       QT_TR_NOOP("no C++ compiler was found; install g++, or set CXX"));
    case Language::Cuda:
        return firstOf({{Nvcc, u"nvcc"_s}, {ClangCuda, u"clang++"_s}},
                       QT_TR_NOOP("nvcc was not found; install the CUDA toolkit, or set CUDA_HOME"));
    case Language::Hip:
        return firstOf({{Hipcc, u"hipcc"_s}}, QT_TR_NOOP("hipcc was not found; install it, or set ROCM_PATH"));
    case Language::Mlir:
        return firstOf({{MlirOpt, u"mlir-opt"_s}},
                       QT_TR_NOOP("mlir-opt was not found; install MLIR's tools, or add them to PATH"));
    default: return Error{tr("kernelpad does not compile %1").arg(infoOf(language).title)};
    }
}

QStringList toolkitHomes(const QStringList &pythonFolders)
{
    QStringList homes{qEnvironmentVariable("CUDA_HOME"), qEnvironmentVariable("CUDA_PATH")};
    if (const QString nvcc = findProgram(u"nvcc"_s); !nvcc.isEmpty())
        homes.append(QDir::cleanPath(QFileInfo(nvcc).canonicalPath() + u"/.."_s));
    homes << u"/usr/local/cuda"_s << u"/usr"_s;
    for (const QString &folder : pythonFolders) {
        for (const QFileInfo &package : QDir(folder + u"/nvidia"_s).entryInfoList({u"cu*"_s}, QDir::Dirs))
            homes.append(package.filePath());
        if (const QString prefix = QDir::cleanPath(folder + u"/../.."_s); QFileInfo::exists(prefix + u"/conda-meta"_s))
            homes.append(prefix);
    }
    homes.removeIf(QDir::isRelativePath);
    return homes;
}

Result<Tool> findNvrtc(const QStringList &pythonFolders)
{
    for (const QString &home : toolkitHomes(pythonFolders)) {
        for (const QString &folder : libraryFoldersIn(home)) {
            const QFileInfoList libraries = QDir(folder).entryInfoList({u"libnvrtc.so*"_s}, QDir::Files);
            if (!libraries.empty())
                return Tool{Compiler::Nvrtc, libraries.front().canonicalFilePath()};
        }
    }
    return Error{tr("libnvrtc was not found; install the CUDA toolkit, or set CUDA_HOME")};
}

QStringList headerFoldersOfNvrtc(const QString &library)
{
    // In a toolkit, in NVIDIA's Python packages for CUDA 12, and in Debian.
    for (const QStringView way :
         {QStringView(u"/../include"), QStringView(u"/../../cuda_runtime/include"), QStringView(u"/../../include")}) {
        const QString folder = QDir::cleanPath(QFileInfo(library).path() + way.toString());
        if (QFileInfo::exists(folder + u"/cuda_fp16.h"_s))
            return {folder, folder + u"/cccl"_s};
    }
    return {};
}

QStringList toolkitFlags(Language language, const Supervision &supervision)
{
    QStringList flags;
    if (language == Language::Hip)
        flags << u"-D__HIP_PLATFORM_AMD__=1"_s << u"-DUSE_ROCM=1"_s;
    const auto tool = findTool(language);
    // After the system's, since one may be /usr/include itself.
    for (const QString &folder : tool ? headerFoldersOf(tool->kind, tool->path, supervision) : QStringList())
        flags << u"-idirafter"_s << folder;
    return flags;
}

QStringList systemFolderFlags(Compiler compiler, const QString &folder)
{
    return compiler == Compiler::Nvrtc ? QStringList{u"-I"_s + folder} : QStringList{u"-isystem"_s, folder};
}

} // namespace kernelpad
