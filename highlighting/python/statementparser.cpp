#include "python/expressionparser.h"

#include <QScopedValueRollback>

namespace kernelpad::python::parsing {
namespace {

class StatementParser : ExpressionParser
{
public:
    explicit StatementParser(SyntaxTree &tree)
        : ExpressionParser(tree, {0, lengthOf(tree.source())}, 0)
    {
        tree.reserve(tokenCount());
    }

    /// All following statements that are indented more than the given column.
    NodeId block(int outerIndent);

private:
    void statement(NodeList &into);
    void simpleStatements(NodeList &into);
    void simpleStatement(NodeList &into);
    NodeId assignment();
    void importStatement(NodeList &into);
    NodeList dottedName();
    NodeId suite(int indent);
    bool acceptClause(TokenKind keyword, int indent);
    NodeId optionalClause(TokenKind keyword, int indent);
    NodeId ifStatement(Offset begin, int indent);
    NodeId tryStatement(Offset begin, int indent);
    NodeId withStatement(Offset begin, int indent);
    NodeId matchStatement(Offset begin, int indent);
    NodeId definition(Offset begin, int indent);
    bool endsWithColon() const;

    NodeList m_decorators;
};

NodeId StatementParser::block(int outerIndent)
{
    const Offset begin = here();
    NodeList statements;
    while (token().kind != End && token().indent > outerIndent)
        statement(statements);
    return add({NodeKind::Block}, begin, statements);
}

NodeId StatementParser::suite(int indent)
{
    const Offset begin = here();
    NodeList statements;
    recover(Colon, statements);
    accept(Colon);
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    if (peek() == End && m_depth < SyntaxTree::MaxDepth / 2)
        return block(indent);
    simpleStatements(statements);
    return add({NodeKind::Block}, begin, statements);
}

bool StatementParser::acceptClause(TokenKind keyword, int indent)
{
    if (token().kind != keyword || token().indent != indent)
        return false;
    beginStatement();
    return accept(keyword);
}

NodeId StatementParser::optionalClause(TokenKind keyword, int indent)
{
    return acceptClause(keyword, indent) ? suite(indent) : Missing;
}

bool StatementParser::endsWithColon() const
{
    int last = 0;
    while (peek(last + 1) != End)
        ++last;
    return peek(last) == Colon;
}

void StatementParser::statement(NodeList &into)
{
    beginStatement();
    const Offset begin = here();
    const int indent = token().indent;
    accept(Async);
    if (accept(At)) {
        m_decorators.push_back(expression());
        simpleStatements(into);
    } else if (peek() == Def || peek() == Class) {
        into.push_back(definition(begin, indent));
    } else if (accept(If)) {
        into.push_back(ifStatement(begin, indent));
    } else if (accept(For)) {
        into.push_back(
            add({NodeKind::For}, begin,
                {targetList(), accept(In) ? expressionList() : Missing, suite(indent), optionalClause(Else, indent)}));
    } else if (accept(While)) {
        into.push_back(add({NodeKind::While}, begin, {expression(), suite(indent), optionalClause(Else, indent)}));
    } else if (accept(Try)) {
        into.push_back(tryStatement(begin, indent));
    } else if (accept(With)) {
        into.push_back(withStatement(begin, indent));
    } else if (peek() == Name && token().range.of(m_tree.source()) == u"match" && endsWithColon()) {
        into.push_back(matchStatement(begin, indent));
    } else {
        simpleStatements(into);
    }
}

NodeId StatementParser::ifStatement(Offset begin, int indent)
{
    NodeList parts;
    do {
        parts.push_back(expression());
        parts.push_back(suite(indent));
    } while (acceptClause(Elif, indent));
    parts.push_back(optionalClause(Else, indent));
    return add({NodeKind::If}, begin, parts);
}

NodeId StatementParser::tryStatement(Offset begin, int indent)
{
    NodeList parts{suite(indent), Missing, Missing};
    while (acceptClause(Except, indent))
        parts.push_back(suite(indent));
    parts[1] = optionalClause(Else, indent);
    parts[2] = optionalClause(Finally, indent);
    return add({NodeKind::Try}, begin, parts);
}

NodeId StatementParser::withStatement(Offset begin, int indent)
{
    NodeList parts;
    do {
        const NodeId value = expression();
        if (m_tree[value].kind == NodeKind::Tuple)
            parts.append(m_tree.children(value).data(), m_tree[value].childCount);
        else
            parts.push_back(accept(As) ? add({NodeKind::Pair}, begin, {value, expression()}) : value);
    } while (accept(Comma));
    parts.push_back(suite(indent));
    return add({NodeKind::With}, begin, parts);
}

NodeId StatementParser::matchStatement(Offset begin, int indent)
{
    take();
    NodeList parts{expressionList()};
    while (peek() != End)
        take();
    while (token().kind != End && token().indent > indent) {
        beginStatement();
        const Token &keyword = take();
        // Which names a pattern captures is not worked out: every name in it gets an unknown value.
        const NodeId pattern = add({NodeKind::Delete}, keyword.range.begin, {expressionList()});
        parts.push_back(add({NodeKind::Block}, keyword.range.begin, {pattern, suite(keyword.indent)}));
    }
    return add({NodeKind::Match}, begin, parts);
}

NodeId StatementParser::definition(Offset begin, int indent)
{
    const bool isClass = take().kind == Class;
    const Range name = peek() == Name ? take().range : Range::at(here());
    const NodeId decorators = add({NodeKind::Tuple}, begin, std::exchange(m_decorators, {}));
    if (peek() == OpenBracket) { // type parameters
        while (peek() != End && take().kind != CloseBracket) {
        }
    }
    NodeId signature = Missing;
    if (isClass && peek() == OpenParen) {
        NodeList bases;
        arguments(bases);
        signature = add({NodeKind::Tuple}, begin, bases);
    } else if (accept(OpenParen)) {
        signature = parameters(CloseParen);
    }
    return add({.kind = isClass ? NodeKind::Class : NodeKind::Function, .name = name}, begin,
               {decorators, signature, suite(indent)});
}

void StatementParser::simpleStatements(NodeList &into)
{
    while (peek() != End) {
        simpleStatement(into);
        const Offset begin = here();
        NodeList leftOver;
        recover(Semicolon, leftOver);
        if (!leftOver.empty())
            into.push_back(add({NodeKind::Opaque}, begin, leftOver));
        if (peek() != End)
            take();
    }
}

void StatementParser::simpleStatement(NodeList &into)
{
    const Offset begin = here();
    switch (const TokenKind keyword = peek()) {
    case Return:
    case Raise:
    case Del: {
        take();
        const NodeKind kind = keyword == Return  ? NodeKind::Return
                              : keyword == Raise ? NodeKind::Raise
                                                 : NodeKind::Delete;
        into.push_back(add({kind}, begin, {expressionList()}));
        break;
    }
    case Break:
    case Continue: into.push_back(add({NodeKind::Jump, take().kind}, begin)); break;
    case Global:
    case Nonlocal: {
        NodeList names;
        for (take(); peek() == Name; accept(Comma))
            names.push_back(nameNode());
        into.push_back(add({NodeKind::Declare, keyword}, begin, names));
        break;
    }
    case Import:
    case From: importStatement(into); break;
    default: into.push_back(assignment());
    }
}

NodeId StatementParser::assignment()
{
    const Offset begin = here();
    NodeList parts{expressionList()};
    if (peek() != End && token().isAugmented) {
        const TokenKind op = take().kind;
        return add({NodeKind::Augment, op}, begin, {parts.front(), expressionList()});
    }
    if (accept(Colon))
        expression(); // the annotation
    while (accept(Assign))
        parts.push_back(expressionList());
    return parts.size() == 1 ? parts.front() : add({NodeKind::Assign}, begin, parts);
}

NodeList StatementParser::dottedName()
{
    NodeList names;
    while (peek() == Name || peek() == Dot) {
        if (!accept(Dot))
            names.push_back(nameNode());
    }
    return names;
}

void StatementParser::importStatement(NodeList &into)
{
    const Offset begin = here();
    const bool isFrom = take().kind == From;
    const NodeList module = isFrom ? dottedName() : NodeList();
    accept(Import);
    accept(OpenParen);
    if (peek() == Star)
        into.push_back(add({.kind = NodeKind::Import, .name = take().range}, begin));
    for (; peek() == Name; accept(Comma)) {
        const NodeList imported = dottedName();
        NodeList path = module;
        path.append(imported.constData(), imported.size());
        const bool isRenamed = accept(As) && peek() == Name;
        const Range name = isRenamed ? take().range : m_tree[imported.front()].name;
        into.push_back(
            add({.kind = NodeKind::Import, .op = isFrom || isRenamed ? As : End, .name = name}, begin, path));
    }
    accept(CloseParen);
}

} // namespace
} // namespace kernelpad::python::parsing

namespace kernelpad::python {

SyntaxTree parse(QString source)
{
    SyntaxTree tree(std::move(source));
    parsing::StatementParser(tree).block(-1);
    return tree;
}

} // namespace kernelpad::python
