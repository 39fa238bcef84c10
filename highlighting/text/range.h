#pragma once

#include <QString>

#include <algorithm>
#include <optional>

namespace kernelpad {

using namespace Qt::StringLiterals;

/// A count of UTF-16 code units from the start of a text. Bytes are counted by ByteOffset.
using Offset = int;

inline Offset lengthOf(QStringView text)
{
    return static_cast<Offset>(text.size());
}

template <typename Container>
int countOf(const Container &container)
{
    return static_cast<int>(container.size());
}

/// The offsets from begin up to, but without, end.
struct Range {
    Offset begin = 0;
    Offset end = 0;

    static constexpr Range at(Offset begin, int length = 0) { return {begin, begin + length}; }

    constexpr int length() const { return end - begin; }
    constexpr bool isEmpty() const { return end <= begin; }
    constexpr bool contains(Offset offset) const { return begin <= offset && offset < end; }
    constexpr bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
    /// Like contains(), but a cursor at the end is inside too.
    constexpr bool touches(Offset offset) const { return begin <= offset && offset <= end; }
    constexpr bool overlaps(Range other) const { return begin < other.end && other.begin < end; }
    constexpr Range shifted(int distance) const { return {begin + distance, end + distance}; }
    constexpr Range clampedTo(Range bounds) const
    {
        return {std::clamp(begin, bounds.begin, bounds.end), std::clamp(end, bounds.begin, bounds.end)};
    }
    QStringView of(QStringView text) const { return text.sliced(begin, length()); }

    friend constexpr bool operator==(Range, Range) = default;
};

/// Among items in rising order of their offsets, the index of the next one after a cursor, or before it.
/// It wraps around at the ends.
template <typename Items, typename OffsetOf>
std::optional<int> neighbourOf(const Items &items, Offset cursor, bool isBackward, OffsetOf offsetOf)
{
    if (items.empty())
        return std::nullopt;
    const auto later = isBackward ? std::ranges::lower_bound(items, cursor, {}, offsetOf)
                                  : std::ranges::upper_bound(items, cursor, {}, offsetOf);
    return (static_cast<int>(later - items.begin()) + countOf(items) - (isBackward ? 1 : 0)) % countOf(items);
}

/// A place as people and compilers name it: both from 1, the column in Unicode characters.
struct Location {
    int line = 1;
    int column = 1;

    friend constexpr bool operator==(Location, Location) = default;
};

} // namespace kernelpad
