#include "python/eval/bindings.h"

#include "python/eval/knownnames.h"
#include "text/characters.h"

#include <QSet>

#include <deque>

namespace kernelpad::python {
namespace {

struct Namespace {
    NodeKind kind = NodeKind::Block; ///< Of the node that opens it. A Tuple is one of type parameters.
    Namespace *outer = nullptr;
    Range range;
    QHash<QStringView, Binding> names;

    void add(QStringView name, const Binding &binding)
    {
        const auto earlier = names.constFind(name);
        if (!name.isEmpty() && (earlier == names.cend() || binding.name.begin < earlier->name.begin))
            names.insert(name, binding);
    }

    bool sees(QStringView name) const
    {
        for (const Namespace *space = this; space; space = space->outer) {
            // A class's names are not visible in its methods.
            if ((space == this || space->kind != NodeKind::Class) && space->names.contains(name))
                return true;
        }
        return false;
    }
};

class BindingSurvey
{
public:
    explicit BindingSurvey(const SyntaxTree &tree)
        : m_tree(tree)
    {
    }

    std::vector<Range> unbound(std::span<const Range> alsoIn);
    std::vector<Binding> visibleAt(Offset offset);

private:
    struct Place {
        NodeId node;
        Namespace *space;
        bool isInField = false;
    };

    void visit(const Place &place);
    void visitDefinition(const Place &place);
    void visitComprehension(const Place &place);
    void bind(NodeId target, Namespace *space);
    bool mayBindAnything(const Place &place) const;
    bool isAskedFor(Range name) const
    {
        const auto next = std::ranges::upper_bound(m_alsoIn, name.begin, {}, &Range::begin);
        return next != m_alsoIn.begin() && std::prev(next)->contains(name);
    }
    void add(NodeId named, Binding::Kind kind, Namespace *space)
    {
        space->add(m_tree.name(named), {m_tree[named].name, kind});
    }
    Namespace *open(NodeKind kind, Namespace *outer, NodeId node)
    {
        return &m_spaces.emplace_back(Namespace{kind, outer, m_tree[node].range});
    }
    /// False if it stopped where the predicate holds.
    bool survey(const std::function<bool(const Place &)> &stopsAt);

