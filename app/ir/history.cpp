#include "ir/history.h"

#include "ir/irdiff.h"
#include "ir/irline.h"
#include "ir/locationtable.h"
#include "ir/operations.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

#include <map>
#include <set>

namespace kernelpad::ir {
namespace {

using Event = OperationHistory::Event;
using RowSide = std::optional<DiffLine> DiffRow::*;

/// Names an operation in one state of the IR, however much around it was printed.
struct Whereabouts {
    QByteArray function; ///< Empty outside of any.
    int turn = 0;        ///< Among those of its name there.

    friend bool operator==(const Whereabouts &, const Whereabouts &) = default;
};

class WhereaboutsReader
{
public:
    explicit WhereaboutsReader(const QByteArray &operation)
        : m_counter(operation)
    {
    }

    /// Nothing unless the line starts such an operation.
    std::optional<Whereabouts> read(QByteArrayView line)
    {
        if (const auto header = Header::ofNested(line); header && header->isFunction() && line.endsWith('{')) {
            m_function = header->symbol;
            m_indent = indentOf(line);
        } else if (!m_function.isEmpty() && indentOf(line) == m_indent && line.sliced(m_indent).startsWith('}')) {
            m_function.clear();
        }
        int &turn = m_turns[m_function];
        return m_counter.read(line) ? std::optional(Whereabouts{m_function, turn++}) : std::nullopt;
    }

    bool hasSeen(const QByteArray &function) const { return m_turns.contains(function); }

private:
    OperationCounter m_counter;
    QHash<QByteArray, int> m_turns;
    QByteArray m_function;
    qsizetype m_indent = 0;
};

/// By row.
std::map<int, Whereabouts> occurrencesIn(const DiffRows &rows, RowSide side, const QByteArray &operation)
{
    WhereaboutsReader reader(operation);
    std::map<int, Whereabouts> found;
    for (int index = 0; index < countOf(rows); ++index) {
        const std::optional<DiffLine> &line = rows[index].*side;
        if (const auto place = line ? reader.read(line->text.toUtf8()) : std::nullopt)
            found.emplace(index, *place);
    }
    return found;
}

QString shapeOf(const DiffLine &line)
{
    static const QRegularExpression noise(uR"(%[\w#$.:-]+| loc\(.*\)$)"_s);
    return line.text.trimmed().remove(noise);
}

/// Follows an operation through one pass after another, in one direction.
class Trail
{
public:
    Trail(const ByteSource &source, const PassDump &dump, OperationHistory &history, Whereabouts start, bool isBackward)
        : m_source(source)
        , m_dump(dump)
        , m_history(history)
        , m_operation(history.operation)
        , m_place(std::move(start))
        , m_isBackward(isBackward)
        , m_near(isBackward ? &DiffRow::after : &DiffRow::before)
        , m_far(isBackward ? &DiffRow::before : &DiffRow::after)
    {
    }

    /// Returns whether the operation is still there beyond the pass.
    Result<bool> cross(int index)
    {
        const Pass &pass = m_dump.passes()[index];
        if (pass.hasChanged == false || pass.banner.isAssembly)
            return true;
        const auto states = m_dump.statesAround(index, m_place.function);
        if (states ? (m_isBackward ? states->second : states->first).empty() : !mayHoldFunction(pass.ir))
            return true;
        if (!states) {
            crossUnknown(index);
            return true;
        }
        // A pass that is printed before and after has two banners.
        const auto startOf = [](const IrState &state) {
            return state.empty() ? ByteOffset() : state.front().range.begin;
        };
        if (!m_crossed.emplace(startOf(states->first), startOf(states->second)).second)
            return true;
        const auto rows = diffOf(m_source, m_dump, index, m_place.function);
        return rows ? Result<bool>(crossDiff(index, *rows)) : rows.error();
    }

private:
    /// A search for its name is far quicker than reading its lines.
    bool mayHoldFunction(ByteRange range) const
    {
        return m_place.function.isEmpty() || range.size() > LargestDiffedState
               || m_source.read(range).contains(m_place.function.sliced(1));
    }

    void crossUnknown(int index)
    {
        const Pass &pass = m_dump.passes()[index];
        WhereaboutsReader reader(m_operation);
        DumpReader lines(m_source, pass.ir, pass.capture);
        while (const auto line = lines.next())
            reader.read(line->text);
        if (reader.hasSeen(m_place.function)) {
            m_history.events.push_back({index, Event::Kind::Unknown});
            m_isCertain = false;
        }
    }

