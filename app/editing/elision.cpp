#include "editing/elision.h"

#include "text/characters.h"

#include <span>

namespace kernelpad {
namespace {

constexpr int Head = 400;
constexpr int Tail = 200;
constexpr int AroundFocus = 200;

QChar standInFor(QChar c)
{
    constexpr char16_t ControlPictures = 0x2400;
    switch (c.unicode()) {
    case QChar::LineSeparator: return u'↵';
    case QChar::ParagraphSeparator: return u'¶';
    case QChar::ObjectReplacementCharacter:
    case 0xfdd0: // Qt's marks for the start and end of a frame.
    case 0xfdd1: return QChar::ReplacementCharacter;
    default: return c < u' ' && c != u'\t' ? QChar(ControlPictures + c.unicode()) : c;
    }
}

} // namespace

ElidedLine::ElidedLine(QStringView line, std::vector<Range> unwanted, std::optional<int> focus)
{
    int shown = lengthOf(line);
    for (const Range range : unwanted)
        shown -= range.length();
    if (shown > LongestWhole)
        unwanted = {{Head, lengthOf(line) - Tail}};

    const auto hide = [&](Range range) {
        range.begin += characterAt(line, range.begin).isLowSurrogate() ? 1 : 0;
        range.end -= characterAt(line, range.end).isLowSurrogate() ? 1 : 0;
        if (!range.isEmpty())
            m_hidden.push_back(range);
    };
    for (const Range range : unwanted) {
        if (focus && range.begin < *focus && *focus < range.end) {
            hide({range.begin, *focus - AroundFocus});
            hide({*focus + AroundFocus, range.end});
        } else {
            hide(range);
        }
    }
}

bool ElidedLine::hides(int column) const
{
    return std::ranges::any_of(m_hidden, [column](Range range) { return range.begin < column && column < range.end; });
}

int ElidedLine::toShown(int column, bool roundUp) const
{
    int shown = column;
    for (const Range range : m_hidden) {
        if (column <= range.begin)
            break;
        shown -= std::min(column, range.end) - range.begin - (column >= range.end || roundUp ? 1 : 0);
    }
    return shown;
}

int ElidedLine::toColumn(int shown) const
{
    for (const Range range : m_hidden) {
        if (shown <= range.begin)
            break;
        shown += range.length() - 1;
    }
    return shown;
}

void ElidedLine::appendShown(QString &output, QStringView line) const
{
    const qsizetype begin = output.size();
    Offset copied = 0;
    for (const Range range : m_hidden) {
        output += Range{std::exchange(copied, range.end), range.begin}.of(line);
        output += Marker;
    }
    output += line.sliced(copied);
    for (QChar &c : std::span(output.data() + begin, output.size() - begin)) {
        if (c < u' ' || c >= QChar(QChar::LineSeparator))
            c = standInFor(c);
    }
}

} // namespace kernelpad
