#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace kernelpad::ir {

/// The pairs of indices, rising, of the items that two sequences have in common.
/// It is the longest such list, but for very long and very different sequences, which are aligned in parts.
std::vector<std::pair<int, int>> align(std::span<const std::size_t> first, std::span<const std::size_t> second);

} // namespace kernelpad::ir
