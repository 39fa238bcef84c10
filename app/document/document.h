#pragma once

#include "document/analyser.h"
#include "document/drafting.h"
#include "document/textbuffer.h"
#include "files/safesave.h"
#include "files/textfile.h"

namespace kernelpad {

/// A text of any size that is open for editing, and its file.
class Document : public TextBuffer
{
    Q_OBJECT

public:
    /// The text of a larger file stays on disk, and is read as it is needed.
    static constexpr qint64 LargestInMemory = Loader::LargestInMemory;

    enum class DiskState : quint8 { Same, Changed, Removed };
    /// What another program has done to the file, as far as the user must know.
    enum class Concern : quint8 {
        None,
        Removed,
        Conflict, ///< It has changed under unsaved edits. The text is as it was.
        Damage    ///< The same, but some unedited text went before it could be copied. It cannot be saved.
    };

    /// Starts reading a file on another thread, in case the next open() is of it. It needs no application object.
    static void prepare(const QString &path);
    /// Of a large file, only the start is there at first. The error's message follows the file's name in a sentence.
    static Result<std::unique_ptr<Document>> open(const QString &path, qint64 largestInMemory = LargestInMemory);
    static std::unique_ptr<Document> untitled(const QString &title, const QString &text, Language language);
    static std::unique_ptr<Document> toBeCreated(const QString &path);
    /// Read-only, and empty until it is given a record. See RecordBrowser.
    static std::unique_ptr<Document> forRecordsOf(const QString &path);
    static std::unique_ptr<Document> recovered(DocumentContent content);

    /// Absolute; empty until an untitled document is saved.
    const QString &path() const { return m_path; }
    QString title() const;
    /// The encoding and the byte order mark. Line endings are the text's own.
    const TextFormat &format() const { return m_provenance.format; }
    /// Whether the text is read from disk as it is needed.
    bool isLarge() const { return m_provenance.backing != nullptr; }
    QString whyReadOnly() const override;
    /// Names the first line that did not decode; empty if all did.
    const QString &decodingFault() const { return m_provenance.decodingFault; }
    /// Why the text stops short of the file's end for good; empty if it does not. It follows the file's name.
    const QString &loadingFault() const { return m_loadingFault; }
    /// Why a notebook is shown as plain text; empty if it is not. It follows the file's name.
    const QString &notebookFault() const { return m_provenance.notebookFault; }
    /// That of a notebook stays, and no other text can be made one.
    void setLanguage(Language language);
    bool showsRecords() const { return m_showsRecords; }
    void showRecord(const QString &text);
    /// Whether writing it takes too long to wait for.
    bool isSlowToSave() const;

    int widestLineNumber() const override { return std::max(text().lineCount(), m_expectedLines); }
    bool isLoading() const override { return m_loader != nullptr; }
    bool isSettled() const override { return !isLoading() && m_analyser.isCurrent(); }
    bool isModified() const override { return TextBuffer::isModified() || (m_saving && m_saving->wasModified); }
    Selections undo() override;
    Selections redo() override;

    Analyser &analyser() { return m_analyser; }
    /// Null unless its language holds kernels. It may lag behind the text; see Analyser.
    const SharedAnalysis &analysis() const { return colouring().analysis(); }

    /// Compares the file with what was last read, written or dismissed: a large one by its time stamps only.
    DiskState diskState() const;
    /// For when the file may have changed. Reloads it if no edit would be lost, and else reports a concern.
    void checkDisk();
    bool isReloading() const { return m_reloadJob.isBusy(); }
    bool hasUnsavedEdits() const { return isModified() && m_removedAt != revision(); }
    /// Lets the next save replace what is on disk now.
    void dismissDiskChange();
    /// An encoding given here is kept for later reloads. A large file is read in the background.
    Result<> reload(const QByteArray &encoding = {});

