#include "python/expressionparser.h"

#include <QScopedValueRollback>

namespace kernelpad::python::parsing {
namespace {

enum Level {
    NoOperator,
    OrLevel,
    AndLevel,
    NotLevel,
    CompareLevel,
    BarLevel,
    CaretLevel,
    AmpersandLevel,
    ShiftLevel,
    SumLevel,
    ProductLevel,
    SignLevel
};

int levelOf(TokenKind kind)
{
    switch (kind) {
    case Or: return OrLevel;
    case And: return AndLevel;
    case In:
    case Is: return CompareLevel;
    case Bar: return BarLevel;
    case Caret: return CaretLevel;
    case Ampersand: return AmpersandLevel;
    case ShiftLeft:
    case ShiftRight: return ShiftLevel;
    case Plus:
    case Minus: return SumLevel;
    case Star:
    case Slash:
    case DoubleSlash:
    case Percent:
    case At: return ProductLevel;
    default: return kind >= Less && kind <= IsNot ? CompareLevel : NoOperator;
    }
}

} // namespace

ExpressionParser::ExpressionParser(SyntaxTree &tree, Range range, int depth)
    : m_tree(tree)
    , m_depth(depth)
    , m_tokens(tokenize(tree.source(), range, tree.lexemes()))
    , m_statementEnd(countOf(m_tokens) - 1)
{
}

bool ExpressionParser::accept(TokenKind kind)
{
    if (peek() != kind || token().isAugmented)
        return false;
    ++m_index;
    return true;
}

void ExpressionParser::beginStatement()
{
    m_statementEnd = m_index + 1;
    while (!m_tokens[m_statementEnd].startsStatement)
        ++m_statementEnd;
}

NodeId ExpressionParser::add(Node node, Offset begin, const NodeList &children)
{
    node.range = {begin, m_index > 0 ? std::max(begin, m_tokens[m_index - 1].range.end) : begin};
    return m_tree.add(node, {children.constData(), std::size_t(children.size())});
}

NodeId ExpressionParser::nameNode()
{
    const Range name = take().range;
    return add({.kind = NodeKind::Name, .name = name}, name.begin);
}

bool ExpressionParser::startsExpression() const
{
    static constexpr std::array Starters{Name,  String, Number, OpenParen,  OpenBracket, OpenBrace, None,
                                         True,  False,  Minus,  Plus,       Tilde,       Not,       Lambda,
                                         Await, Yield,  Star,   DoubleStar, Dot};
    return std::ranges::find(Starters, peek()) != Starters.end() && !token().isAugmented;
}

void ExpressionParser::recover(TokenKind stop, NodeList &into)
{
    while (peek() != End && peek() != stop && !(token().isCloser() && token().link >= 0)) {
        if (startsExpression())
            into.push_back(expression());
        else if (token().isOpener() && token().link >= 0)
            m_index = token().link + 1;
        else
            ++m_index;
    }
}

template <typename ParseItem>
NodeId ExpressionParser::commaSeparated(ParseItem parseItem)
{
    const Offset begin = here();
    const NodeId first = parseItem();
    if (peek() != Comma)
        return first;
    NodeList all{first};
    while (accept(Comma) && startsExpression())
        all.push_back(parseItem());
    return add({NodeKind::Tuple}, begin, all);
}

NodeId ExpressionParser::expressionList()
{
    return commaSeparated([this] { return expression(); });
}

NodeId ExpressionParser::targetList()
{
    return commaSeparated([this] { return operation(BarLevel); });
}

NodeId ExpressionParser::skipTooDeep()
{
    const Offset begin = here();
    while (peek() != End && peek() != Comma && !token().isCloser())
        m_index = token().isOpener() && token().link >= 0 ? token().link + 1 : m_index + 1;
    return add({NodeKind::Opaque}, begin);
}

NodeId ExpressionParser::expression()
{
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    if (m_depth > SyntaxTree::MaxDepth)
        return skipTooDeep();
    const Offset begin = here();
    if (accept(Lambda)) {
        const NodeId signature = parameters(Colon);
        return add({NodeKind::Lambda}, begin, {Missing, signature, expression()});
    }
    if (accept(Yield)) {
        const TokenKind op = accept(From) ? From : End;
        return add({NodeKind::Yield, op}, begin, {expressionList()});
    }
    const NodeId value = operation(OrLevel);
    if (accept(Walrus))
        return add({NodeKind::Assign}, begin, {value, expression()});
    if (!accept(If))
        return value;
    const NodeId condition = operation(OrLevel);
    return add({NodeKind::Conditional}, begin, {value, condition, accept(Else) ? expression() : Missing});
}

TokenKind ExpressionParser::peekOperator() const
{
    if (peek() == Not)
        return peek(1) == In ? NotIn : End;
    if (peek() == Is && peek(1) == Not)
        return IsNot;
    return token().isAugmented ? End : peek();
}

NodeId ExpressionParser::operation(int lowestLevel)
{
    const Offset begin = here();
    NodeId left = operand();
    for (int level = levelOf(peekOperator()); level >= lowestLevel; level = levelOf(peekOperator())) {
        // A flat chain, so that ten thousand added strings do not nest ten thousand deep.
        NodeList operands{left};
        for (TokenKind op = peekOperator(); levelOf(op) == level; op = peekOperator()) {
            m_index += op == NotIn || op == IsNot ? 2 : 1;
            const NodeId right = operation(level + 1);
            operands.push_back(right == Missing ? add({NodeKind::Opaque}, here()) : right);
            m_tree[operands.back()].joiner = op;
        }
        left = add({NodeKind::Chain}, begin, operands);
    }
    return left;
}

NodeId ExpressionParser::operand()
{
    const Offset begin = here();
    const TokenKind op = token().isAugmented ? End : peek();
    const auto nestedOperation = [this](int level) {
        const QScopedValueRollback nested(m_depth, m_depth + 1);
        return m_depth > SyntaxTree::MaxDepth ? skipTooDeep() : operation(level);
    };
    if (op == Not || op == Minus || op == Plus || op == Tilde || op == Await) {
        ++m_index;
        return add({NodeKind::Unary, op}, begin, {nestedOperation(op == Not ? CompareLevel : SignLevel)});
    }
    if (op == Star || op == DoubleStar) {
        ++m_index;
        return add({NodeKind::Unpack, op}, begin, {nestedOperation(BarLevel)});
    }
    const NodeId base = postfix();
    if (!accept(DoubleStar))
        return base;
    const NodeId exponent = nestedOperation(SignLevel);
    if (exponent == Missing)
        return add({NodeKind::Opaque}, begin, {base});
    m_tree[exponent].joiner = DoubleStar;
    return add({NodeKind::Chain}, begin, {base, exponent});
}

NodeId ExpressionParser::postfix()
{
    const Offset begin = here();
    NodeId value = atom();
    const QScopedValueRollback nested(m_depth);
    for (; value != Missing; ++m_depth) {
        const bool isAttribute = peek() == Dot && peek(1) == Name;
        if (!isAttribute && peek() != OpenParen && peek() != OpenBracket)
            break;
        if (m_depth > SyntaxTree::MaxDepth)
            return add({NodeKind::Opaque}, begin, {value, skipTooDeep()});
        if (isAttribute) {
            ++m_index;
            value = add({.kind = NodeKind::Attribute, .name = take().range}, begin, {value});
        } else if (peek() == OpenBracket) {
            value = subscript(value, begin);
        } else {
            NodeList children{value};
            arguments(children);
            value = add({NodeKind::Call}, begin, children);
        }
    }
    return value;
}

NodeId ExpressionParser::atom()
{
    const Offset begin = here();
    switch (peek()) {
    case Name: return nameNode();
    case String: return strings();
    case OpenParen:
    case OpenBracket:
    case OpenBrace: return display();
    case Number: ++m_index; return add({NodeKind::Number}, begin);
    case None:
    case True:
    case False: return add({NodeKind::Constant, take().kind}, begin);
    case Dot:
        while (accept(Dot)) {
        }
        return add({NodeKind::Opaque}, begin);
    default: return Missing;
    }
}

NodeId ExpressionParser::strings()
{
    const Offset begin = here();
    NodeList literals;
    while (peek() == String) {
        const Token &string = take();
        NodeList fields;
        // A copy: parsing the fields adds literals, which moves this one.
        parseFields(std::vector(m_tree.lexemes().literals[string.link].fields), fields);
        literals.push_back(add({.kind = NodeKind::Literal, .literal = string.link}, string.range.begin, fields));
    }
    return add({NodeKind::Strings}, begin, literals);
}

void ExpressionParser::parseFields(const std::vector<Field> &fields, NodeList &into)
{
    for (const Field &field : fields) {
        ExpressionParser parser(m_tree, field.expression, m_depth + 1);
        const NodeId value = parser.expressionList();
        into.push_back(parser.peek() == End ? value : parser.add({NodeKind::Opaque}, field.range.begin, {value}));
        parseFields(field.specFields, into);
    }
}

void ExpressionParser::items(TokenKind closer, NodeList &into)
{
    const int closerIndex = take().link;
    while (peek() != End && !(token().isCloser() && token().link >= 0)) {
        const Offset begin = here();
        NodeList parts{item(closer)};
        const int itemEnd = m_index;
        recover(Comma, parts);
        into.push_back(m_index == itemEnd ? parts.front() : add({NodeKind::Opaque}, begin, parts));
        accept(Comma);
    }
    if (closerIndex >= 0)
        m_index = closerIndex + 1;
}

NodeId ExpressionParser::item(TokenKind closer)
{
    const Offset begin = here();
    if (peek() == Name && peek(1) == Assign) {
        const Range name = take().range;
        ++m_index;
        return add({.kind = NodeKind::Keyword, .name = name}, begin, {expression()});
    }
    NodeId value = expression();
    // A dict's entry, or an item of `with (a as b, c as d):`.
    if ((closer == CloseBrace && accept(Colon)) || (closer == CloseParen && accept(As))) {
        value = add({NodeKind::Pair}, begin, {value, expression()});
    } else if (closer == CloseBracket && accept(Colon)) {
        const NodeId upper = expression();
        value = add({NodeKind::Slice}, begin, {value, upper, accept(Colon) ? expression() : Missing});
    }
    return peek() == For || peek() == Async ? comprehension(value, begin) : value;
}

NodeId ExpressionParser::comprehension(NodeId element, Offset begin)
{
    NodeList parts{element};
    while (parts.size() < SyntaxTree::MaxDepth) {
        const Offset clause = here();
        accept(Async);
        if (accept(For)) {
            const NodeId target = targetList();
            parts.push_back(add({NodeKind::ForClause}, clause, {target, accept(In) ? operation(OrLevel) : Missing}));
        } else if (accept(If)) {
            parts.push_back(operation(OrLevel));
        } else {
            break;
        }
    }
    return add({NodeKind::Comprehension}, begin, parts);
}

void ExpressionParser::arguments(NodeList &into)
{
    items(CloseParen, into);
}

NodeId ExpressionParser::subscript(NodeId value, Offset begin)
{
    NodeList indices;
    items(CloseBracket, indices);
    const NodeId index = indices.size() == 1 ? indices.front() : add({NodeKind::Tuple}, begin, indices);
    return add({NodeKind::Subscript}, begin, {value, index});
}

NodeId ExpressionParser::display()
{
    const Offset begin = here();
    const TokenKind opener = peek();
    NodeList all;
    items(opener == OpenParen ? CloseParen : opener == OpenBracket ? CloseBracket : CloseBrace, all);
    const NodeKind firstKind = all.empty() ? NodeKind::Pair : m_tree[all.front()].kind;
    if (all.size() == 1 && firstKind == NodeKind::Comprehension) {
        m_tree[all.front()].op = opener;
        return all.front();
    }
    if (opener == OpenBracket)
        return add({NodeKind::List}, begin, all);
    if (opener == OpenBrace) {
        const bool isDict = firstKind == NodeKind::Pair || m_tree[all.front()].op == DoubleStar;
        return add({isDict ? NodeKind::Dict : NodeKind::Set}, begin, all);
    }
    if (all.size() == 1 && m_tokens[m_index - 2].kind != Comma)
        return all.front();
    return add({NodeKind::Tuple}, begin, all);
}

NodeId ExpressionParser::parameters(TokenKind closer)
{
    const Offset begin = here();
    NodeList all;
    while (peek() != End && !accept(closer)) {
        const Offset start = here();
        const TokenKind op = peek() == Star || peek() == DoubleStar ? take().kind : End;
        const Range name = peek() == Name ? take().range : Range::at(start);
        if (closer != Colon && accept(Colon))
            expression();
        const NodeId byDefault = accept(Assign) ? expression() : Missing;
        if (!name.isEmpty() || op == Star)
            all.push_back(add({.kind = NodeKind::Keyword, .op = op, .name = name}, start, {byDefault}));
        accept(Slash);
        if (!accept(Comma) && peek() != closer)
            break;
    }
    return add({NodeKind::Tuple}, begin, all);
}

} // namespace kernelpad::python::parsing
