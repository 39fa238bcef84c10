#include "document/textmodel.h"

namespace kernelpad {

TextModel::TextModel(Buffer text, Language language)
    : m_text(std::move(text))
    , m_colouring(std::make_unique<Colouring>(m_text, language))
{
}

void TextModel::setMeanings(std::vector<Meaning> meanings)
{
    if (m_colouring->meanings().set(std::move(meanings)))
        Q_EMIT restyled();
}

void TextModel::whenSettled(QObject *context, const std::function<void()> &action)
{
    if (!isSettled())
        hurry();
    if (isSettled())
        return action();
    // An action that comes earlier may edit the text again.
    connect(
        this, &TextModel::settled, context, [this, context, action] { whenSettled(context, action); },
        Qt::SingleShotConnection);
}

void TextModel::noteShown()
{
    if (!std::exchange(m_hasBeenShown, true))
        QMetaObject::invokeMethod(this, &TextModel::firstShown, Qt::QueuedConnection); // After the paint is flushed.
}

QString TextModel::whyReadOnly() const
{
    return tr("This text is read-only.");
}

Result<> TextModel::apply(const Change & /*change*/)
{
    return Error{whyReadOnly()};
}

std::vector<Zone> TextModel::zonesIn(Extent extent) const
{
    std::vector<Zone> zones;
    const auto [first, last] = m_colouring->regionsIn(extent);
    const std::vector<Range> &ranges = m_colouring->regionRanges();
    // Adjacent literals share one badge.
    const auto continuesLast = [&](int index) {
        const std::vector<Region> &regions = m_colouring->analysis()->regions;
        return index > 0 && regions[index - 1].language == regions[index].language
               && regions[index - 1].kernel == regions[index].kernel
               && m_text.lineAt(ranges[index].begin) - m_text.lineAt(ranges[index - 1].end) <= 1;
    };
    for (int index = first; index < last; ++index) {
        const Language language = m_colouring->analysis()->regions[index].language;
        // The code of a cell or a fence is whole lines, and is tinted to the end of the last.
        const bool isVerbatim =
            m_colouring->analysis()->literals[m_colouring->analysis()->regions[index].literal].isVerbatim();
        const Extent tinted{ranges[index].begin, ranges[index].end + (isVerbatim ? 1 : 0)};
        zones.push_back({tinted, Zone::Kind::Region, language, !continuesLast(index)});
    }
    if (const Cells::Block *block = m_colouring->cells().blockAt(extent.begin); block && block->isOutput())
        zones.push_back({{block->barLine.begin, block->body.end + 1}, Zone::Kind::Absent});
    return zones;
}

std::optional<int> TextModel::lineNumber(int line) const
{
    const Cells &cells = m_colouring->cells();
    const Cells::Block *block = cells.isEmpty() ? nullptr : cells.blockAt(m_text.lineStart(line));
    const int number = cells.lineNumberOf(m_text, line);
    if (number == 0 || (block && block->isOutput()))
        return std::nullopt;
    return number;
}

QString TextModel::explanationAt(Position position) const
{
    const auto [first, last] = m_colouring->regionsIn(Extent::at(position));
    return first == last ? QString() : m_colouring->analysis()->regions[first].explanation();
}

Result<Patch> TextModel::patch(const Patch &patch)
{
    Buffer next = m_text;
    auto inverse = next.apply(patch);
    if (inverse)
        replaceText(std::move(next), patch.shifts);
    return inverse;
}

void TextModel::replaceText(Buffer text, Shifts shifts, bool isLoading)
{
    TextChange change{.shifts = std::move(shifts), .isLoading = isLoading};
    const Extent before = change.shifts.hullBefore();
    change.firstLine = m_text.lineAt(before.begin);
    change.removedLines = m_text.lineAt(before.end) - change.firstLine + 1;
    change.addedLines = change.removedLines + text.lineCount() - m_text.lineCount();
    m_text = std::move(text);
    m_colouring->noteEdit(change.shifts);
    ++m_revision;
    Q_EMIT edited(change);
}

void TextModel::become(const QString &text)
{
    const TextEdit edit = difference(m_text.slice(m_text.whole()), text);
    if (!edit.isEmpty())
        replaceText(Buffer(text), Shifts(Shift::of(edit)));
}

void TextModel::resetColouring(Language language)
{
    m_colouring = std::make_unique<Colouring>(m_text, language);
    Q_EMIT restyled();
}

} // namespace kernelpad
