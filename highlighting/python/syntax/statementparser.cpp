#include "python/syntax/statementparser.h"

#include "python/syntax/spelling.h"

#include <QScopedValueRollback>

namespace kernelpad::python::parsing {

StatementParser::StatementParser(SyntaxTree &tree, const Script &script)
    : PatternParser(tree, tokenize(tree.source(), script, tree.lexemes(), tree.stop()), 0)
{
    tree.reserve(tokenCount());
    checkIndentation(tree.source(), tokens(), tree.lexemes().error);
    for (const Range cell : script.cells) {
        if (const qsizetype zero = cell.of(tree.source()).indexOf(QChar::Null); zero >= 0)
            noteStrayCharacter(tree.source(), cell.begin + static_cast<Offset>(zero), tree.lexemes().error);
    }
}

NodeId StatementParser::block(int outerIndent)
{
    const Offset begin = here();
    const int indent = outerIndent < 0 ? 0 : token().indent;
    NodeList statements;
    while (token().kind != End && token().indent > outerIndent) {
        beginStatement();
        if (token().indent != indent)
            failHere(QT_TR_NOOP("This line is indented, but no block starts here"));
        statement(statements);
    }
    return add({NodeKind::Block}, begin, statements);
}

void StatementParser::endHead(NodeList &strays)
{
    if (expect(Colon, u":"))
        return;
    recover(Colon, strays);
    accept(Colon);
}

bool StatementParser::expectBlock(int indent)
{
    const bool hasBlock = token().kind != End && token().indent > indent;
    if (!hasBlock)
        failHere(QT_TR_NOOP("An indented block must follow this line"));
    return hasBlock;
}

NodeId StatementParser::suite(int indent)
{
    const Offset begin = here();
    NodeList statements;
    endHead(statements);
    const QScopedValueRollback nested(m_depth, m_depth + 1);
    if (peek() == End && m_depth < SyntaxTree::MaxDepth / 2) {
        expectBlock(indent);
        return block(indent);
    }
    simpleStatements(statements);
    return add({NodeKind::Block}, begin, statements);
}

NodeId StatementParser::loopBody(int indent)
{
    const QScopedValueRollback inside(m_isInLoop, true);
    return suite(indent);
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
    const Offset begin = here();
    const int indent = token().indent;
    const bool isAsync = accept(Async);
    if (isAsync && peek() != Def && peek() != For && peek() != With)
        failUnexpected();
    if (accept(At)) {
        decorator(indent, into);
    } else if (peek() == Def || peek() == Class) {
        into.push_back(definition(begin, indent, isAsync));
    } else if (accept(If)) {
        into.push_back(ifStatement(begin, indent));
    } else if (accept(For)) {
        into.push_back(add({NodeKind::For}, begin,
                           {targetList(), expect(In, u"in") ? expressionList() : Missing, loopBody(indent),
                            optionalClause(Else, indent)}));
    } else if (accept(While)) {
        into.push_back(
            add({NodeKind::While}, begin, {expression(Named), loopBody(indent), optionalClause(Else, indent)}));
    } else if (accept(Try)) {
        into.push_back(tryStatement(begin, indent));
    } else if (accept(With)) {
        into.push_back(withStatement(begin, indent));
    } else if (isAtWord(u"match") && endsWithColon()) {
        into.push_back(matchStatement(begin, indent));
    } else {
        simpleStatements(into);
    }
}

void StatementParser::decorator(int indent, NodeList &into)
{
    m_decorators.push_back(expression(Named));
    const TokenKind next = token().kind == Async ? std::next(&token())->kind : token().kind;
    if (peek() != End)
        failUnexpected();
    else if (token().indent < indent || (next != At && next != Def && next != Class))
        failHere(QT_TR_NOOP("A function or a class must follow this decorator"));
    simpleStatements(into);
}

NodeId StatementParser::ifStatement(Offset begin, int indent)
{
    NodeList parts;
    do {
        parts.push_back(expression(Named));
        parts.push_back(suite(indent));
    } while (acceptClause(Elif, indent));
    parts.push_back(optionalClause(Else, indent));
    return add({NodeKind::If}, begin, parts);
}

NodeId StatementParser::tryStatement(Offset begin, int indent)
{
    NodeList parts{suite(indent), Missing, Missing};
    if (token().indent != indent || (token().kind != Except && token().kind != Finally)) {
        const char *message = QT_TR_NOOP("Python expects “except” or “finally” here");
        if (token().kind == End)
            failHere(message);
        else
            fail(token().range, message);
    }
    std::optional<bool> takesGroups;
    while (acceptClause(Except, indent)) {
        const bool isGroup = accept(Star);
        if (std::exchange(takesGroups, isGroup) == !isGroup)
            failHere(QT_TR_NOOP("One “try” cannot have both “except” and “except*”"));
        else if (isGroup && peek() == Colon)
            failUnexpected();
        parts.push_back(handler(indent));
    }
    parts[1] = optionalClause(Else, indent);
    parts[2] = optionalClause(Finally, indent);
    return add({NodeKind::Try}, begin, parts);
}

NodeId StatementParser::handler(int indent)
{
    if (!startsExpression())
        return suite(indent);
    const Offset begin = here();
    NodeList parts{expression()};
    while (accept(Comma) && startsExpression())
        parts.push_back(expression());
    if (peek() == As && parts.size() > 1)
        failHere(QT_TR_NOOP("Several exception types need parentheses before “as”"));
    if (accept(As)) {
        const Range name = expectName();
        parts.push_back(add({NodeKind::Delete}, name.begin, {add({.kind = NodeKind::Name, .name = name}, name.begin)}));
    }
    parts.push_back(suite(indent));
    return add({NodeKind::Block}, begin, parts);
}

NodeId StatementParser::withStatement(Offset begin, int indent)
{
    NodeList parts;
    const bool isParenthesised = peek() == OpenParen && token().link >= 0 && tokens()[token().link + 1].kind == Colon;
    if (isParenthesised)
        m_withItemsOpener = tokens()[token().link].link;
    do {
        const NodeId value = expression();
        if (isParenthesised && m_tree[value].kind == NodeKind::Tuple)
            parts.append(m_tree.children(value).data(), m_tree[value].childCount);
        else
            parts.push_back(accept(As) ? add({NodeKind::Pair}, begin, {value, target()}) : value);
    } while (accept(Comma));
    parts.push_back(suite(indent));
    return add({NodeKind::With}, begin, parts);
}

NodeId StatementParser::matchStatement(Offset begin, int indent)
{
    take();
    NodeList parts{expressionList(Starred | Named)};
    if (expect(Colon, u":") && peek() != End)
        failUnexpected();
    while (peek() != End)
        take();
    expectBlock(indent);
    const int caseIndent = token().indent;
    while (token().kind != End && token().indent > indent) {
        beginStatement();
        if (!isAtWord(u"case") || token().indent != caseIndent)
            failUnexpected();
        const Token &keyword = take();
        // What a pattern captures is not worked out: its names get unknown values.
        NodeList steps{add({NodeKind::Delete}, keyword.range.begin, {casePattern()})};
        if (accept(If))
            steps.push_back(expression(Named));
        steps.push_back(suite(keyword.indent));
        parts.push_back(add({NodeKind::Block}, keyword.range.begin, steps));
    }
    return add({NodeKind::Match}, begin, parts);
}

NodeId StatementParser::typeParameters()
{
    const Offset begin = here();
    if (!accept(OpenBracket))
        return Missing;
    NodeList declared;
    do {
        const bool isStarred = accept(Star);
        const bool isPlain = !isStarred && !accept(DoubleStar);
        const Range name = expectName();
        declared.push_back(add({.kind = NodeKind::Name, .name = name}, name.begin));
        if (isPlain && accept(Colon))
            expression();
        if (accept(Assign))
            expression(isStarred ? Starred : Extras());
    } while (accept(Comma) && peek() != CloseBracket);
    expect(CloseBracket, u"]");
    return add({NodeKind::Tuple}, begin, declared);
}

NodeId StatementParser::definition(Offset begin, int indent, bool isAsync)
{
    const bool isClass = take().kind == Class;
    const Range name = expectName();
    const NodeId decorators = add({NodeKind::Tuple}, begin, std::exchange(m_decorators, {}));
    const NodeId types = typeParameters();
    NodeId signature = Missing;
    if (isClass && peek() == OpenParen) {
        NodeList bases;
        arguments(bases);
        signature = add({NodeKind::Tuple}, begin, bases);
    } else if (!isClass && expect(OpenParen, u"(")) {
        signature = parameters(CloseParen);
        if (accept(Arrow))
            expression();
    }
    const QScopedValueRollback function(m_isInFunction, !isClass);
    const QScopedValueRollback loop(m_isInLoop, false);
    const QScopedValueRollback yields(m_hasYield, false);
    const NodeId body = suite(indent);
    return add({.kind = isClass ? NodeKind::Class : NodeKind::Function,
                .op = isAsync || m_hasYield ? Yield : End,
                .name = name},
               begin, {decorators, signature, body, types});
}

} // namespace kernelpad::python::parsing

namespace kernelpad::python {

SyntaxTree parse(QString source, const Script &script, std::stop_token stop)
{
    SyntaxTree tree(std::move(source), std::move(stop));
    parsing::StatementParser(tree, script).block(-1);
    return tree;
}

SyntaxTree parse(const QString &source)
{
    return parse(source, Script::whole(source));
}

} // namespace kernelpad::python
