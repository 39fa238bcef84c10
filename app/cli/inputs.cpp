#include "cli/inputs.h"

#include "files/folders.h"
#include "files/notebook.h"
#include "kernels/classifier.h"
#include "text/characters.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kernelpad::cli {
namespace {

QStringList filesIn(const QString &folder, const QList<Language> &languages, Console &console)
{
    QStringList files;
    const PassedOver passedOver = visitSourceFiles(folder, [&](const QString &file, Language language) {
        if (languages.contains(language))
            files.append(file);
        return true;
    });
    QStringList undecodable = passedOver.undecodableFiles;
    undecodable.removeIf([&](const QString &file) { return !languages.contains(languageOfFileName(file)); });
    undecodable += passedOver.undecodableFolders;
    for (const QString &path : std::as_const(undecodable))
        reportUndecodableName(path, console);
    for (const QString &path : passedOver.unreadableFolders)
        console.fail(path + u" cannot be read: Permission denied"_s);
    for (const QString &path : passedOver.leftOut) {
        const QFileInfo entry(path);
        if (!entry.isHidden() && !entry.exists() && languages.contains(languageOfFileName(path)))
            console.fail(path + u" is a link that leads nowhere"_s);
    }
    if (files.empty() && undecodable.empty() && passedOver.unreadableFolders.empty()) {
        QStringList titles;
        for (const Language language : languages)
            titles.append(infoOf(language).title.toString());
        console.fail(u"%1 holds no %2 files"_s.arg(folder, titles.join(u" or ")));
    }
    return files;
}

/// Empty if there are only comments.
QStringView firstLineOfCode(QStringView text)
{
    for (const QStringView line : text.tokenize(u'\n')) {
        if (const QStringView code = line.trimmed(); !code.isEmpty() && !code.startsWith(u'#'))
            return code;
    }
    return {};
}

/// For a file whose name does not tell. Notebooks and Markdown hold Python too, but do not start as Python does.
bool isScript(const Input &input)
{
    static const QRegularExpression sureSign(uR"(^(import \w|from [\w.]+ import |def \w+\())"_s,
                                             QRegularExpression::MultilineOption);
    const QString &text = input.text.string();
    const bool namesInterpreter = text.startsWith(u"#!");
    if (namesInterpreter && lineAround(text, 0).of(text).contains(u"python"))
        return true;
    if (!firstLineOfCode(text).isEmpty() && !startsLikePython(text))
        return false;
    const bool seemsOther = namesInterpreter || QFileInfo(input.path).fileName().contains(u'.')
                            || (input.language != Language::Text && input.language != Language::Python);
    return !seemsOther || text.contains(sureSign);
}

std::optional<Input> inputOfCells(const Source &source, const Result<QString> &text, Report &report)
{
    if (!text) {
        report = Report::failure(source.path, text.error().message);
        return std::nullopt;
    }
    Input input{source.path, IndexedText(*text), Language::Notebook, {}, source.record ? source.record->number : 0,
                &report};
    input.cells = Cells(StringSource(input.text));
    return input;
}

Result<QString> textOfNotebook(const Result<SharedNotebook> &notebook)
{
    return notebook ? Result<QString>((*notebook)->text()) : notebook.error();
}

} // namespace

QList<Language> languagesThatHoldKernels()
{
    return {Language::Python, Language::Notebook, Language::Markdown};
}

void reportUndecodableName(const QString &name, Console &console)
{
    console.fail(name + u" cannot be opened: its name is not valid UTF-8"_s);
}

QStringList expandFolders(const QStringList &paths, const QList<Language> &languages, Console &console)
{
    QStringList files;
    for (const QString &path : paths) {
        if (path != u"-" && QFileInfo(path).isDir())
            files += filesIn(path, languages, console);
        else
            files += path;
    }
    return files;
}

