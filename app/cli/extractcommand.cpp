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
        if (kernel.call < 0)
            continue;
        const HostCall &call = analysis.calls[kernel.call];
        const int line = input.text.lineAt(call.source.begin) + 1;
        const QString &text = kernel.text.string();
        if (asJson) {
            report.addJson({{u"file"_s, input.path},
                            {u"call_line"_s, line},
                            {u"caller_line"_s, input.text.lineAt(call.caller.begin) + 1},
                            {u"argument"_s, kernel.parameter->name.toString()},
                            {u"language"_s, infoOf(kernel.language).id.toString()},
                            {u"source"_s, kernel.body.of(text).toString()},
                            {u"exact"_s, kernel.isExact}});
        } else if (kernel.isCompiled) {
            report.addLine(u"// ==== %1:%2: %3%4"_s.arg(input.path, QString::number(line), kernel.title,
                                                        kernel.isExact ? QString() : u" (not exact)"_s));
            report.output +=
                (Console::isTerminal() ? forTerminal(text) : text).toUtf8() + (text.endsWith(u'\n') ? "" : "\n");
        }
    }
}

void writeFiles(const QStringList &paths, const QString &directory, Console &console)
{
    using Found = std::pair<Report, std::vector<KernelFiles>>;
    const auto find = [](const QString &path) {
        Found found;
        const auto input = readInput(path, found.first);
        const Analysis analysis = input ? input->analyse() : Analysis();
        for (const HostCall &call : analysis.calls) {
            found.second.push_back(filesOf(analysis, call.kernels, path));
            if (std::ranges::any_of(call.kernels, [&](int kernel) { return !analysis.kernels[kernel].isExact; })) {
                found.first.messages.append(u"warning: %1: part of this call's code is a placeholder or a guess"_s.arg(
                    placeOf(path, input->text.locationOf(call.caller.begin))));
            }
        }
        return found;
    };
    KernelExporter exporter(directory);
    forEachInParallel(paths, console, find, [&](const Found &found) {
        Report report = found.first;
        for (const KernelFiles &files : found.second) {
            const auto written = exporter.write(files);
            if (!written)
                console.fail(written.error().message);
            for (const QString &path : written ? *written : QStringList())
                report.addLine(path);
        }
        console.print(report);
    });
}

void runExtract(const QCommandLineParser &arguments, Console &console)
{
    const bool asJson = arguments.isSet(jsonOption());
    const bool toFiles = arguments.isSet(u"output"_s);
    if (asJson && toFiles)
        return console.fail(u"Give --json or --output, not both."_s);
    if (toFiles && arguments.value(u"output"_s).isEmpty())
        return console.fail(u"--output needs the name of a folder."_s);
    const QStringList paths = expandFolders(arguments.positionalArguments(), {Language::Python}, console);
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
