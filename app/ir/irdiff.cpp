#include "ir/irdiff.h"

#include "ir/alignment.h"
#include "ir/irline.h"
#include "ir/lineforms.h"
#include "ir/llvmlines.h"
#include "ir/locationtable.h"
#include "ir/operations.h"
#include "ir/prettylocations.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

#include <map>

namespace kernelpad::ir {
namespace {

/// What the aliases of one dump stand for.
struct Definitions {
    Aliases aliases;
    LocationTable locations;

    bool read(QByteArrayView line)
    {
        if (line.startsWith("#loc"))
            locations.read(QString::fromUtf8(line));
        return aliases.read(line);
    }
};

struct Side {
    struct Line {
        DiffLine shown;
        int firstMention;
        const Definitions *definitions;
    };
    std::map<ByteOffset, Definitions> definitions; ///< Of each dump that the lines come from.
    std::vector<Line> lines;
    std::vector<std::size_t> shapes;
    /// The shape with that of all that the line computes from. It tells an added operation from its look-alikes.
    std::vector<std::size_t> keys;
    std::vector<std::size_t> verbs;                     ///< Of each line's operation, or else its shape.
    std::vector<std::pair<int, std::size_t>> functions; ///< The first line of each, and its name.
    std::vector<ValueNumbers::Mention> mentions;
    ValueNumbers numbers;
    std::vector<std::size_t> origins; ///< Of each value.

    void add(const NormalLine &normal, DiffLine shown, const Definitions &own)
    {
        std::size_t key = shapes.emplace_back(std::hash<std::string_view>()(normal.shape));
        const QByteArray operation = operationOf(shown.text.left(HeadLength).toUtf8());
        verbs.push_back(operation.isEmpty() ? key : qHash(verbOf(operation)));
        if (normal.shape.front() == '}') // Only its depth tells what it closes.
            key = qHash(indentationOf(shown.text).size(), key);
        if (const auto header = Header::ofNested(normal.shape); header && header->isFunction())
            functions.emplace_back(countOf(lines), qHash(header->symbol));
        lines.push_back({std::move(shown), countOf(mentions), &own});
        for (const NormalLine::Name &name : normal.names) {
            const auto &[value, introduces] = mentions.emplace_back(numbers.mention(name));
            // A block is the same whichever branch leads to it. And this very line may have brought a value in.
            if (!name.text.startsWith('^') && !introduces && value < countOf(origins))
                key = qHash(origins[value], key);
        }
        keys.push_back(key);
        for (int position = 0; countOf(origins) < numbers.count(); ++position)
            origins.push_back(qHash(position, key));
    }

    void noteOrigins()
    {
        std::vector<QStringView> texts;
        texts.reserve(lines.size());
        for (const Line &line : lines)
            texts.emplace_back(line.shown.text);
        const std::vector<QStringView> locations = locationsOfLines(texts);
        for (int index = 0; index < countOf(lines); ++index) {
            const auto places = lines[index].definitions->locations.placesOf(locations[index]);
            if (!places.empty() && !texts[index].trimmed().startsWith(u'}'))
                lines[index].shown.origin =
                    qHashMulti(0, places[0].first, places[0].second.line, places[0].second.column);
        }
    }

    bool isLabel(int line) const
    {
        return !mentionsIn(line).empty() && QStringView(lines[line].shown.text).trimmed().startsWith(u'^');
    }

    bool hasOrigins() const
    {
        return std::ranges::any_of(lines, [](const Line &line) { return line.shown.origin != 0; });
    }