    /// Empty if it can be saved.
    QString whyUnsavable() const;
    /// These two block until the file is written, and need all of the text. The first refuses to replace a file that
    /// has changed on disk.
    Result<> save();
    Result<> saveAs(const QString &path);
    /// Saves in the background, once all is loaded, and ends in saveEnded(). Editing may go on meanwhile.
    void startSaving(const QString &path);
    bool isSaving() const { return m_saving || !m_nextSavePath.isEmpty(); }
    int percentSaved() const { return m_saveJob.percent(); }

    /// All that it takes to make a draft, on any thread.
    Unsaved unsaved() const;

Q_SIGNALS:
    /// The path, language, format or writability has changed.
    void propertiesChanged();
    void concernRaised(kernelpad::Document::Concern concern);
    void aboutToReload();
    void reloaded();
    /// The cause follows the file's name in a sentence.
    void reloadFailed(const QString &cause);
    void saveEnded(const QString &path, const kernelpad::Result<> &outcome);

protected:
    void hurry() override { m_analyser.hurry(); }

private:
    struct Save {
        QString path;
        Buffer text;
        TextFormat format;
        QByteArray codingLine;
        std::shared_ptr<BackingFile> backing;
        SharedNotebook notebook;
        bool wasModified = false;
        QByteArray replacedStamp;
        Journal since; ///< The edits that were made while it was being written.

        Result<Fingerprint> write(Progress &progress) const;
    };
    struct Inspection {
        QByteArray stamp;
        bool isSame = false;
        bool isTextWhole = false;
    };

    explicit Document(DocumentContent content);
    static std::unique_ptr<Document> made(DocumentContent content, std::shared_ptr<Loader> rest = nullptr);
    void restartAnalysis();
    QByteArray codingLine() const;
    void noteShifts(const Shifts &shifts);
    void startPrivateCopy();
    void loadMore();
    void takeBatch(const Result<Loader::Batch> &batch);

    Result<Save> planSave(const QString &path) const;
    void startNextSave();
    void endSave(const Result<Fingerprint> &written);
    void noteSaved(const Save &save, Fingerprint written);

    bool goesByStamp() const;
    void checkDiskIfDue();
    void inspectFile();
    void takeInspection(const Inspection &inspection);
    void raise(Concern concern);
    void reloadOrReport();
    void takeReloaded(const Result<DocumentContent> &content);
    void adopt(const DocumentContent &content);
    void replaceCells(const Buffer &fresh);
    void replaceUndoably(const Buffer &fresh);

    QString m_path;
    QString m_title;
    Provenance m_provenance; ///< The file as it was last read or written.
    Fingerprint m_onDisk;
    QByteArray m_stamp; ///< Of the file when it held m_onDisk.
    Journal m_journal;  ///< The edits since m_provenance.
    Journal::Cause m_patchCause = Journal::Cause::Edit;
    qint64 m_largestInMemory = LargestInMemory;
    QByteArray m_savedCodingLine;
    QByteArray m_chosenEncoding;
    QString m_loadingFault;
    int m_expectedLines = 0;        ///< Generously, so that the text need not make way for the gutter as it loads.
    std::optional<int> m_removedAt; ///< The revision at which the file of an unmodified text went.
    Concern m_concern = Concern::None;
    bool m_showsRecords = false;
    bool m_isCheckDue = false;
    bool m_hasAskedForCopy = false;
    bool m_isEditedSinceReloadBegan = false;

    std::shared_ptr<Loader> m_loader;
    std::optional<Save> m_saving;
    QString m_nextSavePath;
    QByteArray m_nextSaveReplaces; ///< The stamp that its file had when it was asked for.
    Background<Result<Loader::Batch>> m_loadJob;
    Background<Result<DocumentContent>> m_reloadJob;
    Background<Inspection> m_inspectJob;
    Background<Result<Fingerprint>> m_saveJob;
    Analyser m_analyser{*this};
};

} // namespace kernelpad
