#include "ir/textdiff.h"

#include "ir/alignment.h"

#include <QRegularExpression>

namespace kernelpad::ir {
namespace {

/// Gives equal numbers to texts that count as equal, and only to those.
class Numbering
{
public:
    explicit Numbering(Ignoring ignoring)
        : m_ignoring(ignoring)
    {
    }

    std::size_t of(QString text)
    {
        static const QRegularExpression numbered(
            uR"((?:%[a-z]+|\bU?[RPB]|\b[sva]|L_x_|BB|callseq )\K(?:\d[\d_]*|\[\d+:\d+\])|\.reuse)"_s);
        if (m_ignoring == Ignoring::RegisterNumbers)
            text.remove(numbered);
        const auto known = m_numbers.constFind(text);
        return known != m_numbers.cend() ? *known : *m_numbers.insert(text, m_numbers.size());
    }

private:
    Ignoring m_ignoring;
    QHash<QString, std::size_t> m_numbers;
};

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
};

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
    auto pairs = align(old.keys, now.keys);
    pairs.emplace_back(countOf(old.lines), countOf(now.lines));
    DiffRows rows;
    int left = 0;
    int right = 0;
    for (const auto &[leftEnd, rightEnd] : pairs) {
        while (left < leftEnd || right < rightEnd) {
            DiffRow &row = rows.emplace_back(DiffRow{.isChanged = true});
            if (left < leftEnd)
                row.before = std::move(old.lines[left++]);
            if (right < rightEnd)
                row.after = std::move(now.lines[right++]);
            if (row.before && row.after)
                markChangedWords(*row.before, *row.after, keysOfWords);
        }
        if (left < countOf(old.lines))
            rows.push_back({std::move(old.lines[left++]), std::move(now.lines[right++])});
    }
    return rows;
}

} // namespace kernelpad::ir
