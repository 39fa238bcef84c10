#include "python/interpreter.h"

#include "python/operators.h"

namespace kernelpad::python {
namespace {

/// Steps are spent on whatever walks a node more than once: calls, loops, and operations on large values.
constexpr qint64 BaseSteps = 3'000'000;
constexpr qint64 StepsPerNode = 8;
constexpr qint64 LargestAllowance = 1'000'000;

QString spell(const DottedName &name)
{
    constexpr int MostParts = 8;
    QStringList parts;
    for (const DottedName *part = &name; part && parts.size() < MostParts; part = part->parent)
        parts.prepend(part->last.toString());
    return parts.join(u'.');
}

} // namespace

Interpreter::Interpreter(const SyntaxTree &tree, StringPool &strings, const EvaluationOptions &options)
    : m_tree(tree)
    , m_options(options)
    , m_strings(strings)
    , m_store(strings)
    , m_library(m_store)
    , m_module(m_store.newScope(Scope::Kind::Module, nullptr))
    , m_frame{m_module}
    , m_nodes(tree.size())
    , m_steps(BaseSteps + StepsPerNode * tree.size())
{
    for (NodeId node = 0; node < tree.size(); ++node) {
        if (tree[node].kind != NodeKind::Declare || tree[node].op != TokenKind::Global)
            continue;
        for (const NodeId name : tree.children(node))
            m_globalNames.push_back(tree.name(name));
    }
}

Evaluation Interpreter::run()
{
    // A raise at the top level does not make what follows less interesting.
    for (const NodeId statement : m_tree.children(m_tree.root()))
        withAllowance([&] { execute(statement); });
    repeatedly([this] { walkUncalled(); });
    return collect();
}

void Interpreter::withAllowance(const std::function<void()> &action)
{
    if (m_hasAllowance)
        return action();
    const QScopedValueRollback inside(m_hasAllowance, true);
    const qint64 allowance = std::min(m_steps / 4, LargestAllowance);
    m_store.setAllowance(allowance);
    action();
    m_steps -= allowance - std::max<qint64>(m_store.allowance(), 0);
}

void Interpreter::walkUncalled()
{
    // Later definitions tend to call earlier ones, which then need no walk of their own.
    for (std::size_t done = 0; done < m_definitions.size();) {
        const std::size_t first = std::exchange(done, m_definitions.size());
        for (std::size_t index = done; index-- > first;) {
            const Value definition = m_definitions[index];
            if (Scope *type = definition.get<Scope>())
                walkMethods(type);
            else
                walkAlone(definition);
        }
    }
}

void Interpreter::walkAlone(const Value &function)
{
    const Callable *callable = function.get<const Callable>();
    const Callable *unbound = callable && !callable->definition ? callable->target.get<const Callable>() : callable;
    if (!unbound || !unbound->definition || m_nodes[unbound->definition].wasCalled)
        return;
    m_runRoots.push_back(unbound->definition);
    const QScopedValueRollback run(m_run, countOf(m_runRoots) - 1);
    m_strings.setRun(m_run);
    const auto walk = [&] { withAllowance([&] { call(function, SyntaxTree::MissingNode, {.areIncomplete = true}); }); };
    if (m_tree.name(unbound->definition) == u"__init__")
        walk();
    else
        m_store.commitPerhaps(m_store.tentatively(walk));
}

void Interpreter::walkMethods(Scope *type)
{
    Scope *instance = type->firstInstance;
    if (!instance) {
        instance = m_store.newScope(Scope::Kind::Instance, nullptr);
        instance->bases = {type};
    }
    std::vector<std::pair<NodeId, QStringView>> methods;
    std::vector<const Scope *> types{type};
    constexpr std::size_t MostBases = 8;
    for (std::size_t index = 0; index < std::min(types.size(), MostBases); ++index) {
        const Scope *current = types[index];
        for (auto cell = current->cells.begin(); cell != current->cells.end(); ++cell) {
            const auto *method = cell.value()->value.get<const Callable>();
            if (method && method->definition && (index == 0 || m_steps > BaseSteps / 2))
                methods.emplace_back(cell.key() == u"__init__" ? 0 : method->definition, cell.key());
            else if (!method && type->hasFields && !type->firstInstance)
                m_store.write(m_store.cell(instance, cell.key()), cell.value()->value.guessedIf(true));
        }
        types.insert(types.end(), current->bases.begin(), current->bases.end());
    }
    std::ranges::sort(methods, {}, &decltype(methods)::value_type::first);
    for (const auto &[order, name] : methods) {
        Value method;
        withAllowance([&, name = name] { method = attribute({{}, {instance}}, name); });
        walkAlone(method);
    }
}

void Interpreter::repeatedly(const std::function<void()> &body)
{
    const std::size_t first = m_calls.size();
    Store::Changes changes = m_store.tentatively(body);
    const bool changesAnything = !changes.empty();
    m_store.commitPerhaps(std::move(changes));
    const std::size_t second = m_calls.size();
    if (!changesAnything || second == first)
        return;

    // A later round may see other values than the first. Walking it again, now that whatever it
    // changes is in doubt, shows which calls depend on that.
    if (!m_isRepeating) {
        const QScopedValueRollback repeating(m_isRepeating, true);
        m_store.tentatively(body);
    }
    const auto key = [](const ObservedCall &call) { return std::pair(call.source.begin, call.caller.begin); };
    QHash<std::pair<Offset, Offset>, const ObservedCall *> again;
    for (std::size_t index = second; index < m_calls.size(); ++index)
        again.insert(key(m_calls[index]), &m_calls[index]);
    for (std::size_t index = first; index < second; ++index) {
        ObservedCall &call = m_calls[index];
        const ObservedCall *later = again.value(key(call));
        if (!later || later->arguments.size() != call.arguments.size()) {
            call.isGuess |= !call.isUnreachable;
            continue;
        }
        for (std::size_t position = 0; position < call.arguments.size(); ++position) {
            Snapshot &value = call.arguments[position].value;
            const Snapshot &laterValue = later->arguments[position].value;
            if (value.kind <= Snapshot::Kind::None && laterValue.kind > value.kind)
                value = laterValue;
            value.isGuess |= laterValue.isGuess || laterValue.kind != value.kind;
        }
    }
    m_calls.resize(second);
}

void Interpreter::walkUnreachable(NodeId node)
{
    if (m_nodes[node].wasWalked)
        return;
    const QScopedValueRollback unreachable(m_isUnreachable, true);
    const QScopedValueRollback frame(m_frame);
    m_store.tentatively([&] { execute(node); });
}

Snapshot Interpreter::snapshot(const Value &value, int depth)
{
    using Kind = Snapshot::Kind;
    constexpr int Deepest = 2;
    Snapshot result{.isGuess = value.isGuess, .string = value.get<Str>()};
    const Container *container = value.get<Container>();
    if (result.string) {
        result.kind = Kind::String;
    } else if (const auto number = numberOf(value)) {
        result.kind = Kind::Number;
        result.isTrue = *number != 0;
    } else if (value.is<NoneValue>()) {
        result.kind = Kind::None;
    } else if (container && container->kind != Container::Kind::Set && depth < Deepest
               && m_store.spend(4 * qint64(container->items().values.size()))) {
        result.kind = container->kind == Container::Kind::List    ? Kind::List
                      : container->kind == Container::Kind::Tuple ? Kind::Tuple
                                                                  : Kind::Dict;
        result.isGuess |= container->isGuess();
        for (const Value &key : container->items().keys)
            result.keys.push_back(snapshot(key, depth + 1));
        for (const Value &item : container->items().values) {
            result.items.push_back(snapshot(item, depth + 1));
            result.isGuess |= result.items.back().isGuess;
        }
    }
    return result;
}

bool Interpreter::observe(const DottedName &callee, NodeId spelled, const Arguments &arguments)
{
    constexpr int ObservingCost = 100;
    constexpr int LongestSpelling = 100;
    if (!m_options.watchedEndings.contains(callee.last))
        return false;
    QString name = spell(callee);
    if (!m_options.isWatched(name)) // An object that cannot be traced may still be named after what it is.
        name = m_tree.text(spelled).right(LongestSpelling).toString();
    if (!m_options.isWatched(name))
        return false;
    m_store.spend(ObservingCost);
    ObservedCall call{.callee = name,
                      .source = arguments.call,
                      .caller = m_caller.value_or(arguments.call),
                      .hasUnknownArguments = arguments.areIncomplete,
                      .isUnreachable = m_isUnreachable,
                      .run = m_run};
    for (const Argument &argument : arguments.given)
        call.arguments.push_back({argument.keyword.toString(), snapshot(argument.value, 0), argument.source});
    m_calls.push_back(std::move(call));
    return true;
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

    Evaluation result{.calls = std::move(m_calls), .docstrings = std::move(m_docstrings)};
    std::vector<Str *> parts;
    for (Str &string : m_strings.all()) {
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
    return Interpreter(tree, strings, options).run();
}

} // namespace kernelpad::python
