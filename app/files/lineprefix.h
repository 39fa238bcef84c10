#pragma once

#include <QByteArray>
#include <QString>

#include <array>
#include <optional>

namespace kernelpad {

/// What the tools that capture a program's output put before one of its lines: a time, a rank, a container's name,
/// or several of these. The line's own indentation is no part of it. Colour codes must have been removed.
class LinePrefix
{
public:
    static LinePrefix of(QStringView line);
    static LinePrefix of(QByteArrayView line);
    /// The prefix of another line, read as the same tools would have written it; nothing if they did not. So text
    /// that only looks like a prefix, such as the "0: " of a switch, is kept.
    std::optional<LinePrefix> alikeIn(QByteArrayView line) const;

    bool isEmpty() const { return m_length == 0; }
    qsizetype length() const { return m_length; }
    /// Equal for the lines of one rank, worker or container; 0 if the prefix names none.
    std::size_t writer() const { return m_writer; }

private:
    static constexpr std::size_t MostParts = 6;

    template <typename View>
    static LinePrefix guess(View line);
    template <typename View>
    bool takePart(View line, std::size_t form);

    std::array<quint8, MostParts> m_forms{};
    std::size_t m_parts = 0;
    qsizetype m_length = 0;
    std::size_t m_writer = 0;
};

// Each returns a view of its text or, if codes had to be cut out of that, of the storage.
QStringView withoutColourCodes(QStringView text, QString &storage);
QByteArrayView withoutColourCodes(QByteArrayView text, QByteArray &storage);
/// The line as its program wrote it, with no colour codes and no prefix.
QStringView bareLine(QStringView line, QString &storage);
QByteArrayView bareLine(QByteArrayView line, QByteArray &storage);
/// A line of a program's output without them, and without what a progress bar has written over.
QString asTerminalShows(QStringView line);

} // namespace kernelpad
