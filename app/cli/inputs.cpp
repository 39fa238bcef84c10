#include "cli/inputs.h"

#include "files/folders.h"

#include "kernels/classifier.h"

#include <QFileInfo>

namespace kernelpad::cli {

QStringList expandFolders(const QStringList &paths, const QList<Language> &languages, Console &console)
{
    QStringList files;
    for (const QString &path : paths) {
        if (path == u"-" || !QFileInfo(path).isDir()) {
            files.append(path);
            continue;
        }
        const QStringList unreadable = visitSourceFiles(path, [&](const QString &file, Language language) {
            if (languages.contains(language))
                files.append(file);
            return true;
        });
        for (const QString &folder : unreadable)
            console.fail(folder + u" cannot be read: Permission denied"_s);
    }
    return files;
}

Analysis Input::analyse() const
{
    // A script on standard input, or with an unusual name, is still a script.
    const bool isScript = language == Language::Python || languageOfFileName(path) == Language::Text;
    return isScript ? kernelpad::analyse(text.string(), surroundingsOf(path)) : Analysis();
}

std::optional<Input> readInput(const QString &path, Report &report)
{
    return decodeInput(path, readBytes(path), report);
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

void reportOnEach(const QStringList &paths, Console &console,
                  const std::function<void(const Input &, Report &)> &describe)
{
    const auto work = [&describe](const QString &path) {
        Report report;
        if (const auto input = readInput(path, report))
            describe(*input, report);
        return report;
    };
    forEachInParallel(paths, console, work, [&console](const Report &report) { console.print(report); });
}

} // namespace kernelpad::cli