    bool crossDiff(int pass, const DiffRows &rows)
    {
        const auto near = occurrencesIn(rows, m_near, m_operation);
        const auto own = std::ranges::find(near, m_place, &std::pair<const int, Whereabouts>::second);
        if (own == near.end())
            return true; // The pass ran on something else.
        auto far = occurrencesIn(rows, m_far, m_operation);
        const DiffLine &line = (rows[own->first].*m_near).value();
        if (!rows[own->first].isChanged && far.contains(own->first)) {
            // It is in another region if its depth has changed, even where the diff has what is around it move.
            const DiffRow &row = rows[own->first];
            if (indentationOf(row.before.value().text).size() != indentationOf(row.after.value().text).size())
                note(pass, Event::Kind::Moved, true, *row.after);
            m_place = far.at(own->first);
            return true;
        }
        if (line.origin != 0) {
            // Of the changed lines of its name, only those of its location can be it.
            std::erase_if(far, [&](const auto &other) {
                const std::size_t origin = (rows[other.first].*m_far).value().origin;
                return origin != 0 && origin != line.origin && rows[other.first].isChanged;
            });
        }
        // Among the changed lines of its name: one that reads the same, or else the one that it faces.
        const QString shape = shapeOf(line);
        std::vector<int> alike;
        for (const auto &[row, place] : far) {
            if (rows[row].isChanged && place.function == m_place.function
                && shapeOf((rows[row].*m_far).value()) == shape)
                alike.push_back(row);
        }
        const bool facesAlike = std::ranges::count(alike, own->first) > 0;
        const auto isFree = [&](int row) {
            return !near.contains(row) || shapeOf((rows[row].*m_near).value()) != shape;
        };
        const auto elsewhere = std::ranges::find_if(alike, isFree);
        const bool hasMoved = !facesAlike && elsewhere != alike.end();
        if (!hasMoved && !far.contains(own->first)) {
            // If another of its name has come in its stead, this may be the same one, rewritten.
            const auto mayBeIt = [&](const auto &other) {
                return rows[other.first].isChanged && !near.contains(other.first);
            };
            note(pass, m_isBackward ? Event::Kind::Created : Event::Kind::Removed, std::ranges::none_of(far, mayBeIt),
                 line);
            return goOnWithRelative(rows, own->first);
        }
        const int row = hasMoved ? *elsewhere : own->first;
        const DiffLine &later = m_isBackward ? line : rows[row].after.value();
        const bool isOnlyOneOfItsLocation =
            line.origin != 0 && std::ranges::count_if(far, [&](const auto &other) {
                                    return rows[other.first].isChanged
                                           && (rows[other.first].*m_far).value().origin == line.origin;
                                }) == 1;
        note(pass, hasMoved ? Event::Kind::Moved : Event::Kind::Changed,
             isOnlyOneOfItsLocation || (hasMoved ? alike.size() == 1 : facesAlike), later);
        m_place = far.at(row);
        return true;
    }

    /// The rows with the operations of its location on the other side of the pass. Without a location, the one that it
    /// faces, if they have one verb or differ only in their names.
    std::vector<int> relativesOf(const DiffRows &rows, int ownRow) const
    {
        const DiffLine &own = (rows[ownRow].*m_near).value();
        const auto namelessShapeOf = [](const DiffLine &line) {
            return shapeOf(line).remove(QString::fromUtf8(operationOf(line.text.toUtf8()))).simplified();
        };
        std::vector<int> relatives;
        for (int row = 0; row < countOf(rows); ++row) {
            const std::optional<DiffLine> &other = rows[row].*m_far;
            if (!rows[row].isChanged || !other || other->origin != own.origin)
                continue;
            const QByteArray operation = operationOf(other->text.toUtf8());
            const auto isAlike = [&] {
                return verbOf(operation) == verbOf(m_operation) || namelessShapeOf(*other) == namelessShapeOf(own);
            };
            if (!operation.isEmpty() && (own.origin != 0 || (row == ownRow && isAlike())))
                relatives.push_back(row);
        }
        return relatives;
    }

