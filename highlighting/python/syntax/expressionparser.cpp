#include "python/syntax/expressionparser.h"

#include <QScopedValueRollback>

namespace kernelpad::python::parsing {
namespace {

/// Precedence, from the loosest binding to the tightest.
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
    default: return isComparison(kind) ? CompareLevel : NoOperator;
    }
}

} // namespace

ExpressionParser::ExpressionParser(SyntaxTree &tree, Tokens tokens, int depth)
    : m_tree(tree)
    , m_depth(depth)
    , m_tokens(std::move(tokens))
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

bool ExpressionParser::expect(TokenKind kind, QStringView spelling)
{
    const bool isThere = accept(kind);
    if (!isThere)
        failHere(QT_TR_NOOP("Python expects “%1” here"), spelling);
    return isThere;
}

Range ExpressionParser::expectName()
{
    if (peek() == Name)
        return take().range;
    failHere(QT_TR_NOOP("Python expects a name here"));
    return Range::at(here());
}

void ExpressionParser::fail(Range range, const char *message, QStringView detail)
{
    if (!m_isPartlySkipped)
        m_tree.noteGrammarError(range, message, detail);
}

void ExpressionParser::failHere(const char *message, QStringView detail)
{
    const bool isAtEnd = peek() == End && m_index > 0;
    fail(isAtEnd ? Range::at(m_tokens[m_index - 1].range.end - 1, 1) : token().range, message, detail);
}

void ExpressionParser::failUnexpected()
{
    if (peek() == End)
        failHere(QT_TR_NOOP("Python expects more after this"));
    else if (peek() == String)
        failHere(QT_TR_NOOP("Python does not expect a string here"));
    else
        failHere(QT_TR_NOOP("Python does not expect “%1” here"), token().range.of(m_tree.source()));
}

void ExpressionParser::checkTarget(NodeId target, TargetUse use)
{
    const NodeKind kind = m_tree[target].kind;
    const bool isSequence = kind == NodeKind::Tuple || kind == NodeKind::List;
    if ((isSequence && use != TargetUse::Single) || (kind == NodeKind::Unpack && use == TargetUse::Assignment)) {
        for (const NodeId part : m_tree.children(target))
            checkTarget(part, use);
    } else if (kind != NodeKind::Name && kind != NodeKind::Attribute && kind != NodeKind::Subscript) {
        fail(m_tree[target].range, use == TargetUse::Deletion ? QT_TR_NOOP("This expression cannot be deleted")
                                                              : QT_TR_NOOP("This expression cannot be assigned to"));
    }
}

