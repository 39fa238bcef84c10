#pragma once

#include "python/syntax/patternparser.h"

namespace kernelpad::python::parsing {

/// Reads a whole file. Its parts are statementparser.cpp, for what has a block, and simplestatements.cpp.
class StatementParser : PatternParser
{
public:
    StatementParser(SyntaxTree &tree, const Script &script);

    /// All following statements that are indented more than the given column.
    NodeId block(int outerIndent);

private:
    // statementparser.cpp
    void statement(NodeList &into);
    void decorator(int indent, NodeList &into);
    NodeId suite(int indent);
    NodeId loopBody(int indent);
    /// Takes the colon that ends a clause's head, and whatever is in the way.
    void endHead(NodeList &strays);
    bool expectBlock(int indent);
    bool acceptClause(TokenKind keyword, int indent);
    NodeId optionalClause(TokenKind keyword, int indent);
    NodeId ifStatement(Offset begin, int indent);
    NodeId tryStatement(Offset begin, int indent);
    NodeId handler(int indent);
    NodeId withStatement(Offset begin, int indent);
    NodeId matchStatement(Offset begin, int indent);
    NodeId definition(Offset begin, int indent, bool isAsync);
    NodeId typeParameters();
    bool endsWithColon() const;

    // simplestatements.cpp
    void simpleStatements(NodeList &into);
    void simpleStatement(NodeList &into);
    NodeId assignment();
    NodeId typeAlias();
    void importStatement(NodeList &into);
    NodeList names(TokenKind separator);

    NodeList m_decorators;
    bool m_isInFunction = false;
    bool m_isInLoop = false;
};

} // namespace kernelpad::python::parsing
