#include "ir/alignment.h"

#include "text/range.h"

#include <dtl/dtl.hpp>

#include <unordered_map>

namespace kernelpad::ir {
namespace {

struct Item {
    std::size_t key;
    int index;
};
using Items = std::span<const Item>;
using Pairs = std::vector<std::pair<int, int>>;

/// dtl's time and memory grow with the square of the difference.
constexpr std::size_t LargestPart = 2500;

std::vector<std::size_t> keysOf(Items items)
{
    std::vector<std::size_t> keys(items.size());
    std::ranges::transform(items, keys.begin(), &Item::key);
    return keys;
}

/// An item near the middle that each side has only once; failing that, the middles.
std::pair<std::size_t, std::size_t> splitPoint(Items first, Items second)
{
    struct Count {
        int inFirst = 0;
        int inSecond = 0;
        std::size_t place = 0;
    };
    std::unordered_map<std::size_t, Count> counts;
    for (const Item &item : first)
        ++counts[item.key].inFirst;
    for (std::size_t place = 0; place < second.size(); ++place) {
        Count &count = counts[second[place].key];
        count = {count.inFirst, count.inSecond + 1, place};
    }
    constexpr std::size_t Parts = 8; // A split in the first or last of these would gain too little.
    const std::size_t margin = second.size() / Parts;
    for (std::size_t step = 0; step < first.size() / 2; ++step) {
        const std::size_t place = step % 2 == 0 ? first.size() / 2 + step / 2 : first.size() / 2 - 1 - step / 2;
        if (const Count &count = counts[first[place].key]; count.inFirst == 1 && count.inSecond == 1
                                                           && count.place > margin
                                                           && count.place < second.size() * (Parts - 1) / Parts)
            return {place, count.place};
    }
    return {first.size() / 2, second.size() / 2};
}

void alignPart(Items first, Items second, Pairs &pairs)
{
    for (; !first.empty() && !second.empty() && first.front().key == second.front().key;
         first = first.subspan(1), second = second.subspan(1))
        pairs.emplace_back(first.front().index, second.front().index);
    Pairs tail;
    for (; !first.empty() && !second.empty() && first.back().key == second.back().key;
         first = first.first(first.size() - 1), second = second.first(second.size() - 1))
        tail.emplace_back(first.back().index, second.back().index);

    if (!first.empty() && !second.empty() && first.size() + second.size() > LargestPart) {
        const auto [a, b] = splitPoint(first, second);
        alignPart(first.first(a), second.first(b), pairs);
        alignPart(first.subspan(a), second.subspan(b), pairs);
    } else if (!first.empty() && !second.empty()) {
        dtl::Diff<std::size_t> diff(keysOf(first), keysOf(second));
        diff.compose();
        std::size_t a = 0;
        std::size_t b = 0;
        for (const auto &[key, step] : diff.getSes().getSequence()) {
            if (step.type == dtl::SES_COMMON)
                pairs.emplace_back(first[a].index, second[b].index);
            a += step.type == dtl::SES_ADD ? 0 : 1;
            b += step.type == dtl::SES_DELETE ? 0 : 1;
        }
    }
    pairs.insert(pairs.end(), tail.rbegin(), tail.rend());
}

/// What the other side lacks cannot be common, and after a lowering that is most of it.
std::vector<Item> sharedItems(std::span<const std::size_t> own, std::span<const std::size_t> other)
{
    std::vector<std::size_t> sorted(other.begin(), other.end());
    std::ranges::sort(sorted);
    std::vector<Item> items;
    for (int index = 0; index < countOf(own); ++index) {
        if (std::ranges::binary_search(sorted, own[index]))
            items.push_back({own[index], index});
    }
    return items;
}

/// Of equal items the first is taken: it is the one that stays when a loop is unrolled or repeats are removed.
void moveToEarliest(Pairs &pairs, std::span<const std::size_t> keys, int Pairs::value_type::*side)
{
    int earliest = 0;
    for (auto &pair : pairs) {
        while (keys[earliest] != keys[pair.*side])
            ++earliest;
        pair.*side = earliest++;
    }
}

} // namespace

Pairs align(std::span<const std::size_t> first, std::span<const std::size_t> second)
{
    Pairs pairs;
    alignPart(sharedItems(first, second), sharedItems(second, first), pairs);
    moveToEarliest(pairs, first, &Pairs::value_type::first);
    moveToEarliest(pairs, second, &Pairs::value_type::second);
    return pairs;
}

} // namespace kernelpad::ir