    const SyntaxTree &m_tree;
    std::span<const Range> m_alsoIn;
    std::deque<Namespace> m_spaces;
    std::vector<Place> m_pending;
    std::vector<Place> m_uses;
    QSet<QStringView> m_spelled; ///< Outside fields, in a broken file: any of them may be meant as a binding.
};

void BindingSurvey::bind(NodeId target, Namespace *space)
{
    const NodeKind kind = m_tree[target].kind;
    if (kind == NodeKind::Name) {
        add(target, Binding::Kind::Variable, space);
    } else if (kind == NodeKind::Tuple || kind == NodeKind::List || kind == NodeKind::Unpack) {
        for (const NodeId part : m_tree.children(target))
            bind(part, space);
    }
}

bool BindingSurvey::mayBindAnything(const Place &place) const
{
    const NodeKind kind = m_tree[place.node].kind;
    const QStringView name = m_tree.name(place.node);
    if (kind == NodeKind::Name && (name == u"locals" || name == u"vars"))
        return place.space->kind == NodeKind::Block || place.space->kind == NodeKind::Class;
    return reachesAnywhere(m_tree, place.node) || (kind == NodeKind::Import && name == u"*")
           || isOneOf(name, {u"globals", u"get_ipython", u"global_enum", u"_convert_"});
}

void BindingSurvey::visitDefinition(const Place &place)
{
    const NodeKind kind = m_tree[place.node].kind;
    const auto children = m_tree.children(place.node);
    Namespace *outer = place.space;
    if (kind != NodeKind::Lambda) {
        add(place.node, kind == NodeKind::Class ? Binding::Kind::Class : Binding::Kind::Function, place.space);
        if (children[TypeParametersOfDefinition]) {
            outer = open(NodeKind::Tuple, outer, place.node);
            bind(children[TypeParametersOfDefinition], outer);
        }
    }
    Namespace *inner = open(kind, outer, place.node);
    if (kind != NodeKind::Class) {
        for (const NodeId parameter : m_tree.children(children[1]))
            add(parameter, Binding::Kind::Parameter, inner);
    }
    m_pending.push_back({children[0], place.space, place.isInField});
    m_pending.push_back({children[1], kind == NodeKind::Class ? outer : place.space, place.isInField});
    m_pending.push_back({children[2], inner, place.isInField});
}

void BindingSurvey::visitComprehension(const Place &place)
{
    Namespace *inner = open(NodeKind::Comprehension, place.space, place.node);
    bool isFirstLoop = true;
    for (const NodeId child : m_tree.children(place.node)) {
        if (m_tree[child].kind != NodeKind::ForClause) {
            m_pending.push_back({child, inner, place.isInField});
            continue;
        }
        const auto parts = m_tree.children(child);
        bind(parts[0], inner);
        m_pending.push_back({parts[1], std::exchange(isFirstLoop, false) ? place.space : inner, place.isInField});
    }
}

void BindingSurvey::visit(const Place &place)
{
    const NodeKind kind = m_tree[place.node].kind;
    const auto children = m_tree.children(place.node);
    Namespace *space = place.space;
    switch (kind) {
    case NodeKind::Function:
    case NodeKind::Lambda:
    case NodeKind::Class: return visitDefinition(place);
    case NodeKind::Comprehension: return visitComprehension(place);
    case NodeKind::Import: return add(place.node, Binding::Kind::Import, space);
    case NodeKind::Name:
        if (place.isInField || isAskedFor(m_tree[place.node].range))
            m_uses.push_back(place);
        return;
    case NodeKind::Assign:
        while (space->kind == NodeKind::Comprehension) // := assigns outside of it.
            space = space->outer;
        for (const NodeId target : children.first(children.size() - 1))
            bind(target, space);
        break;
    case NodeKind::Augment:
    case NodeKind::For:
    case NodeKind::Delete: bind(children[0], space); break; // Patterns and `except ... as` are Delete nodes too.
    case NodeKind::With:
        for (const NodeId item : children) {
            if (m_tree[item].kind == NodeKind::Pair)
                bind(m_tree.children(item)[1], space);
        }
        break;
    case NodeKind::Declare:
        for (const NodeId name : children)
            bind(name, m_tree[place.node].op == TokenKind::Global ? &m_spaces.front() : space);
        break;
    default: break;
    }
    for (const NodeId child : children)
        m_pending.push_back({child, place.space, place.isInField || kind == NodeKind::Literal});
}

bool BindingSurvey::survey(const std::function<bool(const Place &)> &stopsAt)
{
    for (m_pending.push_back({m_tree.root(), open(NodeKind::Block, nullptr, m_tree.root())}); !m_pending.empty();) {
        const Place place = m_pending.back();
        m_pending.pop_back();
        throwIfStopped(m_tree.stop());
        if (stopsAt(place))
            return false;
        if (m_tree.error() && !place.isInField)
            m_spelled.insert(m_tree.name(place.node));
        visit(place);
    }
    return true;
}

std::vector<Binding> BindingSurvey::visibleAt(Offset offset)
{
    survey([](const Place &) { return false; });
    const Namespace *innermost = &m_spaces.front();
    for (const Namespace &space : m_spaces) { // Each comes after those around it.
        if (space.range.touches(offset))
            innermost = &space;
    }
    // The name of a definition belongs to the scope around it.
    const auto isOwnName = [offset](const Binding &binding) { return binding.name.touches(offset); };
    if (innermost->outer && std::ranges::any_of(innermost->outer->names, isOwnName))
        innermost = innermost->outer;
    QSet<QStringView> seen;
    std::vector<Binding> bindings;
    for (const Namespace *space = innermost; space; space = space->outer) {
        if (space != innermost && space->kind == NodeKind::Class)
            continue;
        const auto first = countOf(bindings);
        for (const auto &[name, binding] : space->names.asKeyValueRange()) {
            if (!seen.contains(name))
                bindings.push_back(binding);
            seen.insert(name);
        }
        std::sort(bindings.begin() + first, bindings.end(),
                  [](auto &a, auto &b) { return a.name.begin < b.name.begin; });
    }
    return bindings;
}

std::vector<Range> BindingSurvey::unbound(std::span<const Range> alsoIn)
{
    m_alsoIn = alsoIn;
    if (!survey(std::bind_front(&BindingSurvey::mayBindAnything, this)))
        return {};
    std::vector<Range> unbound;
    for (const Place &use : m_uses) {
        throwIfStopped(m_tree.stop());
        const QStringView name = m_tree.name(use.node);
        // Python rewrites private names, and normalises those beyond ASCII.
        const bool mayBeRespelled = name.contains(u"__") || !std::ranges::all_of(name, isAscii);
        if (!use.space->sees(name) && !isBuiltIn(name) && !mayBeRespelled && !m_spelled.contains(name))
            unbound.push_back(m_tree[use.node].name);
    }
    std::ranges::sort(unbound, {}, &Range::begin);
    return unbound;
}

} // namespace

std::vector<Range> unboundNames(const SyntaxTree &tree, std::span<const Range> alsoIn)
{
    return BindingSurvey(tree).unbound(alsoIn);
}

std::vector<Binding> bindingsVisibleAt(const SyntaxTree &tree, Offset offset)
{
    return BindingSurvey(tree).visibleAt(offset);
}

} // namespace kernelpad::python