    /// Takes up the relative that is most like it, and of those the nearest. Returns whether there is one.
    bool goOnWithRelative(const DiffRows &rows, int ownRow)
    {
        const DiffLine &own = (rows[ownRow].*m_near).value();
        const std::vector<int> relatives = relativesOf(rows, ownRow);
        if (relatives.empty())
            return false;
        const auto distanceTo = [&](int row) {
            const QString &text = (rows[row].*m_far).value().text;
            const bool isHelper = text.contains(u"constant") || text.contains(u"conversion_cast");
            const bool hasOtherVerb = verbOf(operationOf(text.toUtf8())) != verbOf(m_operation);
            return std::tuple(opensRegion(text) != opensRegion(own.text), hasOtherVerb, isHelper,
                              std::abs(row - ownRow));
        };
        const int row = std::ranges::min(relatives, {}, distanceTo);
        m_operation = operationOf((rows[row].*m_far).value().text.toUtf8());
        m_place = occurrencesIn(rows, m_far, m_operation).at(row);
        m_isCertain = m_isCertain && relatives.size() == 1 && own.origin != 0;
        m_history.events.back().relative = m_operation;
        m_history.events.back().isRelativeCertain = m_isCertain;
        return true;
    }

    /// What lies beyond a doubtful step is in doubt too.
    void note(int pass, Event::Kind kind, bool isCertain, const DiffLine &line)
    {
        m_isCertain &= isCertain;
        m_history.events.push_back({pass, kind, m_isCertain, line.number, m_place.function});
    }

    const ByteSource &m_source;
    const PassDump &m_dump;
    OperationHistory &m_history;
    QByteArray m_operation;
    Whereabouts m_place;
    bool m_isBackward;
    RowSide m_near;
    RowSide m_far;
    bool m_isCertain = true;
    std::set<std::pair<ByteOffset, ByteOffset>> m_crossed;
};

/// The operation on a line of a pass's dump, and its whereabouts.
std::optional<std::pair<QByteArray, Whereabouts>> operationAt(const ByteSource &source, const Pass &pass,
                                                              qint64 linesBelow)
{
    LineReader raw(source, pass.whole);
    auto wanted = raw.next();
    for (qint64 skipped = 0; wanted && skipped < linesBelow; ++skipped)
        wanted = raw.next();
    if (!wanted || wanted->range.begin < pass.ir.begin || wanted->range.begin >= pass.ir.end)
        return std::nullopt;
    DumpReader own(source, wanted->range, pass.capture);
    const auto ownLine = own.next();
    const QByteArray operation = ownLine ? operationOf(ownLine->text) : QByteArray();
    if (operation.isEmpty())
        return std::nullopt;
    WhereaboutsReader reader(operation);
    DumpReader lines(source, {pass.ir.begin, wanted->range.end}, pass.capture);
    Whereabouts place;
    while (const auto line = lines.next())
        place = reader.read(line->text).value_or(place);
    return std::pair(operation, place);
}

} // namespace

int OperationHistory::Event::lineIn(const DiffRows &rows) const
{
    const RowSide side = kind == Kind::Removed ? &DiffRow::before : &DiffRow::after;
    const auto startsFunction = [&](const DiffRow &row) {
        const std::optional<DiffLine> &first = row.*side;
        const auto header = first && first->text.contains(u'@') ? Header::ofNested(first->text.toUtf8()) : std::nullopt;
        return header && header->symbol == function;
    };
    const auto start = function.isEmpty() ? rows.end() : std::ranges::find_if(rows, startsFunction);
    return start == rows.end() ? line : ((*start).*side).value().number - 1 + line;
}

Result<OperationHistory> OperationHistory::of(const ByteSource &source, const PassDump &dump, int pass,
                                              qint64 linesBelow, const std::stop_token &stop)
{
    if (dump.passes()[pass].banner.isLlvm)
        return Error{tr("operations are followed only in MLIR")};
    const auto picked = operationAt(source, dump.passes()[pass], linesBelow);
    if (!picked)
        return Error{tr("no operation of a dump starts on this line")};
    OperationHistory history{picked->first, picked->second.function, {}};
    const int next = dump.passes()[pass].banner.isBefore ? pass : pass + 1;
    for (const bool isBackward : {true, false}) {
        Trail trail(source, dump, history, picked->second, isBackward);
        const int step = isBackward ? -1 : 1;
        for (int index = isBackward ? next - 1 : next;
             index >= 0 && index < countOf(dump.passes()) && !stop.stop_requested(); index += step) {
            const int earlier = isBackward ? index : index - 1;
            if (earlier >= 0 && dump.passes()[earlier].endsCompilation && (!isBackward || earlier != pass))
                break;
            const auto goesOn = trail.cross(index);
            if (!goesOn)
                return goesOn.error();
            if (!*goesOn)
                break;
        }
    }
    std::ranges::stable_sort(history.events, {}, &Event::pass);
    return history;
}

} // namespace kernelpad::ir
