#pragma once

#include "python/syntax/script.h"
#include "python/syntax/stopping.h"
#include "python/syntax/stringliteral.h"
#include "python/syntax/syntaxerror.h"

namespace kernelpad::python {

// clang-format off
enum class TokenKind : quint8 {
    End, Name, Number, String, Other,
    OpenParen, OpenBracket, OpenBrace, CloseParen, CloseBracket, CloseBrace,
    Comma, Colon, Semicolon, Dot, Assign, Walrus, Arrow,
    Plus, Minus, Star, DoubleStar, Slash, DoubleSlash, Percent, At,
    ShiftLeft, ShiftRight, Ampersand, Bar, Caret, Tilde,
    Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, NotIn, IsNot,
    And, As, Async, Await, Else, False, For, From, If, In, Is, Lambda, None, Not, Or, True, Yield,
    Assert, Break, Class, Continue, Def, Del, Elif, Except, Finally, Global, Import, Nonlocal, Pass, Raise,
    Return, Try, While, With,
};
// clang-format on

constexpr bool isComparison(TokenKind kind)
{
    switch (kind) {
    case TokenKind::Less:
    case TokenKind::LessEqual:
    case TokenKind::Greater:
    case TokenKind::GreaterEqual:
    case TokenKind::Equal:
    case TokenKind::NotEqual:
    case TokenKind::In:
    case TokenKind::NotIn:
    case TokenKind::Is:
    case TokenKind::IsNot: return true;
    default: return false;
    }
}

struct Token {
    Range range;
    TokenKind kind = TokenKind::End;
    bool isAugmented = false;     ///< An operator with = after it, such as +=.
    bool startsStatement = false; ///< First on a logical line.
    qint16 indent = -1;           ///< The column, if it is first on a physical line.
    /// For a string, the index of its literal; for a bracket, that of its partner token, if it has one.
    int link = -1;

    bool isOpener() const
    {
        return kind == TokenKind::OpenParen || kind == TokenKind::OpenBracket || kind == TokenKind::OpenBrace;
    }
    bool isCloser() const
    {
        return kind == TokenKind::CloseParen || kind == TokenKind::CloseBracket || kind == TokenKind::CloseBrace;
    }
};

using Tokens = std::vector<Token>;

/// What the tokens of one file refer to.
struct Lexemes {
    /// In source order, followed by the literals nested in f-string fields.
    std::vector<StringLiteral> literals;
    std::vector<Range> comments;
    std::vector<Range> magics;        ///< Those that are lines of their own.
    std::optional<SyntaxError> error; ///< The first that shows without the grammar.
};

/// Splits a range of the source, whose lines end in \n, into tokens; the last is TokenKind::End.
/// Any text is accepted. A bracket that is never closed ends with its statement.
Tokens tokenize(QStringView source, Range range, Lexemes &lexemes, const std::stop_token &stop = {});
/// The same for all cells of a script. Each starts at the margin, however far it is indented as a whole.
Tokens tokenize(QStringView source, const Script &script, Lexemes &lexemes, const std::stop_token &stop = {});

} // namespace kernelpad::python
