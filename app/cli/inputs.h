#pragma once

#include "cli/console.h"
#include "files/dataset.h"
#include "files/textfile.h"
#include "text/cells.h"

#include <QtConcurrentMap>

namespace kernelpad::cli {

void reportUndecodableName(const QString &name, Console &console);

/// Python, notebooks and Markdown.
QList<Language> languagesThatHoldKernels();
/// The paths, with each folder replaced by the files in it that have one of the languages.
/// A folder with no such file is a failure, as is whatever cannot be reached in one.
QStringList expandFolders(const QStringList &paths, const QList<Language> &languages, Console &console);

/// A file, or one record of a data set.
struct Source {
    QString path;
    std::optional<Record> record = {};
};

struct Input {
    QString path;
    IndexedText text;
    Language language;
    Cells cells = {};
    int record = 0;           ///< Its line, in JSON Lines.
    Report *report = nullptr; ///< Set by readInput. It must outlive calls of analyse().

    /// Empty unless its language holds kernels. If a bound hides a host call, the report fails and says where.
    Analysis analyse(const TrialValues &trials = {}) const { return analyseWith(trials, false); }
    Analysis analyseRegions() const { return analyseWith({}, true); }
    Analysis analyseWith(const TrialValues &trials, bool wantsOnlyRegions) const;

    // These take places in the text, and give those of the file.
    /// From 1 within its cell.
    int lineOf(Location location) const { return cells.lineNumberOf(StringSource(text), location.line - 1); }
    /// "path:line:column", with the record and the cell or string between.
    QString placeOf(Location location) const;
    /// An object with the file, the record, and the cell or the pointer, and with more members.
    QJsonObject describe(Location location, QJsonObject more) const;
};

/// Like decodeInput, but also refuses a file that holds no kernels unless its name gives it a language.
std::optional<Input> readInput(const Source &source, Report &report);
/// Nothing, with the cause in the report, if it cannot be read. Text that does not decode gets a warning.
std::optional<Input> decodeInput(const QString &path, const Result<QByteArray> &bytes, Report &report);

/// Works on the paths on all cores, and hands over the results in order.
template <typename Item, typename Work, typename Consume>
void forEachInParallel(const QList<Item> &paths, const Console &console, Work work, Consume consume)
{
    if (paths.size() == 1)
        return consume(work(paths.front()));
    constexpr qsizetype Batch = 256; // Bounds the results that wait to be printed.
    for (qsizetype first = 0; first < paths.size() && !console.isClosed(); first += Batch) {
        const auto results = QtConcurrent::mapped(paths.mid(first, Batch), work);
        for (const auto &result : results) // Each as soon as it is there.
            consume(result);
    }
}

/// Hands over the files, and in the place of a data set its records, in order and a bounded number at a time.
void visitSources(const QStringList &paths, Console &console, const std::function<void(const QList<Source> &)> &visit);

/// Prints the report that `describe` makes of each readable input.
void reportOnEach(const QStringList &paths, Console &console,
                  const std::function<void(const Input &, Report &)> &describe);

} // namespace kernelpad::cli
