#include "files/linereader.h"

namespace kernelpad {

LineReader::LineReader(Supply supply, QByteArray start)
    : m_supply(std::move(supply))
    , m_buffer(std::move(start))
{
}

LineReader::LineReader(const ByteSource &source, ByteRange range)
    : m_supply([&source, range](char *buffer, qint64 count) mutable {
        count = source.read(range.begin, buffer, std::min(count, range.size()));
        range.begin = range.begin + count;
        return count;
    })
    , m_offset(range.begin)
{
}

std::optional<LineReader::Line> LineReader::next()
{
    constexpr qsizetype Step = 64LL * 1024;
    qsizetype end = m_buffer.indexOf('\n', m_consumed);
    while (end < 0) {
        m_buffer.remove(0, std::exchange(m_consumed, 0));
        const qsizetype held = m_buffer.size();
        m_hasMetTooLongLine = held > LongestLine;
        if (m_hasMetTooLongLine)
            return std::nullopt;
        m_buffer.resize(held + Step);
        m_buffer.truncate(held + std::max<qint64>(0, m_supply(m_buffer.data() + held, Step)));
        if (m_buffer.size() == held)
            break;
        end = m_buffer.indexOf('\n', held);
    }
    const qsizetype size = (end < 0 ? m_buffer.size() : end + 1) - m_consumed;
    if (size == 0)
        return std::nullopt;
    QByteArrayView text(m_buffer.constData() + m_consumed, end < 0 ? size : size - 1);
    if (text.endsWith('\r'))
        text.chop(1);
    if (constexpr QByteArrayView ByteOrderMark = "\xEF\xBB\xBF";
        m_offset == ByteOffset{} && text.startsWith(ByteOrderMark))
        text = text.sliced(ByteOrderMark.size());
    m_consumed += size;
    return Line{text, {std::exchange(m_offset, m_offset + size), m_offset}};
}

} // namespace kernelpad
