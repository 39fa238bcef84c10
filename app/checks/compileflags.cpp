#include "checks/compileflags.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace kernelpad {
namespace {

bool matches(const QString &flag, const QString &pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(flag).hasMatch();
}

/// Joins an option and the value after it into the one-word form, so that each word can be judged on its own.
QStringList joinedWords(const QStringList &flags)
{
    QStringList words;
    for (const QString &flag : flags) // PyTorch hands them to a shell, which splits them.
        words += flag.startsWith(u"-I") && QFileInfo::exists(flag.sliced(2)) ? QStringList{flag}
                                                                             : QProcess::splitCommand(flag);
    for (const auto &[longForm, shortForm] :
         {std::pair(u"define-macro"_s, u"-D"_s), {u"undefine-macro"_s, u"-U"_s}, {u"include-path"_s, u"-I"_s}})
        words.replaceInStrings(QRegularExpression(u"^--%1(=|$)"_s.arg(longForm)), shortForm);
    QStringList joined;
    for (qsizetype index = 0; index < words.size(); ++index) {
        const QString &word = words[index];
        const bool isGlued = matches(word, u"-[DUI]|-isystem"_s);
        const bool takesValue = matches(
            word,
            u"--?(std|arch|code|gencode|generate-code|gpu-architecture|gpu-code|maxrregcount|ccbin|compiler-bindir|"
            u"wrapper|include|"
            u"Xcompiler|compiler-options|Xptxas|ptxas-options|Xclang|Xlinker|Xpreprocessor|mllvm|options-file|optf|threads|x|o|B)"_s);
        joined.append((isGlued || takesValue) && index + 1 < words.size()
                          ? word + (isGlued ? QString() : u"="_s) + words[++index]
                          : word);
    }
    return joined;
}

// nvcc and hipcc run their steps through a shell and split lists at commas, so values are held to plain characters.
bool isAllowed(const QString &flag, Compiler compiler)
{
    if (matches(flag, uR"(-[DU][A-Za-z_]\w*(=[\w.+:/-]*)?|-O[0-3]|--?std=(c|gnu)\+\+\w\w)"_s))
        return true;
    if (compiler == Compiler::Nvcc) {
        return matches(
            flag,
            uR"(--?(arch|code|gencode|generate-code|gpu-architecture|gpu-code)=[\w=,\[\]-]+|--?maxrregcount=\d+|--?use_fast_math|)"
            uR"(--?(ftz|prec-div|prec-sqrt|fmad)=(true|false)|--?(expt-relaxed-constexpr|expt-extended-lambda|extended-lambda|extra-device-vectorization))"_s);
    }
    const bool isArchitecture = matches(flag, uR"(--(offload-arch|amdgpu-target)=[\w:+-]+)"_s);
    return (isArchitecture && compiler == Compiler::Hipcc)
           || matches(
               flag,
               uR"(-O(s|fast)|-m(arch|tune|cpu)=[\w.+-]+|-m(no-)?(avx|sse|fma|f16c|bmi|amx)[\w.-]*|-f(no-)?(fast-math|openmp|unroll-loops|math-errno|strict-aliasing))"_s);
}

void filterInto(FilteredFlags &result, const QStringList &flags, Compiler compiler, const QString &folder,
                const QString &prefix)
{
    // No word of a folder's name may read as an option, should a compiler's shell split it.
    static const QRegularExpression include(uR"(\A(-I|-isystem=?)((?:[\w.+/-]| (?!-))+)\z)"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    for (const QString &flag : joinedWords(flags)) {
        const bool isForwarded = compiler == Compiler::Nvcc && matches(flag, u"(-Xcompiler|--compiler-options)=.*"_s);
        const QString option = include.match(flag).captured(1);
        // Checked once it is absolute, since the script's own folder is no more trusted than the script.
        const QString absolute =
            option.isEmpty() ? QString() : u"-I"_s + QDir(folder).absoluteFilePath(flag.sliced(option.size()));
        if (isForwarded)
            filterInto(result, flag.section(u'=', 1).split(u','), Compiler::Cpp, folder, u"-Xcompiler="_s);
        else if (include.match(absolute).hasMatch())
            result.kept.append(absolute);
        else if (isAllowed(flag, compiler))
            result.kept.append(prefix + flag);
        else
            result.dropped.append(prefix + flag);
    }
}

} // namespace

FilteredFlags filterFlags(const QStringList &flags, Compiler compiler, const QString &folder)
{
    FilteredFlags result;
    filterInto(result, flags, compiler, folder, {});
    return result;
}

QString architectureFor(const QString &script)
{
    static const QRegularExpression setting(uR"(^[^#\n]*TORCH_CUDA_ARCH_LIST['"]\s*[\],]\s*=?\s*['"]([^'"\n]*))"_s,
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression version(uR"((\d{1,2})\.(\d)([af]?))"_s);
    const auto set = setting.match(script);
    const QString list = set.hasMatch() ? set.captured(1) : qEnvironmentVariable("TORCH_CUDA_ARCH_LIST");
    // nvcc's own default is too old for much of today's code, and it may no longer know an older one in the list.
    constexpr int Hopper = 90;
    std::pair<int, QString> newest{Hopper, {}};
    for (const auto &match : version.globalMatch(list))
        newest = std::max(newest, {(match.captured(1) + match.captured(2)).toInt(), match.captured(3)});
    return QString::number(newest.first) + newest.second;
}

} // namespace kernelpad