    std::span<const ValueNumbers::Mention> mentionsIn(int line) const
    {
        const int end = line + 1 < countOf(lines) ? lines[line + 1].firstMention : countOf(mentions);
        return std::span(mentions).subspan(lines[line].firstMention, end - lines[line].firstMention);
    }
};

/// Calls `use` with the IR of each line.
template <typename Use>
Result<> readIr(const ByteSource &source, ByteRange range, const Printing &printing, Use use)
{
    DumpReader reader(source, range, printing.capture);
    QByteArray storage;
    while (const auto line = reader.next()) {
        if (!printing.hasPrettyLocations)
            use(line->text);
        else if (!continuesPrettyLocation(line->text))
            use(withoutPrettyLocations(line->text, storage));
    }
    if (const auto &fault = reader.fault())
        return Error{tr("the file %1").arg(fault->message)};
    return {};
}

Result<Side> readSide(const ByteSource &source, const IrState &state)
{
    Side side;
    NormalLine normal;
    QByteArray storage;
    for (const Excerpt &excerpt : state) {
        const Printing &printing = *excerpt.printing;
        const auto [table, isUnread] = side.definitions.try_emplace(printing.aliases.begin);
        Definitions &definitions = table->second;
        const auto addAlias = [&definitions](QByteArrayView text) { definitions.read(text); };
        const auto addLine = [&](QByteArrayView text) {
            normal.read(printing.banner.isLlvm ? comparableLlvm(text, storage) : text, definitions.aliases);
            if (normal.shape.empty())
                return;
            const QString margin(std::max<qsizetype>(0, indentOf(text) + excerpt.indent), u' ');
            side.add(normal, {countOf(side.lines) + 1, margin + QString::fromUtf8(text.trimmed())}, definitions);
        };
        side.numbers.forgetNames(); // Each excerpt is a function of its own, or what lies between two.
        auto read = isUnread ? readIr(source, printing.aliases, printing, addAlias) : Result<>();
        read = read && isUnread ? readIr(source, printing.trailer, printing, addAlias) : read;
        read = read ? readIr(source, excerpt.range, printing, addLine) : read;
        if (!read)
            return read.error();
    }
    side.noteOrigins();
    return side;
}

/// In a file, comments count: they may be a test's checks. Those that the printer adds to blocks do not.
Side sideOfFile(QStringView text, Language language)
{
    static const QRegularExpression comment(
        uR"re(^(?:[^"/]++|"(?:[^"\\]|\\.)*+"|/(?!/))*+//(?! (?:\d+ preds|pred|no pred))(.*\S))re"_s);
    Side side;
    Definitions &definitions = side.definitions[{}];
    QByteArray storage;
    NormalLine normal;
    int number = 0;
    for (const QStringView line : text.tokenize(u'\n')) {
        const QByteArray bytes = line.toUtf8();
        ++number;
        if (definitions.read(bytes))
            continue;
        normal.read(language == Language::Llvm ? comparableLlvm(bytes, storage) : bytes, definitions.aliases);
        if (line.contains(u"//"))
            normal.shape += comment.match(line.toString()).captured(1).toStdString();
        if (!normal.shape.empty())
            side.add(normal, {number, line.toString()}, definitions);
    }
    side.noteOrigins();
    return side;
}

/// Writes out the aliases that the two sides define differently, or the lines would look the same.
void expandRedefined(DiffLine &line, const Aliases &own, const Aliases &other)
{
    static const QRegularExpression alias(uR"([#!][\w$.-]++(?!<))"_s);
    QString expanded;
    qsizetype done = 0;
    for (const auto &match : alias.globalMatch(line.text)) {
        const QByteArray name = match.capturedView().toUtf8();
        const QByteArray *meaning = own.find(name);
        if (const QByteArray *otherMeaning = other.find(name); !meaning || !otherMeaning || *meaning == *otherMeaning)
            continue;
        expanded += line.text.sliced(done, match.capturedStart() - done) + QString::fromUtf8(*meaning);
        done = match.capturedEnd();
    }
    line.text = expanded + line.text.sliced(done);
}

/// Which old value each new one is, as far as the lines that define them were matched.
class Matching
{
public:
    Matching(const Side &before, const Side &after)
        : m_before(before)
        , m_after(after)
        , m_counterparts(after.numbers.count(), -1)
    {
    }

    /// A branch names a block before its label does, but it is the labels that tell which is which.
    void matchLabels(int oldLine, int newLine)
    {
        if (m_before.isLabel(oldLine) && m_after.isLabel(newLine))
            m_counterparts[m_after.mentionsIn(newLine).front().value] = m_before.mentionsIn(oldLine).front().value;
    }

