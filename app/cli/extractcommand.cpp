#include "cli/commands.h"

#include "cli/inputs.h"
#include "files/kernelexport.h"
#include "render/ansirenderer.h"

namespace kernelpad::cli {
namespace {

void describeKernels(const Input &input, bool asJson, Report &report)
{
    const Analysis analysis = input.analyse();
    for (const Kernel &kernel : analysis.kernels) {
        if (kernel.call < 0 && !kernel.isVerbatim)
            continue;
        const HostCall *call = kernel.isVerbatim ? nullptr : &analysis.calls[kernel.call];
        const Location place = input.text.locationOf(call ? call->source.begin : kernel.text.toSource(0));
        const Location caller = call ? input.text.locationOf(call->caller.begin) : place;
        const QString &text = kernel.text.string();
        if (asJson) {
            QJsonObject object{{u"call_line"_s, input.lineOf(place)},
                               {u"caller_line"_s, input.lineOf(caller)},
                               {u"argument"_s, call ? kernel.parameter->name.toString() : kernel.title},
                               {u"language"_s, infoOf(kernel.language).id.toString()},
                               {u"source"_s, kernel.body.of(text).toString()},
                               {u"exact"_s, kernel.isExact}};
            if (const QJsonValue cell = input.describe(caller, {})[u"cell"]; cell.isDouble())
                object.insert(u"caller_cell", cell);
            report.addJson(input.describe(place, object));
        } else if (kernel.isCompiled) {
            report.addLine(u"// ==== %1: %2%3"_s.arg(input.placeOf(place).section(u':', 0, -2), kernel.title,
                                                     kernel.isExact ? QString() : u" (not exact)"_s));
            report.output +=
                (Console::isTerminal() ? forTerminal(text) : text).toUtf8() + (text.endsWith(u'\n') ? "" : "\n");
        }
    }
}

void writeFiles(const QStringList &paths, const QString &directory, Console &console)
{
    using Found = std::pair<Report, std::vector<KernelFiles>>;
    const auto find = [](const Source &source) {
        const QString &path = source.path;
        Found found;
        const auto input = readInput(source, found.first);
        const Analysis analysis = input ? input->analyse() : Analysis();
        for (const HostCall &call : analysis.calls) {
            found.second.push_back(filesOf(analysis, call.kernels, path));
            if (std::ranges::any_of(call.kernels, [&](int kernel) { return !analysis.kernels[kernel].isExact; })) {
                found.first.messages.append(u"warning: %1: part of this call's code is a placeholder or a guess"_s.arg(
                    input->placeOf(input->text.locationOf(call.caller.begin))));
            }
        }
        for (int index = 0; index < countOf(analysis.kernels); ++index) {
            if (analysis.kernels[index].isVerbatim)
                found.second.push_back(filesOf(analysis, {index}, path));
        }
        return found;
    };
    KernelExporter exporter(directory);
    const auto write = [&](const Found &found) {
        Report report = found.first;
        for (const KernelFiles &files : found.second) {
            const auto written = exporter.write(files);
            if (!written)
                console.fail(written.error().message);
            for (const QString &path : written ? *written : QStringList())
                report.addLine(path);
        }
        console.print(report);
    };
    visitSources(paths, console,
                 [&](const QList<Source> &sources) { forEachInParallel(sources, console, find, write); });
}

void runExtract(const QCommandLineParser &arguments, Console &console)
{
    const bool asJson = arguments.isSet(jsonOption());
    const bool toFiles = arguments.isSet(u"output"_s);
    if (asJson && toFiles)
        return console.fail(u"Give --json or --output, not both."_s);
    if (toFiles && arguments.value(u"output"_s).isEmpty())
        return console.fail(u"--output needs the name of a folder."_s);
    const QStringList paths = expandFolders(arguments.positionalArguments(), languagesThatHoldKernels(), console);
    if (toFiles)
        return writeFiles(paths, arguments.value(u"output"_s), console);
    reportOnEach(paths, console,
                 [asJson](const Input &input, Report &report) { describeKernels(input, asJson, report); });
}

} // namespace

Command extractCommand()
{
    return {u"extract",
            u"[--json | --output DIR] PATH...",
            u"Print the kernels as their compiler gets them, or write them to files.",
            {jsonOption(),
             {{u"o"_s, u"output"_s}, u"Write each call's files into a folder of its own in DIR."_s, u"DIR"_s}},
            runExtract};
}

} // namespace kernelpad::cli
