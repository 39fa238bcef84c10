#include "python/syntax/statementparser.h"

namespace kernelpad::python::parsing {

void StatementParser::simpleStatements(NodeList &into)
{
    while (peek() != End) {
        simpleStatement(into);
        if (peek() != End && peek() != Semicolon)
            failUnexpected();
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
    case Pass: take(); break;
    case Return:
        if (!m_isInFunction)
            failHere(QT_TR_NOOP("This “return” is outside a function"));
        take();
        into.push_back(add({NodeKind::Return}, begin, {startsExpression() ? expressionList() : Missing}));
        break;
    case Raise: {
        take();
        NodeId value = startsExpression() ? expression() : Missing;
        if (value != Missing && accept(From))
            value = add({NodeKind::Tuple}, begin, {value, expression()});
        into.push_back(add({NodeKind::Raise}, begin, {value}));
        break;
    }
    case Del: {
        take();
        const NodeId targets = expressionList();
        checkTarget(targets, TargetUse::Deletion);
        into.push_back(add({NodeKind::Delete}, begin, {targets}));
        break;
    }
    case Assert:
        take();
        into.push_back(add({NodeKind::Opaque}, begin, {expression(), accept(Comma) ? expression() : Missing}));
        break;
    case Break:
    case Continue:
        if (!m_isInLoop)
            failHere(QT_TR_NOOP("This “%1” is outside a loop"), token().range.of(m_tree.source()));
        into.push_back(add({NodeKind::Jump, take().kind}, begin));
        break;
    case Global:
    case Nonlocal:
        take();
        into.push_back(add({NodeKind::Declare, keyword}, begin, names(Comma)));
        break;
    case Import:
    case From: importStatement(into); break;
    default: into.push_back(peek(1) == Name && isAtWord(u"type") ? typeAlias() : assignment());
    }
}

NodeId StatementParser::typeAlias()
{
    const Offset begin = take().range.begin;
    const NodeId name = nameNode();
    typeParameters();
    expect(Assign, u"=");
    const Offset value = here();
    return add({NodeKind::Assign}, begin, {name, add({NodeKind::Opaque}, value, {expression()})});
}

NodeId StatementParser::assignment()
{
    const Offset begin = here();
    const auto value = [this] { return expressionList(Starred | Yielded); };
    NodeList parts{value()};
    if (peek() != End && token().isAugmented) {
        checkTarget(parts.front(), TargetUse::Single);
        const TokenKind op = take().kind;
        return add({NodeKind::Augment, op}, begin, {parts.front(), value()});
    }
    if (accept(Colon)) {
        expression(); // the annotation
        checkTarget(parts.front(), TargetUse::Single);
        if (accept(Assign))
            parts.push_back(value());
    } else {
        while (accept(Assign)) {
            checkTarget(parts.back(), TargetUse::Assignment);
            parts.push_back(value());
        }
    }
    return parts.size() == 1 ? parts.front() : add({NodeKind::Assign}, begin, parts);
}

NodeList StatementParser::names(TokenKind separator)
{
    NodeList all;
    do {
        if (peek() == Name)
            all.push_back(nameNode());
        else
            expectName();
    } while (accept(separator));
    return all;
}

void StatementParser::importStatement(NodeList &into)
{
    const Offset begin = here();
    const bool isFrom = take().kind == From;
    NodeList module;
    if (isFrom) {
        while (accept(Dot))
            module = {Missing};
        if (module.empty() || peek() != Import) {
            const NodeList parts = names(Dot);
            module.append(parts.constData(), parts.size());
        }
        expect(Import, u"import");
        if (peek() == Star && !token().isAugmented)
            return into.push_back(add({.kind = NodeKind::Import, .name = take().range}, begin, module));
    }
    const bool isParenthesised = isFrom && accept(OpenParen);
    do {
        const NodeList imported = names(Dot);
        if (imported.empty())
            break;
        if (isFrom && imported.size() > 1)
            fail(m_tree[imported[1]].range, QT_TR_NOOP("A name after “from … import” cannot have a dot"));
        NodeList path = module;
        path.append(imported.constData(), imported.size());
        const bool isRenamed = accept(As);
        const Range name = isRenamed ? expectName() : m_tree[imported.front()].name;
        into.push_back(
            add({.kind = NodeKind::Import, .op = isFrom || isRenamed ? As : End, .name = name}, begin, path));
    } while (accept(Comma) && !(isParenthesised && peek() == CloseParen));
    if (isParenthesised && !accept(CloseParen))
        failHere(QT_TR_NOOP("Python expects a comma or “%1” here"), u")");
}

} // namespace kernelpad::python::parsing
