#include "text/indexedtext.h"

#include "text/characters.h"

namespace kernelpad {
namespace {

void appendLineStarts(QStringView text, Offset base, std::vector<Offset> &starts)
{
    for (qsizetype at = text.indexOf(u'\n'); at >= 0; at = text.indexOf(u'\n', at + 1))
        starts.push_back(base + static_cast<Offset>(at) + 1);
}

} // namespace

IndexedText::IndexedText(QString text)
    : m_string(std::move(text))
{
    appendLineStarts(m_string, 0, m_lineStarts);
}

int IndexedText::lineAt(Offset offset) const
{
    return static_cast<int>(std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin()) - 1;
}

Range IndexedText::lineRange(int line) const
{
    return {m_lineStarts[line], line + 1 < lineCount() ? m_lineStarts[line + 1] - 1 : length()};
}

Location IndexedText::locationOf(Offset offset) const
{
    return Locator(*this).locate(offset);
}

Offset IndexedText::offsetOf(Location location) const
{
    const Range range = lineRange(std::clamp(location.line, 1, lineCount()) - 1);
    Offset offset = range.begin;
    for (int column = 1; column < location.column && offset < range.end; ++column)
        offset += m_string[offset].isHighSurrogate() ? 2 : 1;
    return std::min(offset, range.end);
}

void IndexedText::apply(const TextEdit &edit)
{
    const auto first = m_lineStarts.begin() + lineAt(edit.range.begin) + 1;
    const auto last = m_lineStarts.begin() + lineAt(edit.range.end) + 1;
    std::for_each(last, m_lineStarts.end(), [growth = edit.growth()](Offset &start) { start += growth; });
    std::vector<Offset> added;
    appendLineStarts(edit.text, edit.range.begin, added);
    m_lineStarts.insert(m_lineStarts.erase(first, last), added.begin(), added.end());
    // QString keeps room at its front too, so only the shorter side has to move.
    if (edit.growth() <= 0 || edit.range.begin > length() / 2)
        return edit.applyTo(m_string);
    QChar *const data = m_string.prepend(QString(edit.growth(), u' ')).data();
    std::ranges::copy(edit.text, std::copy(data + edit.growth(), data + edit.growth() + edit.range.begin, data));
}

Location Locator::locate(Offset offset)
{
    const int line = m_text.lineAt(offset);
    if (line + 1 != m_location.line || offset < m_offset) {
        m_offset = m_text.lineStart(line);
        m_location = {line + 1, 1};
    }
    m_location.column += characterCount(m_text.slice({m_offset, offset}));
    m_offset = offset;
    return m_location;
}

} // namespace kernelpad
