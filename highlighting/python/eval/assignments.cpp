#include "python/eval/interpreter.h"

#include "python/eval/containers.h"
#include "python/eval/knownnames.h"
#include "python/eval/operators.h"

namespace kernelpad::python {

void Interpreter::bind(QStringView name, const Value &value)
{
    Scope *scope = m_frame.scope;
    Cell *cell = m_store.cell(scope, name);
    // If this is undone, the name means something else: a built-in, a global or an inherited attribute.
    if (cell->value.is<Undefined>() && m_store.isInBranchOf(cell->scope)) {
        if (cell->scope == m_module && isBuiltIn(name))
            m_store.preset(cell, m_store.named(nullptr, name));
        else if (cell->scope->kind == Scope::Kind::Class)
            m_store.preset(cell, {});
    }
    if (cell->sharing != Cell::Sharing::Private)
        m_store.escape(value);
    m_store.write(cell, value);
}

void Interpreter::executeAugment(NodeId node)
{
    const auto children = m_tree.children(node);
    const NodeId target = children[0];
    // What leads to the target is evaluated only once.
    const NodeKind kind = m_tree[target].kind;
    const bool hasOwner = kind == NodeKind::Subscript || kind == NodeKind::Attribute;
    const Argument owner = hasOwner ? operand(m_tree.children(target)[0]) : Argument{};
    const Value key = kind == NodeKind::Subscript ? evaluate(m_tree.children(target)[1]) : Value{};
    const Argument left{{},
                        kind == NodeKind::Subscript   ? itemOf(m_store, owner.value, key)
                        : kind == NodeKind::Attribute ? attribute(owner, m_tree.name(target))
                                                      : evaluate(target),
                        m_tree[target].range};
    const Argument right = operand(children[1]);
    const auto *container = left.value.get<Container>();
    if (container && container->kind != Container::Kind::Tuple) { // Changed in place, under all of its names.
        m_library.callMethod(left, m_tree[node].op == TokenKind::Plus ? u"extend" : u"", {{right}});
        return;
    }
    const Value result = binaryOperation(m_store, m_tree[node].op, left, right);
    if (reachesAnywhere(m_tree, target))
        m_store.distrustAll();
    if (kind == NodeKind::Subscript)
        setItem(m_store, owner.value, key, result);
    else if (kind == NodeKind::Attribute)
        setAttribute(owner.value, m_tree.name(target), result);
    else
        assign(target, result);
}

void Interpreter::doubtNamesakes(NodeId typeParameters)
{
    for (const NodeId parameter : m_tree.children(typeParameters)) {
        Cell *hidden = m_frame.scope->find(m_tree.name(parameter));
        Cell *namesake = hidden ? hidden : m_store.cell(m_module, m_tree.name(parameter));
        namesake->sharing = Cell::Sharing::Written;
    }
}

void Interpreter::declare(NodeId node)
{
    for (const NodeId child : m_tree.children(node)) {
        const QStringView name = m_tree.name(child);
        Cell *outer = m_tree[node].op == TokenKind::Global ? m_store.cell(globals(), name) : m_frame.scope->find(name);
        if (m_tree[node].op == TokenKind::Nonlocal && (!outer || outer->scope == m_module))
            m_store.distrust(Store::Realm::Variables); // The variable that it means is not there yet.
        else
            m_frame.scope->cells[name] = outer;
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
    const auto *container = value.get<Container>();
    if (container && container->kind != Container::Kind::Dict && container->items().values.size() <= MostSources) {
        for (const Value &item : container->items().values)
            labelString(item.get<Str>());
    }
}

void Interpreter::assign(NodeId target, const Value &value)
{
    const auto children = m_tree.children(target);
    switch (m_tree[target].kind) {
    case NodeKind::Name: label(value, m_tree.name(target)); return bind(m_tree.name(target), value);
    case NodeKind::Attribute:
        if (reachesAnywhere(m_tree, target))
            m_store.distrustAll();
        return setAttribute(evaluate(children[0]), m_tree.name(target), value);
    case NodeKind::Subscript: {
        const Value container = evaluate(children[0]);
        return setItem(m_store, container, evaluate(children[1]), value);
    }
    case NodeKind::Tuple:
    case NodeKind::List: return unpack(target, value);
    default:
        for (const NodeId child : children)
            assign(child, {});
    }
}

void Interpreter::remove(NodeId target)
{
    const auto children = m_tree.children(target);
    if (m_tree[target].kind == NodeKind::Subscript)
        m_store.escape(evaluate(children[0]));
    else if (m_tree[target].kind == NodeKind::Tuple || m_tree[target].kind == NodeKind::List)
        std::ranges::for_each(children, [this](NodeId child) { remove(child); });
    else
        assign(target, {});
}

void Interpreter::unpack(NodeId targets, const Value &value)
{
    const auto children = m_tree.children(targets);
    const auto elements = elementsOf(m_store, value);
    const auto isStarred = [this](NodeId child) { return m_tree[child].kind == NodeKind::Unpack; };
    const bool fits = elements && elements->size() == children.size() && std::ranges::none_of(children, isStarred);
    if (!fits)
        m_store.escapeItems(value);
    for (std::size_t index = 0; index < children.size(); ++index)
        assign(children[index], fits ? (*elements)[index] : Value{});
}

} // namespace kernelpad::python
