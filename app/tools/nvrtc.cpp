#include "tools/nvrtc.h"

#include "files/safesave.h"
#include "files/textfile.h"

#include <QLibrary>

#include <cstdio>

namespace kernelpad::nvrtc {
namespace {

/// The functions of nvrtc.h, which is not needed to build. Each returns 0 for success.
struct Api {
    using Program = void *;

    int (*create)(Program *, const char *, const char *, int, const char *const *, const char *const *) = nullptr;
    int (*addName)(Program, const char *) = nullptr;
    int (*compile)(Program, int, const char *const *) = nullptr;
    int (*logSize)(Program, std::size_t *) = nullptr;
    int (*log)(Program, char *) = nullptr;
    int (*ptxSize)(Program, std::size_t *) = nullptr;
    int (*ptx)(Program, char *) = nullptr;
    int (*binarySize)(Program, std::size_t *) = nullptr;
    int (*binary)(Program, char *) = nullptr;

    bool load(QLibrary &library)
    {
        const auto resolve = [&library]<typename Function>(Function &function, const char *name) {
            function = reinterpret_cast<Function>(library.resolve(name));
            return function != nullptr;
        };
        return resolve(create, "nvrtcCreateProgram") && resolve(addName, "nvrtcAddNameExpression")
               && resolve(compile, "nvrtcCompileProgram") && resolve(logSize, "nvrtcGetProgramLogSize")
               && resolve(log, "nvrtcGetProgramLog") && resolve(ptxSize, "nvrtcGetPTXSize")
               && resolve(ptx, "nvrtcGetPTX") && resolve(binarySize, "nvrtcGetCUBINSize")
               && resolve(binary, "nvrtcGetCUBIN");
    }

    /// A text has its closing null.
    static QByteArray bytesOf(Program program, decltype(logSize) getSize, decltype(log) getText)
    {
        std::size_t size = 0;
        if (getSize(program, &size) != 0 || size == 0)
            return {};
        QByteArray text(static_cast<qsizetype>(size), '\0');
        return getText(program, text.data()) == 0 ? text : QByteArray();
    }
};

/// Prints the log. Returns whether the file compiles.
Result<bool> compileFile(const QString &libraryPath, const QStringList &arguments, const QString &fileName)
{
    QLibrary library(libraryPath);
    Api api;
    if (!api.load(library))
        return Error{library.errorString()};
    const auto source = readBytes(fileName);
    if (!source)
        return source.error();
    Api::Program program = nullptr;
    if (api.create(&program, source->constData(), qUtf8Printable(fileName), 0, nullptr, nullptr) != 0)
        return Error{u"no program could be created"_s};

    QString ptxPath;
    QString binaryPath;
    QByteArrayList options;
    for (const QString &argument : arguments) {
        if (argument.startsWith(PtxOption))
            ptxPath = argument.sliced(PtxOption.size());
        else if (argument.startsWith(BinaryOption))
            binaryPath = argument.sliced(BinaryOption.size());
        else if (!argument.startsWith(InstanceOption))
            options.append(argument.toUtf8());
        else if (api.addName(program, qUtf8Printable(argument.sliced(InstanceOption.size()))) != 0)
            return Error{argument + u" was refused"_s};
    }
    std::vector<const char *> pointers;
    for (const QByteArray &option : std::as_const(options))
        pointers.push_back(option.constData());
    const bool compiles = api.compile(program, countOf(pointers), pointers.data()) == 0;
    std::puts(Api::bytesOf(program, api.logSize, api.log).constData());
    if (compiles && !ptxPath.isEmpty()) {
        if (const auto saved = saveBytes(ptxPath, Api::bytesOf(program, api.ptxSize, api.ptx).constData()); !saved)
            return saved.error();
    }
    if (compiles && !binaryPath.isEmpty()) {
        if (const auto saved = saveBytes(binaryPath, Api::bytesOf(program, api.binarySize, api.binary)); !saved)
            return saved.error();
    }
    return compiles;
}

} // namespace

std::optional<int> runIfChild(int argc, char **argv)
{
    constexpr int FewestArguments = 4;
    if (argc < FewestArguments || QString::fromUtf8(argv[1]) != ChildOption)
        return std::nullopt;
    QStringList arguments;
    for (const char *argument : std::span(argv + 2, argv + argc))
        arguments.append(QString::fromUtf8(argument));
    const QString library = arguments.takeFirst();
    const QString fileName = arguments.takeLast();
    const auto compiles = compileFile(library, arguments, fileName);
    if (!compiles)
        std::printf("nvrtc: error: %s\n", qUtf8Printable(compiles.error().message));
    return compiles && *compiles ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace kernelpad::nvrtc
