#include "document/textmodel.h"

namespace kernelpad {

TextModel::TextModel(QString text, Language language)
    : m_text(std::move(text))
    , m_colouring(std::make_unique<Colouring>(m_text, language))
{
}

QString TextModel::whyReadOnly() const
{
    return tr("This text is read-only.");
}

Result<> TextModel::apply(const Change & /*change*/)
{
    return Error{whyReadOnly()};
}

std::vector<Zone> TextModel::zonesIn(Range range) const
{
    std::vector<Zone> zones;
    const auto [first, last] = m_colouring->regionsIn(range);
    const std::vector<Range> &ranges = m_colouring->regionRanges();
    for (int index = first; index < last; ++index) {
        const std::vector<Region> &regions = m_colouring->analysis()->regions;
        // Adjacent literals share one badge.
        const bool continuesLast = index > 0 && regions[index - 1].language == regions[index].language
                                   && m_text.lineAt(ranges[index].begin) - m_text.lineAt(ranges[index - 1].end)
                                          <= (regions[index - 1].kernel == regions[index].kernel ? 1 : -1);
        zones.push_back({ranges[index], Zone::Kind::Region, regions[index].language, !continuesLast});
    }
    return zones;
}

QString TextModel::explanationAt(Offset offset) const
{
    const auto [first, last] = m_colouring->regionsIn(Range::at(offset));
    return first == last ? QString() : m_colouring->analysis()->regions[first].explanation();
}

void TextModel::edit(const TextEdit &edit, const Shifts &shifts)
{
    if (edit.isEmpty())
        return;
    LineChange change{.shifts = shifts.isEmpty() ? Shifts({&edit, 1}) : shifts,
                      .firstLine = m_text.lineAt(edit.range.begin),
                      .end = edit.inserted().end};
    change.removedLines = m_text.lineAt(edit.range.end) - change.firstLine + 1;
    m_text.apply(edit);
    change.addedLines = m_text.lineAt(change.end) - change.firstLine + 1;
    m_colouring->noteEdit(change.shifts);
    ++m_revision;
    Q_EMIT edited(change);
}

void TextModel::resetColouring(Language language)
{
    m_colouring = std::make_unique<Colouring>(m_text, language);
    Q_EMIT restyled();
}

} // namespace kernelpad
