#pragma once

#include "python/syntax/syntaxtree.h"

#include <QFlags>
#include <QVarLengthArray>

/// Only the parsers live here, so that they can name tokens without a prefix.
namespace kernelpad::python::parsing {

using enum TokenKind;

constexpr NodeId Missing = SyntaxTree::MissingNode;

using NodeList = QVarLengthArray<NodeId, 8>;

/// What some places take besides a plain expression.
enum Extra : quint8 {
    Starred = 1, ///< *items
    Named = 2,   ///< name := value
    Yielded = 4,
};
Q_DECLARE_FLAGS(Extras, Extra)
Q_DECLARE_OPERATORS_FOR_FLAGS(Extras)

enum class Enclosure : quint8 { Arguments, Index, Parentheses, List, Braces };
enum class TargetUse : quint8 { Assignment, Deletion, Single };

/// Reads expressions from tokens, never past the end of the current statement. It notes what Python would refuse,
/// and reads on. Its parts are expressionparser.cpp and bracketparser.cpp.
class ExpressionParser
{
public:
    ExpressionParser(SyntaxTree &tree, Tokens tokens, int depth);

    /// One expression, or several as a Tuple if there are commas.
    NodeId expressionList(Extras extras = Starred);

protected:
    int tokenCount() const { return countOf(m_tokens); }
    const Tokens &tokens() const { return m_tokens; }
    const Token &token() const { return m_tokens[m_index]; }
    /// TokenKind::End at the end of the statement.
    TokenKind peek(int ahead = 0) const
    {
        return m_index + ahead < m_statementEnd ? m_tokens[m_index + ahead].kind : End;
    }
    const Token &take() { return m_tokens[m_index++]; }
    bool accept(TokenKind kind);
    /// Whether the current token is this name, which is a keyword only in some places.
    bool isAtWord(QStringView word) const { return peek() == Name && token().range.of(m_tree.source()) == word; }
    bool expect(TokenKind kind, QStringView spelling);
    /// Empty if there is none.
    Range expectName();
    void fail(Range range, const char *message, QStringView detail = {});
    /// At the current token, or at the end of the statement.
    void failHere(const char *message, QStringView detail = {});
    void failUnexpected();
    void checkTarget(NodeId target, TargetUse use);
    /// Lets peek() see the statement that starts at the current token.
    void beginStatement();
    Offset here() const { return token().range.begin; }

    /// Adds a node that runs from begin to the last token taken.
    NodeId add(Node node, Offset begin, const NodeList &children = {});
    NodeId nameNode();
    bool startsExpression() const;
    NodeId expression(Extras extras = {});
    /// What follows `as` in a with statement.
    NodeId target();
    NodeId strings();
    /// What stands before `in` in a for loop.
    NodeId targetList();
    NodeId parameters(TokenKind closer);
    void arguments(NodeList &into);
    /// Takes tokens up to the stop, the end of the statement or an outer closing bracket; keeps their expressions.
    void recover(TokenKind stop, NodeList &into);

    SyntaxTree &m_tree;
    int m_depth;
    bool m_hasYield = false;
    bool m_isPartlySkipped = false; ///< Some of the statement was too deep to read, so the rest may only seem wrong.
    int m_withItemsOpener = -1;     ///< The token of a parenthesis that may hold `a as b`.

private:
    TokenKind peekOperator() const;
    template <typename ParseItem>
    NodeId commaSeparated(ParseItem parseItem);
    NodeId operation(int lowestLevel);
    NodeId operand(int lowestLevel);
    NodeId lambda();
    NodeId postfix();
    NodeId atom();
    NodeId ellipsis();
    void parseFields(const std::vector<Field> &fields, NodeList &into);
    NodeId display();
    /// Returns whether a comma follows the last one.
    bool items(Enclosure enclosure, NodeList &into);
    NodeId item(Enclosure enclosure, int opener);
    NodeId unpackedItem(Enclosure enclosure);
    NodeId slice(NodeId lower, Offset begin);
    void checkArguments(std::span<const NodeId> given);
    void checkParameters(std::span<const NodeId> declared);
    NodeId subscript(NodeId value, Offset begin);
    NodeId comprehension(NodeId element, Offset begin);
    NodeId skipTooDeep();

    Tokens m_tokens;
    int m_index = 0;
    int m_statementEnd;
};

} // namespace kernelpad::python::parsing
