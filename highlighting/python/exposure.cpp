#include "python/store.h"

// What happens to values that reach code which cannot be followed. Each object is exposed once, so
// the work is linear and needs no allowance.

namespace kernelpad::python {
namespace {

bool canChange(const Value &value)
{
    return value.is<Container *>() || value.is<Scope *>() || value.is<const Callable *>() || value.is<FileValue>();
}

/// The variables from outside that a function mentions, and those that it may assign to.
struct OuterNames {
    QSet<QStringView> read;
    QSet<QStringView> global;
    QSet<QStringView> nonlocal;
};

OuterNames outerNamesOf(const SyntaxTree &tree, NodeId definition)
{
    OuterNames names;
    std::vector<QStringView> locals;
    for (const NodeId parameter : tree.children(tree.children(definition)[1]))
        locals.push_back(tree.name(parameter));
    for (std::vector<NodeId> pending{tree.children(definition)[2]}; !pending.empty();) {
        const NodeId node = pending.back();
        const auto children = tree.children(node);
        pending.pop_back();
        pending.insert(pending.end(), children.begin(), children.end());
        if (tree[node].kind == NodeKind::Name) {
            names.read.insert(tree.name(node));
        } else if (tree[node].kind == NodeKind::Assign && tree[children[0]].kind == NodeKind::Name) {
            locals.push_back(tree.name(children[0]));
        } else if (tree[node].kind == NodeKind::Declare) {
            for (const NodeId name : children)
                (tree[node].op == TokenKind::Global ? names.global : names.nonlocal).insert(tree.name(name));
        }
    }
    for (const QStringView name : locals)
        names.read.remove(name);
    return names;
}

} // namespace

void Store::escape(const Value &value)
{
    if (canChange(value))
        escapeAll({value});
}

void Store::escapeItems(const Value &value)
{
    auto *container = value.get<Container>();
    if (!container)
        escape(value);
    else if (!std::exchange(container->areItemsExposed, true))
        escapeAll(container->items().values);
}

void Store::noteStored(const Container &container, const Value &item)
{
    if (container.areItemsExposed)
        escape(item);
}

void Store::escapeAll(std::vector<Value> pending)
{
    while (!pending.empty()) {
        const Value value = pending.back();
        pending.pop_back();
        if (const auto file = value.as<FileValue>()) {
            pending.push_back({file->position});
        } else if (auto *container = value.get<Container>()) {
            if (container->mirrors)
                doubtAll(container->mirrors);
            const bool isMutable =
                container->kind != Container::Kind::Tuple && container->kind != Container::Kind::Range;
            if (isMutable && !std::exchange(container->isExposed, true))
                m_oldestExposed = std::min(m_oldestExposed, container->epoch);
            if (!std::exchange(container->areItemsExposed, true))
                std::ranges::copy_if(container->items().values, std::back_inserter(pending), canChange);
        } else if (auto *scope = value.get<Scope>(); scope && !std::exchange(scope->isExposed, true)) {
            m_oldestExposed = std::min(m_oldestExposed, scope->epoch);
            for (const auto &[name, cell] : scope->cells)
                pending.push_back(cell->value);
            // Its methods may be called, and what it inherits may be changed in place.
            for (const Scope *base : scope->bases) {
                if (!spend(base->cells.size() / 4))
                    continue;
                for (const auto &[name, cell] : base->cells)
                    pending.push_back(cell->value);
            }
        } else if (const auto *function = value.get<const Callable>();
                   function && !std::exchange(function->hasEscaped, true)) {
            expose(*function, pending);
        }
    }
}

void Store::expose(const Callable &function, std::vector<Value> &pending)
{
    pending.push_back(function.target);
    pending.insert(pending.end(), function.defaults.begin(), function.defaults.end());
    std::ranges::transform(function.bound, std::back_inserter(pending), &Argument::value);
    if (!function.definition)
        return;
    const SyntaxTree &tree = m_strings.tree();
    if (m_exposedDefinitions.contains(function.definition) && !spend(tree[function.definition].range.length() / 4))
        return;
    m_exposedDefinitions.insert(function.definition);

    Scope *outer = function.closure;
    while (outer->kind == Scope::Kind::Class)
        outer = outer->parent;
    Scope *module = outer;
    while (module->parent)
        module = module->parent;
    const auto share = [&](Cell *variable, Cell::Sharing sharing) {
        if (!variable || variable->sharing >= sharing)
            return;
        if (sharing == Cell::Sharing::Written)
            m_oldestExposed = std::min(m_oldestExposed, variable->scope->epoch);
        variable->sharing = sharing;
        pending.push_back(variable->value);
    };
    const OuterNames names = outerNamesOf(tree, function.definition);
    for (const QStringView name : names.global)
        share(cell(module, name), Cell::Sharing::Written);
    for (const QStringView name : names.nonlocal)
        share(outer->find(name), Cell::Sharing::Written);
    for (const QStringView name : names.read)
        share(outer->find(name), Cell::Sharing::Read);
}

} // namespace kernelpad::python
