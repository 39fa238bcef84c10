#include "python/interpreter.h"

#include "python/operators.h"

namespace kernelpad::python {

Interpreter::Flow Interpreter::execute(NodeId node)
{
    m_nodes[node].wasWalked = true;
    m_store.spend(1);
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    const auto children = m_tree.children(node);
    switch (m_tree[node].kind) {
    case NodeKind::Block: return executeBlock(children);
    case NodeKind::If: return executeIf(node);
    case NodeKind::For: return executeFor(node);
    case NodeKind::Try: return executeTry(node);
    case NodeKind::Jump: return m_tree[node].op == TokenKind::Break ? Flow::Break : Flow::Continue;
    case NodeKind::Raise: evaluate(children[0]); return Flow::Raise;
    case NodeKind::Return: {
        const Value value = children[0] ? evaluate(children[0]) : Value{NoneValue{}};
        // An object that is returned in two places may have been changed in between.
        const bool mayDiffer = !m_frame.result.is<Undefined>() && (value.is<Container *>() || value.is<Scope *>());
        m_frame.result = m_store.either(m_frame.result, value).guessedIf(mayDiffer);
        return Flow::Return;
    }
    case NodeKind::While:
        return executeUnknownLoop(
            [&] {
                evaluate(children[0]);
                return execute(children[1]);
            },
            children[2]);
    case NodeKind::With:
        for (const NodeId item : children.first(children.size() - 1)) {
            if (m_tree[item].kind != NodeKind::Pair) {
                evaluate(item);
                continue;
            }
            const Value value = evaluate(m_tree.children(item)[0]);
            assign(m_tree.children(item)[1], value.is<FileValue>() ? value : Value{});
        }
        return execute(children.back());
    case NodeKind::Match: {
        evaluate(children[0]);
        std::vector<Way> ways;
        for (const NodeId body : children.subspan(1))
            ways.emplace_back([this, body] { return execute(body); });
        ways.emplace_back([] { return Flow::Next; });
        return executeOneOf(ways);
    }
    case NodeKind::Function: m_store.write(m_store.cell(m_frame.scope, m_tree.name(node)), defineFunction(node)); break;
    case NodeKind::Class: m_store.write(m_store.cell(m_frame.scope, m_tree.name(node)), defineClass(node)); break;
    case NodeKind::Import: executeImport(node); break;
    case NodeKind::Augment: executeAugment(node); break;
    case NodeKind::Declare: declare(node); break;
    case NodeKind::Delete: assign(children[0], {}); break;
    case NodeKind::Strings:
        for (const NodeId literal : children)
            m_docstrings.push_back(m_tree[literal].literal);
        break;
    default: evaluate(node);
    }
    return Flow::Next;
}

Interpreter::Flow Interpreter::executeBlock(std::span<const NodeId> statements)
{
    for (std::size_t index = 0; index < statements.size(); ++index) {
        const Flow flow = execute(statements[index]);
        if (flow == Flow::Next)
            continue;
        const auto rest = statements.subspan(index + 1);
        if (!rest.empty() && !m_nodes[rest.front()].wasWalked) {
            const QScopedValueRollback unreachable(m_isUnreachable, true);
            const QScopedValueRollback frame(m_frame);
            m_store.tentatively([&] { std::ranges::for_each(rest, [this](NodeId statement) { execute(statement); }); });
        }
        return flow;
    }
    return Flow::Next;
}

Interpreter::Flow Interpreter::executeOneOf(const std::vector<Way> &ways)
{
    std::vector<Store::Changes> outcomes;
    std::vector<Store::Changes> returns;
    std::vector<Flow> flows;
    for (const Way &way : ways) {
        Flow flow = Flow::Next;
        Store::Changes changes = m_store.tentatively([&] { flow = way(); });
        if (flow == Flow::Raise)
            continue;
        flows.push_back(flow);
        (flow == Flow::Return ? returns : outcomes).push_back(std::move(changes));
    }
    if (flows.empty())
        return Flow::Raise;
    if (outcomes.empty()) {
        m_store.commitOneOf(returns);
        return Flow::Return;
    }
    m_store.commitOneOf(outcomes);
    // The code that follows never sees the locals of a way that returned, but the caller sees its other effects.
    for (Store::Changes &changes : returns) {
        std::erase_if(changes, [this](auto &change) { return change.cell->scope == m_frame.scope; });
        m_store.commitPerhaps(std::move(changes));
        m_frame.mayHaveReturned = true;
    }
    if (std::ranges::count(flows, flows.front()) == countOf(flows))
        return flows.front();
    m_frame.mayHaveJumped |= std::ranges::any_of(flows, [](Flow flow) { return flow >= Flow::Break; });
    return std::ranges::count(flows, Flow::Next) > 0 ? Flow::Next : Flow::Continue;
}

Interpreter::Flow Interpreter::executeIf(NodeId node)
{
    const auto children = m_tree.children(node);
    std::vector<NodeId> possible;
    bool isSettled = false;
    for (std::size_t index = 0; index < children.size(); index += 2) {
        const bool isElse = index + 1 == children.size();
        const NodeId body = children[isElse ? index : index + 1];
        const auto truth = isSettled ? false : isElse ? true : truthOf(m_store, evaluate(children[index]));
        if (truth == false)
            walkUnreachable(body);
        else
            possible.push_back(body);
        isSettled |= truth == true;
    }
    if (possible.size() == 1)
        return execute(possible.front());
    std::vector<Way> ways;
    ways.reserve(possible.size());
    for (const NodeId body : possible)
        ways.emplace_back([this, body] { return execute(body); });
    return executeOneOf(ways);
}

bool Interpreter::isWorthUnrolling(NodeId body, std::size_t count) const
{
    // A long loop without a string in it is a benchmark, not a code generator.
    constexpr std::size_t Few = 16;
    const QStringView text = m_tree.text(body);
    return count <= Few || text.contains(u'"') || text.contains(u'\'');
}

Interpreter::Flow Interpreter::executeFor(NodeId node)
{
    const auto children = m_tree.children(node);
    const NodeId target = children[0];
    const NodeId body = children[2];
    const Value iterable = evaluate(children[1]);
    auto elements = elementsOf(m_store, iterable);
    if (elements && !isWorthUnrolling(body, elements->size()))
        elements.reset();

    Flow flow = Flow::Next;
    bool isFinished = elements.has_value();
    if (elements) {
        const QScopedValueRollback jumped(m_frame.mayHaveJumped, std::ranges::any_of(*elements, &Value::isGuess));
        Store::Changes changes = m_store.tentatively([&] {
            for (const Value &element : *elements) {
                isFinished = m_store.spend(1);
                if (!isFinished)
                    break;
                assign(target, element);
                flow = execute(body);
                if (flow != Flow::Next && flow != Flow::Continue)
                    break;
            }
        });
        if (m_frame.mayHaveJumped) {
            for (Store::Change &change : changes)
                change.value.isGuess = true;
        }
        m_store.commit(changes);
        if (m_frame.mayHaveJumped && (flow == Flow::Return || flow == Flow::Raise)) {
            m_frame.mayHaveReturned = true;
            flow = Flow::Next;
        }
        if (m_frame.mayHaveJumped && isFinished)
            return executeOneOf({[&] { return execute(children[3]); }, [] { return Flow::Next; }});
    }
    if (!isFinished) {
        return executeUnknownLoop(
            [&] {
                assign(target, {});
                return execute(body);
            },
            children[3]);
    }
    walkUnreachable(body);
    if (flow == Flow::Next || flow == Flow::Continue)
        return execute(children[3]);
    return flow == Flow::Break ? Flow::Next : flow;
}

Interpreter::Flow Interpreter::executeUnknownLoop(const Way &body, NodeId otherwise)
{
    const QScopedValueRollback jumped(m_frame.mayHaveJumped);
    const bool hadResult = !m_frame.result.is<Undefined>();
    repeatedly([&] { body(); });
    if (!m_frame.result.is<Undefined>()) {
        // A later round may return something else than the first.
        m_frame.result.isGuess |= !hadResult;
        m_frame.mayHaveReturned = true;
    }
    if (!otherwise)
        return Flow::Next;
    return executeOneOf({[&] { return execute(otherwise); }, [] { return Flow::Next; }});
}

Interpreter::Flow Interpreter::executeTry(NodeId node)
{
    const auto children = m_tree.children(node);
    Flow bodyFlow = Flow::Next;
    const Store::Changes bodyChanges = m_store.tentatively([&] { bodyFlow = execute(children[0]); });
    std::vector<Way> ways{[&] {
        m_store.commit(bodyChanges);
        return bodyFlow == Flow::Next ? execute(children[1]) : bodyFlow;
    }};
    for (const NodeId handler : children.subspan(3)) {
        ways.emplace_back([&, handler] {
            if (m_store.spend(countOf(bodyChanges) / 4) || handler == children[3])
                m_store.commitPerhaps(bodyChanges);
            return execute(handler);
        });
    }
    const Flow flow = executeOneOf(ways);
    const Flow last = execute(children[2]);
    return last == Flow::Next ? flow : last;
}

void Interpreter::executeImport(NodeId node)
{
    if (m_tree.name(node) == u"*")
        return m_store.doubtAll(m_frame.scope);
    const auto path = m_tree.children(node);
    Value module;
    for (const NodeId part : m_tree[node].op == TokenKind::As ? path : path.first(1))
        module = m_store.named(module.as<Unknown>()->name, m_tree.name(part));
    m_store.write(m_store.cell(m_frame.scope, m_tree.name(node)), module);
}

void Interpreter::executeAugment(NodeId node)
{
    const auto children = m_tree.children(node);
    const Argument left = operand(children[0]);
    const Argument right = operand(children[1]);
    const Container *container = left.value.get<Container>();
    if (container && container->kind != Container::Kind::Tuple) { // Changed in place, under all of its names.
        m_library.callMethod(left, m_tree[node].op == TokenKind::Plus ? u"extend" : u"", {{right}});
        return;
    }
    assign(children[0], binaryOperation(m_store, m_tree[node].op, left, right));
}

void Interpreter::declare(NodeId node)
{
    for (const NodeId child : m_tree.children(node)) {
        const QStringView name = m_tree.name(child);
        Cell *outer = m_tree[node].op == TokenKind::Global ? m_store.cell(m_module, name) : findCell(name);
        if (outer)
            m_frame.scope->cells.insert(name, outer);
    }
}

void Interpreter::label(const Value &value, QStringView name)
{
    const auto labelString = [name](Str *string) {
        if (!string || !string->name.isEmpty())
            return;
        string->name = name;
        if (!string->operands.empty() && string->operands.front()->name == name)
            string->operands.front()->isSuperseded = true;
    };
    labelString(value.get<Str>());
    if (const auto format = value.as<TemplateValue>())
        labelString(format->text);
    constexpr std::size_t MostSources = 16;
    const Container *container = value.get<Container>();
    if (container && container->kind != Container::Kind::Dict && container->items().values.size() <= MostSources) {
        for (const Value &item : container->items().values)
            labelString(item.get<Str>());
    }
}

void Interpreter::assign(NodeId target, const Value &value)
{
    const auto children = m_tree.children(target);
    switch (m_tree[target].kind) {
    case NodeKind::Name:
        label(value, m_tree.name(target));
        return m_store.write(m_store.cell(m_frame.scope, m_tree.name(target)), value);
    case NodeKind::Attribute:
        label(value, m_tree.name(target));
        return setAttribute(evaluate(children[0]), m_tree.name(target), value);
    case NodeKind::Subscript: {
        const Value container = evaluate(children[0]);
        return setItem(m_store, container, evaluate(children[1]), value);
    }
    case NodeKind::Tuple:
    case NodeKind::List: return unpack(target, value);
    case NodeKind::Call: // in a case pattern
        for (const NodeId child : children.subspan(1))
            assign(child, {});
        return;
    default:
        for (const NodeId child : children)
            assign(child, {});
    }
}

void Interpreter::unpack(NodeId targets, const Value &value)
{
    const auto children = m_tree.children(targets);
    const auto elements = elementsOf(m_store, value);
    const bool fits = elements && elements->size() == children.size();
    for (std::size_t index = 0; index < children.size(); ++index)
        assign(children[index], fits ? (*elements)[index] : Value{});
}

} // namespace kernelpad::python
