#include "cli/commands.h"

#include "checks/compile/verdict.h"
#include "checks/machine/machinecode.h"
#include "cli/toolruns.h"

namespace kernelpad::cli {
namespace {

QJsonValue valueOrNull(std::optional<int> value)
{
    return value ? QJsonValue(*value) : QJsonValue();
}

QJsonObject objectOf(const MachineCode &code, const KernelResources &kernel, std::optional<int> threads)
{
    const auto occupancy = code.occupancyOf(kernel, threads);
    QJsonObject object{{u"kernel"_s, kernel.name},
                       {u"arch"_s, code.architecture},
                       {u"registers"_s, kernel.registers},
                       {u"shared_bytes"_s, kernel.sharedBytes},
                       {u"dynamic_shared_bytes"_s, valueOrNull(kernel.dynamicSharedBytes)},
                       {u"spill_bytes"_s, kernel.spillBytes},
                       {u"local_bytes"_s, kernel.localBytes},
                       {u"threads"_s, valueOrNull(threads ? threads : kernel.threads)},
                       {u"occupancy"_s, occupancy ? QJsonValue(occupancy->share) : QJsonValue()},
                       {u"limiter"_s, occupancy ? QJsonValue(occupancy->limiterId()) : QJsonValue()}};
    if (kernel.scalarRegisters)
        object.insert(u"scalar_registers", *kernel.scalarRegisters);
    QJsonObject trials;
    for (const auto &[name, value] : code.trials.asKeyValueRange())
        trials.insert(name, value);
    if (!trials.empty())
        object.insert(u"set", trials);
    return object;
}

QString suffixFor(const TrialValues &trials)
{
    return trials.empty() ? QString() : u" [trial values: %1]"_s.arg(describe(trials));
}

void addFigures(const Input &input, const MachineCode &code, const QCommandLineParser &arguments, Report &report)
{
    const auto threads =
        arguments.isSet(u"threads"_s) ? std::optional(arguments.value(u"threads"_s).toInt()) : std::nullopt;
    for (const KernelResources &kernel : code.kernels) {
        const Location place = input.text.locationOf(kernel.source);
        if (kernel.spillBytes > 0 && arguments.isSet(u"fail-on-spill"_s))
            report.status = worseOf(report.status, Status::FoundErrors);
        if (arguments.isSet(jsonOption())) {
            QJsonObject object = objectOf(code, kernel, threads);
            object.insert(u"line", input.lineOf(place));
            report.addJson(input.describe(place, object));
        } else {
            report.addLine(u"%1: %2 on %3: %4%5"_s.arg(input.placeOf(place), kernel.name, code.architecture,
                                                       code.describe(kernel, threads), suffixFor(code.trials)));
        }
    }
}

/// Returns whether it has a text for a GPU.
bool addKernels(const Input &input, const CompileRequest &request, const QCommandLineParser &arguments,
                const Supervision &supervision, Report &report)
{
    const Analysis &analysis = *request.analysis;
    const auto say = [&](Offset offset, const QString &message) {
        report.messages.append(input.placeOf(input.text.locationOf(offset)) + u": "_s + message
                               + suffixFor(analysis.trials));
    };
    if (analysis.syntaxError) {
        say(analysis.syntaxError->range.begin, u"nothing was compiled, because the Python has a syntax error"_s);
        report.status = Status::Failed;
        return true;
    }
    const std::vector<int> kernels = deviceKernelsOf(analysis);
    for (const int index : kernels) {
        const Kernel &kernel = analysis.kernels[index];
        const Offset place = placeOfKernel(analysis, kernel).begin;
        const auto code = buildMachineCode(request, index, arguments.value(u"arch"_s), supervision);
        if (!code) {
            const QString hint = kernel.text.has(Origin::Placeholder)
                                     ? u"; try --set %1=VALUE"_s.arg(fieldNamesIn(kernel).front())
                                     : QString();
            say(place, u"no figures: "_s + code.error().message + hint);
            report.status = Status::Failed;
            continue;
        }
        if (code->kernels.empty() && kernel.text.string().contains(u"__global__")) {
            say(place, u"no figures: the compiler made no kernel of this; a template needs an instance"_s);
            report.status = Status::Failed;
        }
        if (!code->caveat().isEmpty())
            say(place, code->caveat());
        addFigures(input, *code, arguments, report);
    }
    return !kernels.empty();
}

void runResources(const QCommandLineParser &arguments, Console &console)
{
    const auto trials = ToolRuns::trialsIn(arguments, console);
    if (!trials || !ToolRuns::hasValidOptions(arguments, console))
        return;
    const auto combinations = combinationsOf(*trials);
    if (!combinations)
        return console.fail(combinations.error().message);
    const QString architecture = arguments.value(u"arch"_s);
    if (arguments.isSet(u"arch"_s) && !isArchitectureOf(Language::Cuda, architecture)
        && !isArchitectureOf(Language::Hip, architecture))
        return console.fail(u"--arch needs a GPU such as sm_90 or gfx90a, and got '%1'."_s.arg(architecture));
    if (const int threads = arguments.value(u"threads"_s).toInt();
        arguments.isSet(u"threads"_s) && (threads < 1 || threads > Occupancy::MostThreads))
        return console.fail(u"--threads needs a number from 1 to %1."_s.arg(Occupancy::MostThreads));

    ToolRuns tools(arguments);
    ToolRuns::catchInterruptions();
    const QStringList paths = arguments.positionalArguments();
    const QList<Language> languages = languagesThatHoldKernels() << Language::Cuda << Language::Hip << Language::Cpp;
    reportOnEach(expandFolders(paths, languages, console), console, [&](Input input, Report &report) {
        input.language = deviceLanguageOf(input.language, input.text.string());
        const bool isNamed = paths.contains(input.path);
        if (isHeaderName(input.path) && !isNamed)
            return;
        bool hasKernels = false;
        std::vector<TrialValues> tried;
        for (const TrialValues &values : *combinations) {
            const CompileRequest request = tools.requestFor(input, values);
            // A file that has no use for a name would give the same rows again.
            if (std::ranges::find(tried, request.analysis->trials) != tried.end())
                continue;
            tried.push_back(request.analysis->trials);
            hasKernels |= addKernels(input, request, arguments, tools.supervision(), report);
        }
        if (!hasKernels && isNamed && input.record == 0)
            report.messages.append(input.path + u" holds no CUDA or HIP kernel"_s);
    });
    tools.finish(*trials, console);
}

} // namespace

Command resourcesCommand()
{
    const QList<QCommandLineOption> own{
        jsonOption(),
        {u"arch"_s, u"The GPU, such as sm_90 or gfx90a, if not the one that the file names."_s, u"A"_s},
        ToolRuns::trialOption(),
        {u"threads"_s, u"The block size, if not that of each kernel's launch."_s, u"N"_s},
        {u"fail-on-spill"_s, u"Exit with 1 if a kernel spills registers."_s}};
    return {u"resources", u"[--json] [--arch A] [--set NAME=VALUE]... [--fail-on-spill] PATH...",
            u"Compile the kernels, and list their registers, shared memory, spills and occupancy.",
            own + ToolRuns::options(), runResources};
}

} // namespace kernelpad::cli
