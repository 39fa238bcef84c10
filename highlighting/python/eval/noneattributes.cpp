#include "python/eval/noneattributes.h"

#include "text/characters.h"

namespace kernelpad::python {
namespace {

bool isConstant(const SyntaxTree &tree, NodeId node, TokenKind which)
{
    return tree[node].kind == NodeKind::Constant && tree[node].op == which;
}

bool isOfSelf(const SyntaxTree &tree, NodeId node)
{
    return tree[node].kind == NodeKind::Attribute && tree.text(tree.children(node).front()) == u"self";
}

/// The x of `self.x = None`, or of PyTorch's `self.register_parameter("x", None)`.
std::optional<Range> nameSetToNone(const SyntaxTree &tree, NodeId statement)
{
    const auto parts = tree.children(statement);
    if (parts.size() < 2 || !isOfSelf(tree, parts.front()) || !isConstant(tree, parts.back(), TokenKind::None))
        return std::nullopt;
    if (tree[statement].kind == NodeKind::Assign)
        return tree[parts.front()].name;
    const bool registers = tree[statement].kind == NodeKind::Call && tree[parts[1]].kind == NodeKind::Strings
                           && isOneOf(tree.name(parts.front()), {u"register_parameter", u"register_buffer"});
    if (!registers)
        return std::nullopt;
    return Range{tree[parts[1]].range.begin + 1, tree[parts[1]].range.end - 1};
}

/// How many assignments in a node are to self.name.
int assignmentsTo(const SyntaxTree &tree, NodeId node, QStringView name)
{
    int count = 0;
    for (NodeId inner = node - tree.sizeOf(node) + 1; inner < node; ++inner) {
        const auto parts = tree.children(inner);
        if (tree[inner].kind == NodeKind::Assign && isOfSelf(tree, parts.front()) && tree.name(parts.front()) == name)
            ++count;
    }
    return count;
}

void addThoseOf(const SyntaxTree &tree, NodeId type, NodeId constructor, std::vector<NoneAttribute> &found)
{
    constexpr std::size_t PartsOfIfElse = 3;
    const auto isOffByDefault = [&](NodeId flag) {
        return std::ranges::any_of(tree.children(tree.children(constructor)[1]), [&](NodeId parameter) {
            const auto given = tree.children(parameter);
            return tree.name(parameter) == tree.text(flag) && !given.empty()
                   && isConstant(tree, given.front(), TokenKind::False);
        });
    };
    for (const NodeId branching : tree.children(tree.children(constructor)[2])) {
        const auto parts = tree.children(branching);
        if (tree[branching].kind != NodeKind::If || parts.size() != PartsOfIfElse || !isOffByDefault(parts.front()))
            continue;
        for (const NodeId statement : tree.children(parts.back())) {
            const auto name = nameSetToNone(tree, statement);
            const QStringView text = name ? name->of(tree.source()) : QStringView();
            if (name && assignmentsTo(tree, type, text) == assignmentsTo(tree, branching, text))
                found.push_back({tree[type].range, *name, tree[parts.front()].range});
        }
    }
}

} // namespace

std::vector<NoneAttribute> attributesLeftNone(const SyntaxTree &tree)
{
    std::vector<NoneAttribute> found;
    for (const NodeId type : tree.children(tree.root())) {
        if (tree[type].kind != NodeKind::Class)
            continue;
        for (const NodeId member : tree.children(tree.children(type)[2])) {
            if (tree[member].kind == NodeKind::Function && tree.name(member) == u"__init__")
                addThoseOf(tree, type, member, found);
        }
    }
    return found;
}

} // namespace kernelpad::python
