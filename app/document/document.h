#pragma once

#include "document/analyser.h"
#include "document/textbuffer.h"
#include "files/recovery.h"
#include "files/textfile.h"

namespace kernelpad {

/// A text that is open for editing, and its file.
class Document : public TextBuffer
{
    Q_OBJECT

public:
    /// Larger files open in the read-only view.
    static constexpr qint64 LargestFile = 16 * Megabyte;

    enum class DiskState : quint8 { Same, Changed, Removed };

    /// Starts reading a file on another thread, in case the next open() is of it. It needs no application object.
    static void prepare(const QString &path);
    /// The error's message follows the file's name in a sentence.
    static Result<std::unique_ptr<Document>> open(const QString &path);
    static std::unique_ptr<Document> untitled(const QString &title, const QString &text, Language language);
    static std::unique_ptr<Document> toBeCreated(const QString &path);
    static std::unique_ptr<Document> recovered(Draft draft);

    /// Absolute; empty until an untitled document is saved.
    const QString &path() const { return m_path; }
    QString title() const;
    QString whyReadOnly() const override;
    void settle() override { m_analyser.finish(); }
    /// Names the first line that did not decode; empty if all did.
    const QString &decodingFault() const { return m_decodingFault; }
    void setLanguage(Language language);

    Analyser &analyser() { return m_analyser; }
    /// Null unless the document is Python. It may lag behind the text; see Analyser.
    const SharedAnalysis &analysis() const { return colouring().analysis(); }

    /// Compares the file with what was last read, written or dismissed.
    DiskState diskState() const;
    /// The file has gone, so the text counts as modified. If the file comes back, it may still be reloaded.
    void keepRemovedText();
    bool hasUnsavedEdits() const { return isModified() && m_removedAt != revision(); }
    /// Lets the next save replace what is on disk now.
    void dismissDiskChange();
    /// Refuses to replace a file that has changed on disk.
    Result<> save();
    Result<> saveAs(const QString &path);
    /// An encoding given here is kept for later reloads.
    Result<> reload(const QByteArray &encoding = {});
    Draft draft() const;

Q_SIGNALS:
    /// The path, language, format or writability has changed.
    void propertiesChanged();

private:
    explicit Document(Draft content);
    QByteArray codingLine() const;
    Result<> writeTo(const QString &path);

    QString m_path;
    QString m_title;
    Fingerprint m_basis;
    QByteArray m_savedCodingLine;
    QByteArray m_chosenEncoding;
    QString m_decodingFault;
    std::optional<int> m_removedAt; ///< The revision at which the file of an unmodified text went.
    Analyser m_analyser{*this};
};

} // namespace kernelpad
