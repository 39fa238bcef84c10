#include "cli/commands.h"

#include "cli/toolruns.h"
#include "cli/unifieddiff.h"
#include "ide/comparison.h"

namespace kernelpad::cli {
namespace {

void runDiff(const QCommandLineParser &arguments, Console &console)
{
    const QStringList paths = arguments.positionalArguments();
    if (paths.size() != 2)
        return console.fail(u"Give two files."_s);
    if (!ToolRuns::hasValidOptions(arguments, console))
        return;
    auto before = FileVersion::onDisk(paths.front());
    auto after = FileVersion::onDisk(paths.back());
    if (!before || !after)
        return console.fail((before ? after : before).error().message);
    // A pipe has no name to tell its language by, and git gives /dev/null for a file that one side lacks.
    for (const auto &[one, other] : {std::pair(&*before, &*after), std::pair(&*after, &*before)}) {
        if (languageOfFileName(one->path) == Language::Text && languageOfFileName(other->path) != Language::Text
            && other->language != Language::Notebook)
            one->language = other->language;
    }

    Aspect aspect = Aspect::Text;
    for (const auto &[option, asked] :
         {std::pair(u"kernels"_s, Aspect::Kernels), std::pair(u"resources"_s, Aspect::Resources),
          std::pair(u"assembly"_s, Aspect::Assembly), std::pair(u"sass"_s, Aspect::Sass)}) {
        if (arguments.isSet(option))
            aspect = asked;
    }
    const ToolRuns tools(arguments);
    if (aspect != Aspect::Text && aspect != Aspect::Kernels)
        ToolRuns::catchInterruptions();
    const auto comparison = compare(*before, *after, aspect, {tools.python(), {}, {}, tools.supervision()});
    if (!comparison)
        return console.fail(comparison.error().message);

    Report report{.messages = comparison->notes};
    const bool differs = std::ranges::any_of(comparison->rows, &ir::DiffRow::isChanged);
    if (differs) {
        report.addLine(u"--- "_s + paths.front());
        report.addLine(u"+++ "_s + paths.back());
        report.status = Status::FoundErrors;
    }
    if (comparison->hasGaps)
        report.status = Status::Failed;
    console.print(report);
    printDiff(comparison->rows, console);
}

} // namespace

Command diffCommand()
{
    const QList<QCommandLineOption> own{
        {u"kernels"_s, u"Compare the kernels as the compiler sees them, and not the Python."_s},
        {u"resources"_s, u"The same, with the registers, spills and occupancy of each."_s},
        {u"assembly"_s, u"Compare their PTX or AMD ISA."_s},
        {u"sass"_s, u"Compare their SASS."_s}};
    return {u"diff", u"[--kernels | --resources | --assembly | --sass] A B",
            u"Print a unified diff. In MLIR, renumbered values are no change.", own + ToolRuns::options(), runDiff};
}

} // namespace kernelpad::cli
