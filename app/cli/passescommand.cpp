#include "cli/commands.h"

#include "cli/inputs.h"
#include "cli/unifieddiff.h"
#include "ir/irdiff.h"
#include "ir/operations.h"
#include "render/ansirenderer.h"

namespace kernelpad::cli {
namespace {

/// There is a count for each pass, or none.
void list(const ir::PassDump &dump, const std::vector<int> &counts, bool asJson, Console &console)
{
    int index = 0;
    for (const ir::Pass &pass : dump.passes()) {
        const QString when = pass.banner.isBefore ? u"before"_s : u"after"_s;
        Report report;
        ++index;
        if (asJson) {
            QJsonObject object({{u"index"_s, index},
                                {u"line"_s, pass.line},
                                {u"pass"_s, pass.banner.pass},
                                {u"argument"_s, pass.banner.argument},
                                {u"when"_s, when},
                                {u"scope"_s, pass.banner.scope},
                                {u"failed"_s, pass.banner.hasFailed},
                                {u"changed"_s, pass.hasChanged ? QJsonValue(*pass.hasChanged) : QJsonValue()},
                                {u"lines"_s, pass.lines},
                                {u"added_lines"_s, pass.addedLines ? QJsonValue(*pass.addedLines) : QJsonValue()}});
            if (!counts.empty())
                object.insert(u"count", counts[index - 1]);
            report.addJson(object);
        } else {
            constexpr int IndexWidth = 4;
            constexpr int LineWidth = 8;
            constexpr int WhenWidth = 6;
            constexpr int EffectWidth = 12;
            const QString count = counts.empty() ? QString() : u"count %1  "_s.arg(counts[index - 1], -WhenWidth);
            report.addLine(u"%1  line %2  %3  %4  %5%6  %7"_s.arg(
                QString::number(index).rightJustified(IndexWidth), QString::number(pass.line).leftJustified(LineWidth),
                when.leftJustified(WhenWidth), pass.effect().leftJustified(EffectWidth), count, pass.banner.pass,
                pass.banner.scope));
        }
        console.print(report);
    }
}

Result<> show(const ByteSource &source, const ir::Pass &pass, Console &console)
{
    ir::DumpReader reader(source, pass.whole, pass.capture);
    while (const auto line = console.isClosed() ? std::nullopt : reader.next()) {
        if (Console::isTerminal())
            console.write(forTerminal(QString::fromUtf8(line->text)).toUtf8());
        else
            console.write(line->text);
        console.write("\n");
    }
    return reader.fault() ? Result<>(*reader.fault()) : Result<>();
}

void runPasses(const QCommandLineParser &arguments, Console &console)
{
    const bool asJson = arguments.isSet(jsonOption());
    const bool shows = arguments.isSet(u"show"_s);
    const bool diffs = arguments.isSet(u"diff"_s);
    const bool counts = arguments.isSet(u"op"_s);
    if (counts && (shows || diffs))
        return console.fail(u"--op goes with the list of passes, and not with --show or --diff."_s);
    if (counts && ir::operationOf(arguments.value(u"op"_s).toUtf8()).isEmpty())
        return console.fail(u"--op needs an operation with its dialect, such as arith.addi."_s);
    if (int(asJson) + int(shows) + int(diffs) > 1 || arguments.positionalArguments().size() > 1)
        return console.fail(u"Give one file, and at most one of --json, --show and --diff."_s);
    const QString path = arguments.positionalArguments().front();
    auto input = InputStream::open(path);
    if (!input)
        return console.fail(path + u' ' + input.error().message);

    Result<SharedBytes> source;
    if (input->isWhole()) {
        Report report;
        const auto whole = decodeInput(path, input->start(), report);
        console.print(report);
        if (!whole)
            return;
        source = SharedBytes(std::make_shared<ByteSource>(whole->text.string().toUtf8()));
    } else if (const auto sample = input->sample(); !sample) {
        source = sample.error();
    } else if (shows || diffs || counts) {
        source = input->seekable();
    }
    if (!source)
        return console.fail(path + u' ' + source.error().message);
    LineReader reader = *source ? LineReader(**source, {{}, (*source)->end()}) : input->lines();
    const ir::PassDump dump = ir::PassDump::scan(reader);
    if (const auto &fault = reader.fault())
        return console.fail(path + u' ' + fault->message);
    if (dump.passes().empty())
        console.print(
            {.messages = {path + u" has no pass dump banners; mlir-opt writes them with --mlir-print-ir-after-all"_s}});
    if (!shows && !diffs) {
        const auto found =
            counts ? ir::countsAcrossPasses(**source, dump, arguments.value(u"op"_s).toUtf8()) : std::vector<int>();
        return found ? list(dump, *found, asJson, console) : console.fail(path + u' ' + found.error().message);
    }

    const QString number = arguments.value(shows ? u"show"_s : u"diff"_s);
    const int index = number.toInt() - 1;
    if (index < 0 || index >= countOf(dump.passes()))
        return console.fail(
            u"There is no pass %1; %2 has %3."_s.arg(number, path, QString::number(dump.passes().size())));
    if (shows) {
        if (const auto shown = show(**source, dump.passes()[index], console); !shown)
            console.fail(path + u' ' + shown.error().message);
        return;
    }
    const auto rows = ir::diffOf(**source, dump, index);
    if (!rows)
        return console.fail(u"Pass %1 has no diff: %2."_s.arg(number, rows.error().message));
    printDiff(*rows, console);
}

} // namespace

Command passesCommand()
{
    return {u"passes",
            u"[--json] [--op NAME | --show N | --diff N] FILE|FOLDER",
            u"List the passes of an MLIR or LLVM dump, or show what one of them did.",
            {jsonOption(),
             {u"op"_s, u"Count the operations of this name in each dump."_s, u"NAME"_s},
             {u"show"_s, u"Print the dump of pass N."_s, u"N"_s},
             {u"diff"_s, u"Print what pass N changed."_s, u"N"_s}},
            runPasses};
}

} // namespace kernelpad::cli
