#pragma once

#include "files/bytesource.h"

#include <functional>

namespace kernelpad {

/// Reads a stream line by line, holding little more than one line.
class LineReader
{
public:
    /// Fills a buffer with the next bytes, and returns how many; 0 at the end.
    using Supply = std::function<qint64(char *buffer, qint64 count)>;
    /// A longer line is refused, not held.
    static constexpr qint64 LongestLine = 512 * Megabyte;

    struct Line {
        QByteArrayView text; ///< Without its LF or CRLF. It is valid until the next call.
        ByteRange range;     ///< With it.
    };

    /// The stream starts with bytes that have already been read.
    explicit LineReader(Supply supply, QByteArray start = {});
    LineReader(const ByteSource &source, ByteRange range);

    std::optional<Line> next();
    bool hasMetTooLongLine() const { return m_hasMetTooLongLine; }

private:
    Supply m_supply;
    QByteArray m_buffer;
    qsizetype m_consumed = 0;
    ByteOffset m_offset{};
    bool m_hasMetTooLongLine = false;
};

} // namespace kernelpad
