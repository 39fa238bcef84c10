#include "cli/commands.h"

#include "cli/inputs.h"

namespace kernelpad::cli {
namespace {

void describeRegions(const Input &input, bool asJson, Report &report)
{
    Locator locator(input.text);
    for (const Region &region : input.analyseRegions().regions) {
        const Location start = locator.locate(region.range.begin);
        const Location end = locator.locate(region.range.end);
        const QString language = infoOf(region.language).id.toString();
        if (!asJson) {
            report.addLine(u"%1-%2:%3: %4 %5(%6: %7)"_s.arg(
                input.placeOf(start), QString::number(input.lineOf(end)), QString::number(end.column), language,
                region.name.isEmpty() ? QString() : region.name + u' ', region.reasonId(), region.evidence));
            continue;
        }
        report.addJson(input.describe(start, {{u"language"_s, language},
                                              {u"name"_s, region.name},
                                              {u"reason"_s, region.reasonId().toString()},
                                              {u"evidence"_s, region.evidence},
                                              {u"start_line"_s, input.lineOf(start)},
                                              {u"start_column"_s, start.column},
                                              {u"end_line"_s, input.lineOf(end)},
                                              {u"end_column"_s, end.column}}));
    }
}

void runRegions(const QCommandLineParser &arguments, Console &console)
{
    const bool asJson = arguments.isSet(jsonOption());
    reportOnEach(expandFolders(arguments.positionalArguments(), languagesThatHoldKernels(), console), console,
                 [asJson](const Input &input, Report &report) { describeRegions(input, asJson, report); });
}

} // namespace

Command regionsCommand()
{
    return {u"regions",
            u"[--json] PATH...",
            u"List the strings that hold code, and why each is taken for code.",
            {jsonOption()},
            runRegions};
}

} // namespace kernelpad::cli