void ExpressionParser::beginStatement()
{
    m_isPartlySkipped = false;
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

NodeId ExpressionParser::expressionList(Extras extras)
{
    // A yield takes in all that follows, so it can only come first.
    return commaSeparated([&] { return expression(std::exchange(extras, extras & ~Extras(Yielded))); });
}

NodeId ExpressionParser::target()
{
    const NodeId node = peek() == Star ? expression(Starred) : operation(BarLevel);
    checkTarget(node, TargetUse::Assignment);
    return node;
}

NodeId ExpressionParser::targetList()
{
    return commaSeparated([this] { return target(); });
}

NodeId ExpressionParser::skipTooDeep()
{
    m_isPartlySkipped = true;
    const Offset begin = here();
    while (peek() != End && peek() != Comma && !token().isCloser())
        m_index = token().isOpener() && token().link >= 0 ? token().link + 1 : m_index + 1;
    const NodeId skipped = add({NodeKind::Opaque}, begin);
    m_tree.noteSkipped(m_tree[skipped].range);
    return skipped;
}

NodeId ExpressionParser::lambda()
{
    const Offset begin = take().range.begin;
    const NodeId signature = parameters(Colon);
    const QScopedValueRollback yields(m_hasYield, false);
    const NodeId body = expression();
    return add({NodeKind::Lambda, m_hasYield ? Yield : End}, begin, {Missing, signature, body});
}

NodeId ExpressionParser::expression(Extras extras)
{
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    if (m_depth > SyntaxTree::MaxDepth)
        return skipTooDeep();
    const Offset begin = here();
    if (peek() == Lambda)
        return lambda();
    if (extras.testFlag(Starred) && accept(Star))
        return add({NodeKind::Unpack, Star}, begin, {operation(BarLevel)});
    if (peek() == Yield) {
        if (!extras.testFlag(Yielded))
            failHere(QT_TR_NOOP("Here “%1” needs parentheses around it"), u"yield");
        ++m_index;
        m_hasYield = true;
        if (accept(From))
            return add({NodeKind::Yield, From}, begin, {expression()});
        return add({NodeKind::Yield}, begin, {startsExpression() ? expressionList() : Missing});
    }
    const NodeId value = operation(OrLevel);
    if (peek() == Walrus) {
        if (m_tree[value].kind != NodeKind::Name || m_tree[value].isParenthesised)
            failHere(QT_TR_NOOP("Only a name can stand before “:=”"));
        else if (!extras.testFlag(Named))
            failHere(QT_TR_NOOP("Here “%1” needs parentheses around it"), u":=");
        ++m_index;
        return add({NodeKind::Assign}, begin, {value, expression()});
    }
    if (!accept(If))
        return value;
    const NodeId condition = operation(OrLevel);
    return add({NodeKind::Conditional}, begin, {value, condition, expect(Else, u"else") ? expression() : Missing});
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
    NodeId left = operand(lowestLevel);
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

NodeId ExpressionParser::operand(int lowestLevel)
{
    const Offset begin = here();
    const TokenKind op = token().isAugmented ? End : peek();
    const auto nestedOperation = [this](int level) {
        const QScopedValueRollback nested(m_depth, m_depth + 1);
        return m_depth > SyntaxTree::MaxDepth ? skipTooDeep() : operation(level);
    };
    if (op == Not || op == Minus || op == Plus || op == Tilde || op == Await) {
        const bool followsAwait = m_index > 0 && m_tokens[m_index - 1].kind == Await;
        if ((op == Not && lowestLevel > NotLevel) || followsAwait)
            failUnexpected();
        ++m_index;
        return add({NodeKind::Unary, op}, begin, {nestedOperation(op == Not ? NotLevel : SignLevel)});
    }
    if (op == Star || op == DoubleStar) {
        failUnexpected();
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
    case Dot: return ellipsis();
    default: failUnexpected(); return Missing;
    }
}

NodeId ExpressionParser::ellipsis()
{
    const Offset begin = here();
    if (peek(1) == Dot && peek(2) == Dot && m_tokens[m_index + 2].range.begin == begin + 2)
        m_index += 2;
    else
        failUnexpected();
    ++m_index;
    return add({NodeKind::Opaque}, begin);
}

NodeId ExpressionParser::strings()
{
    const Offset begin = here();
    NodeList literals;
    const int first = token().link;
    while (peek() == String) {
        const auto &all = m_tree.lexemes().literals;
        if (all[token().link].isBytes != all[first].isBytes || all[token().link].isTemplate != all[first].isTemplate)
            failHere(QT_TR_NOOP("Bytes and t-strings can only be joined to their own kind"));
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
        ExpressionParser parser(m_tree, tokenize(m_tree.source(), field.expression, m_tree.lexemes(), m_tree.stop()),
                                m_depth + 1);
        const NodeId value = parser.expressionList(Starred | Yielded);
        if (parser.peek() != End)
            parser.failUnexpected();
        m_hasYield |= parser.m_hasYield;
        into.push_back(parser.peek() == End ? value : parser.add({NodeKind::Opaque}, field.range.begin, {value}));
        parseFields(field.specFields, into);
    }
}

NodeId ExpressionParser::unpackedItem(Enclosure enclosure)
{
    const Offset begin = here();
    if (peek() == DoubleStar && enclosure != Enclosure::Arguments && enclosure != Enclosure::Braces)
        failUnexpected();
    const TokenKind op = take().kind;
    const bool takesAnything = enclosure == Enclosure::Arguments || enclosure == Enclosure::Index;
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    if (m_depth > SyntaxTree::MaxDepth)
        return skipTooDeep();
    return add({NodeKind::Unpack, op}, begin, {takesAnything ? expression() : operation(BarLevel)});
}

NodeId ExpressionParser::comprehension(NodeId element, Offset begin)
{
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    if (m_depth > SyntaxTree::MaxDepth)
        return add({NodeKind::Opaque}, begin, {element, skipTooDeep()});
    NodeList parts{element};
    if (m_tree[element].kind == NodeKind::Unpack || m_tree[element].kind == NodeKind::Slice)
        failUnexpected();
    while (parts.size() < SyntaxTree::MaxDepth) {
        const Offset clause = here();
        if (accept(Async) ? expect(For, u"for") : accept(For)) {
            const NodeId variables = targetList();
            parts.push_back(
                add({NodeKind::ForClause}, clause, {variables, expect(In, u"in") ? operation(OrLevel) : Missing}));
        } else if (accept(If)) {
            parts.push_back(operation(OrLevel));
        } else {
            break;
        }
    }
    m_isPartlySkipped |= parts.size() == SyntaxTree::MaxDepth;
    return add({NodeKind::Comprehension}, begin, parts);
}

} // namespace kernelpad::python::parsing
