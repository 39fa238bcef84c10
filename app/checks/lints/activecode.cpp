#include "checks/lints/activecode.h"

#include "cpp/cpplexer.h"
#include "text/characters.h"

namespace kernelpad {
namespace {

std::u16string_view viewOf(QStringView word)
{
    return {word.utf16(), std::size_t(word.size())};
}

} // namespace

std::optional<qint64> bytesOfType(QStringView type)
{
    static const QHash<QStringView, int> sizes{{u"char", 1},   {u"half", 2},    {u"__half", 2}, {u"__nv_bfloat16", 2},
                                               {u"float", 4},  {u"int", 4},     {u"half2", 4},  {u"double", 8},
                                               {u"float2", 8}, {u"int64_t", 8}, {u"float4", 16}};
    return sizes.contains(type) ? std::optional<qint64>(sizes.value(type)) : std::nullopt;
}

/// Works out one expression. Anything but + - * / and brackets makes it unknown.
class ActiveCode::Calculation
{
public:
    /// Variables are looked up as from the token at the place, or not at all for the value of a macro.
    Calculation(const ActiveCode &code, std::span<const Range> tokens, std::optional<int> place, int &steps)
        : m_code(code)
        , m_tokens(tokens)
        , m_place(place)
        , m_steps(steps)
    {
    }

    std::optional<qint64> whole()
    {
        const auto value = sum();
        return m_at == m_tokens.size() ? value : std::nullopt;
    }

private:
    static constexpr qint64 Largest = 1LL << 31;

    QStringView peek() const { return m_at < m_tokens.size() ? m_tokens[m_at].of(m_code.m_unit.body) : QStringView(); }
    bool accept(QStringView word)
    {
        const bool isThere = !word.isEmpty() && peek() == word;
        m_at += isThere ? 1 : 0;
        return isThere;
    }

    std::optional<qint64> sum()
    {
        auto value = product();
        for (bool adds = accept(u"+"); value && (adds || accept(u"-")); adds = accept(u"+")) {
            const auto next = product();
            if (!next)
                return std::nullopt;
            *value += adds ? *next : -*next;
        }
        return value;
    }

    std::optional<qint64> product()
    {
        auto value = operand();
        for (bool multiplies = accept(u"*"); value && (multiplies || accept(u"/")); multiplies = accept(u"*")) {
            const auto next = operand();
            if (!next || *next <= 0 || std::abs(*value) > Largest)
                return std::nullopt;
            *value = multiplies ? *value * *next : *value / *next;
        }
        return value;
    }

    std::optional<qint64> operand()
    {
        const QStringView word = peek();
        if (word.isEmpty() || --m_steps < 0)
            return std::nullopt;
        ++m_at;
        if (word == u"(") {
            const auto value = sum();
            return accept(u")") && value <= Largest ? value : std::nullopt;
        }
        if (word == u"sizeof" && accept(u"(")) {
            const QStringView type = peek();
            return accept(type) && accept(u")") && !m_code.isMacro(type) ? bytesOfType(type) : std::nullopt;
        }
        bool isNumber = false;
        const QStringView digits =
            word.first(skipBackWhile(word, lengthOf(word), [](QChar c) { return isOneOf(c, u"uUlL"); }));
        if (const qint64 number = digits.toLongLong(&isNumber, 0); isNumber && number <= Largest)
            return number;
        const auto value = valueOfName(word);
        return value <= Largest ? value : std::nullopt;
    }

    std::optional<qint64> valueOfName(QStringView name)
    {
        if (const auto macro = m_code.m_macros.constFind(name); macro != m_code.m_macros.cend()) {
            // Without its brackets, a sum would run into what stands around the macro.
            const auto isSign = [this](Range token) {
                return isOneOf(token.of(m_code.m_unit.body), {u"+", u"-", u"/"});
            };
            const bool isClosed =
                m_tokens.size() == 1 || std::ranges::none_of(*macro, isSign)
                || (macro->front().of(m_code.m_unit.body) == u"(" && macro->back().of(m_code.m_unit.body) == u")");
            return isClosed ? Calculation(m_code, *macro, std::nullopt, m_steps).whole() : std::nullopt;
        }
        const auto given = m_place ? m_code.initialiserOf(*m_place + static_cast<int>(m_at) - 1) : std::nullopt;
        if (!given)
            return std::nullopt;
        return Calculation(m_code, std::span(m_code.m_tokens).subspan(given->begin, given->length()), given->begin,
                           m_steps)
            .whole();
    }

