#pragma once

#include "text/range.h"

namespace kernelpad {

constexpr bool isDigit(QChar c)
{
    return c >= u'0' && c <= u'9';
}

constexpr bool isBlank(QChar c)
{
    return c == u' ' || c == u'\t';
}

/// Whether c can be part of an identifier, in Python and in C++ alike.
constexpr bool isWordCharacter(QChar c)
{
    const char16_t code = c.unicode();
    if (code < 0x80)
        return ((code | 0x20) >= u'a' && (code | 0x20) <= u'z') || isDigit(c) || code == u'_';
    return c.isLetterOrNumber() || c.isSurrogate() || c.isMark();
}

/// The character at offset, or NUL outside the text.
constexpr QChar characterAt(QStringView text, qsizetype offset)
{
    return offset >= 0 && offset < text.size() ? text[offset] : QChar();
}

/// The first offset from `from` on whose character fails the test.
template <typename Test>
Offset skipWhile(QStringView text, Offset from, Test test)
{
    while (from < text.size() && test(text[from]))
        ++from;
    return from;
}

/// Where the run of characters that pass the test and ends at `from` begins.
template <typename Test>
Offset skipBackWhile(QStringView text, Offset from, Test test)
{
    while (from > 0 && test(text[from - 1]))
        --from;
    return from;
}

/// The first offset of needle from `from` on, or the text's length.
template <typename Needle>
Offset findOrEnd(QStringView text, Needle needle, Offset from)
{
    const qsizetype found = text.indexOf(needle, from);
    return found < 0 ? lengthOf(text) : static_cast<Offset>(found);
}

inline QStringView indentationOf(QStringView line)
{
    return line.first(skipWhile(line, 0, isBlank));
}

inline Range wordAt(QStringView text, Offset offset)
{
    return {skipBackWhile(text, offset, isWordCharacter), skipWhile(text, offset, isWordCharacter)};
}

/// The line around offset, without its line break.
inline Range lineAround(QStringView text, Offset offset)
{
    return {static_cast<Offset>(text.first(offset).lastIndexOf(u'\n')) + 1, findOrEnd(text, u'\n', offset)};
}

/// The number of Unicode characters, in which a surrogate pair counts once.
inline int characterCount(QStringView text)
{
    return static_cast<int>(std::ranges::count_if(text, [](QChar c) { return !c.isLowSurrogate(); }));
}

} // namespace kernelpad
