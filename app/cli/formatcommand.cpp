#include "cli/commands.h"

#include "cli/inputs.h"
#include "document/document.h"
#include "ide/formatting.h"

namespace kernelpad::cli {
namespace {

struct FormatJob {
    QString path;
    Report report;
    QString text;
    std::vector<TextEdit> edits;
    QString firstPlace;
};

FormatJob planFormat(const QString &path)
{
    FormatJob job{path};
    if (isDataSetName(path))
        return {path, Report::failure(path, u"was not formatted: a data set is read-only"_s)};
    const auto input = readInput({path}, job.report);
    if (!input)
        return job;
    const bool isUnnamedNotebook =
        input->language == Language::Notebook && languageOfFileName(path) != Language::Notebook;
    if (isUnnamedNotebook || (!holdsKernels(input->language) && !isCFamily(input->language))) {
        job.report = Report::failure(path, u"was not formatted: it is %1"_s.arg(infoOf(input->language).title));
        return job;
    }
    job.text = input->text.string();
    const auto formatted = formatKernels({job.text, input->language, path == u"-" ? QString() : path});
    if (!formatted) {
        job.report = Report::failure(path, u"was not formatted: "_s + formatted.error().message);
        return job;
    }
    job.edits = formatted->edits;
    if (!job.edits.empty())
        job.firstPlace = input->placeOf(input->text.locationOf(job.edits.front().range.end));
    if (formatted->templates > 0)
        job.report.messages.append(u"warning: %1: %2"_s.arg(path, noteOnTemplates(*formatted)));
    return job;
}

/// Through a document, which keeps the encoding and each line's ending.
Result<> saveFormatted(const FormatJob &job)
{
    const auto opened = Document::open(job.path, Loader::LargestText);
    if (!opened)
        return Error{u"It "_s + opened.error().message};
    Document &document = **opened;
    while (document.isLoading())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (document.text().slice(document.text().whole()) != job.text)
        return Error{u"It has changed on disk"_s};
    const auto applied = document.apply({widened(job.edits)});
    return applied ? document.save() : applied;
}

void finishFormat(FormatJob job, bool onlyChecks, Console &console)
{
    const bool hasFailed = job.report.status == Status::Failed;
    console.print(std::exchange(job.report, {}));
    if (hasFailed)
        return;
    if (onlyChecks && !job.edits.empty()) {
        job.report.addLine(job.firstPlace + u": would be formatted"_s);
        job.report.status = Status::FoundErrors;
        console.print(job.report);
    } else if (!onlyChecks && job.path == u"-") {
        if (!job.edits.empty())
            combined(job.text, job.edits).applyTo(job.text);
        console.write(job.text.toUtf8());
    } else if (!job.edits.empty()) {
        const auto saved = saveFormatted(job);
        job.report.addLine(job.path + u": formatted"_s);
        console.print(saved ? job.report : Report::failure(job.path, u"was not formatted. "_s + saved.error().message));
    }
}

void runFormat(const QCommandLineParser &arguments, Console &console)
{
    const bool onlyChecks = arguments.isSet(u"check"_s);
    const QList<Language> languages = languagesThatHoldKernels() << Language::Cuda << Language::Hip;
    forEachInParallel(expandFolders(arguments.positionalArguments(), languages, console), console, planFormat,
                      [&](const FormatJob &job) { finishFormat(job, onlyChecks, console); });
}

} // namespace

Command formatCommand()
{
    return {u"format",
            u"[--check] PATH...",
            u"Lay out the kernels with clang-format, in place.",
            {{u"check"_s, u"Change nothing; the status is 1 if something would change."_s}},
            runFormat};
}

} // namespace kernelpad::cli