    const ActiveCode &m_code;
    std::span<const Range> m_tokens;
    std::optional<int> m_place;
    int &m_steps;
    std::size_t m_at = 0;
};

ActiveCode::ActiveCode(const SourceUnit &unit)
    : m_unit(unit)
{
    const QStringView text = unit.body;
    std::vector<Range> directive;
    std::vector<int> open;
    int depth = 0;
    bool startsLine = true;
    CppLexer lexer(text);
    for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
        const QStringView word = token.range.of(text);
        if (token.kind == CppToken::Kind::LineBreak) {
            startsLine = characterAt(text, token.range.begin - 1) != u'\\';
            if (startsLine && !directive.empty())
                readDirective(std::exchange(directive, {}), depth);
        } else if (token.kind == CppToken::Kind::Comment) {
            continue;
        } else if ((std::exchange(startsLine, false) && word == u"#") || !directive.empty()) {
            directive.push_back(token.range);
        } else if (depth == 0) {
            if (token.kind == CppToken::Kind::Word || word == u"<")
                m_places[viewOf(word)].push_back(size());
            if (token.kind == CppToken::Kind::Symbol && isOneOf(word.front(), u"([{"))
                open.push_back(size());
            m_closers.push_back(std::numeric_limits<int>::max());
            if (token.kind == CppToken::Kind::Symbol && isOneOf(word.front(), u")]}") && !open.empty()) {
                m_closers[open.back()] = size();
                open.pop_back();
            }
            m_tokens.push_back(token.range);
        }
    }
}

void ActiveCode::readDirective(const std::vector<Range> &line, int &depth)
{
    constexpr std::size_t NamePlace = 2;
    const QStringView directive = line.size() > 1 ? line[1].of(m_unit.body) : QStringView();
    depth = std::max(0, depth + int(directive.startsWith(u"if")) - int(directive == u"endif"));
    if (line.size() <= NamePlace || !isOneOf(directive, {u"define", u"undef"}))
        return;
    const Range name = line[NamePlace];
    const bool isPlain = depth == 0 && !isMacro(name.of(m_unit.body)) && characterAt(m_unit.body, name.end) != u'(';
    m_macros.insert(name.of(m_unit.body),
                    isPlain ? std::vector(line.begin() + NamePlace + 1, line.end()) : std::vector<Range>());
}

QStringView ActiveCode::operator[](int token) const
{
    return token >= 0 && token < size() ? m_tokens[token].of(m_unit.body) : QStringView();
}

bool ActiveCode::reads(int token, std::initializer_list<QStringView> words) const
{
    return std::ranges::all_of(words, [&](QStringView word) { return (*this)[token++] == word; });
}

std::span<const int> ActiveCode::placesOf(QStringView word) const
{
    const auto found = m_places.find(viewOf(word));
    if (found == m_places.cend())
        return {};
    return found->second;
}

const CppFunction *ActiveCode::declarationAround(int token) const
{
    const std::vector<CppFunction> &functions = m_unit.declarations.functions;
    const auto next = std::ranges::upper_bound(functions, m_tokens[token].begin, {},
                                               [](const CppFunction &each) { return each.whole.begin; });
    return next != functions.begin() && std::prev(next)->whole.contains(m_tokens[token]) ? &*std::prev(next) : nullptr;
}

Range ActiveCode::functionAround(int token) const
{
    const CppFunction *function = declarationAround(token);
    const auto tokenAt = [this](Offset offset) {
        return static_cast<int>(std::ranges::lower_bound(m_tokens, offset, {}, &Range::begin) - m_tokens.begin());
    };
    return function ? Range{tokenAt(function->whole.begin), tokenAt(function->whole.end)} : Range();
}

int ActiveCode::closerOf(int opener) const
{
    return opener < size() ? std::min(size(), m_closers[opener]) : size();
}

