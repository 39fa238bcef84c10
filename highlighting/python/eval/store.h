#pragma once

#include "python/eval/costs.h"
#include "python/eval/value.h"

#include <QScopedValueRollback>
#include <QSet>

#include <array>

namespace kernelpad::python {

/// Owns the mutable objects of an evaluation. Writes are journalled, so that a branch which may or may not
/// run costs as much as it changes, however many variables there are.
class Store
{
public:
    struct Change {
        Cell *cell;
        Value value;
    };
    using Changes = std::vector<Change>;

    /// What code that cannot be followed may have changed, besides the objects that it was given.
    enum class Realm : quint8 {
        Variables, ///< Those outside the running function.
        Library,   ///< Built-ins and standard modules.
        Files,
    };
    static constexpr std::size_t RealmCount = 3;

    explicit Store(StringPool &strings)
        : m_strings(strings)
    {
    }

    StringPool &strings() { return m_strings; }

    Scope *newScope(Scope::Kind kind, Scope *parent);
    Value newContainer(Container::Kind kind, Items items, bool isGuess = false);
    Value newCallable(Callable callable);
    Value named(const DottedName *parent, QStringView last) { return named({parent, last}); }
    Value named(const DottedName &name);
    /// Made if the scope does not have it.
    Cell *cell(Scope *scope, QStringView name);

    void write(Cell *cell, Value value);
    /// The items, ready to be changed in place.
    Items &change(Container *container, bool isGuess);
    /// Code that cannot be followed gets hold of the value, and may change or call it from now on.
    void escape(const Value &value);
    /// The same for what a container holds, but not for the container.
    void escapeItems(const Value &value);
    /// The value is not used at once. If it is lazy, what it gives and does may be different by then.
    void postpone(const Value &value);
    /// Notes what an unknown function may do, apart from changing its arguments.
    void noteUnknownCall(const DottedName &function, const Arguments &arguments);
    /// An attribute of something from outside the file is replaced.
    void notePatched(const Value &object);
    /// From now on, in every branch.
    void distrust(Realm realm);
    void distrustAll();
    bool distrusts(Realm realm) const { return m_distrusted[std::size_t(realm)]; }
    /// Call it for whatever is put into a container.
    void noteStored(const Container &container, const Value &item);
    /// Gives an unset cell a value that no branch takes back.
    void preset(Cell *cell, Value value);
    void doubt(Cell *cell);
    void doubtAll(const Scope *scope);
    /// Spares the variables that no code seen so far changes.
    void doubtChangeable(const Scope *scope);

    /// Whether the running code may not run whenever the scope is there.
    bool isInBranchOf(const Scope *scope) const { return m_epoch > scope->epoch; }
    /// No object made so far has this epoch, and those of later branches have at least this one.
    int nextEpoch() const { return m_lastEpoch + 1; }
    /// Runs the action, takes its writes back, and returns them.
    template <typename Action>
    Changes tentatively(const Action &action)
    {
        const std::size_t start = m_journal.size();
        const QScopedValueRollback branch(m_epoch, ++m_lastEpoch);
        action();
        return rollBack(start);
    }
    void commit(const Changes &changes);
    /// Exactly one of the alternatives happened.
    void commitOneOf(const std::vector<Changes> &alternatives);
    void commitPerhaps(Changes changes) { commitOneOf({std::move(changes), {}}); }
    /// The code behind the changes may have stopped anywhere, or run again.
    /// Returns whether that puts in doubt something that was known.
    bool commitInterrupted(const Changes &changes);
    /// Runs one round of an unknown number. Returns whether the next might see anything new.
    bool runRound(const std::function<void()> &body);
    /// Runs code that may or may not run. Returns whether any way through it writes to an older object.
    bool runPerhaps(const std::function<void()> &body);

    /// A value that is one of the two: the more telling one, as a guess unless they are the same.
    Value either(const Value &first, const Value &second);

    /// Counts work against the allowance; false once that is used up.
    bool spend(qint64 steps)
    {
        throwIfStopped(m_strings.tree().stop());
        return (m_allowance -= steps) > 0;
    }
    qint64 allowance() const { return m_allowance; }
    void setAllowance(qint64 steps) { m_allowance = steps; }

private:
    struct Saved {
        Cell *cell;
        Value value;
        int epoch;
    };

    Changes rollBack(std::size_t start);
    void escapeAll(std::vector<Value> pending);
    void expose(const Callable &function, std::vector<Value> &pending);
    /// Marks a variable that a function may use at any time, even if it is assigned only later.
    void share(Scope *scope, QStringView name, Cell::Sharing sharing, std::vector<Value> &pending);
    /// For code that is not walked: what a dotted name stands for, if that is from outside the file.
    Value outsideValue(NodeId node, const Scope *scope, const QSet<QStringView> &locals);
    void noteEffectsOf(NodeId node, const Scope *scope, const QSet<QStringView> &locals);

    StringPool &m_strings;
    std::pmr::monotonic_buffer_resource m_arena; ///< It goes with the evaluation, before the kernels are put together.
    std::pmr::deque<Cell> m_cells{&m_arena};
    std::pmr::deque<Scope> m_scopes{&m_arena};
    std::pmr::deque<Container> m_containers{&m_arena};
    std::pmr::deque<Items> m_items{&m_arena};
    std::pmr::deque<Callable> m_callables{&m_arena};
    std::pmr::deque<DottedName> m_names{&m_arena};
    std::vector<Saved> m_journal;
    QSet<NodeId> m_exposedDefinitions;
    QHash<std::pair<const Scope *, QStringView>, Cell::Sharing> m_awaitedSharing;
    std::array<bool, RealmCount> m_distrusted{};
    int m_oldestExposed = 0; ///< The least epoch among the objects that were exposed in this round.
    int m_oldestWritten = 0;
    int m_epoch = 0;
    int m_lastEpoch = 0;
    qint64 m_allowance = 0;
};

} // namespace kernelpad::python
