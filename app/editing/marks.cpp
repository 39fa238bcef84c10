#include "editing/marks.h"

namespace kernelpad {

Marks::Marks(const TextModel &model)
    : m_model(model)
{
    connect(&model, &TextModel::edited, this, &Marks::followEdit);
}

void Marks::set(Layer layer, std::vector<Mark> marks)
{
    if (marks.empty() && m_layers[layer].marks.empty())
        return;
    m_layers[layer] = {std::move(marks), m_model.revision()};
    Q_EMIT changed();
}

std::vector<Mark> Marks::in(Range range) const
{
    constexpr std::size_t MostPerLayer = 2000;
    std::vector<Mark> found;
    for (const auto &[layer, placed] : m_layers) {
        const std::vector<Mark> &marks = placed.marks;
        auto mark =
            std::ranges::partition_point(marks, [&](const Mark &each) { return each.range.begin < range.begin; });
        if (mark != marks.begin() && std::prev(mark)->range.end >= range.begin)
            --mark;
        for (const std::size_t limit = found.size() + MostPerLayer;
             mark != marks.end() && mark->range.begin <= range.end && found.size() < limit; ++mark)
            found.push_back(*mark);
    }
    return found;
}

void Marks::followEdit(const LineChange &change)
{
    for (auto &[layer, placed] : m_layers) {
        // Its owner may have heard of the edit first, and placed the marks anew.
        if (placed.revision == m_model.revision())
            continue;
        const Shifts &shifts = change.shifts;
        std::erase_if(placed.marks, [&shifts](const Mark &mark) { return shifts.swallows(mark.range); });
        for (Mark &mark : placed.marks)
            mark.range = shifts.mapWithin(mark.range);
    }
}

} // namespace kernelpad
