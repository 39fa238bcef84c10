#pragma once

#include "python/syntaxtree.h"

#include <QVarLengthArray>

/// Only the two parsers live here, so that they can name tokens without a prefix.
namespace kernelpad::python::parsing {

using enum TokenKind;

constexpr NodeId Missing = SyntaxTree::MissingNode;

using NodeList = QVarLengthArray<NodeId, 8>;

/// Reads expressions from tokens, never past the end of the current statement.
class ExpressionParser
{
public:
    ExpressionParser(SyntaxTree &tree, Range range, int depth);

    /// One expression, or several as a Tuple if there are commas.
    NodeId expressionList();

protected:
    int tokenCount() const { return countOf(m_tokens); }
    const Token &token() const { return m_tokens[m_index]; }
    /// TokenKind::End at the end of the statement.
    TokenKind peek(int ahead = 0) const
    {
        return m_index + ahead < m_statementEnd ? m_tokens[m_index + ahead].kind : End;
    }
    const Token &take() { return m_tokens[m_index++]; }
    bool accept(TokenKind kind);
    /// Lets peek() see the statement that starts at the current token.
    void beginStatement();
    Offset here() const { return token().range.begin; }

    /// Adds a node that runs from begin to the last token taken.
    NodeId add(Node node, Offset begin, const NodeList &children = {});
    NodeId nameNode();
    NodeId expression();
    /// What stands before `in` in a for loop.
    NodeId targetList();
    NodeId parameters(TokenKind closer);
    void arguments(NodeList &into);
    /// Takes tokens up to the stop, the end of the statement or an outer closing bracket; keeps their expressions.
    void recover(TokenKind stop, NodeList &into);

    SyntaxTree &m_tree;
    int m_depth;

private:
    bool startsExpression() const;
    TokenKind peekOperator() const;
    template <typename ParseItem>
    NodeId commaSeparated(ParseItem parseItem);
    NodeId operation(int lowestLevel);
    NodeId operand();
    NodeId postfix();
    NodeId atom();
    NodeId strings();
    void parseFields(const std::vector<Field> &fields, NodeList &into);
    NodeId display();
    void items(TokenKind closer, NodeList &into);
    NodeId item(TokenKind closer);
    NodeId subscript(NodeId value, Offset begin);
    NodeId comprehension(NodeId element, Offset begin);
    NodeId skipTooDeep();

    Tokens m_tokens;
    int m_index = 0;
    int m_statementEnd;
};

} // namespace kernelpad::python::parsing
