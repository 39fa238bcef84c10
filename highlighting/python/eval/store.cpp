#include "python/eval/store.h"

namespace kernelpad::python {
namespace {

bool isSame(const DottedName *first, const DottedName *second)
{
    constexpr int MostParts = 8;
    const auto areAlike = [&] {
        return first->last == second->last && first->product == second->product && first->array == second->array;
    };
    for (int part = 0; part < MostParts && first && second && areAlike(); ++part) {
        first = first->parent;
        second = second->parent;
    }
    return first == second;
}

bool isSame(const Value &first, const Value &second)
{
    const auto equal = [&]<typename T>(const T &value) {
        if constexpr (std::is_scalar_v<T>)
            return second.as<T>() == value;
        else if constexpr (std::is_same_v<T, Unknown>)
            return second.is<T>() && isSame(value.name, second.as<T>()->name);
        else if constexpr (std::is_same_v<T, PathValue> || std::is_same_v<T, TemplateValue>)
            return second.is<T>() && second.as<T>()->text == value.text;
        else
            return std::is_same_v<T, NoneValue> && second.is<T>();
    };
    return std::visit(equal, first.data);
}

/// How much a value says about the kernels.
int interestOf(const Value &value)
{
    constexpr int Word = 40;
    constexpr int OfNone = 0;
    constexpr int OfUnknown = 1;
    constexpr int OfOutsideName = 2;
    constexpr int OfAnyOther = 3;
    constexpr int OfItems = 4;
    constexpr int OfWord = 5;
    constexpr int OfText = 6;
    if (const auto *string = value.get<Str>())
        return string->weight > Word ? OfText : OfWord;
    if (const auto *items = value.get<Items>())
        return items->values.empty() ? OfAnyOther : OfItems;
    if (const auto unknown = value.as<Unknown>())
        return unknown->name ? OfOutsideName : OfUnknown;
    return value.is<NoneValue>() ? OfNone : OfAnyOther;
}

} // namespace

Scope *Store::newScope(Scope::Kind kind, Scope *parent)
{
    return &m_scopes.emplace_back(Scope{.kind = kind, .epoch = m_epoch, .parent = parent});
}

Value Store::newContainer(Container::Kind kind, Items items, bool isGuess)
{
    spend(countOf(items.values));
    items.epoch = m_epoch;
    const Value content{&m_items.emplace_back(std::move(items)), isGuess};
    return {&m_containers.emplace_back(Container{kind, Cell{content, m_epoch}, nullptr, m_epoch})};
}

Value Store::newCallable(Callable callable)
{
    m_callables.push_back(std::move(callable));
    return {&m_callables.back()};
}

Value Store::named(const DottedName &name)
{
    return {Unknown{&m_names.emplace_back(name)}};
}

Cell *Store::cell(Scope *scope, QStringView name)
{
    Cell *&found = scope->cells[name];
    if (!found) {
        const Cell::Sharing sharing = m_awaitedSharing.value({scope, name}, Cell::Sharing::Private);
        found = &m_cells.emplace_back(Cell{.epoch = scope->epoch, .sharing = sharing, .scope = scope});
    }
    return found;
}

void Store::write(Cell *cell, Value value)
{
    if (cell->epoch < m_epoch) {
        m_oldestWritten = std::min(m_oldestWritten, cell->epoch);
        m_journal.push_back({cell, cell->value, cell->epoch});
        cell->epoch = m_epoch;
    }
    if (!cell->value.is<Undefined>()) {
        cell->wasOverwritten = cell->wasOverwritten || value.isGuess || !isSame(cell->value, value);
        if (cell->sharing == Cell::Sharing::Read)
            cell->sharing = Cell::Sharing::ChangedSinceRead;
    }
    cell->value = value;
}

Items &Store::change(Container *container, bool isGuess)
{
    if (container->mirrors) {
        doubtAll(container->mirrors);
        distrust(Realm::Library); // A new variable may hide a built-in.
    }
    Cell &content = container->content;
    auto *items = content.value.get<Items>();
    if (items->epoch < m_epoch) { // They must stay as they are for the other branches.
        const bool isAffordable = spend(countOf(items->values));
        if (!isAffordable)
            escapeItems({container});
        const Items *original = std::exchange(items, &m_items.emplace_back());
        if (isAffordable) {
            items->values.reserve(original->values.size() + 1); // Or the next item would double it.
            *items = *original;
        }
        items->epoch = m_epoch;
        isGuess |= !isAffordable;
    }
    content.wasOverwritten = true;
    ++container->changeCount;
    write(&content, {items, content.value.isGuess || isGuess});
    return *items;
}

void Store::preset(Cell *cell, Value value)
{
    cell->value = value;
    m_oldestExposed = std::min(m_oldestExposed, cell->scope->epoch);
}

void Store::doubt(Cell *cell)
{
    if (!cell->value.isGuess && !cell->value.is<Unknown>())
        write(cell, cell->value.guessedIf(true));
}

void Store::doubtAll(const Scope *scope)
{
    if (!spend(scope->cells.size() / cost::ItemsVisitedPerStep) && scope->isDoubted)
        return;
    scope->isDoubted = true;
    for (const auto &[name, cell] : scope->cells)
        doubt(cell);
}

void Store::doubtChangeable(const Scope *scope)
{
    if (!spend(scope->cells.size() / cost::ItemsVisitedPerStep) && std::exchange(scope->isPartlyDoubted, true))
        return;
    for (const auto &[name, cell] : scope->cells) {
        const auto *container = cell->value.get<Container>();
        if (cell->wasOverwritten || (container && container->content.wasOverwritten))
            doubt(cell);
    }
}

Store::Changes Store::rollBack(std::size_t start)
{
    Changes changes;
    changes.reserve(m_journal.size() - start);
    for (; m_journal.size() > start; m_journal.pop_back()) {
        const Saved &saved = m_journal.back();
        changes.push_back({saved.cell, std::exchange(saved.cell->value, saved.value)});
        saved.cell->epoch = saved.epoch;
    }
    return changes;
}

void Store::commit(const Changes &changes)
{
    for (const auto &[cell, value] : changes)
        write(cell, value);
}

bool Store::commitInterrupted(const Changes &changes)
{
    bool losesKnowledge = false;
    for (const auto &[cell, value] : changes) {
        const Value before = cell->value;
        const auto *container = value.get<Container>();
        const bool hadOtherStates = cell->wasOverwritten || (container && container->content.wasOverwritten);
        write(cell, either(value, before).guessedIf(hadOtherStates));
        losesKnowledge |= cell->value.isGuess && !before.isGuess && !before.is<Unknown>() && !before.is<Undefined>();
    }
    return losesKnowledge;
}

bool Store::runRound(const std::function<void()> &body)
{
    const int newest = m_lastEpoch;
    const int outer = std::exchange(m_oldestExposed, newest + 1);
    const bool losesKnowledge = commitInterrupted(tentatively(body)) || m_oldestExposed <= newest;
    m_oldestExposed = std::min(m_oldestExposed, outer);
    return losesKnowledge;
}

bool Store::runPerhaps(const std::function<void()> &body)
{
    const int newest = m_lastEpoch;
    m_oldestWritten = newest + 1;
    commitPerhaps(tentatively(body));
    return m_oldestWritten <= newest;
}

void Store::commitOneOf(const std::vector<Changes> &alternatives)
{
    if (alternatives.size() == 1)
        return commit(alternatives.front());
    Changes merged;
    std::vector<std::size_t> counts;
    QHash<Cell *, int> indices;
    const auto indexOf = [&](Cell *cell) {
        constexpr int Few = 32; // Up to here, a search is quicker than making a table.
        if (countOf(merged) <= Few)
            return static_cast<int>(std::ranges::find(merged, cell, &Change::cell) - merged.begin());
        for (int index = countOf(indices); index < countOf(merged); ++index)
            indices.insert(merged[index].cell, index);
        return indices.value(cell, countOf(merged));
    };
    for (const Changes &changes : alternatives) {
        for (const Change &change : changes) {
            if (const int index = indexOf(change.cell); index < countOf(merged)) {
                merged[index].value = either(merged[index].value, change.value);
                ++counts[index];
            } else {
                merged.push_back(change);
                counts.push_back(1);
            }
        }
    }
    for (std::size_t index = 0; index < merged.size(); ++index) {
        const auto &[cell, value] = merged[index];
        write(cell, counts[index] == alternatives.size() ? value : either(value, cell->value));
    }
}

Value Store::either(const Value &first, const Value &second)
{
    // Reading an unassigned name fails, so a program that works took the other way.
    if (first.is<Undefined>() || second.is<Undefined>())
        return first.is<Undefined>() ? second : first;
    if (isSame(first, second))
        return first.guessedIf(second.isGuess);
    const bool prefersSecond = interestOf(second) > interestOf(first);
    const Value &chosen = prefersSecond ? second : first;
    const Value &other = prefersSecond ? first : second;
    escape(other); // A change through the result may be a change to it.
    if (const auto *dropped = other.get<Items>(); dropped && spend(countOf(dropped->values) / cost::ItemsCopiedPerStep))
        std::ranges::for_each(dropped->values, [this](const Value &item) { escape(item); });
    if (chosen.is<Str *>() && other.is<Str *>())
        return {m_strings.either(chosen.get<Str>(), other.get<Str>()), true};
    return chosen.guessedIf(true);
}

} // namespace kernelpad::python
