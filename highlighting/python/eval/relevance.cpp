#include "python/eval/relevance.h"

namespace kernelpad::python {
namespace {

/// Names are numbered as they are met.
using Key = int;

/// An outermost function, or a simple statement outside of any.
struct Unit {
    std::vector<NodeId> functions;
    std::vector<Key> mentioned;
    std::vector<Key> defined;
    bool isRelevant = false;
};

constexpr bool holdsUnits(NodeKind kind)
{
    switch (kind) {
    case NodeKind::Block:
    case NodeKind::If:
    case NodeKind::For:
    case NodeKind::While:
    case NodeKind::Try:
    case NodeKind::With:
    case NodeKind::Match:
    case NodeKind::Class: return true;
    default: return false;
    }
}

class Survey
{
public:
    Survey(const SyntaxTree &tree, const EvaluationOptions &options)
        : m_tree(tree)
        , m_options(options)
    {
    }

    Relevance run();

private:
    Key keyOf(QStringView name);
    void addStatement(NodeId node, QStringView className);
    void addUnit(NodeId root, QStringView className);
    void addNode(NodeId node, bool isInFunction, Unit &unit);
    void addTarget(NodeId target, bool isInFunction, Unit &unit);
    bool isWatched(NodeId node) const { return m_options.watchedEndings.contains(m_tree.name(node)); }

    const SyntaxTree &m_tree;
    const EvaluationOptions &m_options;
    QHash<QStringView, Key> m_keys;
    Relevance m_result;
    std::vector<Unit> m_units;
    std::vector<NodeId> m_pending;
};

Key Survey::keyOf(QStringView name)
{
    const auto known = m_keys.constFind(name);
    return known == m_keys.cend() ? *m_keys.insert(name, static_cast<Key>(m_keys.size())) : *known;
}

void Survey::addStatement(NodeId node, QStringView className)
{
    const NodeKind kind = m_tree[node].kind;
    if (!holdsUnits(kind))
        return addUnit(node, className);
    for (const NodeId child : m_tree.children(node)) {
        if (!m_tree.isDocstring(node, child))
            addStatement(child, kind == NodeKind::Class ? m_tree.name(node) : className);
    }
}

void Survey::addUnit(NodeId root, QStringView className)
{
    Unit &unit = m_units.emplace_back();
    const bool isFunction = m_tree[root].kind == NodeKind::Function;
    if (!className.isEmpty())
        unit.defined.push_back(keyOf(className));
    if (!m_tree.name(root).isEmpty() && m_tree.name(root) != u"__init__")
        unit.defined.push_back(keyOf(m_tree.name(root)));
    for (m_pending.push_back(root); !m_pending.empty();) {
        const NodeId node = m_pending.back();
        m_pending.pop_back();
        throwIfStopped(m_tree.stop());
        addNode(node, isFunction, unit);
        const auto children = m_tree.children(node);
        // x.cuda() compiles nothing.
        if (m_tree[node].kind == NodeKind::Call && children.size() == 1
            && m_tree[children[0]].kind == NodeKind::Attribute && isWatched(children[0])) {
            m_pending.push_back(m_tree.children(children[0])[0]);
            continue;
        }
        for (const NodeId child : children) {
            if (!m_tree.isDocstring(node, child))
                m_pending.push_back(child);
        }
    }
}

void Survey::addNode(NodeId node, bool isInFunction, Unit &unit)
{
    const auto children = m_tree.children(node);
    switch (m_tree[node].kind) {
    case NodeKind::Name:
    case NodeKind::Attribute:
        unit.mentioned.push_back(keyOf(m_tree.name(node)));
        if (isWatched(node)) {
            unit.isRelevant = m_result.namesWatched = true;
            m_result.spellsWatched =
                m_result.spellsWatched || m_options.isWatched(m_tree.text(node).right(LongestSpelling));
        }
        break;
    case NodeKind::Literal:
        unit.isRelevant = unit.isRelevant || m_options.isWanted(m_tree.lexemes().literals[m_tree[node].literal]);
        break;
    case NodeKind::Function:
    case NodeKind::Lambda: unit.functions.push_back(node); break;
    case NodeKind::Declare:
        for (const NodeId name : children)
            addTarget(name, false, unit);
        break;
    case NodeKind::Assign:
    case NodeKind::Augment:
        // What a compiler gives back holds no code.
        if (!m_options.isThorough && m_tree[children.back()].kind == NodeKind::Call
            && isWatched(m_tree.children(children.back())[0]))
            break;
        for (const NodeId target : children.first(children.size() - 1))
            addTarget(target, isInFunction, unit);
        break;
    case NodeKind::Call:
        if (const QStringView method = m_tree.name(children[0]);
            m_tree[children[0]].kind == NodeKind::Attribute && (method == u"append" || method == u"extend"))
            addTarget(m_tree.children(children[0])[0], isInFunction, unit);
        break;
    default: break;
    }
}

void Survey::addTarget(NodeId target, bool isInFunction, Unit &unit)
{
    const NodeKind kind = m_tree[target].kind;
    if (kind == NodeKind::Attribute || (kind == NodeKind::Name && !isInFunction)) {
        unit.defined.push_back(keyOf(m_tree.name(target)));
    } else if (kind == NodeKind::Subscript) {
        addTarget(m_tree.children(target)[0], isInFunction, unit);
    } else if (kind == NodeKind::Tuple || kind == NodeKind::List) {
        for (const NodeId item : m_tree.children(target))
            addTarget(item, isInFunction, unit);
    }
}

Relevance Survey::run()
{
    constexpr int MostPasses = 8; // Callers that are further off than this add nothing to a kernel.
    addStatement(m_tree.root(), {});
    m_result.isRelevant.resize(m_tree.size());
    std::vector<bool> names(m_keys.size());
    const auto settle = [&](const Unit &unit) {
        throwIfStopped(m_tree.stop());
        if (!unit.isRelevant && std::ranges::none_of(unit.mentioned, [&names](Key key) -> bool { return names[key]; }))
            return false;
        for (const Key key : unit.defined)
            names[key] = true;
        for (const NodeId function : unit.functions)
            m_result.isRelevant[function] = true;
        m_result.isRelevant[m_tree.root()] = true;
        return true;
    };
    for (int pass = 0; pass < MostPasses; ++pass) {
        if (std::erase_if(m_units, settle) == 0)
            break;
    }
    return std::move(m_result);
}

} // namespace

Relevance relevanceOf(const SyntaxTree &tree, const EvaluationOptions &options)
{
    return Survey(tree, options).run();
}

} // namespace kernelpad::python
