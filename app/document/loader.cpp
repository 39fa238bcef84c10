#include "document/loader.h"

#include "files/filewatcher.h"
#include "files/textfile.h"
#include "text/translation.h"

#include <QFileInfo>

namespace kernelpad {
namespace {

/// The size of a chunk in a file.
constexpr qint64 BlockSize = 64LL * 1024;
constexpr qint64 Gigabyte = 1024 * Megabyte;

Error tooLargeToOpen()
{
    return {tr("holds more than the limit of %1 GB").arg(Loader::LargestText / Gigabyte)};
}

Error changedWhileRead()
{
    return {tr("was changed by another program while it was being read")};
}

ByteSupply supplyOfStart(SharedBytes file, qint64 size)
{
    return [file = std::move(file), end = ByteOffset{size}, at = ByteOffset{}]() mutable -> Result<QByteArray> {
        const ByteRange range{at, std::min(at + SupplyStep, end)};
        at = range.end;
        QByteArray part = file->read(range);
        if (part.size() < range.size())
            return file->fault().value_or(changedWhileRead());
        return part;
    };
}

} // namespace

Result<std::shared_ptr<Loader>> Loader::open(const QString &path, const Options &options)
{
    auto loader = std::make_shared<Loader>();
    loader->m_isFile = isFile(path);
    loader->m_path = loader->m_isFile ? QFileInfo(path).absoluteFilePath() : path;
    if (loader->m_isFile)
        loader->m_provenance.stamp = stampOf(path);
    loader->m_options = options;
    Result<> opened = loader->openNotebook() ? Result<>() : loader->openSupply();
    if (opened)
        opened = loader->readFormat();
    if (!opened)
        return opened.error();
    return loader;
}

bool Loader::isFile(const QString &path)
{
    return path != u"-" && !path.startsWith(u":/") && QFileInfo(path).isFile();
}

bool Loader::openNotebook()
{
    // A draft of a large file is of the plain text.
    if (!m_isFile || languageOfFileName(m_path) != Language::Notebook || m_options.format)
        return false;
    const auto notebook = Notebook::read(m_path);
    if (!notebook) {
        m_provenance.notebookFault = notebook.error().message;
        return false;
    }
    m_provenance.notebook = *notebook;
    m_options = {.format = TextFormat(), .largestInMemory = LargestText};
    noteStored((*notebook)->bytes());
    const QByteArray text = (*notebook)->text().toUtf8();
    m_supply = supplyOfStart(std::make_shared<ByteSource>(text), text.size());
    return true;
}

Result<> Loader::openSupply()
{
    ByteSupply stored;
    if (m_isFile && (m_options.size || QFileInfo(m_path).size() > m_options.largestInMemory)) {
        const auto file = ByteSource::open(m_path);
        if (!file)
            return file.error();
        m_largeFile = *file;
        m_provenance.size = m_options.size.value_or(m_largeFile->end() - ByteOffset{});
        if (m_provenance.size > LargestText)
            return tooLargeToOpen();
        stored = supplyOfStart(m_largeFile, m_provenance.size);
    } else if (auto stream = InputStream::openRaw(m_path)) {
        m_provenance.size = m_isFile ? QFileInfo(m_path).size() : -1;
        stored = stream->supply();
    } else {
        return stream.error();
    }
    m_supply = [this, stored] {
        auto part = stored();
        if (part)
            noteStored(*part);
        return part;
    };
    return {};
}

void Loader::noteStored(QByteArrayView bytes)
{
    const qint64 untilMark = m_options.expectedStart.size - m_fingerprinter.size();
    if (untilMark >= 0 && untilMark <= bytes.size()) {
        m_fingerprinter.add(bytes.first(untilMark));
        m_provenance.startsAsExpected = m_fingerprinter.soFar() == m_options.expectedStart;
        bytes = bytes.sliced(untilMark);
    }
    m_fingerprinter.add(bytes);
}

Result<> Loader::fill()
{
    while (!m_isDrained && m_pending.size() < BlockSize) {
        const auto more = m_supply();
        if (!more)
            return more.error();
        m_isDrained = more->isEmpty();
        m_pending += *more;
    }
    return {};
}

Result<> Loader::readFormat()
{
    Result<> filled = fill();
    if (filled && startsLikeGzip(m_pending)) {
        m_supply = inflated(startingWith(std::exchange(m_pending, {}), m_supply));
        m_provenance.isCompressed = true;
        m_isDrained = false;
        filled = fill();
    }
    if (!filled)
        return filled;
    const bool goesByCodingLine = m_options.encoding.isEmpty() && mayBePython(withoutGzipSuffix(m_path));
    const auto format = m_provenance.notebook
                            ? TextFormat()
                            : formatOf(m_pending, goesByCodingLine ? declaredEncoding(m_pending) : m_options.encoding);
    if (!format)
        return format.error();
    m_provenance.format = m_options.format.value_or(*format);
    m_codec = Codec::named(m_provenance.format.encoding);
    if (!m_codec)
        return Error{tr("is in an unknown encoding")};
    if (m_provenance.format.hasByteOrderMark) {
        m_taken = m_codec->byteOrderMark().size();
        m_pending.remove(0, m_taken);
    }
    if (m_largeFile) {
        const bool isReadInPlace = m_codec->isUtf8() && !m_provenance.isCompressed;
        m_provenance.backing = isReadInPlace ? std::make_shared<BackingFile>(m_largeFile, m_provenance.size)
                                             : std::make_shared<BackingFile>();
    }
    return {};
}

Result<Loader::Batch> Loader::first()
{
    constexpr qint64 FirstScreenSize = 4 * BlockSize;
    if (!m_isFile) // A pipe can keep its reader waiting, and a background job must be able to stop.
        return next(Everything);
    return next(m_provenance.backing ? FirstScreenSize
                                     : std::min(m_options.largestInMemory, LargestText) + 2 * BlockSize);
}

Result<Loader::Batch> Loader::next(qint64 size)
{
    Batch batch;
    for (const qint64 start = m_taken; !batch.isLast && m_taken - start < size;) {
        if (const auto filled = fill(); !filled)
            return filled.error();
        batch.isLast = m_isDrained;
        const qsizetype whole = batch.isLast ? m_pending.size() : m_codec->lastBoundaryIn(m_pending);
        QByteArray block = std::exchange(m_pending, m_pending.sliced(whole));
        block.truncate(whole);
        if (const auto added = addBlock(block, batch.chunks); !added)
            return added.error();
    }
    m_provenance.read = m_fingerprinter.soFar();
    if (batch.isLast) {
        m_provenance.size = m_provenance.read.size;
        m_provenance.length = m_measure.length;
        if (!isUnchanged())
            return changedWhileRead();
    }
    batch.provenance = m_provenance;
    return batch;
}

Result<> Loader::addBlock(const QByteArray &bytes, Chunks &chunks)
{
    if (bytes.isEmpty())
        return {};
    auto passage = decode(bytes);
    if (!passage)
        return passage.error();
    const ByteOffset place{m_taken};
    m_taken += bytes.size();
    m_measure += passage->measure();
    if (m_taken > LargestText)
        return tooLargeToOpen();
    if (m_measure.lineBreaks > MostLines)
        return Error{tr("has more than the limit of %L1 lines").arg(MostLines)};
    if (!m_provenance.backing && m_taken > m_options.largestInMemory)
        m_provenance.backing = std::make_shared<BackingFile>();

    if (!m_provenance.backing) {
        appendChunks(chunks, std::move(*passage));
    } else if (m_provenance.backing->hasOriginal()) {
        chunks.push_back(m_provenance.backing->chunkAt(place, bytes, passage->measure()));
    } else if (const auto chunk = m_provenance.backing->add(*passage)) {
        chunks.push_back(*chunk);
    } else {
        return chunk.error();
    }
    return {};
}

Result<Passage> Loader::decode(const QByteArray &bytes)
{
    if (m_codec->isUtf8() && bytes.isValidUtf8())
        return Passage::fromStored(bytes);
    const auto decoded = decodePart(bytes, m_provenance.format, *m_codec, m_measure.lineBreaks + 1);
    if (!decoded)
        return decoded.error();
    if (decoded->firstBadLine && m_provenance.decodingFault.isEmpty())
        m_provenance.decodingFault = decoded->describeBadLine();
    return Passage::fromStored(decoded->text.toUtf8());
}

/// Reading a large file takes long enough for its start to be of one version and its end of another.
bool Loader::isUnchanged() const
{
    return !m_largeFile || stampOf(m_path) == m_provenance.stamp
           || Fingerprint::ofStart(*m_largeFile, m_provenance.size) == m_provenance.read;
}

Result<DocumentContent> Loader::finish(Batch start, Progress &progress)
{
    while (!start.isLast) {
        if (progress.isCancelled())
            return Error{tr("was not read to its end")};
        auto more = next(BatchSize);
        if (!more)
            return more.error();
        more->chunks.insert(more->chunks.begin(), start.chunks.begin(), start.chunks.end());
        start = std::move(*more);
    }
    return DocumentContent{.text = Buffer(std::move(start.chunks)), .provenance = std::move(start.provenance)};
}

} // namespace kernelpad
