#include "python/eval/interpreter.h"

#include "python/eval/arraytypes.h"
#include "python/eval/containers.h"
#include "python/eval/knownnames.h"
#include "python/eval/operators.h"
#include "python/eval/paths.h"

#include <QScopeGuard>
#include <QVarLengthArray>

namespace kernelpad::python {
namespace {

constexpr int CallCost = 8;
constexpr int MostFruitlessCalls = 4;
constexpr std::size_t MaxCallDepth = 16;
/// No call is followed below this many nested nodes, which bounds the stack.
constexpr int MaxNodeDepth = 300;

bool mayRunCode(const SyntaxTree &tree, NodeId argument)
{
    const NodeKind kind = tree[argument].kind;
    if (kind == NodeKind::Keyword)
        return mayRunCode(tree, tree.children(argument)[0]);
    return kind != NodeKind::Name && kind != NodeKind::Number && kind != NodeKind::Constant;
}

bool isLibraryObject(const Value &value)
{
    return value.is<Str *>() || value.is<Container *>() || value.is<PathValue>() || value.is<FileValue>()
           || value.is<TemplateValue>();
}

} // namespace

Arguments Interpreter::evaluateArguments(NodeId call)
{
    Arguments arguments{.call = m_tree[call].range};
    arguments.given.reserve(m_tree[call].childCount - 1);
    QVarLengthArray<Argument, 4> keywords;
    bool arePositionsKnown = true;
    std::size_t postponed = 0;
    for (const NodeId child : m_tree.children(call).subspan(1)) {
        const Node &node = m_tree[child];
        // Code may run in this argument before an earlier one is used.
        if (!arguments.given.empty() && mayRunCode(m_tree, child))
            std::ranges::for_each(std::span(arguments.given).subspan(std::exchange(postponed, arguments.given.size())),
                                  [this](const Argument &earlier) { m_store.postpone(earlier.value); });
        if (node.kind == NodeKind::Keyword) {
            keywords.push_back(operand(m_tree.children(child)[0]));
            keywords.back().keyword = m_tree.name(child);
            label(keywords.back().value, m_tree.name(child));
            continue;
        }
        if (node.kind != NodeKind::Unpack) {
            const Argument argument{{}, evaluateForUse(child), node.range};
            if (arePositionsKnown)
                arguments.given.push_back(argument);
            else
                m_store.escape(argument.value);
            continue;
        }
        const Value packed = evaluateForUse(m_tree.children(child)[0]);
        const auto elements = elementsOf(m_store, packed);
        arguments.areIncomplete |= !elements || std::ranges::any_of(*elements, &Value::isGuess);
        arePositionsKnown &= elements || node.op != TokenKind::Star;
        if (arguments.areIncomplete)
            m_store.escapeItems(packed);
        const auto *dict = packed.get<Container>();
        for (std::size_t index = 0; elements && index < elements->size(); ++index) {
            const Value &element = (*elements)[index];
            if (node.op == TokenKind::Star && arePositionsKnown)
                arguments.given.push_back({{}, element, node.range});
            else if (auto *key = element.get<Str>(); key && dict && node.op == TokenKind::DoubleStar)
                keywords.push_back(
                    {m_strings.text(key).string(), dict->items().values[index].guessedIf(element.isGuess), node.range});
        }
    }
    arguments.given.insert(arguments.given.end(), keywords.begin(), keywords.end());
    return arguments;
}

Value Interpreter::evaluateCall(NodeId node)
{
    const NodeId callee = m_tree.children(node)[0];
    if (reachesAnywhere(m_tree, node)
        || (m_tree[callee].kind == NodeKind::Attribute && reachesAnywhere(m_tree, callee)))
        m_store.distrustAll();
    if (m_tree[callee].kind != NodeKind::Attribute) {
        const Value function = evaluate(callee);
        return call(function, callee, evaluateArguments(node));
    }
    const Argument object = operand(m_tree.children(callee)[0]);
    if (isLibraryObject(object.value)) {
        const auto *container = object.value.get<Container>();
        const int readsBefore = container ? container->readCount : 0;
        const Arguments arguments = evaluateArguments(node);
        // A generator that feeds a container may look at it as it grows.
        const bool isLookedAt = container && container->readCount != readsBefore;
        const QStringView name = m_tree.name(callee);
        if (!container)
            escapeCode(arguments);
        else if ((name != u"extend" && name != u"update") || isLookedAt)
            postpone(arguments);
        return m_library.callMethod(object, name, arguments);
    }
    const Value method = attribute(object, m_tree.name(callee));
    return call(method, callee, evaluateArguments(node));
}

Value Interpreter::call(const Value &callee, NodeId spelled, Arguments arguments)
{
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    if (const auto unknown = callee.as<Unknown>()) {
        const auto product = observeUse(callee, arguments);
        Value result = callUnknown(unknown->name, spelled, arguments);
        if (product)
            result = m_store.named({unknown->name, u"()", *product});
        if (callee.isGuess)
            escape(arguments);
        return result.guessedIf(callee.isGuess);
    }
    postpone(arguments);
    const auto *function = callee.get<const Callable>();
    auto *object = callee.get<Scope>();
    if (m_depth >= MaxNodeDepth || (!function && !object)) {
        m_store.escape(callee);
        escape(arguments);
        return {};
    }
    if (callee.isGuess) { // A decorator or another function may run instead, with other arguments.
        escape(arguments);
        for (Argument &argument : arguments.given)
            argument.value.isGuess = true;
        Value result;
        m_store.commitInterrupted(m_store.tentatively([&] { result = call({callee.data}, spelled, arguments); }));
        return result.guessedIf(true);
    }
    if (object && object->kind == Scope::Kind::Class)
        return instantiate(object, arguments);
    if (object)
        return call(attribute({{}, callee}, u"__call__"), spelled, std::move(arguments));
    if (function->definition)
        return function->isMemoised ? callMemoised(*function, arguments) : callFunction(*function, arguments);

    m_store.spend(countOf(function->bound) * qint64(1 + arguments.given.size() / cost::ItemsCopiedPerStep));
    int position = 0;
    for (const Argument &bound : function->bound) {
        if (bound.keyword.isEmpty())
            arguments.given.insert(arguments.given.begin() + position++, bound);
        else if (!arguments.find(-1, bound.keyword))
            arguments.given.push_back({bound.keyword, bound.value.guessedIf(arguments.areIncomplete), bound.source});
    }
    return call(function->target, spelled, std::move(arguments));
}

Value Interpreter::callUnknown(const DottedName *name, NodeId spelled, const Arguments &arguments)
{
    if (!name) {
        m_store.noteUnknownCall(Something, arguments);
        escape(arguments);
        return {};
    }
    if (const auto reflected = callReflective(*name, arguments))
        return *reflected;
    if (const auto computed = m_library.call(*name, arguments)) {
        const bool mayBeAnother = !isStandard(*name) || m_store.distrusts(Store::Realm::Library);
        if (mayBeAnother)
            escape(arguments);
        else if (name->last != u"isinstance")
            escapeCode(arguments);
        return computed->guessedIf(mayBeAnother);
    }
    if (observe(*name, spelled, arguments))
        return m_store.named({name, u"()", productFor({{m_calls.back().source.begin, m_calls.back().caller.begin}})});
    m_store.noteUnknownCall(*name, arguments);
    escape(arguments);
    return m_store.named({.parent = name, .last = u"()", .array = arrayTypeFrom(*name, arguments)});
}

std::optional<Value> Interpreter::callReflective(const DottedName &function, const Arguments &arguments)
{
    const QStringView name = function.last;
    if (function.parent) {
        if (name != u"partial" || function.parent->last != u"functools" || !arguments.find(0))
            return std::nullopt;
        postpone(arguments);
        return m_store
            .newCallable({.target = arguments.value(0), .bound = {arguments.given.begin() + 1, arguments.given.end()}})
            .guessedIf(arguments.areIncomplete || !isStandard(function) || m_store.distrusts(Store::Realm::Library));
    }
    if (name == u"super")
        return superOf(arguments);
    if (name == u"exec" || name == u"eval") {
        if (m_store.spend(m_frame.scope->cells.size() / cost::ItemsVisitedPerStep)) {
            for (const auto &[variable, cell] : m_frame.scope->cells)
                m_store.escape(cell->value);
        } else {
            m_store.doubtAll(m_frame.scope);
        }
    }
    if (const Argument *object = arguments.find(0); object && object->value.is<Scope *>()) {
        if (name == u"type" && arguments.given.size() == 1)
            return attribute(*object, u"__class__");
        if (name == u"getattr" && arguments.value(1).is<Str *>() && textOf(m_store, arguments.value(1))) {
            const Value found = attribute(*object, m_strings.text(arguments.value(1).get<Str>()).string());
            return found.guessedIf(arguments.given.size() > 2 || arguments.holdGuess());
        }
    }
    if (!arguments.given.empty() || (name != u"locals" && name != u"vars" && name != u"globals"))
        return std::nullopt;
    return variablesOf(name == u"globals" ? globals() : m_frame.scope, arguments.call);
}

Value Interpreter::variablesOf(const Scope *scope, Range source)
{
    if (!m_store.spend(cost::StepsPerNewString * scope->cells.size())) {
        m_store.doubtAll(scope);
        m_store.distrustAll();
        return {};
    }
    Items items;
    items.keys.reserve(scope->cells.size());
    items.values.reserve(scope->cells.size());
    for (const auto &[variable, cell] : scope->cells) {
        items.keys.push_back({m_strings.computed(variable, source)});
        items.values.push_back(cell->value.guessedIf(cell->sharing == Cell::Sharing::Written
                                                     || m_store.distrusts(Store::Realm::Variables)));
    }
    const Value dict = m_store.newContainer(Container::Kind::Dict, std::move(items));
    dict.get<Container>()->mirrors = scope == m_module || scope->kind == Scope::Kind::Class ? scope : nullptr;
    return dict;
}

void Interpreter::escape(const Arguments &arguments)
{
    for (const Argument &argument : arguments.given)
        m_store.escape(argument.value);
}

void Interpreter::postpone(const Arguments &arguments)
{
    for (const Argument &argument : arguments.given)
        m_store.postpone(argument.value);
}

void Interpreter::escapeCode(const Arguments &arguments)
{
    for (const Argument &argument : arguments.given) {
        if (argument.value.is<Scope *>() || argument.value.is<const Callable *>())
            m_store.escape(argument.value);
    }
}

Value Interpreter::callMemoised(const Callable &function, const Arguments &arguments)
{
    const auto mayBeEqual = [this](const Argument &a, const Argument &b) {
        return a.keyword != b.keyword || areEqual(m_store, a.value, b.value) != false;
    };
    std::vector<Value> remembered;
    if (!m_store.spend(countOf(function.memory) * qint64(1 + arguments.given.size())))
        remembered.emplace_back();
    for (const auto &[earlier, result] :
         std::span(function.memory).first(remembered.empty() ? function.memory.size() : 0)) {
        if (std::ranges::equal(earlier.given, arguments.given, mayBeEqual))
            remembered.push_back(result);
    }
    Value result;
    const Store::Changes effects = m_store.tentatively([&] { result = callFunction(function, arguments); });
    if (remembered.empty())
        m_store.commit(effects);
    else
        m_store.commitInterrupted(effects);
    function.memory.emplace_back(arguments, result);
    for (const Value &earlier : remembered) {
        m_store.escape(earlier);
        result.isGuess |= areEqual(m_store, earlier, result) != true;
    }
    return result;
}

Value Interpreter::callFunction(const Callable &function, const Arguments &arguments)
{
    const NodeId definition = function.definition;
    const NodeId body = m_tree.children(definition)[2];
    const bool isRunRoot = m_callStack.empty() && m_runRoots[m_run] == definition;
    quint8 &fruitless = m_nodes[definition].fruitlessCalls;
    const bool isPromising = fruitless < MostFruitlessCalls || m_nodes[definition].leadsToWatched;
    const bool isAffordable = (m_store.spend(CallCost) && isPromising) || isRunRoot;
    const bool isBeyondBounds = !isAffordable || m_callStack.size() >= MaxCallDepth;
    if (isBeyondBounds)
        noteCut(arguments, definition);
    // The body of a generator or coroutine runs later, a piece at a time.
    const bool runsLater = m_tree[definition].op == TokenKind::Yield && !isRunRoot;
    if (runsLater || isBeyondBounds || std::ranges::count(m_callStack, definition) > 1) {
        if (m_watchesAnything) { // Otherwise no doubt is ever reported.
            escape(arguments);
            m_store.escape({&function});
        }
        return {};
    }
    m_nodes[definition].wasCalled |= m_runRoots[m_run] != definition && !m_isUnreachable;
    const QScopedValueRollback caller(m_caller, m_caller || isRunRoot ? m_caller : arguments.call);
    m_callStack.push_back(definition);
    const auto leave = qScopeGuard([this] { m_callStack.pop_back(); });

    const bool isMethod = function.closure->kind == Scope::Kind::Class;
    const QScopedValueRollback frame(m_frame, Frame{.owner = isMethod ? function.closure : nullptr,
                                                    .self = isMethod ? arguments.value(0).get<Scope>() : nullptr});
    const std::size_t observed = m_calls.size();
    const Store::Changes changes = m_store.tentatively([&] {
        m_frame.scope = m_store.newScope(Scope::Kind::Function, function.closure);
        bindParameters(function, arguments);
        if (m_tree[definition].kind == NodeKind::Lambda)
            m_frame.result = evaluate(body);
        else if (execute(body) == Flow::Next)
            m_frame.result = m_store.either(m_frame.result, {NoneValue{}});
    });
    const bool isUnknown = m_frame.result.is<Unknown>() || m_frame.result.is<Undefined>();
    const bool isText = m_frame.result.is<Str *>() && !m_frame.result.isGuess;
    const bool isFruitless = m_watchesAnything ? isUnknown && changes.empty() && m_calls.size() == observed : !isText;
    if (isFruitless && !isRunRoot && fruitless < MostFruitlessCalls)
        ++fruitless;
    if (m_frame.mayHaveReturned)
        m_store.commitInterrupted(changes);
    else
        m_store.commit(changes);
    return m_frame.result;
}

} // namespace kernelpad::python
