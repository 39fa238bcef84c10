#pragma once

#include "files/linereader.h"
#include "files/textformat.h"

namespace kernelpad {

/// A file, a pipe or a tree of pass dumps, of which the start has been read; "-" is standard input. The messages of its
/// errors follow the file's name in a sentence.
class InputStream
{
public:
    /// A stream that ends within this is small enough to decode as a whole.
    static constexpr qint64 StartSize = 4 * Megabyte;
    /// The most that is put in a temporary file.
    static constexpr qint64 LargestTemporaryCopy = 8192 * Megabyte;

    /// The bytes as they are stored. Nothing has been read yet.
    static Result<InputStream> openRaw(const QString &path);
    /// The content: gzip is inflated.
    static Result<InputStream> open(const QString &path, qint64 startSize = StartSize);

    const QByteArray &start() const { return m_start; }
    bool isWhole() const { return m_isWhole; }
    /// The first lines, decoded. Binary data is refused.
    Result<DecodedText> sample() const;
    /// Whether the file's own bytes are the text: UTF-8, with lines that end in LF or CRLF.
    bool isPlainFile() const;

    // Each of these uses the stream up.
    ByteSupply supply() { return startingWith(std::exchange(m_start, {}), m_supply); }
    Result<QByteArray> readAll(qint64 limit);
    /// In UTF-8.
    LineReader lines();
    /// The text in UTF-8, to be read at any place: a plain file itself, or else a temporary copy.
    Result<SharedBytes> seekable();

private:
    Result<> readUpTo(qint64 size);

    QString m_path;
    ByteSupply m_supply;
    QByteArray m_start;
    qint64 m_storedSize = 0; ///< 0 if it is not known.
    bool m_isWhole = false;
    bool m_isRegularFile = false;
    bool m_isCompressed = false;
};

/// By its content, whatever its name.
bool isGzipFile(const QString &path);
bool isMlirBytecodeFile(const QString &path);
/// The name that tells the language: dump.mlir for dump.mlir.gz.
QString withoutGzipSuffix(const QString &path);

} // namespace kernelpad