std::vector<Range> ActiveCode::itemsIn(Range tokens) const
{
    std::vector<Range> items;
    Offset begin = tokens.begin;
    for (int at = begin; at < tokens.end; ++at) {
        if (isOneOf((*this)[at], {u"(", u"[", u"{"}))
            at = closerOf(at);
        else if ((*this)[at] == u",")
            items.push_back({std::exchange(begin, at + 1), at});
    }
    if (!tokens.isEmpty())
        items.push_back({std::min(begin, tokens.end), tokens.end});
    return items;
}

std::optional<std::vector<Range>> ActiveCode::templateArgumentsAt(int opener) const
{
    constexpr int Longest = 300;
    std::vector<Range> arguments;
    int depth = 0;
    for (int at = opener, begin = opener + 1; (*this)[opener] == u"<" && at < std::min(size(), opener + Longest);
         ++at) {
        const QStringView token = (*this)[at];
        depth += int(token == u"<") - int(token == u">");
        if (depth == 0 || (depth == 1 && token == u","))
            arguments.push_back({std::exchange(begin, at + 1), at});
        if (depth == 0)
            return arguments;
        if (token == u"(")
            at = closerOf(at);
    }
    return std::nullopt;
}

QStringView ActiveCode::textOf(Range tokens) const
{
    if (tokens.isEmpty())
        return {};
    return Range{rangeOf(tokens.begin).begin, rangeOf(tokens.end - 1).end}.of(m_unit.body);
}

std::optional<qint64> ActiveCode::valueOf(Range tokens) const
{
    constexpr int MostOperands = 200;
    int steps = MostOperands;
    return Calculation(*this, std::span(m_tokens).subspan(tokens.begin, tokens.length()), tokens.begin, steps).whole();
}

std::optional<Range> ActiveCode::initialiserOf(int token) const
{
    constexpr std::size_t MostMentions = 500;
    const std::span<const int> places = placesOf((*this)[token]);
    const Range function = functionAround(token);
    const auto isDeclaration = [this](int place) {
        return isOneOf((*this)[place - 1], {u"int", u"uint", u"long", u"int32_t", u"unsigned", u"size_t", u"int64_t",
                                            u"uint32_t", u"auto", u"dim3"});
    };
    const auto mayChange = [this](int place) {
        const int after = place + (reads(place + 1, {u"."}) ? 3 : 1);
        const QStringView sign = (*this)[after];
        const bool isDoubled = (*this)[after + 1] == sign;
        const bool isCompound = isOneOf(sign, {u"<", u">"})
                                    ? isDoubled && (*this)[after + 2] == u"="
                                    : isOneOf(sign, {u"+", u"-", u"*", u"/", u"%", u"&", u"|"})
                                          && ((*this)[after + 1] == u"=" || (isDoubled && isOneOf(sign, {u"+", u"-"})));
        return ((*this)[after] == u"=" && (*this)[after + 1] != u"=") || isCompound || (*this)[place - 1] == u"&";
    };
    if (places.size() > MostMentions)
        return std::nullopt;
    const bool isLocal =
        std::ranges::any_of(places, [&](int place) { return function.contains(place) && isDeclaration(place); });
    std::vector<int> writes;
    for (const int place : places) {
        const bool isInScope = function.contains(place) || (!isLocal && !declarationAround(place));
        if (isInScope && (isDeclaration(place) || mayChange(place)))
            writes.push_back(place);
    }
    if (writes.size() != 1 || writes.front() >= token || !isDeclaration(writes.front()))
        return std::nullopt;
    const int name = writes.front();
    const CppFunction *around = declarationAround(name);
    if ((around && m_tokens[name].begin < around->signature.end)
        || (!isLocal && !isOneOf((*this)[name - ((*this)[name - 2] == u"unsigned" ? 3 : 2)], {u"const", u"constexpr"})))
        return std::nullopt;
    Range value = Range::at((*this)[name + 1] == u"=" ? name + 2 : name + 1);
    while (value.end < size() && !isOneOf((*this)[value.end], {u";", u","}))
        value.end = std::min(size(), (isOneOf((*this)[value.end], {u"(", u"{"}) ? closerOf(value.end) : value.end) + 1);
    return value;
}

} // namespace kernelpad
