#pragma once

#include "text/mappedtext.h"

#include <vector>

namespace kernelpad::python {

/// A replacement field of an f-string: {expression=!conversion:spec}.
struct Field {
    Range range; ///< With its braces.
    Range expression;
    Range label; ///< The text that a trailing = prints; empty without one.
    Range spec;
    bool hasSpec = false; ///< There is a colon, even if nothing follows it.
    QChar conversion;
    std::vector<Field> specFields;
};

struct StringLiteral {
    Range range;   ///< With its prefix and quotes.
    Range content; ///< Between the quotes.
    QChar quote;
    bool isTriple = false;
    bool isRaw = false;
    bool isBytes = false;
    bool isFormatted = false; ///< An f-string or a t-string.
    bool isTemplate = false;  ///< A t-string.
    bool isClosed = false;
    std::vector<Field> fields;
    /// Single braces in an f-string that open or close no valid field. They are read as text.
    std::vector<Offset> strayBraces;

    /// For code that stands in a cell or a fence as it is, with no quotes and no escapes.
    static StringLiteral verbatim(Range code)
    {
        return {.range = code, .content = code, .isTriple = true, .isRaw = true, .isClosed = true};
    }
    bool isVerbatim() const { return quote.isNull(); }
};

/// Finds the end and the fields of string literals, by Python 3.12's rules, however broken they are.
class LiteralScanner
{
public:
    explicit LiteralScanner(QStringView source);

    static bool isPrefix(QStringView word);
    /// Scans the literal whose prefix is the given range, which a quote follows.
    StringLiteral scan(Range prefix) { return scan(prefix, 0); }

private:
    StringLiteral scan(Range prefix, int depth);
    bool closesAt(const StringLiteral &literal, Offset offset) const;
    Offset skipEscape(const StringLiteral &literal, Offset backslash) const;
    std::optional<Field> scanField(const StringLiteral &literal, Offset brace, int depth);
    std::optional<Offset> scanExpression(Offset begin, int depth);
    std::optional<Offset> scanSpec(const StringLiteral &literal, Offset begin, Field &field, int depth);

    QStringView m_source;
    /// What is left for looking ahead inside fields. It keeps a text of unclosed braces linear.
    qint64 m_lookahead;
};

/// The value of part of a literal's content that holds no field, with its escapes resolved.
MappedText decodeLiteral(QStringView source, const StringLiteral &literal, int literalIndex, Range part);
/// The first escape in such a part that Python rejects. Any character name passes, as a newer Unicode may have it.
std::optional<Range> firstMalformedEscape(QStringView source, Range part, bool isBytes);

namespace radix {
constexpr int Binary = 2;
constexpr int Octal = 8;
constexpr int Decimal = 10;
constexpr int Hexadecimal = 16;

/// What the letter after a number's 0, or the type of a format, asks for.
constexpr int ofLetter(QChar letter)
{
    switch (letter.unicode()) {
    case u'b':
    case u'B': return Binary;
    case u'o':
    case u'O': return Octal;
    case u'x':
    case u'X': return Hexadecimal;
    default: return Decimal;
    }
}
} // namespace radix

/// 16 for what is no digit in any base.
int digitValue(QChar c);

constexpr char16_t AsciiCount = 128;
constexpr int TripleLength = 3;

inline bool isAscii(QChar c)
{
    return c.unicode() < AsciiCount;
}

} // namespace kernelpad::python
