#include "python/eval/interpreter.h"

#include "text/characters.h"

#include <QStringTokenizer>

namespace kernelpad::python {
namespace {

/// Steps are spent on every node that is walked, and on operations on large values. Each statement brings
/// steps for its own size, and may take a quarter of what is in reserve.
constexpr qint64 StepsPerNode = 4;
constexpr qint64 CharactersPerStep = 16;
constexpr qint64 SharesOfReserve = 4;
constexpr qint64 FullReserve = 1'000'000;
/// Without a watched call nothing needs to be exact, and following calls only finds more context.
constexpr qint64 SmallReserve = 4'000;

/// For text that was not parsed.
bool spellsWatchedCall(QStringView text, const EvaluationOptions &options)
{
    for (const QStringView before : text.tokenize(u'(')) {
        const QStringView callee = before.trimmed();
        const Offset begin =
            skipBackWhile(callee, lengthOf(callee), [](QChar c) { return isWordCharacter(c) || c == u'.'; });
        if (options.isWatched(callee.sliced(begin)))
            return true;
    }
    return false;
}

bool isCertain(const Snapshot &value)
{
    return !value.isGuess && value.kind != Snapshot::Kind::Unknown && std::ranges::all_of(value.items, isCertain);
}

/// A later round knows no more than the first, so what it is certain of holds for all rounds.
void merge(Snapshot &value, const Snapshot &later)
{
    const bool differs = !isCertain(later) || later.kind != value.kind;
    // A string may have turned into one with a placeholder without being a guess.
    const bool wasEmpty = value.kind == Snapshot::Kind::Unknown || value.kind == Snapshot::Kind::None;
    if (!differs || (wasEmpty && later.kind != Snapshot::Kind::Unknown && later.kind != value.kind))
        value = later;
    value.isGuess |= differs;
}

} // namespace

Interpreter::Interpreter(const SyntaxTree &tree, StringPool &strings, const EvaluationOptions &options,
                         Relevance relevance)
    : m_tree(tree)
    , m_options(options)
    , m_strings(strings)
    , m_store(strings)
    , m_library(m_store)
    , m_module(m_store.newScope(Scope::Kind::Module, nullptr))
    , m_frame{m_module}
    , m_nodes(tree.size())
    , m_isRelevant(std::move(relevance.isRelevant))
    , m_watchesAnything(relevance.namesWatched)
    , m_reserve(relevance.spellsWatched ? FullReserve : SmallReserve)
    , m_steps(m_reserve)
{
}

Evaluation Interpreter::run()
{
    for (const ImportedModule &module : m_options.modules)
        loadModule(module);
    // A raise at the top level does not make what follows less interesting.
    for (const NodeId statement : m_tree.children(m_tree.root())) {
        if (m_options.modules.empty() || m_tree[statement].range.begin < m_options.modules.front().range.begin)
            withAllowance(statement, [&] { execute(statement); });
    }
    m_moduleCalls = m_calls.size();
    repeatedly([this] { walkUncalled(); });
    return collect();
}

void Interpreter::withAllowance(NodeId node, const std::function<void()> &action)
{
    throwIfStopped(m_tree.stop());
    if (m_hasAllowance)
        return action();
    const QScopedValueRollback inside(m_hasAllowance, true);
    const qint64 own = StepsPerNode * m_tree.sizeOf(node) + m_tree[node].range.length() / CharactersPerStep;
    // A function without kernels is walked only for what it changes, and calls that are not followed tell that too.
    const bool isAside = m_tree[node].kind == NodeKind::Function && !m_isRelevant[node];
    const qint64 borrowed = isAside ? 0 : m_steps / SharesOfReserve;
    m_store.setAllowance(own + borrowed);
    action();
    m_steps += std::max<qint64>(m_store.allowance(), 0) - borrowed;
    m_steps = std::min(m_steps, m_reserve);
}

void Interpreter::walkUncalled()
{
    std::vector<Value> leftOut;
    // Later definitions tend to call earlier ones, which then need no walk of their own.
    for (std::size_t done = 0; done < m_definitions.size();) {
        const std::size_t first = std::exchange(done, m_definitions.size());
        for (std::size_t index = done; index-- > first;) {
            if (!walkDefinition(m_definitions[index]))
                leftOut.push_back(m_definitions[index]);
        }
        if (mustWalkAll()) {
            for (const Value &definition : std::exchange(leftOut, {}))
                walkDefinition(definition);
        }
    }
}

bool Interpreter::walkDefinition(Value definition)
{
    if (auto *type = definition.get<Scope>())
        return walkMethods(type);
    if (const NodeId function = definition.get<const Callable>()->definition; !mustWalk(function)) {
        skip(function);
        return false;
    }
    walkAlone(definition);
    return true;
}

void Interpreter::walkAlone(const Value &function, const Scope *type)
{
    const auto *callable = function.get<const Callable>();
    const Callable *unbound = callable && !callable->definition ? callable->target.get<const Callable>() : callable;
    if (!unbound || !unbound->definition || m_nodes[unbound->definition].wasCalled)
        return;
    const std::pair root(unbound->definition, type);
    if (m_inertRoots.contains(root))
        return;
    m_runRoots.push_back(unbound->definition);
    const QScopedValueRollback run(m_run, countOf(m_runRoots) - 1);
    const QScopedValueRollback epoch(m_firstEpochOfRun, m_store.nextEpoch());
    m_strings.setRun(m_run);
    const auto walk = [&] {
        withAllowance(unbound->definition, [&] { call(function, SyntaxTree::MissingNode, {.areIncomplete = true}); });
    };
    if (m_tree.name(unbound->definition) == u"__init__")
        walk();
    else if (const std::size_t before = m_calls.size(); !m_store.runPerhaps(walk) && m_calls.size() == before)
        m_inertRoots.insert(root);
}

bool Interpreter::walkMethods(Scope *type)
{
    Scope *instance = type->firstInstance ? type->firstInstance : newInstance(type);
    std::vector<std::pair<NodeId, QStringView>> methods;
    bool isNeeded = false;
    for (const Scope *current : instance->bases) {
        if (current != type && m_steps < SmallReserve / 2)
            break;
        m_steps -= std::min<qint64>(m_steps, current->cells.size());
        for (const auto &[name, cell] : current->cells) {
            const auto *method = cell->value.get<const Callable>();
            isNeeded |= mustWalk(method ? method->definition : SyntaxTree::MissingNode);
            if (method && method->definition)
                methods.emplace_back(name == u"__init__" ? 0 : method->definition, name);
            else if (!method && type->hasFields && !type->firstInstance && !instance->cells.value(name))
                m_store.write(m_store.cell(instance, name), cell->value.guessedIf(true));
        }
    }
    if (!isNeeded) {
        for (const auto &[function, name] : methods)
            skip(function);
        return false;
    }
    std::ranges::sort(methods, {}, &decltype(methods)::value_type::first);
    const auto walk = [&](const std::pair<NodeId, QStringView> &entry) {
        Value method;
        withAllowance(SyntaxTree::MissingNode, [&] { method = attribute({{}, {instance}}, entry.second); });
        walkAlone(method, type);
    };
    // The constructor runs once; the others in any order, any number of times.
    const auto others = std::ranges::find_if(methods, &decltype(methods)::value_type::first);
    if (others != methods.begin())
        walk(methods.front());
    repeatedly([&] {
        decltype(methods) leftOut;
        for (const auto &entry : std::span(others, methods.end())) {
            if (mustWalk(entry.first))
                walk(entry);
            else
                leftOut.push_back(entry);
        }
        for (const auto &entry : leftOut) {
            if (mustWalkAll())
                walk(entry);
            else
                skip(entry.first);
        }
    });
    return mustWalkAll();
}

void Interpreter::repeatedly(const std::function<void()> &body)
{
    // A later round may see other values than the first, and take other ways. It is walked again,
    // with whatever it changes in doubt, until that puts nothing more in doubt.
    // A round over whole functions is not paid for in steps, so a huge file gets fewer of them.
    constexpr int NodesInHugeFile = 250'000;
    constexpr int MostRounds = 8;
    constexpr int MostRoundsInHugeFile = 3;
    const int mostRounds = m_hasAllowance || m_tree.size() < NodesInHugeFile ? MostRounds : MostRoundsInHugeFile;
    const std::size_t first = m_calls.size();
    for (int round = 1;; ++round) {
        const std::size_t start = m_calls.size();
        const qsizetype fileDoubts = m_library.fileDoubts();
        const bool losesKnowledge = m_store.runRound(body) || m_library.fileDoubts() > fileDoubts;
        if (round > 1)
            mergeRounds(first, start);
        if (!losesKnowledge)
            return;
        // Between functions that are walked alone, only the calls in them are worth another round.
        if (!m_watchesAnything || (!m_hasAllowance && (m_calls.size() == first || !m_options.isThorough)))
            return;
        if (round == mostRounds || (m_hasAllowance && !m_store.spend(1)))
            break;
    }
    for (ObservedCall &call : std::span(m_calls).subspan(first))
        doubtArguments(call);
    m_store.doubtChangeable(m_frame.scope);
    m_store.doubtChangeable(m_module);
}

void Interpreter::doubtArguments(ObservedCall &call) const
{
    for (ObservedArgument &argument : call.arguments) {
        const Str *string = argument.value.string;
        const Cell *global = string ? m_module->cells.value(string->name) : nullptr;
        const bool isLiteral = string && string->form == Str::Form::Literal && string->isExpression
                               && m_tree.lexemes().literals[string->literal].range == argument.source;
        const bool isConstant = global && !global->wasOverwritten && global->value.get<Str>() == string
                                && argument.source.of(m_tree.source()) == string->name;
        argument.value.isGuess |= !isLiteral && !isConstant;
    }
}

void Interpreter::mergeRounds(std::size_t first, std::size_t second)
{
    const auto key = [](const ObservedCall &call) { return std::pair(call.source.begin, call.caller.begin); };
    // One place may be reached several times in a round, by an inner loop.
    QHash<std::pair<Offset, Offset>, QList<std::size_t>> again;
    for (std::size_t index = second; index < m_calls.size(); ++index)
        again[key(m_calls[index])].append(index);
    std::vector<bool> isMerged(m_calls.size() - second);
    for (ObservedCall &call : std::span(m_calls).first(second).subspan(first)) {
        QList<std::size_t> &repeats = again[key(call)];
        if (repeats.isEmpty()) {
            if (!call.isUnreachable)
                doubtArguments(call);
            continue;
        }
        isMerged[repeats.first() - second] = true;
        ObservedCall &later = m_calls[repeats.takeFirst()];
        if (call.isUnreachable || later.arguments.size() != call.arguments.size()) {
            later.isGuess |= !call.isUnreachable;
            call = std::move(later);
            continue;
        }
        call.isGuess |= later.isGuess;
        for (std::size_t position = 0; position < call.arguments.size(); ++position)
            merge(call.arguments[position].value, later.arguments[position].value);
    }
    std::size_t kept = second;
    for (std::size_t index = second; index < m_calls.size(); ++index) {
        if (!isMerged[index - second])
            std::swap(m_calls[kept++], m_calls[index]);
    }
    m_calls.resize(kept);
}

Value Interpreter::evaluatePerhaps(NodeId node)
{
    Value value;
    m_store.commitPerhaps(m_store.tentatively([&] { value = evaluate(node); }));
    return value;
}

void Interpreter::walkUnreachable(NodeId node)
{
    if (m_nodes[node].wasWalked)
        return;
    const QScopedValueRollback unreachable(m_isUnreachable, true);
    const QScopedValueRollback frame(m_frame);
    m_store.tentatively([&] { execute(node); });
}

Evaluation Interpreter::collect()
{
    // A function that was walked alone and then turned out to be called is better known from that call.
    const auto isRedundant = [this](int run) { return run > 0 && m_nodes[m_runRoots[run]].wasCalled; };
    QSet<Offset> reached;
    for (const ObservedCall &call : m_calls) {
        if (!call.isUnreachable && !isRedundant(call.run))
            reached.insert(call.source.begin);
    }
    std::erase_if(m_calls, [&](const ObservedCall &call) {
        return (call.isUnreachable || isRedundant(call.run)) && reached.contains(call.source.begin);
    });
    std::ranges::stable_sort(m_calls, {}, [](auto &call) { return std::pair(call.caller.begin, call.source.begin); });

    Evaluation result{.calls = std::move(m_calls), .uses = std::move(m_uses)};
    for (const CutCall &cut : m_cutCalls) {
        if (!isRedundant(cut.run) && (!cut.function || m_nodes[cut.function].leadsToWatched))
            result.hiddenCalls.push_back(cut.caller);
    }
    std::vector<Str *> parts;
    for (Str &string : m_strings.all()) {
        if (string.form != Str::Form::Literal && string.operands.empty())
            continue;
        if (!string.isConsumed && !isRedundant(string.run))
            result.strings.push_back(&string);
        else if (string.isExpression || (!string.name.isEmpty() && !string.isSuperseded))
            parts.push_back(&string);
    }
    result.strings.insert(result.strings.end(), parts.rbegin(), parts.rend());
    return result;
}

Evaluation evaluate(const SyntaxTree &tree, StringPool &strings, const EvaluationOptions &options)
{
    Relevance relevance = relevanceOf(tree, options);
    Evaluation result;
    if (relevance.isRelevant[tree.root()])
        result = Interpreter(tree, strings, options, std::move(relevance)).run();
    for (const Range skipped : tree.skipped()) {
        if (spellsWatchedCall(skipped.of(tree.source()), options))
            result.hiddenCalls.push_back(skipped);
    }
    return result;
}

} // namespace kernelpad::python
