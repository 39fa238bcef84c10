#include "python/interpreter.h"

#include "python/operators.h"
#include "python/paths.h"

#include <QScopeGuard>

namespace kernelpad::python {
namespace {

using Kind = Container::Kind;

constexpr std::size_t MaxCallDepth = 16;
/// No call is followed below this many nested nodes, which bounds the stack.
constexpr int MaxNodeDepth = 300;

QStringView lastNameOf(const Value &value)
{
    const auto unknown = value.as<Unknown>();
    return unknown && unknown->name ? unknown->name->last : QStringView();
}

bool isLibraryObject(const Value &value)
{
    return value.is<Str *>() || value.is<Container *>() || value.is<PathValue>() || value.is<FileValue>()
           || value.is<TemplateValue>();
}

} // namespace

Value Interpreter::defineFunction(NodeId node)
{
    const auto children = m_tree.children(node);
    Callable function{.definition = node, .closure = m_frame.scope};
    for (const NodeId parameter : m_tree.children(children[1])) {
        const NodeId byDefault = m_tree.children(parameter)[0];
        function.defaults.push_back(byDefault ? evaluate(byDefault) : Value{});
        label(function.defaults.back(), m_tree.name(parameter));
    }
    for (const NodeId decorator : m_tree.children(children[0])) {
        const QStringView name = m_tree.name(decorator);
        if (name == u"staticmethod" || name == u"classmethod")
            function.binding = name == u"staticmethod" ? Callable::Binding::Static : Callable::Binding::Class;
        else if (name == u"property" || name == u"cached_property")
            function.binding = Callable::Binding::Property;
    }
    const Value value = m_store.newCallable(std::move(function));
    if (m_frame.scope->kind != Scope::Kind::Class && !std::exchange(m_nodes[node].wasDefined, true))
        m_definitions.push_back(value);
    return decorate(value, children[0]);
}

Value Interpreter::defineClass(NodeId node)
{
    const auto children = m_tree.children(node);
    Scope *type = m_store.newScope(Scope::Kind::Class, m_frame.scope);
    type->hasFields = m_tree[children[0]].childCount > 0;
    bool isEnum = false;
    for (const NodeId child : m_tree.children(children[1])) {
        const Value base = evaluate(child);
        if (Scope *known = base.get<Scope>()) {
            type->bases.push_back(known);
            type->hasFields |= known->hasFields;
        }
        type->hasFields |= lastNameOf(base) == u"NamedTuple" || lastNameOf(base) == u"BaseModel";
        isEnum |= lastNameOf(base).endsWith(u"Enum") || lastNameOf(base).endsWith(u"Flag");
    }
    {
        const QScopedValueRollback frame(m_frame, Frame{type});
        execute(children[2]);
    }
    if (!std::exchange(m_nodes[node].wasDefined, true))
        m_definitions.push_back({type});
    // An enum's members are not the values that it was given.
    return isEnum ? Value{} : decorate({type}, children[0]);
}

Value Interpreter::decorate(Value subject, NodeId decorators)
{
    static const QSet<QStringView> transparent{u"staticmethod",   u"classmethod", u"property",  u"cached_property",
                                               u"cache",          u"lru_cache",   u"dataclass", u"no_grad",
                                               u"inference_mode", u"wraps",       u"memoize"};
    for (const NodeId decorator : m_tree.children(decorators)) {
        evaluate(decorator);
        const bool isCall = m_tree[decorator].kind == NodeKind::Call;
        subject.isGuess |= !transparent.contains(m_tree.name(isCall ? m_tree.children(decorator)[0] : decorator));
    }
    return subject;
}

Cell *Interpreter::findAttribute(const Scope *object, QStringView name, int depth)
{
    constexpr int DeepestBase = 8;
    if (Cell *cell = object->cells.value(name); cell && !cell->value.is<Undefined>())
        return cell;
    for (const Scope *base : object->bases) {
        const bool mayLook = depth < 2 || (depth < DeepestBase && m_store.spend(1));
        if (Cell *cell = mayLook ? findAttribute(base, name, depth + 1) : nullptr)
            return cell;
    }
    return nullptr;
}

Value Interpreter::attribute(const Argument &object, QStringView name)
{
    if (object.value.is<PathValue>())
        return pathAttribute(m_store, object, name).guessedIf(object.value.isGuess);
    Scope *scope = object.value.get<Scope>();
    const Cell *cell = scope ? findAttribute(scope, name) : nullptr;
    if (!cell)
        return m_store.named(object.value.as<Unknown>().value_or(Unknown{}).name, name);
    const Value value = cell->value.guessedIf(object.value.isGuess);
    const auto *method = value.get<const Callable>();
    if (!method || cell->scope->kind != Scope::Kind::Class || method->binding == Callable::Binding::Static)
        return value;

    Scope *self = scope->kind == Scope::Kind::Super ? scope->parent : scope;
    const bool isInstance = self->kind == Scope::Kind::Instance;
    if (method->binding == Callable::Binding::Class && isInstance)
        self = self->bases.front();
    else if (method->binding != Callable::Binding::Class && !isInstance)
        return value;
    const Value bound = m_store.newCallable({.target = value, .bound = {{{}, {self, object.value.isGuess}}}});
    if (method->binding == Callable::Binding::Property)
        return call(bound, SyntaxTree::MissingNode, {.call = object.source});
    return bound;
}

void Interpreter::setAttribute(const Value &object, QStringView name, const Value &value)
{
    Scope *scope = object.get<Scope>();
    if (!scope)
        return m_store.escape(value);
    // If this is undone, the class's value shows through again.
    const Cell *inherited = findAttribute(scope, name);
    Cell *cell = m_store.cell(scope, name);
    if (inherited && inherited != cell && !inherited->value.is<const Callable *>())
        cell->value = inherited->value;
    m_store.write(cell, value.guessedIf(object.isGuess));
}

Arguments Interpreter::evaluateArguments(NodeId call)
{
    Arguments arguments{.call = m_tree[call].range};
    std::vector<Argument> keywords;
    bool arePositionsKnown = true;
    for (const NodeId child : m_tree.children(call).subspan(1)) {
        const Node &node = m_tree[child];
        if (node.kind == NodeKind::Keyword) {
            keywords.push_back(operand(m_tree.children(child)[0]));
            keywords.back().keyword = m_tree.name(child);
            label(keywords.back().value, m_tree.name(child));
            continue;
        }
        if (node.kind != NodeKind::Unpack) {
            if (const Argument argument = operand(child); arePositionsKnown)
                arguments.given.push_back(argument);
            continue;
        }
        const Value packed = evaluate(m_tree.children(child)[0]);
        const auto elements = elementsOf(m_store, packed);
        arguments.areIncomplete |= !elements || std::ranges::any_of(*elements, &Value::isGuess);
        arePositionsKnown &= elements || node.op != TokenKind::Star;
        const Container *dict = packed.get<Container>();
        for (std::size_t index = 0; elements && index < elements->size(); ++index) {
            const Value &element = (*elements)[index];
            if (node.op == TokenKind::Star && arePositionsKnown)
                arguments.given.push_back({{}, element, node.range});
            else if (Str *key = element.get<Str>(); key && dict && node.op == TokenKind::DoubleStar)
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
    if (m_tree[callee].kind != NodeKind::Attribute) {
        const Value function = evaluate(callee);
        return call(function, callee, evaluateArguments(node));
    }
    const Argument object = operand(m_tree.children(callee)[0]);
    if (isLibraryObject(object.value))
        return m_library.callMethod(object, m_tree.name(callee), evaluateArguments(node));
    const Value method = attribute(object, m_tree.name(callee));
    return call(method, callee, evaluateArguments(node));
}

Value Interpreter::call(const Value &callee, NodeId spelled, Arguments arguments)
{
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    const auto *function = m_depth < MaxNodeDepth ? callee.get<const Callable>() : nullptr;
    if (function && function->definition)
        return callFunction(*function, arguments).guessedIf(callee.isGuess);
    if (function) {
        // Later keywords win, and Arguments::find() takes the first.
        for (const Argument &bound : function->bound)
            arguments.given.insert(bound.keyword.isEmpty() ? arguments.given.begin() + (&bound - function->bound.data())
                                                           : arguments.given.end(),
                                   bound);
        return call(function->target, spelled, std::move(arguments)).guessedIf(callee.isGuess);
    }
    if (Scope *object = m_depth < MaxNodeDepth ? callee.get<Scope>() : nullptr) {
        if (object->kind == Scope::Kind::Class)
            return instantiate(object, arguments).guessedIf(callee.isGuess);
        return call(attribute({{}, callee}, u"__call__"), spelled, std::move(arguments));
    }
    return callUnknown(callee.as<Unknown>().value_or(Unknown{}).name, spelled, arguments);
}

Value Interpreter::callUnknown(const DottedName *name, NodeId spelled, const Arguments &arguments)
{
    if (!name) {
        escape(arguments);
        return {};
    }
    if (const auto reflected = callReflective(name->last, arguments))
        return *reflected;
    if (const auto computed = m_library.call(*name, arguments))
        return *computed;
    if (!observe(*name, spelled, arguments))
        escape(arguments);
    return m_store.named(name, u"()");
}

std::optional<Value> Interpreter::callReflective(QStringView name, const Arguments &arguments)
{
    if (name == u"super" && m_frame.owner && m_frame.self) {
        Scope *proxy = m_store.newScope(Scope::Kind::Super, m_frame.self);
        proxy->bases = m_frame.owner->bases;
        return Value{proxy};
    }
    if (name == u"partial" && arguments.find(0))
        return m_store
            .newCallable({.target = arguments.value(0), .bound = {arguments.given.begin() + 1, arguments.given.end()}})
            .guessedIf(arguments.areIncomplete);
    if (name == u"exec")
        m_store.doubtAll(m_module);
    if (const Scope *object = arguments.value(0).get<Scope>(); object && name == u"setattr")
        m_store.doubtAll(object);
    if (!arguments.given.empty() || (name != u"locals" && name != u"vars" && name != u"globals"))
        return std::nullopt;

    const Scope *scope = name == u"globals" ? m_module : m_frame.scope;
    if (!m_store.spend(8 * scope->cells.size()))
        return Value{};
    QList<QStringView> names = scope->cells.keys();
    std::ranges::sort(names);
    Items items;
    for (const QStringView variable : names) {
        items.keys.push_back({m_strings.computed(variable, arguments.call)});
        items.values.push_back(scope->cells.value(variable)->value);
    }
    const Value dict = m_store.newContainer(Kind::Dict, std::move(items));
    dict.get<Container>()->mirrors = scope == m_module ? scope : nullptr;
    return dict;
}

void Interpreter::escape(const Arguments &arguments)
{
    for (const Argument &argument : arguments.given) {
        m_store.escape(argument.value);
        if (argument.value.is<const Callable *>())
            doubtGlobals();
    }
}

void Interpreter::doubtGlobals()
{
    if (!m_store.spend(countOf(m_globalNames)))
        return m_store.doubtAll(m_module);
    for (const QStringView name : m_globalNames)
        m_store.doubt(m_store.cell(m_module, name));
}

Value Interpreter::callFunction(const Callable &function, const Arguments &arguments)
{
    const NodeId definition = function.definition;
    const NodeId body = m_tree.children(definition)[2];
    const bool isRunRoot = m_callStack.empty() && m_runRoots[m_run] == definition;
    const bool isAffordable = m_store.spend(10) || isRunRoot;
    if (!isAffordable || m_callStack.size() >= MaxCallDepth || std::ranges::count(m_callStack, definition) > 1) {
        escape(arguments);
        doubtGlobals();
        return {};
    }
    m_nodes[definition].wasCalled |= m_runRoots[m_run] != definition && !m_isUnreachable;
    const QScopedValueRollback caller(m_caller, m_caller || isRunRoot ? m_caller : arguments.call);
    m_callStack.push_back(definition);
    const auto leave = qScopeGuard([this] { m_callStack.pop_back(); });

    const bool isMethod = function.closure->kind == Scope::Kind::Class;
    const QScopedValueRollback frame(m_frame, Frame{.owner = isMethod ? function.closure : nullptr,
                                                    .self = isMethod ? arguments.value(0).get<Scope>() : nullptr});
    Store::Changes changes = m_store.tentatively([&] {
        m_frame.scope = m_store.newScope(Scope::Kind::Function, function.closure);
        bindParameters(function, arguments);
        if (m_tree[definition].kind == NodeKind::Lambda)
            m_frame.result = evaluate(body);
        else if (execute(body) == Flow::Next)
            m_frame.result = m_store.either(m_frame.result, {NoneValue{}});
    });
    if (m_frame.mayHaveReturned || m_frame.isGenerator)
        m_store.commitPerhaps(std::move(changes));
    else
        m_store.commit(changes);
    return m_frame.isGenerator ? Value{} : m_frame.result;
}

void Interpreter::bindParameters(const Callable &function, const Arguments &arguments)
{
    const auto parameters = m_tree.children(m_tree.children(function.definition)[1]);
    std::vector<bool> isUsed(arguments.given.size());
    const auto takeRest = [&](bool keywords) {
        Items items;
        for (std::size_t index = 0; index < isUsed.size(); ++index) {
            const Argument &argument = arguments.given[index];
            if (isUsed[index] || argument.keyword.isEmpty() == keywords)
                continue;
            items.values.push_back(argument.value);
            if (keywords)
                items.keys.push_back({m_strings.computed(argument.keyword, argument.source)});
        }
        return m_store.newContainer(keywords ? Kind::Dict : Kind::Tuple, std::move(items), arguments.areIncomplete);
    };

    bool takesPositional = true;
    for (int index = 0; index < countOf(parameters); ++index) {
        const QStringView name = m_tree.name(parameters[index]);
        const TokenKind star = m_tree[parameters[index]].op;
        takesPositional &= star == TokenKind::End;
        Value value = function.defaults[index].guessedIf(arguments.areIncomplete);
        if (!m_store.spend(1 + countOf(isUsed) / 8) && index > 64) {
            value = {};
        } else if (star != TokenKind::End) {
            value = takeRest(star == TokenKind::DoubleStar);
        } else if (const Argument *given = arguments.find(takesPositional ? index : -1, name)) {
            isUsed[given - arguments.given.data()] = true;
            value = given->value;
        }
        label(value, name);
        m_store.write(m_store.cell(m_frame.scope, name), value);
    }
}

Value Interpreter::instantiate(Scope *type, const Arguments &arguments)
{
    Scope *instance = m_store.newScope(Scope::Kind::Instance, nullptr);
    instance->bases = {type};
    if (!type->firstInstance && !m_isUnreachable)
        type->firstInstance = instance;
    if (findAttribute(type, u"__init__")) {
        call(attribute({{}, {instance}}, u"__init__"), SyntaxTree::MissingNode, arguments);
        return {instance};
    }
    escape(arguments);
    for (const Argument &argument : arguments.given) {
        if (!argument.keyword.isEmpty() && type->hasFields)
            setAttribute({instance}, argument.keyword, argument.value);
    }
    // Which fields the positional arguments set is not worked out.
    const bool isUnclear = arguments.positionalCount() > 0 || arguments.areIncomplete;
    if (findAttribute(type, u"__post_init__"))
        call(attribute({{}, {instance, isUnclear}}, u"__post_init__"), SyntaxTree::MissingNode,
             {.call = arguments.call});
    return {instance, isUnclear};
}

} // namespace kernelpad::python