    /// Matches the values that the lines define, and returns whether they use the same ones.
    bool match(int oldLine, int newLine)
    {
        const auto old = m_before.mentionsIn(oldLine);
        const auto now = m_after.mentionsIn(newLine);
        bool isSame = old.size() == now.size();
        for (std::size_t index = 0; index < std::min(old.size(), now.size()); ++index) {
            if (old[index].introduces && now[index].introduces && m_counterparts[now[index].value] < 0)
                m_counterparts[now[index].value] = old[index].value;
            isSame &= m_counterparts[now[index].value] == old[index].value;
        }
        return isSame;
    }

    /// A value goes by which one it is, and not by its name.
    std::vector<std::size_t> keysOf(int index, const DiffLine &line, const std::vector<Range> &words, bool isNew) const
    {
        auto mentions = (isNew ? m_after : m_before).mentionsIn(index);
        std::vector<std::size_t> keys;
        for (const Range word : words) {
            const QStringView text = word.of(line.text);
            const bool isValue = (text.front() == u'%' || text.front() == u'^') && !mentions.empty();
            keys.push_back(!isValue ? qHash(text)
                           : isNew  ? m_counterparts[mentions.front().value]
                                    : mentions.front().value);
            mentions = mentions.subspan(isValue ? 1 : 0);
        }
        return keys;
    }

private:
    const Side &m_before;
    const Side &m_after;
    std::vector<int> m_counterparts;
};

struct Step {
    int before; ///< -1 where the side has no line.
    int after;
    bool isChanged;
};

using LinePairs = std::vector<std::pair<int, int>>;
/// For each line of the two sides, a number that is equal for those that may go together.
using Likeness = std::pair<std::vector<std::size_t>, std::vector<std::size_t>>;

/// The most telling first.
std::vector<Likeness> likenessesOf(const Side &before, const Side &after)
{
    // The functions of a module are often alike, and must not be taken for each other.
    const auto functionsOf = [](const Side &side) {
        std::vector<std::size_t> numbers(side.lines.size(), qHash(&side));
        for (const auto &[line, name] : side.functions)
            numbers[line] = name;
        return numbers;
    };
    // A loop becomes another loop, and not one of the constants that this needs.
    const auto regionsOf = [](const Side &side) {
        std::vector<std::size_t> numbers;
        numbers.reserve(side.lines.size());
        for (const Side::Line &line : side.lines)
            numbers.push_back(opensRegion(line.shown.text) ? indentationOf(line.shown.text).size() : qHash(&line));
        return numbers;
    };
    const Likeness functions(functionsOf(before), functionsOf(after));
    const Likeness keys(before.keys, after.keys);
    const Likeness shapes(before.shapes, after.shapes);
    const Likeness regions(regionsOf(before), regionsOf(after));
    const Likeness verbs(before.verbs, after.verbs);
    if (!before.hasOrigins() || !after.hasOrigins())
        return {functions, keys, shapes, regions, verbs};
    const auto withOrigins = [&](Likeness likeness) {
        for (const auto &[side, numbers] : {std::tie(before, likeness.first), std::tie(after, likeness.second)}) {
            for (int index = 0; index < countOf(numbers); ++index)
                numbers[index] = qHash(side.lines[index].shown.origin, numbers[index]);
        }
        return likeness;
    };
    const auto originsOf = [](const Side &side) {
        std::vector<std::size_t> numbers;
        numbers.reserve(side.lines.size());
        for (const Side::Line &line : side.lines)
            numbers.push_back(line.shown.origin == 0 ? qHash(&line) : line.shown.origin);
        return numbers;
    };
    return {functions,
            withOrigins(keys),
            keys,
            withOrigins(shapes),
            withOrigins(regions),
            withOrigins(verbs),
            {originsOf(before), originsOf(after)},
            shapes};
}

