// How a Document writes its file.

#include "document/document.h"

#include <QFileInfo>

namespace kernelpad {
namespace {

Result<> produceEncoded(const Buffer &text, const TextFormat &format, Progress &progress, const ByteSink &sink)
{
    const auto codec = Codec::named(format.encoding);
    if (!codec)
        return Error{Document::tr("the encoding “%1” is not known").arg(QString::fromLatin1(format.encoding))};
    Result<> done = format.hasByteOrderMark ? sink(codec->byteOrderMark()) : Result<>();
    Position at = 0;
    for (auto chunk = text.chunks().begin(); done && chunk != text.chunks().end(); ++chunk) {
        auto bytes = (*chunk)->stored();
        if (bytes && !codec->isUtf8())
            bytes = encodePart(Passage(*bytes).text(), format, *codec, text.locationOf(at));
        done = bytes ? sink(*bytes) : bytes.error();
        at += (*chunk)->measure().length;
        progress.report(double(at) / double(text.length()));
    }
    return done;
}

} // namespace

Result<Fingerprint> Document::Save::write(Progress &progress) const
{
    const auto copyOriginal = [this] { // The text may be read from the very file that is written.
        if (backing)
            backing->makePrivateCopy();
    };
    const auto produce = [&](const ByteSink &sink) {
        return notebook ? notebook->write(text, sink) : produceEncoded(text, format, progress, sink);
    };
    return saveStream(path, produce, {replacedStamp, copyOriginal});
}

bool Document::isSlowToSave() const
{
    return isLarge()
           || std::max(text().length(), m_provenance.notebook ? m_provenance.notebook->bytes().size() : 0)
                  > LargestInMemory;
}

QString Document::whyUnsavable() const
{
    // Edits that were made before the loading came to a bad byte do not touch it, and it is written back as it is.
    const bool keepsBadBytes = isLarge() && m_provenance.backing->hasOriginal() && m_loadingFault.isEmpty();
    return keepsBadBytes && isModified() ? QString() : whyReadOnly();
}

Result<Document::Save> Document::planSave(const QString &path) const
{
    if (const QString reason = whyUnsavable(); !reason.isEmpty())
        return Error{reason};
    if (isGzipFile(path))
        return Error{tr("It is a compressed file, which plain text must not replace")};
    Save save{QFileInfo(path).absoluteFilePath(),
              text(),
              format(),
              codingLine(),
              m_provenance.backing,
              m_provenance.notebook,
              isModified()};
    // Python will read the file by its coding line as that is now.
    if (mayBePython(path) && !save.format.hasByteOrderMark && save.codingLine != m_savedCodingLine)
        save.format.encoding = save.codingLine.isEmpty() ? TextFormat().encoding : save.codingLine;
    return save;
}

void Document::noteSaved(const Save &save, Fingerprint written)
{
    m_reloadJob.cancel();
    m_inspectJob.cancel();
    m_provenance.format = save.format;
    m_provenance.read = m_onDisk = written;
    m_provenance.size = written.size;
    m_provenance.length = save.text.length();
    m_provenance.isCompressed = false;
    m_stamp = stampOf(save.path);
    m_journal = save.since;
    m_savedCodingLine = save.codingLine;
    m_concern = Concern::None;
    if (std::exchange(m_path, save.path) == save.path) {
        Q_EMIT propertiesChanged();
    } else {
        startPrivateCopy(); // The file that the text is read from is no longer watched.
        const Language named = languageOfFileName(m_path);
        setLanguage(named == Language::Text || named == Language::Notebook ? language() : named);
    }
}

Result<> Document::save()
{
    if (diskState() == DiskState::Changed)
        return Error{tr("It has changed on disk")};
    return saveAs(m_path);
}

Result<> Document::saveAs(const QString &path)
{
    if (isLoading() || isSaving())
        return Error{tr("It is still being read or written")};
    Progress unwatched;
    const auto save = planSave(path);
    const auto written = save ? save->write(unwatched) : save.error();
    if (!written)
        return written.error();
    noteSaved(*save, *written);
    setModified(false);
    return {};
}

void Document::startSaving(const QString &path)
{
    m_nextSavePath = path;
    m_nextSaveReplaces = stampOf(path);
    startNextSave();
}

void Document::startNextSave()
{
    if (m_nextSavePath.isEmpty() || isLoading() || m_saving)
        return;
    const QString path = std::exchange(m_nextSavePath, {});
    auto save = planSave(path);
    if (!save) {
        Q_EMIT saveEnded(path, save.error());
        return;
    }
    m_reloadJob.cancel();
    m_inspectJob.cancel();
    save->replacedStamp = m_nextSaveReplaces;
    m_saving = *save;
    setModified(false); // This marks the place in the history. The text counts as modified until it is written.
    m_saveJob.start([save = *save](Progress &progress) { return save.write(progress); });
}

void Document::endSave(const Result<Fingerprint> &written)
{
    const Save save = *std::exchange(m_saving, std::nullopt);
    if (written)
        noteSaved(save, *written);
    else if (save.wasModified)
        setModified(true);
    if (written && m_nextSavePath == save.path)
        m_nextSaveReplaces = m_stamp;
    Q_EMIT modifiedChanged();
    Q_EMIT saveEnded(save.path, written ? Result<>() : written.error());
    startNextSave();
    checkDiskIfDue();
}

} // namespace kernelpad
