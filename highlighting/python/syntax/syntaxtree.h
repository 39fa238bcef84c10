#pragma once

#include "python/syntax/tokenizer.h"

#include <span>

namespace kernelpad::python {

/// The comment after each kind lists its children. A part that is left out is a Missing node.
enum class NodeKind : quint8 {
    Missing,
    Opaque, ///< Any children. Broken or of no interest; its value is unknown.
    Name,
    Number,
    Constant,      ///< op is None, True or False.
    Strings,       ///< Adjacent literals: Literal...
    Literal,       ///< One expression per field, each followed by those of its spec.
    Attribute,     ///< value; has a name.
    Call,          ///< callee, argument...
    Keyword,       ///< value; has a name. Also a parameter with its default; op is Star, DoubleStar or Slash.
    Unpack,        ///< value; op is Star or DoubleStar.
    Subscript,     ///< value, index
    Slice,         ///< lower, upper, step
    Chain,         ///< Operands of one precedence level; each but the first has its joiner set.
    Unary,         ///< operand; has an op.
    Conditional,   ///< value, condition, alternative
    List,          ///< item...
    Tuple,         ///< item...
    Set,           ///< item...
    Dict,          ///< Pair or Unpack...
    Pair,          ///< key, value
    Comprehension, ///< element, ForClause or condition...
    ForClause,     ///< target, iterable
    Lambda,        ///< decorators, parameters, body; op is as for a Function.
    Yield,         ///< value
    Assign,        ///< target..., value. Also the := expression.
    Augment,       ///< target, value; has an op.
    Block,         ///< statement...
    If,            ///< (condition, Block)..., and a last Block for else.
    For,           ///< target, iterable, body, else
    While,         ///< condition, body, else
    Try,           ///< body, else, finally, handler...
    With,          ///< Pair of value and target..., body
    Match,         ///< subject, body of a case...
    Function,      ///< decorators, parameters, body, type parameters; has a name. op is Yield if a call only starts it.
    Class,         ///< decorators, bases, body, type parameters; has a name.
    Return,        ///< value
    Raise,         ///< value
    Jump,          ///< op is Break or Continue.
    Import,  ///< The Names of a dotted path; has the name that it binds, or * . op is As unless it binds the root.
             ///< The path of a relative import starts with a Missing node.
    Declare, ///< Name...; op is Global or Nonlocal.
    Delete,  ///< target
};

using NodeId = int;

// Places among a node's children.
constexpr int ElseOfFor = 3;
constexpr int FirstHandlerOfTry = 3;
constexpr int TypeParametersOfDefinition = 3;

struct Node {
    NodeKind kind = NodeKind::Missing;
    TokenKind op = TokenKind::End;
    TokenKind joiner = TokenKind::End;
    bool isParenthesised = false;
    Range range;
    Range name;
    int literal = -1;
    int firstChild = 0;
    int childCount = 0;
};

/// A parsed file. The nodes lie in one array, so that neither building nor freeing it recurses.
class SyntaxTree
{
public:
    static constexpr NodeId MissingNode = 0;
    /// Deeper brackets, blocks or call chains become Opaque. CPython stops at 100 blocks and 200 brackets.
    static constexpr int MaxDepth = 200;

    SyntaxTree(QString source, std::stop_token stop)
        : m_source(std::move(source))
        , m_stop(std::move(stop))
    {
    }

    const QString &source() const { return m_source; }
    /// Every long loop over the tree, or over what is made from it, gives this to throwIfStopped.
    const std::stop_token &stop() const { return m_stop; }
    const Lexemes &lexemes() const { return m_lexemes; }
    Lexemes &lexemes() { return m_lexemes; }

    /// The first place that Python would refuse. What follows it cannot be judged.
    const std::optional<SyntaxError> &error() const
    {
        const auto &lexical = m_lexemes.error;
        return lexical && (!m_error || lexical->range.begin <= m_error->range.begin) ? lexical : m_error;
    }
    /// Only the first that the parser meets counts, since later ones may follow from it.
    void noteGrammarError(Range range, const char *message, QStringView detail)
    {
        if (!m_error)
            noteError(m_error, range, message, detail);
    }

    /// The parts that were too deep to read.
    const std::vector<Range> &skipped() const { return m_skipped; }
    void noteSkipped(Range range) { m_skipped.push_back(range); }

    int size() const { return countOf(m_nodes); }
    /// The Block of the module, which is added last.
    NodeId root() const { return size() - 1; }
    const Node &operator[](NodeId id) const { return m_nodes[id]; }
    Node &operator[](NodeId id) { return m_nodes[id]; }
    std::span<const NodeId> children(NodeId id) const
    {
        return std::span(m_children).subspan(m_nodes[id].firstChild, m_nodes[id].childCount);
    }
    /// How many nodes a statement or a function consists of. They lie just before it.
    int sizeOf(NodeId id) const
    {
        const auto isEarlier = [&](const Node &node) { return node.range.end <= m_nodes[id].range.begin; };
        const auto last = m_nodes.begin() + id;
        return static_cast<int>(last - std::partition_point(m_nodes.begin(), last, isEarlier)) + 1;
    }
    /// Any string that is a statement of its own counts.
    bool isDocstring(NodeId parent, NodeId child) const
    {
        return m_nodes[parent].kind == NodeKind::Block && m_nodes[child].kind == NodeKind::Strings;
    }
    QStringView text(NodeId id) const { return m_nodes[id].range.of(m_source); }
    QStringView name(NodeId id) const { return m_nodes[id].name.of(m_source); }

    void reserve(int nodeCount)
    {
        m_nodes.reserve(nodeCount);
        m_children.reserve(nodeCount);
    }
    NodeId add(Node node, std::span<const NodeId> children)
    {
        throwIfStopped(m_stop);
        node.firstChild = countOf(m_children);
        node.childCount = countOf(children);
        for (const NodeId child : children)
            m_children.push_back(child);
        m_nodes.push_back(node);
        return root();
    }

private:
    QString m_source;
    std::stop_token m_stop;
    Lexemes m_lexemes;
    std::optional<SyntaxError> m_error;
    std::vector<Range> m_skipped;
    std::vector<Node> m_nodes{Node{}};
    std::vector<NodeId> m_children;
};

/// Parses any text. What is not Python becomes Opaque nodes that still hold the expressions in it,
/// and sets the tree's error. Throws Stopped if that is asked for.
SyntaxTree parse(QString source, const Script &script, std::stop_token stop = {});
SyntaxTree parse(const QString &source);

} // namespace kernelpad::python
