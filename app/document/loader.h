#pragma once

#include "document/background.h"
#include "document/backingfile.h"
#include "document/buffer.h"
#include "files/bytesupply.h"
#include "files/codec.h"
#include "files/fingerprint.h"
#include "files/notebook.h"
#include "text/language.h"

namespace kernelpad {

/// What is known of the file that a text was read from.
struct Provenance {
    TextFormat format;
    Fingerprint read;     ///< Of the stored bytes, as far as they have been read.
    qint64 size = -1;     ///< Of all that are to be read.
    Position length = -1; ///< Of their text, once that is all there.
    QByteArray stamp;     ///< From just before the reading.
    QString decodingFault;
    bool isCompressed = false;
    bool startsAsExpected = false;
    std::shared_ptr<BackingFile> backing; ///< Null if all of the text is in memory.
    SharedNotebook notebook;              ///< If the text is that of its cells.
    QString notebookFault;                ///< Why a file with a notebook's name is read as plain text.
};

/// What a document is made from.
struct DocumentContent {
    QString path; ///< Empty if it is untitled.
    QString title;
    Language language = Language::Text;
    Buffer text;
    Provenance provenance;
    Fingerprint onDisk; ///< What a save may replace.
    Shifts edits;       ///< Those of the text that its file does not have.
};

/// Reads a file or a pipe of any size, encoding and line endings into chunks, a batch at a time and on one thread at a
/// time. The messages of its errors follow the file's name in a sentence.
class Loader
{
public:
    static constexpr qint64 LargestInMemory = 16 * Megabyte;
    static constexpr qint64 LargestText = 8192 * Megabyte;
    static constexpr int MostLines = 1'000'000'000;
    static constexpr qint64 BatchSize = 16 * Megabyte;

    struct Options {
        QByteArray encoding;              ///< Without one, the file's own word counts.
        std::optional<TextFormat> format; ///< If it is known. A text may start with what looks like a mark.
        qint64 largestInMemory = LargestInMemory;
        std::optional<qint64> size; ///< Later bytes are left unread.
        Fingerprint expectedStart;  ///< See Provenance::startsAsExpected.
    };
    struct Batch {
        Chunks chunks;
        Provenance provenance;
        bool isLast = false;
    };

    /// What comes through a pipe has no file to go back to.
    static bool isFile(const QString &path);
    static Result<std::shared_ptr<Loader>> open(const QString &path, const Options &options);

    /// All of a small file or a pipe; of a large file, enough for the first screen.
    Result<Batch> first();
    /// About so many bytes.
    Result<Batch> next(qint64 size);
    /// The text and the provenance of what has been read so far and all the rest.
    Result<DocumentContent> finish(Batch start, Progress &progress);

private:
    static constexpr qint64 Everything = std::numeric_limits<qint64>::max();

    bool openNotebook();
    Result<> openSupply();
    Result<> readFormat();
    Result<> fill();
    void noteStored(QByteArrayView bytes);
    Result<> addBlock(const QByteArray &bytes, Chunks &chunks);
    Result<Passage> decode(const QByteArray &bytes);
    bool isUnchanged() const;

    QString m_path;
    Options m_options;
    Provenance m_provenance;
    SharedBytes m_largeFile;
    ByteSupply m_supply;
    Fingerprinter m_fingerprinter;
    std::optional<Codec> m_codec;
    QByteArray m_pending;
    qint64 m_taken = 0; ///< The bytes before the pending ones.
    Measure m_measure;
    bool m_isFile = false;
    bool m_isDrained = false;
};

} // namespace kernelpad
