#include "session/foldersearch.h"

#include "files/folders.h"
#include "text/translation.h"

#include <QDir>

namespace kernelpad {
namespace {

QString shortcomingOfDecoding(const QString &fault)
{
    return fault.isEmpty() ? QString() : tr("may have more matches, because %1").arg(fault);
}

QString shortcomingOf(const Document &document)
{
    if (document.isLoading())
        return tr("was searched only as far as it has been read");
    return document.loadingFault().isEmpty() ? shortcomingOfDecoding(document.decodingFault())
                                             : document.loadingFault();
}

QString whyLeftOut(const QFileInfo &entry)
{
    if (entry.isHidden())
        return tr("is hidden");
    if (entry.isSymLink())
        return tr("is a link, but not to a file");
    return entry.isDir() ? tr("holds installed or generated files") : tr("is not an ordinary file");
}

} // namespace

FolderSearch::FolderSearch(QString folder, Search search, const std::vector<Document *> &open)
    : m_folder(std::move(folder))
    , m_search(std::move(search))
{
    for (const Document *document : open) {
        const bool isFullerOnDisk = (document->isLoading() && !document->isModified()) || document->showsRecords();
        if (!document->path().isEmpty() && !isFullerOnDisk)
            m_open.insert(fileAt(document->path()), {document->text(), shortcomingOf(*document)});
    }
}

void FolderSearch::run(QPromise<FileFinding> &findings)
{
    QSet<QString> seen;
    bool hasEnded = false;
    const auto searchOnce = [&](const QString &path) {
        if (const QString file = fileAt(path); !hasEnded && !seen.contains(file)) { // Links may lead to it too.
            seen.insert(file);
            FileFinding finding = searchFile(path, [&findings] { return !findings.isCanceled(); });
            hasEnded = finding.reachesLimit || findings.isCanceled();
            findings.addResult(std::move(finding));
        }
        return !hasEnded;
    };
    const PassedOver passedOver =
        visitAllFiles(m_folder, [&](const QString &path, Language) { return searchOnce(path); });
    // A document's file may have been removed, or not have been saved yet.
    const QString prefix = QDir(m_folder).isRoot() ? m_folder : fileAt(m_folder) + u'/';
    for (const QString &file : m_open.keys()) {
        if (file.startsWith(prefix))
            searchOnce(QDir(m_folder).filePath(file.sliced(prefix.size())));
    }

    const auto skip = [&](const QStringList &paths, const QString &why) {
        for (const QString &path : paths) {
            if (!seen.contains(fileAt(path)))
                findings.addResult(FileFinding{.path = path, .whySkipped = why});
        }
    };
    skip(passedOver.unreadableFolders, tr("cannot be read"));
    skip(passedOver.undecodableFolders + passedOver.undecodableFiles, tr("has a name that is not UTF-8"));
    for (const QString &path : passedOver.leftOut)
        skip({path}, whyLeftOut(QFileInfo(path)));
}

Result<FolderSearch::Searchable> FolderSearch::read(const QString &path, const std::function<bool()> &isWanted) const
{
    constexpr qint64 BatchSize = 8 * Megabyte;
    if (const auto open = m_open.find(fileAt(path)); open != m_open.end())
        return *open;
    const auto loader = Loader::open(path, {});
    if (!loader)
        return loader.error();
    Chunks chunks;
    for (auto batch = (*loader)->first(); isWanted(); batch = (*loader)->next(BatchSize)) {
        if (!batch)
            return batch.error();
        chunks.insert(chunks.end(), batch->chunks.begin(), batch->chunks.end());
        if (batch->isLast)
            return Searchable{Buffer(std::move(chunks)), shortcomingOfDecoding(batch->provenance.decodingFault)};
    }
    return Error{tr("was not read to its end")};
}

FileFinding FolderSearch::searchFile(const QString &path, const std::function<bool()> &isWanted)
{
    const auto content = read(path, isWanted);
    if (!content)
        return {.path = path, .whySkipped = content.error().message};
    const auto failure = [&path](Error error) {
        if (error.message.endsWith(u'.'))
            error.message.chop(1);
        return FileFinding{.path = path, .whySkipped = tr("was not searched. %1").arg(error.message)};
    };
    FileFinding finding{.path = path, .whySkipped = content->shortcoming};
    std::vector<KeptMatch> matches;
    const auto keep = [&](const Found &found) {
        finding.reachesLimit = m_matchCount + countOf(matches) == MostMatches || m_matchedText > MostMatchedText;
        if (finding.reachesLimit)
            return false;
        matches.push_back(KeptMatch::of(found));
        m_matchedText += matches.back().text.size();
        return true;
    };
    const auto searched = m_search.visit(
        content->text, Search::Start::at(0), [&isWanted](double) { return isWanted(); }, keep);
    if (!searched)
        return failure(searched.error());
    if (matches.empty())
        return finding;
    const int count = countOf(matches);
    const Buffer text(content->text.chunks());
    finding.lines = linesOf(text, std::move(matches));
    const Cells cells =
        languageOfFileName(path) == Language::Notebook && CellBar::isOpenedBy(text.at(0)) ? Cells(text) : Cells();
    for (MatchingLine &line : finding.lines) {
        line.name = cells.nameOfLine(text, line.location.line - 1);
        line.isEditable = cells.isEmpty() || cells.isSource(line.matches.front().extent());
    }
    const auto fingerprint = text.fault() ? *text.fault() : fingerprintOfText(text, isWanted);
    if (!fingerprint)
        return failure(fingerprint.error());
    finding.text = *fingerprint;
    m_matchCount += count;
    return finding;
}

} // namespace kernelpad
