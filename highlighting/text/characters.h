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
    // Bits for 0-9, and for A-Z, _ and a-z: unlike comparisons, they leave no branch to mispredict.
    constexpr quint64 Below64 = 0x03ff'0000'0000'0000;
    constexpr quint64 Below128 = 0x07ff'fffe'87ff'fffe;
    if (const char16_t code = c.unicode(); code < 128)
        return ((code < 64 ? Below64 : Below128) >> (code % 64) & 1) != 0;
    return c.isLetterOrNumber() || c.isSurrogate() || c.isMark();
}

inline bool isOneOf(QChar c, QStringView set)
{
    return std::ranges::find(set, c) != set.end();
}

inline bool isOneOf(QStringView word, std::initializer_list<QStringView> words)
{
    return std::ranges::find(words, word) != words.end();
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
Offset findOrEnd(QStringView text, const Needle &needle, Offset from)
{
    const qsizetype found = text.indexOf(needle, from);
    return found < 0 ? lengthOf(text) : static_cast<Offset>(found);
}

/// Qt finds a character many times sooner than a string, so the word is found by its rarest.
inline bool containsByRarest(QStringView text, QStringView word, QChar rarest)
{
    const qsizetype lead = word.indexOf(rarest);
    for (qsizetype at = text.indexOf(rarest, lead); at >= 0; at = text.indexOf(rarest, at + 1)) {
        if (text.mid(at - lead, word.size()).endsWith(word.back()) && text.sliced(at - lead).startsWith(word))
            return true;
    }
    return false;
}

inline QStringView indentationOf(QStringView line)
{
    return line.first(skipWhile(line, 0, isBlank));
}

inline Range wordAt(QStringView text, Offset offset)
{
    return {skipBackWhile(text, offset, isWordCharacter), skipWhile(text, offset, isWordCharacter)};
}

/// Whether the name follows a dot or an arrow.
inline bool isMember(QStringView text, Range name)
{
    return characterAt(text, name.begin - 1) == u'.' || text.first(name.begin).endsWith(u"->");
}

/// The MLIR name that a cursor touches: %c-1_i32, @main, ^bb1, #map, !tt.ptr or arith.addi.
inline Range mlirNameAt(QStringView text, Offset offset)
{
    const auto isSigil = [](QChar c) { return c == u'%' || c == u'@' || c == u'^' || c == u'#' || c == u'!'; };
    const auto isBare = [](QChar c) { return isWordCharacter(c) || c == u'.' || c == u'$'; };
    // @"a b"
    constexpr int LongestQuoted = 200;
    const Offset near = std::max(0, offset - LongestQuoted);
    if (const qsizetype found = text.mid(near, offset - near + 2).lastIndexOf(u"@\""); found >= 0) {
        const Offset sigil = near + static_cast<Offset>(found);
        const Offset quote = findOrEnd(text.left(sigil + LongestQuoted), u'"', sigil + 2);
        if (offset <= quote + 1 && characterAt(text, quote) == u'"')
            return {sigil, quote + 1};
    }
    const auto isSuffix = [isBare](QChar c) { return isBare(c) || c == u'-'; };
    const bool startsHere = isSigil(characterAt(text, offset)) && !isSuffix(characterAt(text, offset - 1));
    const Offset begin = startsHere ? offset + 1 : skipBackWhile(text, offset, isSuffix);
    const QChar sigil = characterAt(text, begin - 1);
    if (!isSigil(sigil) || sigil == u'@')
        return {sigil == u'@' ? begin - 1 : skipBackWhile(text, offset, isBare),
                skipWhile(text, std::max(begin, offset), isBare)};
    const Offset end =
        isDigit(characterAt(text, begin)) ? skipWhile(text, begin, isDigit) : skipWhile(text, begin, isSuffix);
    // The hyphen of an arrow is not part of the name before it.
    return {begin - 1, characterAt(text, end) == u'>' && text[end - 1] == u'-' ? end - 1 : end};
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
