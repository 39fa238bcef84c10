#include "tools/clangformat.h"

#include "files/folders.h"
#include "text/translation.h"
#include "tools/programs.h"

#include <QDir>
#include <QTemporaryDir>

namespace kernelpad {
namespace {

bool hasStyleFile(const QString &folder)
{
    return std::ranges::any_of(foldersUpFrom(QDir(folder).absolutePath()), [](const QDir &above) {
        return above.exists(u".clang-format"_s) || above.exists(u"_clang-format"_s);
    });
}

QString styleFor(const QString &folder, int version)
{
    QString style =
        hasStyleFile(folder)
            ? u"BasedOnStyle: InheritParentConfig"_s
            : u"BasedOnStyle: LLVM, IndentWidth: 4, AccessModifierOffset: -4, ColumnLimit: 110, "
              u"DerivePointerAlignment: true, PointerAlignment: Left, AlwaysBreakTemplateDeclarations: Yes, "
              u"AllowShortFunctionsOnASingleLine: Inline, AllowShortIfStatementsOnASingleLine: WithoutElse, "
              u"SpacesBeforeTrailingComments: 2"_s;
    // Each with the version that brought it.
    constexpr std::array Restraints{
        std::pair(0, u"SortIncludes: false, SortUsingDeclarations: false, FixNamespaceComments: false, "
                     u"BreakStringLiterals: false, ReflowComments: false, RawStringFormats: []"),
        std::pair(14, u"QualifierAlignment: Leave, RemoveBracesLLVM: false"),
        std::pair(15, u"InsertBraces: false"),
        std::pair(16, u"RemoveSemicolon: false, IntegerLiteralSeparator: {Binary: 0, Decimal: 0, Hex: 0}"),
        std::pair(17, u"RemoveParentheses: Leave"),
        std::pair(21, u"EnumTrailingComma: Leave"),
    };
    for (const auto &[since, options] : Restraints) {
        if (version >= since)
            style += u", "_s + QString::fromUtf16(options);
    }
    return u'{' + style + u'}';
}

} // namespace

Result<QString> runClangFormat(const QString &code, const QString &folder, const Supervision &supervision)
{
    const auto program = findLlvmProgram(u"clang-format"_s, folder);
    if (!program)
        return Error{tr("clang-format was not found; install it, as with `apt install clang-format`")};
    const QTemporaryDir scratch;
    const auto output = runTool(program->path,
                                {u"--assume-filename="_s + QDir(folder).filePath(u"kernel.cu"_s),
                                 u"--style="_s + styleFor(folder, program->version)},
                                scratch.path(), supervision, code.toUtf8());
    if (!output)
        return output.error();
    if (!output->hasSucceeded)
        return Error{tr("clang-format failed: %1").arg(output->text.section(u'\n', 0, 0))};
    return QString(output->text).remove(u'\r');
}

} // namespace kernelpad
