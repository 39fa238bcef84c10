#include "kernels/fields.h"

#include "text/characters.h"

namespace kernelpad {
namespace {

Range withoutBlanks(QStringView text, Range range)
{
    const Offset begin = skipWhile(text.first(range.end), range.begin, isBlank);
    return {begin, std::max(begin, skipBackWhile(text, range.end, isBlank))};
}

QStringList spellingOf(const MappedText &kernel, QStringView source, std::span<const FilledField> fields, Range line)
{
    QStringList parts;
    Offset done = line.begin;
    bool isSpelled = true;
    const auto addText = [&](Offset end) {
        const Range text{done, end};
        parts.append(text.of(kernel.string()).toString());
        isSpelled &= std::ranges::none_of(kernel.piecesIn(text), [](const Piece &piece) {
            return piece.origin == Origin::Computed || piece.origin == Origin::Placeholder;
        });
    };
    auto field = std::ranges::partition_point(fields, [&](auto &each) { return each.range.begin < line.begin; });
    for (; field != fields.end() && field->range.end <= line.end; ++field) {
        addText(field->range.begin);
        parts.append(field->source.of(source).toString());
        done = field->range.end;
    }
    addText(line.end);
    return isSpelled ? parts : QStringList();
}

} // namespace

std::vector<FilledField> filledFieldsOf(const MappedText &kernel, QStringView source)
{
    std::vector<FilledField> fields;
    QHash<int, const Piece *> latest;
    for (const Piece &piece : kernel.pieces()) {
        const Piece *before = piece.isWritten() ? std::exchange(latest[piece.index], &piece) : nullptr;
        if (!before || before->range.end == piece.range.begin || before->source.end >= piece.source.begin)
            continue;
        // Blanks beside it are a margin that dedent() took.
        const FilledField field{{before->range.end, piece.range.begin},
                                withoutBlanks(source, {before->source.end, piece.source.begin}),
                                before};
        while (!fields.empty() && fields.back().range.end > field.range.begin)
            fields.pop_back();
        if (!field.source.isEmpty())
            fields.push_back(field);
    }
    return fields;
}

LineSpellings spellingsOf(const MappedText &kernel, QStringView source, std::span<const FilledField> fields,
                          Range within)
{
    const QStringView text = kernel.string();
    LineSpellings spellings;
    for (Offset at = within.begin; at < within.end;) {
        const Range whole = lineAround(text, at);
        const Range line = withoutBlanks(text, whole);
        at = whole.end + 1;
        if (line.isEmpty() || !within.contains(line))
            continue;
        const QString key = line.of(text).toString();
        if (const QStringList parts = spellingOf(kernel, source, fields, line); !spellings.contains(key, parts))
            spellings.insert(key, parts);
    }
    return spellings;
}

bool mayCopyLines(QStringView text)
{
    return text.contains(u'\n') && !text.trimmed().isEmpty();
}

} // namespace kernelpad
