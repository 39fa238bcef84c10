#include "document/diffside.h"

#include "document/analyser.h"
#include "text/translation.h"

namespace kernelpad {
namespace {

class DiffWriter
{
public:
    DiffWriter(const ir::DiffRows &rows, DiffText::Part part)
        : m_rows(rows)
        , m_part(part)
    {
    }

    void addUnchanged(Range rows)
    {
        constexpr int FewestFolded = 3;
        if (rows.length() >= FewestFolded) {
            addLine({u' ', nullptr});
            m_result.folded.push_back(Range::at(countOf(m_result.lines), rows.length()));
        }
        addRows(rows);
    }

    void addRows(Range rows)
    {
        if (m_part == DiffText::Part::Both) {
            for (const ir::SignedLine &line : ir::unified(m_rows, rows)) {
                noteChange(line.sign != u' ');
                addLine(line);
            }
            return;
        }
        const bool isAfter = m_part == DiffText::Part::After;
        for (const ir::DiffRow &row : std::span(m_rows).subspan(rows.begin, rows.length())) {
            const auto &line = isAfter ? row.after : row.before;
            const QChar sign = isAfter ? u'+' : u'-';
            noteChange(row.isChanged);
            addLine({row.isChanged && line ? sign : u' ', line ? &*line : nullptr});
        }
    }

    DiffText finish(Language language)
    {
        m_result.text = Buffer(m_text);
        m_result.language = language;
        if (holdsKernels(language) && m_text.size() <= Analyser::LongestAnalysed)
            m_result.analysis = std::make_shared<Analysis>(analyse(m_text, {.language = language}));
        return std::move(m_result);
    }

private:
    void noteChange(bool isChanged)
    {
        if (!std::exchange(m_wasChanged, isChanged) && isChanged)
            m_result.changes.push_back(countOf(m_result.lines));
    }

    void addLine(ir::SignedLine added)
    {
        using Kind = Zone::Kind;
        const auto [sign, line] = added;
        const Offset start = lengthOf(m_text);
        m_text += (line ? line->text : QString()) + u'\n';
        m_result.lines.push_back({line ? line->number : 0, sign});
        const Extent whole{start, lengthOf(m_text)};
        if (!line)
            m_result.zones.push_back({whole, Kind::Absent});
        if (sign == u' ')
            return;
        m_result.zones.push_back({whole, sign == u'+' ? Kind::Added : Kind::Removed});
        for (const Range word : line->changedWords)
            m_result.zones.push_back({word.shifted(start), sign == u'+' ? Kind::AddedWords : Kind::RemovedWords});
    }

    const ir::DiffRows &m_rows;
    DiffText::Part m_part;
    QString m_text;
    DiffText m_result;
    bool m_wasChanged = false;
};

} // namespace

DiffText DiffText::of(const ir::DiffRows &rows, Part part, Language language)
{
    constexpr int Context = 6;
    DiffWriter writer(rows, part);
    int done = 0;
    for (const Range hunk : ir::hunksOf(rows, Context)) {
        writer.addUnchanged({done, hunk.begin});
        writer.addRows(hunk);
        done = hunk.end;
    }
    writer.addUnchanged({done, countOf(rows)});
    return writer.finish(language);
}

void DiffSide::set(DiffText text)
{
    m_layout = std::move(text);
    m_widest = m_layout.lines.empty() ? 0 : std::ranges::max(m_layout.lines, {}, &DiffText::Line::number).number;
    resetColouring(Language::Text);
    replaceText(m_layout.text, Shifts(Shift{this->text().whole(), m_layout.text.length()}));
    resetColouring(m_layout.language);
    if (m_layout.analysis)
        colouring().setAnalysis(m_layout.analysis);
    Q_EMIT restyled();
}

std::vector<Zone> DiffSide::zonesIn(Extent extent) const
{
    const auto begin = [](const Zone &zone) { return zone.extent.begin; };
    const Position start = text().lineStart(text().lineAt(extent.begin));
    return {std::ranges::lower_bound(m_layout.zones, start, {}, begin),
            std::ranges::upper_bound(m_layout.zones, extent.end, {}, begin)};
}

std::optional<int> DiffSide::lineNumber(int line) const
{
    const int number = line < countOf(m_layout.lines) ? m_layout.lines[line].number : 0;
    return number > 0 ? std::optional(number) : std::nullopt;
}

QString DiffSide::labelOfFold(int line) const
{
    const auto found = std::ranges::lower_bound(m_layout.folded, line + 1, {}, &Range::begin);
    if (found == m_layout.folded.end() || found->begin != line + 1)
        return {};
    return tr("%n unchanged line(s)", nullptr, found->length());
}

} // namespace kernelpad
