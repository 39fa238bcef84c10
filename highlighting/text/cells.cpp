#include "text/cells.h"

#include "text/characters.h"
#include "text/translation.h"

namespace kernelpad {
namespace {

/// Unicode sets these apart for a program's own use.
constexpr char16_t FirstBarKind = 0xfde0;
/// Variation selectors, with which a bar is one step for the cursor.
constexpr char16_t FirstKeyDigit = 0xfe00;
constexpr int BitsPerKeyDigit = 4;
constexpr quint64 KeyDigitMask = 0xf;

std::vector<Cells::Block> barsIn(const TextSource &text, Extent lines)
{
    std::vector<Cells::Block> found;
    const QString part = text.slice(lines);
    for (Offset at = 0; at < part.size();) {
        const Range line{at, findOrEnd(part, u'\n', at)};
        if (const auto bar = CellBar::atStartOf(line.of(part)))
            found.push_back({*bar, Extent(line).shifted(lines.begin)});
        at = line.end + 1;
    }
    return found;
}

} // namespace

bool CellBar::isOpenedBy(QChar c)
{
    return c.unicode() >= FirstBarKind && c.unicode() <= FirstBarKind + static_cast<int>(Kind::Output);
}

QString CellBar::text() const
{
    QString line(QChar(FirstBarKind + static_cast<int>(kind)));
    for (quint64 rest = key; line.size() < Length; rest >>= BitsPerKeyDigit)
        line += QChar(FirstKeyDigit + static_cast<int>(rest & KeyDigitMask));
    return line;
}

std::optional<CellBar> CellBar::atStartOf(QStringView line)
{
    if (line.size() < Length || !isOpenedBy(line.front()))
        return std::nullopt;
    CellBar bar{static_cast<Kind>(line.front().unicode() - FirstBarKind)};
    for (int at = Length - 1; at > 0; --at)
        bar.key = bar.key << BitsPerKeyDigit | (line[at].unicode() & KeyDigitMask);
    return bar;
}

Cells::Cells(const TextSource &text)
    : m_blocks(barsIn(text, text.whole()))
{
    settle(text);
}

void Cells::settle(const TextSource &text)
{
    int number = 0;
    for (std::size_t index = 0; index < m_blocks.size(); ++index) {
        Block &block = m_blocks[index];
        const Position end = index + 1 < m_blocks.size() ? m_blocks[index + 1].barLine.begin - 1 : text.length();
        block.body = {std::min(block.barLine.end + 1, end), end};
        block.number = block.isOutput() ? number : ++number;
    }
}

void Cells::noteEdit(const TextSource &edited, const Shifts &shifts)
{
    const Extent after = shifts.hullAfter();
    const Position growth = after.end - shifts.hullBefore().end;
    const Extent lines{edited.lineStart(edited.lineAt(after.begin)), edited.lineExtent(edited.lineAt(after.end)).end};
    const auto beginOf = [](const Block &block) { return block.barLine.begin; };
    const auto later = m_blocks.erase(std::ranges::lower_bound(m_blocks, lines.begin, {}, beginOf),
                                      std::ranges::upper_bound(m_blocks, lines.end - growth, {}, beginOf));
    for (Block &block : std::span(later, m_blocks.end()))
        block.barLine = block.barLine.shifted(growth);
    const std::vector<Block> found = barsIn(edited, lines);
    m_blocks.insert(later, found.begin(), found.end());
    settle(edited);
}

const Cells::Block *Cells::blockAt(Position position) const
{
    const auto next =
        std::ranges::upper_bound(m_blocks, position, {}, [](const Block &block) { return block.barLine.begin; });
    return next == m_blocks.begin() ? nullptr : &*std::prev(next);
}

const Cells::Block *Cells::barOn(const TextSource &text, int line) const
{
    const Block *block = isEmpty() ? nullptr : blockAt(text.lineStart(line));
    return block && block->barLine.begin == text.lineStart(line) ? block : nullptr;
}

const Cells::Block *Cells::cell(int number) const
{
    const auto found = std::ranges::lower_bound(m_blocks, number, {}, &Block::number);
    return found != m_blocks.end() && found->number == number ? &*found : nullptr;
}

Extent Cells::extentOf(const Block &cell) const
{
    const auto next = std::ranges::upper_bound(m_blocks, cell.number, {}, &Block::number);
    return {cell.barLine.begin, std::prev(next)->body.end};
}

int Cells::lineNumberOf(const TextSource &text, int line) const
{
    const Block *block = isEmpty() ? nullptr : blockAt(text.lineStart(line));
    return block ? line - text.lineAt(block->barLine.begin) : line + 1;
}

QString Cells::titleAt(const TextSource &text, Position position) const
{
    const Block *block = blockAt(position);
    if (!block)
        return {};
    if (block->bar.kind == CellBar::Kind::Field)
        return text.slice(block->barLine).sliced(CellBar::Length);
    return (block->isOutput() ? tr("output %1") : tr("cell %1")).arg(block->number);
}

QString Cells::nameOfLine(const TextSource &text, int line) const
{
    const QString number = QString::number(std::max(1, lineNumberOf(text, line)));
    return isEmpty() ? number : QString(titleAt(text, text.lineStart(line)) + u':' + number);
}

bool Cells::isSource(Extent extent) const
{
    const Block *block = blockAt(extent.begin);
    return block && !block->isOutput() && block->body.contains(extent);
}

Result<> Cells::checkEdit(const Shifts &shifts, const TextSource &edited) const
{
    if (isEmpty())
        return Error{tr("This notebook has no cell yet. Add one from Edit > Cell.")};
    for (const Shifts::Part &part : shifts.parts()) {
        const Extent removed = part.shift.removed;
        const Position end = part.inserted().end;
        // A command for whole lines takes the break after a cell's last line along, and leaves another before the bar.
        const Block *above = blockAt(removed.end - 1);
        const bool endsAtBar = above && removed.end == above->body.end + 1;
        const bool keepsLastBreak = endsAtBar && (removed.begin > above->body.begin || part.shift.added > 0)
                                    && edited.slice({end - 1, end}) == u"\n";
        const Extent taken =
            keepsLastBreak ? Extent{std::min(removed.begin, above->body.end), above->body.end} : removed;
        if (const Block *block = blockAt(removed.begin); !isSource(taken)) {
            return Error{block && block->isOutput()
                             ? tr("An output cannot be edited.")
                             : tr("An edit stays within one cell. Edit > Cell changes the cells.")};
        }
        if (std::ranges::any_of(edited.slice(part.inserted()), CellBar::isOpenedBy))
            return Error{tr("An edit stays within one cell. Edit > Cell changes the cells.")};
    }
    return {};
}

QString commentFor(QStringView barLine)
{
    switch (CellBar::atStartOf(barLine).value_or(CellBar()).kind) {
    case CellBar::Kind::Markdown: return u"# %% [markdown]"_s;
    case CellBar::Kind::Raw: return u"# %% [raw]"_s;
    case CellBar::Kind::Output: return u"# %% [output]"_s;
    case CellBar::Kind::Field: return u"# %% "_s + barLine.sliced(CellBar::Length).toString();
    case CellBar::Kind::Code: break;
    }
    return u"# %%"_s;
}

QString withBarsAsComments(QString text)
{
    if (std::ranges::none_of(std::as_const(text), CellBar::isOpenedBy))
        return text;
    QStringList lines = text.split(u'\n');
    for (QString &line : lines) {
        if (CellBar::atStartOf(line))
            line = commentFor(line);
    }
    return lines.join(u'\n');
}

} // namespace kernelpad