/// Pairs the lines by the first likeness, and those between them by the next.
void pairLines(std::span<const Likeness> likenesses, Range old, Range now, LinePairs &pairs)
{
    if (likenesses.empty() || old.isEmpty() || now.isEmpty())
        return;
    const auto &[first, second] = likenesses.front();
    const std::pair start(old.begin, now.begin);
    for (const auto &[oldIndex, newIndex] :
         align(std::span(first).subspan(old.begin, old.length()), std::span(second).subspan(now.begin, now.length()))) {
        const std::pair pair(start.first + oldIndex, start.second + newIndex);
        pairLines(likenesses.subspan(1), {old.begin, pair.first}, {now.begin, pair.second}, pairs);
        pairs.push_back(pair);
        old.begin = pair.first + 1;
        now.begin = pair.second + 1;
    }
    pairLines(likenesses.subspan(1), old, now, pairs);
}

std::vector<Step> stepsOf(const Side &before, const Side &after, Matching &matching)
{
    LinePairs pairs;
    pairLines(likenessesOf(before, after), {0, countOf(before.lines)}, {0, countOf(after.lines)}, pairs);
    for (const auto &[old, now] : pairs)
        matching.matchLabels(old, now);
    pairs.emplace_back(countOf(before.lines), countOf(after.lines));
    std::vector<Step> steps;
    int old = 0;
    int now = 0;
    for (const auto &[oldEnd, newEnd] : pairs) {
        while (old < oldEnd || now < newEnd) {
            if (old < oldEnd && now < newEnd)
                matching.match(old, now);
            steps.push_back({old < oldEnd ? old++ : -1, now < newEnd ? now++ : -1, true});
        }
        if (old < countOf(before.lines))
            steps.push_back({old, now, !matching.match(old, now) || before.shapes[old] != after.shapes[now]});
        ++old;
        ++now;
    }
    return steps;
}

DiffRows rowsOf(const Side &before, const Side &after)
{
    Matching matching(before, after);
    const std::vector<Step> steps = stepsOf(before, after, matching);
    DiffRows rows;
    rows.reserve(steps.size());
    for (const Step &step : steps) {
        DiffRow &row = rows.emplace_back(DiffRow{.isChanged = step.isChanged});
        if (step.before >= 0)
            row.before = before.lines[step.before].shown;
        if (step.after >= 0)
            row.after = after.lines[step.after].shown;
        if (!row.isChanged || !row.before || !row.after)
            continue;
        const Aliases &oldAliases = before.lines[step.before].definitions->aliases;
        const Aliases &newAliases = after.lines[step.after].definitions->aliases;
        expandRedefined(*row.before, oldAliases, newAliases);
        expandRedefined(*row.after, newAliases, oldAliases);
        markChangedWords(*row.before, *row.after,
                         [&](const DiffLine &line, const std::vector<Range> &words, bool isNew) {
                             return matching.keysOf(isNew ? step.after : step.before, line, words, isNew);
                         });
    }
    return rows;
}

} // namespace

Result<DiffRows> diffOf(const ByteSource &source, const PassDump &dump, int pass, const QByteArray &function)
{
    const auto states = dump.statesAround(pass, function);
    if (!states) {
        return Error{dump.passes()[pass].banner.isBefore
                         ? tr("the dump does not tell what this IR was after the pass")
                         : tr("the dump does not tell what this IR was before the pass")};
    }
    for (const IrState *state : {&states->first, &states->second}) {
        qint64 size = 0;
        for (const Excerpt &excerpt : *state)
            size += excerpt.range.size();
        if (size > LargestDiffedState)
            return Error{tr("the IR is larger than the limit of %1 MB for a diff").arg(LargestDiffedState / Megabyte)};
    }
    if (dump.passes()[pass].hasChanged == false)
        return DiffRows();

    const auto oldSide = readSide(source, states->first);
    const auto newSide = readSide(source, states->second);
    if (!oldSide || !newSide)
        return oldSide ? newSide.error() : oldSide.error();
    return rowsOf(*oldSide, *newSide);
}

DiffRows diffOfIr(QStringView before, QStringView after, Language language)
{
    return rowsOf(sideOfFile(before, language), sideOfFile(after, language));
}

} // namespace kernelpad::ir
