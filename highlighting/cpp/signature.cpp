#include "cpp/signature.h"

#include "text/characters.h"

#include <QHash>

namespace kernelpad {
namespace {

/// The words that combine, in any order, into a built-in type.
bool isArithmeticWord(QStringView word)
{
    return isOneOf(word, {u"signed", u"unsigned", u"char", u"short", u"int", u"long", u"float", u"double"});
}

bool isKnownTypeName(QStringView word)
{
    return isOneOf(word, {u"Tensor", u"Scalar", u"vector", u"optional", u"string", u"tuple", u"array", u"IntArrayRef",
                          u"void", u"bool"});
}

/// The built-in type behind an alias, as 64-bit Linux has it; any other token stays as it is.
QString resolvedAlias(const QString &token)
{
    static const QHash<QStringView, QStringView> aliases{{u"int8_t", u"signed char"},
                                                         {u"int16_t", u"short"},
                                                         {u"int32_t", u"int"},
                                                         {u"int64_t", u"long"},
                                                         {u"uint8_t", u"unsigned char"},
                                                         {u"uint16_t", u"unsigned short"},
                                                         {u"uint32_t", u"unsigned"},
                                                         {u"uint64_t", u"unsigned long"},
                                                         {u"size_t", u"unsigned long"},
                                                         {u"ssize_t", u"long"},
                                                         {u"ptrdiff_t", u"long"},
                                                         {u"intptr_t", u"long"},
                                                         {u"uintptr_t", u"unsigned long"},
                                                         {u"uint", u"unsigned"},
                                                         {u"ushort", u"unsigned short"},
                                                         {u"ulong", u"unsigned long"}};
    return aliases.value(token, token).toString();
}

/// One spelling of a type such as "long unsigned int".
QString canonicalArithmeticType(QStringList words)
{
    if (!words.contains(u"char")) // signed char is not char.
        words.removeAll(u"signed"_s);
    words.removeAll(u"int"_s);
    words.sort();
    return words.empty() ? u"int"_s : words.join(u' ');
}

bool isWord(const QString &token)
{
    return isWordCharacter(token.front()) && !isDigit(token.front());
}

/// One spelling for a parameter's type; nothing if it has a part that is not known.
std::optional<QString> canonicalType(QStringList tokens)
{
    static const QStringList ignored{u"std"_s, u"torch"_s,        u"at"_s,         u"c10"_s,
                                     u":"_s,   u"__restrict__"_s, u"__restrict"_s, u"struct"_s};
    tokens.removeIf([](const QString &token) { return ignored.contains(token); });
    // A parameter may well be named array or string, but only after its type.
    if (tokens.size() > 1 && isWord(tokens.back()) && !isArithmeticWord(tokens.back()) && tokens.back() != u"const"
        && tokens.first(tokens.size() - 1) != QStringList{u"const"_s})
        tokens.removeLast();

    QStringList parts;
    QStringList arithmetic;
    const auto endArithmetic = [&] {
        if (!arithmetic.empty())
            parts.append(canonicalArithmeticType(std::exchange(arithmetic, {})));
    };
    // const T and T const are one type, and a const value is passed like any other.
    bool isConst = false;
    bool isIndirect = false;
    int depth = 0;
    for (const QString &token : std::as_const(tokens)) {
        const QStringList words = resolvedAlias(token).split(u' ');
        const bool isPlainNumber = std::ranges::all_of(token, isDigit) && !token.startsWith(u'0');
        if (token == u"const") {
            isConst |= depth == 0 && !isIndirect;
        } else if (isArithmeticWord(words.front())) {
            arithmetic += words;
        } else if (isKnownTypeName(token) || isPlainNumber || isOneOf(token, {u"<", u">", u",", u"*", u"&"})) {
            endArithmetic();
            parts.append(token);
            depth += int(token == u"<") - int(token == u">");
            isIndirect |= depth == 0 && isOneOf(token, {u"*", u"&"});
        } else {
            return std::nullopt;
        }
    }
    endArithmetic();
    return (isConst && isIndirect ? u"const "_s : QString()) + parts.join(u' ');
}

} // namespace

bool haveDifferentParameters(const CppFunction &first, const CppFunction &second)
{
    if (first.parameterTokens == second.parameterTokens)
        return false;
    const auto typesOf = [](const CppFunction &function) {
        std::vector<std::optional<QString>> types;
        for (const QStringList &tokens : function.parameterTokens) {
            if (tokens != QStringList{u"void"_s})
                types.push_back(tokens.empty() ? std::nullopt : canonicalType(tokens));
        }
        return types;
    };
    const auto a = typesOf(first);
    const auto b = typesOf(second);
    if (a.size() != b.size()) // Unless a macro stands for several.
        return std::count(a.begin(), a.end(), std::nullopt) + std::count(b.begin(), b.end(), std::nullopt) == 0;
    return !std::ranges::equal(a, b, [](const auto &x, const auto &y) { return !x || !y || *x == *y; });
}

} // namespace kernelpad
