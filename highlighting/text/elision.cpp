#include "text/elision.h"

#include "text/cells.h"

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

/// Of a giant line only the ends are looked at: a constant that runs from one to the other covers all between.
std::vector<Range> noiseOf(const TextSource &source, Extent line, const NoiseFinder &findNoise)
{
    constexpr int LongestRead = 100'000;
    constexpr int EndLength = 2000;
    if (line.length() <= LongestRead)
        return findNoise(source.slice(line));
    const int omitted = narrowed(line.length()) - 2 * EndLength;
    std::vector<Range> noise =
        findNoise(source.slice(Extent::at(line.begin, EndLength)) + source.slice({line.end - EndLength, line.end}));
    for (Range &range : noise) {
        range.begin += range.begin >= EndLength ? omitted : 0;
        range.end += range.end > EndLength ? omitted : 0;
    }
    return noise;
}

} // namespace

ElidedLine::ElidedLine(const TextSource &source, Extent line, const NoiseFinder &findNoise,
                       std::optional<Position> focus)
{
    const int length = narrowed(line.length());
    std::vector<Range> unwanted = findNoise ? noiseOf(source, line, findNoise) : std::vector<Range>();
    int shownLength = length;
    for (const Range range : unwanted)
        shownLength -= range.length();
    if (shownLength > LongestWhole)
        unwanted = {{Head, length - Tail}};

    const auto splitsPair = [&](int column) {
        return column < length && source.slice(Extent::at(line.begin + column, 1)).front().isLowSurrogate();
    };
    const auto hide = [&](Range range) {
        if (range.isEmpty())
            return;
        range.begin += splitsPair(range.begin) ? 1 : 0;
        range.end -= splitsPair(range.end) ? 1 : 0;
        if (!range.isEmpty())
            m_hidden.push_back(range);
    };
    const int focusColumn = focus && line.contains(*focus) ? narrowed(*focus - line.begin) : 0;
    for (const Range range : unwanted) {
        if (range.begin < focusColumn && focusColumn < range.end) {
            hide({range.begin, focusColumn - AroundFocus});
            hide({focusColumn + AroundFocus, range.end});
        } else {
            hide(range);
        }
    }

    if (length >= CellBar::Length && CellBar::isOpenedBy(source.slice(Extent::at(line.begin, 1)).front()))
        m_hidden = {{0, length}};

    Position copied = line.begin;
    for (const Range range : m_hidden) {
        m_shown += source.slice({std::exchange(copied, line.begin + range.end), line.begin + range.begin});
        m_shown += Marker;
    }
    m_shown += source.slice({copied, line.end});
    for (QChar &c : m_shown) {
        if (c < u' ' || c >= QChar(QChar::LineSeparator))
            c = standInFor(c);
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

} // namespace kernelpad