Analysis Input::analyseWith(const TrialValues &trials, bool wantsOnlyRegions) const
{
    if (!holdsKernels(language))
        return {};
    Surroundings surroundings = surroundingsOf(path, language);
    surroundings.trials = trials;
    surroundings.wantsOnlyRegions = wantsOnlyRegions;
    Analysis analysis = kernelpad::analyse(text.string(), surroundings);
    if (analysis.hiddenCall && report) {
        report->messages.append(
            placeOf(text.locationOf(analysis.hiddenCall->begin))
            + u": this call, and perhaps later ones, was not looked at in full: the file is beyond the bounds of evaluation"_s);
        report->status = Status::Failed;
    }
    return analysis;
}

QString Input::placeOf(Location location) const
{
    const QString inRecord = record > 0 ? u":record %1"_s.arg(record) : QString();
    return u"%1%2:%3:%4"_s.arg(path, inRecord, cells.nameOfLine(StringSource(text), location.line - 1),
                               QString::number(location.column));
}

QJsonObject Input::describe(Location location, QJsonObject more) const
{
    more.insert(u"file", path);
    if (record > 0)
        more.insert(u"record", record);
    const Cells::Block *block = cells.blockAt(text.lineStart(location.line - 1));
    if (block && block->bar.kind == CellBar::Kind::Field)
        more.insert(u"pointer", cells.titleAt(StringSource(text), block->barLine.begin));
    else if (block)
        more.insert(u"cell", block->number);
    return more;
}

std::optional<Input> readInput(const Source &source, Report &report)
{
    const QString &path = source.path;
    if (source.record)
        return inputOfCells(source, source.record->text(), report);
    if (languageOfFileName(path) == Language::Notebook)
        return inputOfCells(source, textOfNotebook(Notebook::read(path)), report);
    auto input = decodeInput(path, readBytes(path), report);
    if (input)
        input->report = &report;
    if (!input || languageOfFileName(path) != Language::Text)
        return input;
    // A script on standard input, or with an unusual name, is still a script.
    if (isScript(*input)) {
        input->language = Language::Python;
        return input;
    }
    const QString &text = input->text.string();
    if (firstLineOfCode(text).startsWith(u'{') && text.contains(u"\"cells\""))
        return inputOfCells(source, textOfNotebook(Notebook::of(text.toUtf8())), report);
    report = Report::failure(path == u"-" ? u"standard input"_s : path,
                             u"was not looked at: it does not seem to be Python"_s);
    return std::nullopt;
}

std::optional<Input> decodeInput(const QString &path, const Result<QByteArray> &bytes, Report &report)
{
    auto file = bytes ? decodeFile(path, *bytes) : bytes.error();
    if (!file) {
        report = Report::failure(path, file.error().message);
        return std::nullopt;
    }
    if (file->firstBadLine)
        report.messages.append(u"warning: %1: %2"_s.arg(path, file->describeBadLine()));
    const Language language = languageOfFile(path, file->text);
    return Input{path, IndexedText(std::move(file->text)), language};
}

void visitSources(const QStringList &paths, Console &console, const std::function<void(const QList<Source> &)> &visit)
{
    constexpr qint64 MostBytesHeld = 8 * Megabyte;
    QList<Source> held;
    qint64 bytes = 0;
    const auto handOver = [&] {
        visit(std::exchange(held, {}));
        bytes = 0;
    };
    for (const QString &path : paths) {
        if (!isDataSetName(path)) {
            held.append({path});
            continue;
        }
        const auto read = visitRecords(path, [&](Record record) {
            bytes += record.json.size() + qint64(sizeof(Source));
            held.append({path, std::move(record)});
            if (bytes > MostBytesHeld)
                handOver();
            return !console.isClosed();
        });
        if (!read) {
            handOver();
            console.print(Report::failure(path, read.error().message));
        }
    }
    handOver();
}

void reportOnEach(const QStringList &paths, Console &console,
                  const std::function<void(const Input &, Report &)> &describe)
{
    const auto work = [&describe](const Source &source) {
        Report report;
        if (const auto input = readInput(source, report))
            describe(*input, report);
        return report;
    };
    visitSources(paths, console, [&](const QList<Source> &sources) {
        forEachInParallel(sources, console, work, [&console](const Report &report) { console.print(report); });
    });
}

} // namespace kernelpad::cli
