#pragma once

#include <QByteArray>
#include <QStringView>

#include <array>
#include <cstring>
#include <functional>

namespace kernelpad {

/// What a format writes in place of the characters that it cannot hold. All of them lie below U+00A0.
class Escapes
{
public:
    static constexpr char16_t End = 0xa0;

    /// The function gives a null string for a character that stands for itself.
    explicit Escapes(const std::function<QString(QChar)> &escapeOf);

    bool isPlainAscii(char16_t code) const { return code < End && m_isPlainAscii[code]; }
    const QByteArray &spellingOf(char16_t code) const { return m_spellings[code]; }

private:
    std::array<bool, End> m_isPlainAscii{};
    std::array<QByteArray, End> m_spellings;
};

/// UTF-8 that is built from millions of short parts, for which QByteArray::append() takes too long.
class Utf8Output
{
public:
    qsizetype size() const { return m_size; }
    QByteArrayView bytes() const { return {m_buffer.constData(), m_size}; }
    void reserve(qsizetype size);
    /// Keeps the memory.
    void truncate(qsizetype size) { m_size = size; }

    void append(QByteArrayView bytes)
    {
        if (bytes.isEmpty())
            return;
        std::memcpy(roomFor(bytes.size()), bytes.data(), bytes.size());
        m_size += bytes.size();
    }
    void append(QStringView text, const Escapes &escapes);
    void appendNumber(int number);

private:
    char *roomFor(qsizetype count)
    {
        if (m_size + count > m_buffer.size())
            reserve(2 * (m_size + count));
        return m_buffer.data() + m_size;
    }

    QByteArray m_buffer;
    qsizetype m_size = 0;
};

} // namespace kernelpad
