#include "checks/toolchain.h"

#include "files/textfile.h"
#include "text/translation.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QVersionNumber>

namespace kernelpad {
namespace {

/// The plain name, or else the newest of name-19, name-20 and so on.
QString findVersioned(const QString &name)
{
    constexpr int Newest = 30;
    constexpr int Oldest = 14;
    QString path = findProgram(name);
    for (int version = Newest; path.isEmpty() && version >= Oldest; --version)
        path = findProgram(u"%1-%2"_s.arg(name).arg(version));
    return path;
}

Result<Tool> firstOf(std::initializer_list<std::pair<Compiler, QString>> candidates, const char *advice)
{
    for (const auto &[kind, name] : candidates) {
        if (const QString path = name.isEmpty() ? QString() : findVersioned(name); !path.isEmpty())
            return Tool{kind, path};
    }
    return Error{tr(advice)};
}

QString standardOf(const QString &torchFolder)
{
    static const QRegularExpression version(uR"(__version__\s*=\s*['"]([\d.]+))"_s);
    const auto file = readTextFile(torchFolder + u"/version.py"_s);
    const QVersionNumber number = QVersionNumber::fromString(version.match(file ? file->text : QString()).captured(1));
    return !number.isNull() && number < QVersionNumber(2, 12) ? u"-std=c++17"_s : u"-std=c++20"_s;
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

QString findProgram(const QString &name)
{
    QStringList folders = qEnvironmentVariable("PATH").split(QDir::listSeparator());
    for (const QString &home :
         {qEnvironmentVariable("CUDA_HOME", u"/usr/local/cuda"_s), qEnvironmentVariable("ROCM_PATH", u"/opt/rocm"_s)})
        folders.append(home + u"/bin"_s);
    folders.removeIf(QDir::isRelativePath);
    return QStandardPaths::findExecutable(name, folders);
}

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

Result<TorchHeaders> findTorchHeaders(const QString &python, const QString &emptyFolder, const Supervision &supervision)
{
    const QString advice = tr("; install PyTorch, or choose a Python (Settings, --python)");
    const QString program = findProgram(!python.isEmpty()                    ? python
                                        : findProgram(u"python"_s).isEmpty() ? u"python3"_s
                                                                             : u"python"_s);
    if (program.isEmpty())
        return Error{tr("%1 was not found").arg(python.isEmpty() ? u"Python"_s : python) + advice};
    const QString script = u"import sys, sysconfig; print(sysconfig.get_path('include'), *sys.path, sep='\\n')"_s;
    const auto output = runTool(program, {u"-c"_s, script}, emptyFolder, supervision);
    if (!output)
        return output.error();
    const QStringList paths = output->text.split(u'\n');
    const auto firstWith = [](const QStringList &folders, const QString &file) {
        const auto found = std::ranges::find_if(folders, [&file](const QString &folder) {
            return QDir::isAbsolutePath(folder) && QFileInfo::exists(folder + file);
        });
        return found == folders.end() ? QString() : *found;
    };
    const QString torch = firstWith(paths, u"/torch/version.py"_s) + u"/torch"_s;
    const QString own = firstWith(paths, u"/Python.h"_s);
    // Conda keeps most of PyTorch's headers, and pybind11's, in the environment's own include folder.
    QStringList folders{torch + u"/include"_s};
    if (const QString shared = QFileInfo(own).path(); !own.isEmpty() && QFileInfo::exists(shared + u"/../conda-meta"_s))
        folders.append(shared);
    const QString root = firstWith(folders, u"/torch/extension.h"_s);
    if (root.isEmpty())
        return Error{tr("%1 has no PyTorch headers").arg(python.isEmpty() ? tr("the Python on PATH") : python)
                     + advice};
    if (own.isEmpty())
        return Error{tr("%1 has no Python.h; install its development package, such as python3-dev").arg(program)};
    return TorchHeaders{folders << root + u"/torch/csrc/api/include"_s << own, standardOf(torch)};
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

QStringList torchFlags(Compiler compiler)
{
    // The last lets a PyTorch without CUDA support serve for checking CUDA code.
    QString flags = u"-DTORCH_API_INCLUDE_EXTENSION_H -DC10_CUDA_NO_CMAKE_CONFIGURE_FILE"_s;
    if (compiler == Compiler::Nvcc || compiler == Compiler::ClangCuda)
        flags +=
            u" -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__"_s;
    if (compiler == Compiler::Nvcc)
        flags += u" --expt-relaxed-constexpr"_s;
    if (compiler == Compiler::Hipcc) {
        flags += u" -DWITH_HIP -D__HIP_PLATFORM_AMD__=1 -DUSE_ROCM=1 -DHIPBLAS_V2 -DCUDA_HAS_FP16=1 "
                 u"-D__HIP_NO_HALF_OPERATORS__=1 "
                 u"-D__HIP_NO_HALF_CONVERSIONS__=1 -DHIP_ENABLE_WARP_SYNC_BUILTINS=1"_s;
    }
    return flags.split(u' ');
}

} // namespace kernelpad
