// What a Document does when another program changes its file.

#include "document/document.h"

#include <QFileInfo>

namespace kernelpad {

bool Document::goesByStamp() const
{
    return isLarge() || QFileInfo(m_path).size() > m_largestInMemory;
}

Document::DiskState Document::diskState() const
{
    if (m_path.isEmpty() || m_showsRecords)
        return DiskState::Same;
    if (!QFileInfo(m_path).isFile())
        return m_onDisk.exists() ? DiskState::Removed : DiskState::Same;
    const bool isSame = goesByStamp() ? stampOf(m_path) == m_stamp : Fingerprint::ofFile(m_path) == m_onDisk;
    return isSame ? DiskState::Same : DiskState::Changed;
}

void Document::dismissDiskChange()
{
    m_inspectJob.cancel();
    m_stamp = stampOf(m_path);
    m_onDisk = goesByStamp() ? Fingerprint{QFileInfo(m_path).size(), 0} : Fingerprint::ofFile(m_path);
    setModified(true);
}

void Document::checkDisk()
{
    // A job under way is not restarted, or none would ever end on a file that keeps growing.
    m_isCheckDue = isLoading() || isSaving() || isReloading() || m_inspectJob.isBusy();
    if (m_isCheckDue || m_path.isEmpty())
        return;
    const DiskState state = diskState();
    if (state == DiskState::Same) {
        if (m_onDisk.exists())
            raise(Concern::None);
    } else if (state == DiskState::Removed) {
        if (m_provenance.isCompressed) // It could not be written again.
            return;
        // The text counts as modified. If the file comes back, it may still be reloaded.
        if (!isModified())
            m_removedAt = revision();
        m_onDisk = {};
        setModified(true);
        raise(Concern::Removed);
    } else if (!hasUnsavedEdits() && (!goesByStamp() || history().count() == 0)) {
        reloadOrReport();
    } else if (!goesByStamp()) {
        raise(Concern::Conflict);
    } else if (!hasUnsavedEdits() || m_concern != Concern::Damage) {
        inspectFile();
    }
}

void Document::checkDiskIfDue()
{
    if (m_isCheckDue)
        checkDisk();
}

/// New time stamps need not mean new content, which would cost the history or raise a needless question.
void Document::inspectFile()
{
    const bool needsCheck = hasUnsavedEdits() && m_concern != Concern::Conflict;
    m_inspectJob.start([path = m_path, known = m_onDisk, backing = m_provenance.backing,
                        chunks = needsCheck ? text().chunks() : Chunks()] {
        Inspection inspection{stampOf(path)};
        inspection.isSame = QFileInfo(path).size() == known.size && Fingerprint::ofFile(path) == known;
        if (backing)
            backing->makePrivateCopy();
        inspection.isTextWhole = std::ranges::all_of(chunks, [](const auto &chunk) { return bool(chunk->stored()); });
        return inspection;
    });
}

void Document::takeInspection(const Inspection &inspection)
{
    const bool isTextWhole = inspection.isTextWhole && m_loadingFault.isEmpty();
    if (inspection.isSame && isTextWhole) {
        m_stamp = inspection.stamp;
        raise(Concern::None);
    } else if (!hasUnsavedEdits()) {
        reloadOrReport();
    } else {
        raise(isTextWhole ? Concern::Conflict : Concern::Damage);
    }
    checkDiskIfDue();
}

void Document::raise(Concern concern)
{
    m_concern = concern;
    Q_EMIT concernRaised(concern);
}

void Document::reloadOrReport()
{
    if (const auto begun = reload(); !begun)
        Q_EMIT reloadFailed(begun.error().message);
}

Result<> Document::reload(const QByteArray &encoding)
{
    if (isSaving())
        return Error{tr("is being saved")};
    if (m_showsRecords)
        return Error{tr("is shown as a data set")};
    const QByteArray chosen = encoding.isEmpty() ? m_chosenEncoding : encoding;
    const auto loader = Loader::open(
        m_path, {.encoding = chosen, .largestInMemory = m_largestInMemory, .expectedStart = m_provenance.read});
    const auto start = loader ? (*loader)->first() : loader.error();
    if (!start)
        return start.error();
    m_chosenEncoding = chosen;
    m_inspectJob.cancel();
    m_reloadJob.cancel();
    if (start->isLast) {
        adopt({.text = Buffer(start->chunks), .provenance = start->provenance});
    } else {
        m_isEditedSinceReloadBegan = false;
        m_reloadJob.start(
            [loader = *loader, start = *start](Progress &progress) { return loader->finish(start, progress); });
    }
    return {};
}

void Document::takeReloaded(const Result<DocumentContent> &content)
{
    if (!content)
        Q_EMIT reloadFailed(content.error().message);
    else if (m_isEditedSinceReloadBegan)
        m_isCheckDue = true;
    else
        adopt(*content);
    checkDiskIfDue();
}

void Document::adopt(const DocumentContent &content)
{
    Q_EMIT aboutToReload();
    m_loadJob.cancel();
    m_loader.reset();
    const Provenance old = std::exchange(m_provenance, content.provenance);
    const bool wasSound = old.decodingFault.isEmpty() && m_loadingFault.isEmpty();
    m_loadingFault.clear();
    m_onDisk = m_provenance.read;
    m_stamp = m_provenance.stamp;
    m_journal = {};
    m_hasAskedForCopy = false;
    m_concern = Concern::None;
    if (old.notebook || m_provenance.notebook) {
        replaceCells(content.text);
    } else if (!old.backing && !isLarge() && text().length() <= m_largestInMemory) {
        replaceUndoably(content.text);
        if (!wasSound) // Undo must not bring back text that stood in for other bytes.
            forgetHistory();
    } else {
        const bool hasOnlyGrown = wasSound && m_provenance.startsAsExpected && old.format.encoding == format().encoding
                                  && history().count() == 0 && !hasUnsavedEdits()
                                  && content.text.length() >= text().length();
        const Position kept = hasOnlyGrown ? text().length() : 0;
        forgetHistory();
        replaceText(content.text, Shifts(Shift{{kept, text().length()}, content.text.length() - kept}), hasOnlyGrown);
        restartAnalysis();
    }
    m_savedCodingLine = codingLine();
    setModified(false);
    Q_EMIT propertiesChanged();
    Q_EMIT reloaded();
    if (isSettled())
        Q_EMIT settled();
    startNextSave();
}

void Document::replaceUndoably(const Buffer &fresh)
{
    const TextEdit edit = difference(text().slice(text().whole()), fresh.slice(fresh.whole()));
    if (!edit.isEmpty())
        std::ignore = push(text().patchFor({widened(edit)}, lineEnding())); // Text in memory can always be patched.
    // The same text once more, since line endings may have changed anywhere.
    replaceText(fresh, Shifts(Shift{Extent::at(fresh.length())}));
}

} // namespace kernelpad
