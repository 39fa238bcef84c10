#include "checks/signature.h"

#include "text/characters.h"

#include <QHash>

namespace kernelpad {
namespace {

/// Each known type word, as 64-bit Linux resolves it.
const QHash<QStringView, QStringView> &knownTypes()
{
    static const QHash<QStringView, QStringView> types = [] {
        QHash<QStringView, QStringView> all{{u"int64_t", u"long"},         {u"int32_t", u"int"},
                                            {u"int16_t", u"short"},        {u"uint8_t", u"unsigned char"},
                                            {u"uint32_t", u"unsigned"},    {u"uint64_t", u"unsigned long"},
                                            {u"size_t", u"unsigned long"}, {u"uint", u"unsigned"}};
        for (const QStringView word : QStringView(u"Tensor Scalar vector optional string tuple array IntArrayRef void "
                                                  u"bool char short int long unsigned float double")
                                          .split(u' '))
            all.insert(word, word);
        return all;
    }();
    return types;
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
    const auto isTypeWord = [](const QString &token) { return token == u"const" || knownTypes().contains(token); };
    if (tokens.size() > 1 && isWord(tokens.back()) && !isTypeWord(tokens.back())
        && tokens.first(tokens.size() - 1) != QStringList{u"const"_s})
        tokens.removeLast(); // the name
    // const T and T const are one type, and a const value is passed like any other.
    const auto indirection =
        std::find_if(tokens.begin(), tokens.end(), [](const QString &token) { return token == u"*" || token == u"&"; })
        - tokens.begin();
    const bool isIndirect = tokens.endsWith(u"*"_s) || tokens.endsWith(u"&"_s)
                            || (tokens.endsWith(u"const"_s) && indirection < tokens.size());
    const bool pointsToConst = isIndirect && tokens.first(indirection).contains(u"const");
    tokens.removeAll(u"const"_s);

    QStringList parts;
    for (const QString &token : std::as_const(tokens)) {
        if ((isWord(token) && !knownTypes().contains(token)) || token == u"[" || token == u"(" || token == u".")
            return std::nullopt;
        const bool isImplied = token == u"int" && !parts.empty() && isWord(parts.back());
        if (!isImplied)
            parts.append(knownTypes().value(token, token).toString());
    }
    return (pointsToConst ? u"const "_s : QString()) + parts.join(u' ');
}

} // namespace

bool haveDifferentParameters(const CppFunction &first, const CppFunction &second)
{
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
