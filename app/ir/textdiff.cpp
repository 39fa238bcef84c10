#include "ir/textdiff.h"

#include "ir/alignment.h"

#include <QRegularExpression>

#include <map>

namespace kernelpad::ir {
namespace {

/// A register or a label; the match is from its number on, and the capture is all of it.
const QRegularExpression &numberedName()
{
    static const QRegularExpression name(uR"(((?:%[a-z]+|\bU?[RPB]|\b[sva]|L_x_|BB)\K(?:\d[\d_]*|\[\d+:\d+\])))"_s);
    return name;
}

/// Gives equal numbers to texts that look alike, and only to those.
class Numbering
{
public:
    explicit Numbering(Ignoring ignoring)
        : m_ignoring(ignoring)
    {
    }

    std::size_t of(QString text)
    {
        if (m_ignoring == Ignoring::RegisterNumbers)
            text.remove(numberedName()).remove(u".reuse"_s);
        const auto known = m_numbers.constFind(text);
        return known != m_numbers.cend() ? *known : *m_numbers.insert(text, m_numbers.size());
    }

private:
    Ignoring m_ignoring;
    QHash<QString, std::size_t> m_numbers;
};

/// Which row has last written each register, on one side of a diff of machine code.
class RegisterOrigins
{
public:
    /// The origins of what an instruction reads. A name that is new counts as written by this row.
    std::vector<int> read(const std::optional<DiffLine> &line, int row)
    {
        static const QRegularExpression result(
            uR"(^\s+(?:@\S+ )?+(?!st|ST|red|RED|bra|BRA|BSSY|BSYNC|cp\.|\w+_store|ds_write|s_c|s_branch)\S+ \K(?:\{.*?\}|[\w%$]+(?:\[.*?\])?))"_s);
        constexpr int MostNames = 256;
        const QString text = line ? line->text : QString();
        const auto written = result.match(text);
        std::vector<int> origins;
        std::vector<std::pair<QString, int>> results;
        int origin = row * MostNames;
        for (const auto &name : numberedName().globalMatch(text)) {
            ++origin;
            if (written.capturedStart() <= name.capturedStart() && name.capturedStart() < written.capturedEnd())
                results.emplace_back(name.captured(1), origin);
            else
                origins.push_back(m_origins.try_emplace(name.captured(1), origin).first->second);
        }
        for (const auto &[name, own] : results)
            m_origins[name] = own;
        return origins;
    }

private:
    std::map<QString, int> m_origins;
};

/// An instruction that looks the same but reads another value has changed.
void markOtherOperands(DiffRows &rows)
{
    RegisterOrigins old;
    RegisterOrigins now;
    for (int index = 0; index < countOf(rows); ++index) {
        DiffRow &row = rows[index];
        row.isChanged |= old.read(row.before, index) != now.read(row.after, index);
    }
}

struct NumberedLines {
    std::vector<DiffLine> lines;
    std::vector<std::size_t> keys;

    NumberedLines(QStringView text, Numbering &numbering)
    {
        if (text.isEmpty())
            return;
        for (const QStringView line : text.chopped(text.endsWith(u'\n') ? 1 : 0).tokenize(u'\n')) {
            lines.push_back({countOf(lines) + 1, line.toString()});
            keys.push_back(numbering.of(lines.back().text));
        }
    }

    /// Of what each line declares, assigns to or calls.
    std::vector<std::size_t> subjectsOf(Range part) const
    {
        std::vector<std::size_t> subjects;
        for (const DiffLine &line : std::span(lines).subspan(part.begin, part.length())) {
            const auto end =
                std::ranges::find_if(line.text, [](QChar c) { return c == u'=' || c == u'(' || c == u','; });
            subjects.push_back(qHash(QStringView(line.text.begin(), end).trimmed()));
        }
        return subjects;
    }
};

/// Between the lines that are the same, those with the same subject face each other.
std::vector<std::pair<int, int>> pairsOf(const NumberedLines &old, const NumberedLines &now)
{
    auto anchors = align(old.keys, now.keys);
    anchors.emplace_back(countOf(old.lines), countOf(now.lines));
    std::vector<std::pair<int, int>> pairs;
    std::pair<int, int> next;
    for (const auto &[left, right] : anchors) {
        if (next.first < left && next.second < right) {
            for (const auto &alike : align(old.subjectsOf({next.first, left}), now.subjectsOf({next.second, right})))
                pairs.emplace_back(next.first + alike.first, next.second + alike.second);
        }
        pairs.emplace_back(left, right);
        next = {left + 1, right + 1};
    }
    return pairs;
}

} // namespace

DiffRows diffOfTexts(QStringView before, QStringView after, Ignoring ignoring)
{
    Numbering numbering(ignoring);
    NumberedLines old(before, numbering);
    NumberedLines now(after, numbering);
    const auto keysOfWords = [&numbering](const DiffLine &line, const std::vector<Range> &words, bool) {
        std::vector<std::size_t> keys;
        keys.reserve(words.size());
        for (const Range word : words)
            keys.push_back(numbering.of(word.of(line.text).toString()));
        return keys;
    };
    DiffRows rows;
    int left = 0;
    int right = 0;
    const auto addRow = [&](bool hasLeft, bool hasRight) {
        DiffRow &row =
            rows.emplace_back(DiffRow{.isChanged = !hasLeft || !hasRight || old.keys[left] != now.keys[right]});
        if (hasLeft)
            row.before = std::move(old.lines[left++]);
        if (hasRight)
            row.after = std::move(now.lines[right++]);
        if (row.isChanged && row.before && row.after)
            markChangedWords(*row.before, *row.after, keysOfWords);
    };
    for (const auto &[leftEnd, rightEnd] : pairsOf(old, now)) {
        while (left < leftEnd || right < rightEnd)
            addRow(left < leftEnd, right < rightEnd);
        if (left < countOf(old.lines))
            addRow(true, true);
    }
    if (ignoring == Ignoring::RegisterNumbers)
        markOtherOperands(rows);
    return rows;
}

} // namespace kernelpad::ir
