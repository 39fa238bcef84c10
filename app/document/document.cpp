#include "document/document.h"

#include "kernels/classifier.h"

#include <QFileInfo>
#include <QScopedValueRollback>

#include <future>

namespace kernelpad {
namespace {

struct Opened {
    std::shared_ptr<Loader> loader;
    Loader::Batch start;
};

Result<Opened> readStartOf(const QString &path, qint64 largestInMemory)
{
    const auto loader = Loader::open(path, {.largestInMemory = largestInMemory});
    auto start = loader ? (*loader)->first() : loader.error();
    if (!start)
        return start.error();
    return Opened{*loader, std::move(*start)};
}

struct {
    QString path;
    std::future<Result<Opened>> opened;
} prepared;

} // namespace

Document::Document(DocumentContent content)
    : TextBuffer(std::move(content.text), content.language)
    , m_path(std::move(content.path))
    , m_title(std::move(content.title))
    , m_provenance(std::move(content.provenance))
    , m_onDisk(content.onDisk)
    , m_stamp(m_provenance.stamp)
    , m_savedCodingLine(m_path.isEmpty() && !m_onDisk.exists() ? QByteArray() : codingLine())
    , m_loadJob([this](const Result<Loader::Batch> &batch) { takeBatch(batch); })
    , m_reloadJob([this](const Result<DocumentContent> &fresh) { takeReloaded(fresh); })
    , m_inspectJob([this](const Inspection &inspection) { takeInspection(inspection); })
    , m_saveJob([this](const Result<Fingerprint> &written) { endSave(written); })
{
    if (!content.edits.isEmpty())
        noteShifts(content.edits);
    connect(this, &TextBuffer::patched, this, [this](const Patch &patch) { noteShifts(patch.shifts); });
    connect(&m_analyser, &Analyser::analysed, this, [this] {
        Q_EMIT restyled();
        if (isSettled())
            Q_EMIT settled();
    });
}

std::unique_ptr<Document> Document::made(DocumentContent content, std::shared_ptr<Loader> rest)
{
    std::unique_ptr<Document> document(new Document(std::move(content)));
    document->m_loader = std::move(rest);
    if (document->isLoading()) {
        constexpr qint64 ShortLine = 25;
        document->m_expectedLines =
            static_cast<int>(std::min<qint64>(Loader::MostLines, QFileInfo(document->path()).size() / ShortLine));
        document->loadMore();
    }
    document->restartAnalysis();
    return document;
}

void Document::prepare(const QString &path)
{
    if (Loader::isFile(path)) // Not a pipe, which only one reader can have.
        prepared = {path, std::async(std::launch::async, readStartOf, path, LargestInMemory)};
}

Result<std::unique_ptr<Document>> Document::open(const QString &path, qint64 largestInMemory)
{
    constexpr Position SampleLength = 64LL * 1024;
    auto [preparedPath, preparing] = std::exchange(prepared, {});
    auto opened = preparing.valid() && preparedPath == path ? preparing.get() : readStartOf(path, largestInMemory);
    if (!opened)
        return opened.error();
    const QFileInfo file(path);
    Loader::Batch &start = opened->start;
    DocumentContent content{.path = Loader::isFile(path) ? file.absoluteFilePath() : QString(),
                            .title = path == u"-" ? tr("Standard input") : file.fileName(),
                            .text = Buffer(std::move(start.chunks)),
                            .provenance = start.provenance,
                            .onDisk = start.provenance.read};
    content.language = languageOfFile(withoutGzipSuffix(path), content.text.slice({0, SampleLength}));
    if (content.language == Language::Notebook && !content.provenance.notebook)
        content.language = Language::Text;
    auto document = made(std::move(content), start.isLast ? nullptr : opened->loader);
    document->m_largestInMemory = largestInMemory;
    return document;
}

std::unique_ptr<Document> Document::untitled(const QString &title, const QString &text, Language language)
{
    const bool hasCells = language == Language::Notebook;
    return made({.title = title,
                 .language = hasCells ? Language::Python : language,
                 .text = Buffer(hasCells ? withBarsAsComments(text) : text)});
}

std::unique_ptr<Document> Document::toBeCreated(const QString &path)
{
    DocumentContent content{.path = QFileInfo(path).absoluteFilePath(), .language = languageOfFileName(path)};
    if (content.language == Language::Notebook) {
        content.provenance.notebook = Notebook::blank();
        content.text = Buffer(content.provenance.notebook->text());
    }
    return made(std::move(content));
}

std::unique_ptr<Document> Document::forRecordsOf(const QString &path)
{
    auto document = made({.path = QFileInfo(path).absoluteFilePath(), .language = Language::Notebook});
    document->m_showsRecords = true;
    return document;
}

void Document::showRecord(const QString &record)
{
    replaceCells(Buffer(record));
    if (isSettled())
        Q_EMIT settled();
}

/// The bars in the history would name cells that are no longer known.
void Document::replaceCells(const Buffer &fresh)
{
    forgetHistory();
    replaceText(fresh, Shifts(Shift{text().whole(), fresh.length()}));
    const bool hasCells = m_showsRecords || m_provenance.notebook;
    resetColouring(hasCells ? Language::Notebook : Language::Text);
    restartAnalysis();
}

std::unique_ptr<Document> Document::recovered(DocumentContent content)
{
    if (content.language == Language::Notebook) {
        const auto notebook = Notebook::read(content.path);
        content.provenance.notebook = notebook ? *notebook : Notebook::blank();
    }
    auto document = made(std::move(content));
    // The coding line may be among the edits, so it counts as new; or it may have been taken out of the file.
    const auto file = document->codingLine().isEmpty() && QFileInfo(document->path()).isFile()
                          ? InputStream::open(document->path(), SupplyStep)
                          : Error();
    document->m_savedCodingLine = file ? declaredEncoding(file->start()) : QByteArray();
    document->setModified(true);
    return document;
}

QString Document::title() const
{
    return m_path.isEmpty() ? m_title : QFileInfo(m_path).fileName();
}

QString Document::whyReadOnly() const
{
    if (m_showsRecords)
        return tr("A data set is read-only. Edit as Text opens the file itself.");
    if (!m_loadingFault.isEmpty())
        return tr("This is only the start of the file, and read-only: the file %1.").arg(m_loadingFault);
    if (!decodingFault().isEmpty())
        return tr("This file is read-only, because %1.").arg(decodingFault());
    if (m_provenance.isCompressed && !m_path.isEmpty())
        return tr("A compressed file is read-only. File > Open Selection as Document makes a part of it editable.");
    return {};
}

void Document::setLanguage(Language newLanguage)
{
    if (newLanguage != language() && newLanguage != Language::Notebook && language() != Language::Notebook)
        resetColouring(newLanguage);
    restartAnalysis();
    Q_EMIT propertiesChanged();
}

void Document::restartAnalysis()
{
    m_analyser.restart(surroundingsOf(m_path, language()));
}

QByteArray Document::codingLine() const
{
    constexpr Position HeaderLength = 1024;
    return declaredEncoding(text().slice({0, HeaderLength}).toLatin1());
}

void Document::loadMore()
{
    m_loadJob.start([loader = m_loader] { return loader->next(Loader::BatchSize); });
}

void Document::takeBatch(const Result<Loader::Batch> &batch)
{
    const QString reasonBefore = whyReadOnly();
    if (batch && !batch->isLast)
        loadMore();
    if (batch) {
        m_provenance = batch->provenance;
        m_onDisk = m_provenance.read;
        Buffer longer = text();
        longer.append(batch->chunks);
        // Whatever has been edited lies before this, so the places in the history and the journal stay right.
        const Shift arrival{Extent::at(text().length()), longer.length() - text().length()};
        if (arrival.added > 0)
            replaceText(std::move(longer), Shifts(arrival), true);
    } else {
        m_loadingFault = batch.error().message;
    }
    const bool isOver = !batch || batch->isLast;
    if (isOver)
        m_loader.reset();
    if (whyReadOnly() != reasonBefore)
        Q_EMIT propertiesChanged();
    if (!isOver)
        return;
    restartAnalysis();
    if (isSettled())
        Q_EMIT settled();
    startNextSave();
    m_isCheckDue = m_isCheckDue || stampOf(m_path) != m_stamp;
    checkDiskIfDue();
}

Selections Document::undo()
{
    const QScopedValueRollback cause(m_patchCause, Journal::Cause::Undo);
    return TextBuffer::undo();
}

Selections Document::redo()
{
    const QScopedValueRollback cause(m_patchCause, Journal::Cause::Redo);
    return TextBuffer::redo();
}

void Document::noteShifts(const Shifts &shifts)
{
    m_isEditedSinceReloadBegan = true;
    if (!isLarge())
        return;
    m_journal.note(shifts, m_patchCause);
    if (m_saving)
        m_saving->since.note(shifts, m_patchCause);
    startPrivateCopy(); // From now on the text cannot simply be read again.
}

void Document::startPrivateCopy()
{
    if (isLarge() && !std::exchange(m_hasAskedForCopy, true))
        std::ignore = QtConcurrent::run(&threadsOf(Lane::General),
                                        [backing = m_provenance.backing] { backing->makePrivateCopy(); });
}

Unsaved Document::unsaved() const
{
    return {{m_path, title(), language(), text(), m_provenance, m_onDisk}, m_journal};
}

} // namespace kernelpad
