#include "python/eval/interpreter.h"

#include "python/eval/knownnames.h"

// The part of the interpreter that imports.

namespace kernelpad::python {

QStringList modulesNamedBy(const SyntaxTree &tree, NodeId import)
{
    QStringList path;
    for (const NodeId part : tree.children(import)) {
        if (part != SyntaxTree::MissingNode)
            path.append(tree.name(part).toString());
    }
    QStringList names{path.join(u'.')};
    if (path.size() > 1)
        names.append(path.first(path.size() - 1).join(u'.'));
    names.removeAll(QString());
    return names;
}

void Interpreter::loadModule(const ImportedModule &module)
{
    const QScopedValueRollback globals(m_module, m_store.newScope(Scope::Kind::Module, nullptr));
    const QScopedValueRollback frame(m_frame, Frame{m_module});
    bind(u"__name__", {m_strings.computed(module.name, Range::at(module.range.begin))});
    for (const NodeId statement : m_tree.children(m_tree.root())) {
        if (module.range.contains(m_tree[statement].range.begin))
            withAllowance(statement, [&] { execute(statement); });
    }
    m_loadedModules.insert(module.name, m_module);
    // What it compiles by itself is its own affair.
    m_calls.clear();
    m_uses.clear();
    m_cutCalls.clear();
    m_definitions.clear();
}

Scope *Interpreter::globals() const
{
    Scope *scope = m_frame.scope;
    while (scope->parent)
        scope = scope->parent;
    return scope;
}

bool Interpreter::importLoaded(NodeId node)
{
    const QStringList names = m_loadedModules.empty() ? QStringList() : modulesNamedBy(m_tree, node);
    Scope *whole = m_loadedModules.value(names.value(0));
    if (whole && m_tree.name(node) == u"*") {
        for (const auto &[name, cell] : whole->cells) {
            if (!name.startsWith(u'_'))
                bind(name, cell->value.guessedIf(whole->find(u"__all__") != nullptr));
        }
        return true;
    }
    // Plain `import a.b` binds a, which is not loaded.
    if (whole && (m_tree[node].op == TokenKind::As || names.size() == 1)) {
        bind(m_tree.name(node), {whole});
        return true;
    }
    const Scope *parent = m_tree[node].op == TokenKind::As ? m_loadedModules.value(names.value(1)) : nullptr;
    const Cell *member = parent ? parent->find(m_tree.name(m_tree.children(node).back())) : nullptr;
    if (member)
        bind(m_tree.name(node), member->value);
    return member != nullptr;
}

void Interpreter::executeImport(NodeId node)
{
    if (importLoaded(node))
        return;
    if (m_tree.name(node) == u"*") {
        m_store.distrust(Store::Realm::Library);
        return m_store.doubtAll(m_frame.scope);
    }
    if (reachesAnywhere(m_tree, node))
        m_store.distrustAll();
    const auto path = m_tree.children(node);
    Value module;
    for (const NodeId part : m_tree[node].op == TokenKind::As ? path : path.first(1))
        module = part ? m_store.named(dottedNameOf(module), m_tree.name(part)) : Value{Unknown{&OwnPackage}};
    bind(m_tree.name(node), module);
}

} // namespace kernelpad::python
