#include "tools/hostflags.h"

#include "kernels/assembly.h"

#include "text/characters.h"

#include <QProcess>
#include <QRegularExpression>

namespace kernelpad {
namespace {

using ValueKind = python::Snapshot::Kind;

/// The caller's flags, before they are filtered.
struct GivenFlags {
    QStringList known;
    QStringList unknown; ///< The start of each, which may be empty.

    void add(const CallArgument *argument, const QString &prefix = {})
    {
        if (!argument || (argument->kind == ValueKind::None && !argument->isGuess))
            return;
        if (argument->isGuess || argument->kind == ValueKind::Unknown || argument->kind == ValueKind::Number)
            unknown.append(prefix);
        for (const CallArgument::Item &item : argument->items) {
            if (item.text)
                known.append(prefix + *item.text);
            if (!item.text || item.isGuess)
                unknown.append(item.isGuess ? prefix : prefix + item.knownStart);
        }
    }

    bool operator==(const GivenFlags &) const = default;
};

const HostCall *callOf(const Analysis &analysis, const Kernel &kernel)
{
    return kernel.call < 0 ? nullptr : &analysis.calls[kernel.call];
}

const CallArgument *argumentFor(const HostCall &call, QStringView parameter)
{
    return parameter.isEmpty() ? nullptr : call.argument(parameter);
}

QStringList flagsIn(QStringView text)
{
    return text.toString().split(u' ', Qt::SkipEmptyParts);
}

/// The options of nvrtcCompileProgram(program, count, options).
GivenFlags flagsOfCompileProgram(const HostCall &call)
{
    constexpr int OptionsPosition = 2;
    GivenFlags flags;
    if (countOf(call.arguments) > OptionsPosition && call.arguments[OptionsPosition].isPositional)
        flags.add(&call.arguments[OptionsPosition]);
    else
        flags.unknown.append(QString());
    return flags;
}

/// The keywords of cuda.core's ProgramOptions.
GivenFlags flagsOfProgramOptions(const HostCall &call)
{
    static const QHash<QString, QString> prefixes{
        {u"std"_s, u"-std="_s}, {u"arch"_s, u"-arch="_s}, {u"include_path"_s, u"-I"_s}, {u"define_macro"_s, u"-D"_s}};
    static const QStringList dispensable = flagsIn(u"name lineinfo debug max_register_count use_fast_math ftz fma");
    GivenFlags flags;
    for (const CallArgument &argument : call.arguments) {
        // A tuple is a macro's name and value.
        if (prefixes.contains(argument.name) && argument.kind != ValueKind::Tuple)
            flags.add(&argument, prefixes[argument.name]);
        else if (!dispensable.contains(argument.name))
            flags.unknown.append(QString());
    }
    if (call.hasUnknownArguments)
        flags.unknown.append(QString());
    return flags;
}

/// Which of these calls goes with which program is not followed, so they must all agree.
GivenFlags flagsOfOptionsCall(const Analysis &analysis, const python::Script &script, QStringView function)
{
    std::vector<GivenFlags> all;
    for (const HostCall &call : callsTo(function, analysis.source, script).value_or(std::vector<HostCall>()))
        all.push_back(function == u"ProgramOptions" ? flagsOfProgramOptions(call) : flagsOfCompileProgram(call));
    const bool isAgreed = !all.empty() && std::ranges::count(all, all.front()) == countOf(all);
    return isAgreed ? all.front() : GivenFlags{.unknown = {QString()}};
}

GivenFlags optionsOf(const Analysis &analysis, const HostCall &call, Compiler compiler)
{
    const BuildRecipe &recipe = *call.host->recipe;
    const CallArgument *options = argumentFor(call, recipe.deviceOptions);
    const bool holdsAnObject = options && options->kind == ValueKind::Unknown;
    if (!recipe.optionsCall.isEmpty() && (recipe.deviceOptions.isEmpty() || holdsAnObject))
        return flagsOfOptionsCall(analysis, analysis.scriptAt(call.caller.begin), recipe.optionsCall);
    GivenFlags flags;
    if (compiler == Compiler::Cpp || compiler == Compiler::Hipcc)
        flags.add(argumentFor(call, recipe.cppOptions));
    if (compiler != Compiler::Cpp)
        flags.add(options);
    if (call.hasUnknownArguments)
        flags.unknown.append(QString());
    return flags;
}

/// Notes what a flag that is not passed on, or the start of one, may have done.
void noteGap(const QString &flag, bool isWhole, FlagGaps &gaps)
{
    static const QRegularExpression macro(uR"(^(?:-Xcompiler=)?(?:-[DU]|--define-macro=) ?(\w+)[=(])"_s);
    static const QRegularExpression folder(u"^(-Xcompiler=)?(-I|-isystem|--include-path)"_s);
    static const QRegularExpression closedOption(uR"(^(-[OlL]|--?(maxrregcount|threads)[= ]))"_s);
    if (const auto match = macro.match(flag); match.hasMatch())
        gaps.macros.append(match.captured(1));
    else if (flag.contains(folder))
        gaps.folders = true;
    else if (choosesArchitecture(flag))
        gaps.architecture = true;
    else if (isWhole ? !isDispensable(flag) : !flag.contains(closedOption))
        gaps.anything = true;
}

/// The versions in the script's TORCH_CUDA_ARCH_LIST or else the environment's, spelled as in flags.
QString torchArchitectures(const QString &script)
{
    static const QRegularExpression setting(uR"(^[^#\n]*TORCH_CUDA_ARCH_LIST['"]\s*[\],]\s*=?\s*['"]([^'"\n]*))"_s,
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression version(uR"((\d{1,2})\.(\d))"_s);
    QString list;
    for (const auto &match : setting.globalMatch(script.contains(u"TORCH_CUDA_ARCH_LIST") ? script : QString()))
        list += match.captured(1) + u';';
    return (list.isEmpty() ? qEnvironmentVariable("TORCH_CUDA_ARCH_LIST") : list).replace(version, uR"(sm_\1\2)"_s);
}

/// Empty if the text names no NVIDIA GPU that today's toolkit knows.
QString newestArchitectureIn(const QString &text)
{
    static const QRegularExpression name(uR"((?:sm|compute|lto)_(\d{2,3})([af]?))"_s);
    constexpr int Turing = 75;
    std::pair<int, QString> newest;
    for (const auto &match : name.globalMatch(text))
        newest = std::max(newest, {match.capturedView(1).toInt(), match.captured(2)});
    return newest.first < Turing ? QString() : u"sm_%1%2"_s.arg(QString::number(newest.first), newest.second);
}

/// Moves the choice of a GPU out of the arguments.
void takeArchitecture(HostFlags &flags, Compiler compiler, const QString &otherwise)
{
    static const QRegularExpression amdName(uR"(gfx\w+)"_s);
    QString chosen;
    flags.arguments.removeIf([&chosen](const QString &flag) {
        if (!choosesArchitecture(flag))
            return false;
        chosen += flag + u' ';
        return true;
    });
    flags.architecture = compiler == Compiler::Hipcc ? amdName.match(chosen).captured() : newestArchitectureIn(chosen);
    if (!flags.architecture.isEmpty())
        return;
    flags.gaps.architecture = true;
    if (compiler == Compiler::Hipcc)
        return;
    flags.architecture = newestArchitectureIn(otherwise);
    // Code for an older GPU may use what later ones lack, or define what they have.
    static const QRegularExpression nvidiaName(uR"((sm|compute)_\d)"_s);
    if (flags.architecture.isEmpty() && (chosen.contains(nvidiaName) || otherwise.contains(nvidiaName)))
        flags.gaps.anything = true;
}

QStringList implicitFlags(const BuildRecipe &recipe, Compiler compiler)
{
    QStringList flags = flagsIn(recipe.commonFlags);
    if (compiler == Compiler::Hipcc) {
        flags += flagsIn(recipe.hipFlags);
        if (recipe.usesNvrtc) // HIPRTC has the runtime built in.
            flags << u"-include"_s << u"hip/hip_runtime.h"_s;
    } else if (compiler != Compiler::Cpp) {
        // A host has one list for nvcc and NVRTC, and each takes only its own.
        flags += filterFlags(flagsIn(recipe.cudaFlags), compiler, {}).kept;
    }
    return flags;
}

/// Its build is out of sight, so it gets what lets the most code through.
HostFlags flagsOfPlainFile(Compiler compiler, const QString &folder)
{
    QStringList wanted{u"-I."_s};
    if (compiler == Compiler::Nvcc)
        wanted += flagsIn(u"-rdc=true --extended-lambda --expt-relaxed-constexpr");
    return {.arguments = filterFlags(wanted, compiler, folder).kept,
            .standard = u"-std=c++20"_s,
            .needsToolkit = compiler == Compiler::Cpp,
            .gaps = {.folders = true, .architecture = true}};
}

/// The lines of a notebook that a shell gets, in order.
std::vector<Range> shellLinesOf(const Analysis &analysis)
{
    static const QRegularExpression shell(uR"(^%%(?:bash|sh|shell|script|!)(?!\w))"_s);
    std::vector<Range> lines = analysis.magics;
    for (const Section &section : analysis.sections) {
        if (!section.heading.of(analysis.source).toString().contains(shell))
            continue;
        for (Offset at = section.range.begin; at < section.range.end; at = lines.back().end + 1)
            lines.push_back(lineAround(analysis.source, at));
    }
    std::ranges::sort(lines, {}, &Range::begin);
    return lines;
}

/// The arguments in the first line after a cell, such as `!nvcc -DN=4 add.cu`, that compiles the file which it writes.
QStringList commandThatBuilds(const Analysis &analysis, const Kernel &kernel)
{
    static const QRegularExpression compiler(uR"(\b(?:nvcc|hipcc|g\+\+|gcc|clang\+*)\s([^;&|]*))"_s);
    for (const Range magic : kernel.writtenTo.isEmpty() ? std::vector<Range>() : shellLinesOf(analysis)) {
        const QStringList words =
            QProcess::splitCommand(compiler.match(magic.of(analysis.source).toString()).captured(1));
        const auto isItsFile = [&kernel](const QString &word) { return word.section(u'/', -1) == kernel.title; };
        if (magic.begin > kernel.text.toSource(0) && std::ranges::any_of(words, isItsFile))
            return words;
    }
    return {};
}

bool hostCodeNeedsToolkit(const Analysis &analysis, const HostCall &call)
{
    const auto isDevice = [&analysis](int index) {
        return analysis.kernels[index].isCompiled && analysis.kernels[index].language != Language::Cpp;
    };
    return std::ranges::any_of(call.kernels, isDevice) || call.flag(u"with_cuda", false).value_or(true);
}

} // namespace

void addCommandFlags(HostFlags &flags, const QStringList &command, Compiler compiler, const QString &folder)
{
    static const QRegularExpression changesCode(u"^--?(D|U|I|isystem|include|imacros|options-file)|^@"_s);
    const FilteredFlags filtered = filterFlags(command, compiler, folder);
    flags.arguments = filtered.kept + flags.arguments;
    if (std::ranges::any_of(filtered.kept, [](const QString &flag) { return flag.contains(u"-std="); }))
        flags.standard.clear();
    for (const QString &flag : filtered.dropped.filter(changesCode))
        noteGap(flag, true, flags.gaps);
}

bool isBuiltForHip(const Analysis &analysis, const Kernel &kernel)
{
    const HostCall *call = callOf(analysis, kernel);
    const auto isHip = [&analysis](int index) { return analysis.kernels[index].language == Language::Hip; };
    return call && std::ranges::any_of(call->kernels, isHip);
}

const BuildRecipe *recipeOf(const Analysis &analysis, const Kernel &kernel)
{
    const HostCall *call = callOf(analysis, kernel);
    return call ? call->host->recipe : nullptr;
}

bool isForNvrtc(const Analysis &analysis, const Kernel &kernel)
{
    const BuildRecipe *recipe = recipeOf(analysis, kernel);
    if (!recipe || !recipe->usesNvrtc || kernel.language != Language::Cuda)
        return false;
    const CallArgument *backend = callOf(analysis, kernel)->argument(u"backend");
    return !backend || backend->items.empty() || backend->items.front().text != u"nvcc";
}

QString ownArchitectureOf(const Analysis &analysis, const Kernel &kernel)
{
    const Compiler nvidia = isForNvrtc(analysis, kernel) ? Compiler::Nvrtc : Compiler::Nvcc;
    return hostFlagsOf(analysis, kernel, kernel.language == Language::Hip ? Compiler::Hipcc : nvidia, {}).architecture;
}

QStringView rewritingOf(const Analysis &analysis, const Kernel &kernel)
{
    const BuildRecipe *recipe = recipeOf(analysis, kernel);
    if (!recipe)
        return {};
    const HostCall &call = *callOf(analysis, kernel);
    for (const QStringView name : recipe->rewritings.tokenize(u' ', Qt::SkipEmptyParts)) {
        if (call.argument(name) && call.flag(name, false).value_or(true))
            return name;
    }
    return {};
}

HostFlags hostFlagsOf(const Analysis &analysis, const Kernel &kernel, Compiler compiler, const QString &folder)
{
    const HostCall *call = callOf(analysis, kernel);
    if (compiler == Compiler::MlirOpt)
        return {};
    if (!call || !call->host->recipe) {
        HostFlags flags = flagsOfPlainFile(compiler, folder);
        flags.gaps.anything = call != nullptr;
        if (const QStringList command = commandThatBuilds(analysis, kernel); !command.empty()) {
            addCommandFlags(flags, command, compiler, folder);
            if (compiler != Compiler::Cpp)
                takeArchitecture(flags, compiler, {});
        }
        return flags;
    }

    const BuildRecipe &recipe = *call->host->recipe;
    const bool isTorch = call->host->kind == Host::Kind::TorchExtension;
    const GivenFlags options = optionsOf(analysis, *call, compiler);
    GivenFlags settings;
    settings.add(argumentFor(*call, recipe.includeFolders), u"-I"_s);
    if (const CallArgument *architecture = argumentFor(*call, recipe.architecture))
        settings.add(architecture, architecture->name == u"compute_capability" ? u"-arch=sm_"_s : u"-arch="_s);
    const FilteredFlags filtered = filterFlags(settings.known + options.known, compiler, folder);

    HostFlags flags{.arguments = implicitFlags(recipe, compiler) + filtered.kept, .dropped = filtered.dropped};
    for (const QString &flag : filtered.dropped)
        noteGap(flag, true, flags.gaps);
    for (const QString &start : settings.unknown + options.unknown)
        noteGap(start, false, flags.gaps);
    flags.hasUnknownFlags = !settings.unknown.empty() || !options.unknown.empty();
    // These decide what is put around the code.
    for (const QStringView name : {QStringView(u"no_extern_c"), QStringView(u"no_implicit_headers")})
        flags.gaps.anything |= !call->flag(name, false).has_value();

    // For nvcc, PyTorch looks for just this spelling, and its own standard overrides any other.
    const auto namesStandard = [](const QString &flag) { return flag.trimmed().startsWith(u"-std="); };
    static const QRegularExpression standard(u"^--?std="_s);
    const bool hasOwnStandard = isTorch && compiler == Compiler::Nvcc
                                    ? std::ranges::any_of(options.known, namesStandard)
                                    : !filtered.kept.filter(standard).empty();
    if (!hasOwnStandard)
        flags.standard = recipe.standard.toString();

    if (compiler != Compiler::Cpp)
        takeArchitecture(flags, compiler, isTorch ? torchArchitectures(analysis.source) : QString());
    GivenFlags instances;
    instances.add(argumentFor(*call, recipe.instances));
    flags.instances = instances.known;
    flags.hasUnknownInstances = !instances.unknown.empty();
    flags.needsToolkit = compiler == Compiler::Cpp ? hostCodeNeedsToolkit(analysis, *call)
                                                   : compiler == Compiler::Nvrtc && recipe.includesToolkit;
    return flags;
}

} // namespace kernelpad
