#include "cpp/declarations.h"

#include "cpp/cpplexer.h"
#include "text/characters.h"

#include <span>

namespace kernelpad {
namespace {

/// Words that take parentheses without naming a function.
bool isSpecifier(QStringView word)
{
    return isOneOf(word, {u"__launch_bounds__", u"__attribute__", u"__cluster_dims__", u"__maxnreg__", u"__declspec",
                          u"__align__", u"alignas", u"decltype", u"noexcept", u"requires", u"throw"});
}

class Scanner
{
public:
    explicit Scanner(QStringView text)
        : m_text(text)
        , m_lexer(text)
    {
    }

    CppDeclarations scan();

private:
    enum class Enclosure : quint8 { Named, CLinkage };

    CppToken next();
    void readDirective();
    void noteOtherNames(std::span<const CppToken> tokens);
    QStringView word(int index) const
    {
        return index >= 0 && index < countOf(m_head) ? m_head[index].range.of(m_text) : QStringView();
    }
    bool has(QStringView wanted, int end) const;
    int closerOf(int opener, QStringView open, QStringView close) const;
    std::optional<CppFunction> readFunction();
    std::vector<QStringList> parametersOf(int open, int close) const;
    void endHead(bool opensBrace);
    void skipBody();

    QStringView m_text;
    CppLexer m_lexer;
    CppDeclarations m_result;
    std::vector<CppToken> m_head; ///< The tokens since the last ; { or }.
    std::vector<Enclosure> m_enclosures;
    int m_named = 0;
    Offset m_reached = 0;
    /// For each open #if, whether an #else was passed: only the first branch's braces are counted.
    std::vector<bool> m_conditionals;
    int m_laterBranches = 0;
};

void Scanner::noteOtherNames(std::span<const CppToken> tokens)
{
    for (const CppToken &token : tokens) {
        if (token.kind == CppToken::Kind::Word)
            m_result.otherNames.insert(token.range.of(m_text).toString());
    }
}

void Scanner::readDirective()
{
    std::vector<CppToken> line;
    for (CppToken token = m_lexer.next(); token.kind != CppToken::Kind::LineBreak && token.kind != CppToken::Kind::End;
         token = m_lexer.next()) {
        if (token.kind != CppToken::Kind::Comment)
            line.push_back(token);
    }
    const QStringView name = line.empty() ? QStringView() : line[0].range.of(m_text);
    if (name == u"include" && line.size() > 1) {
        m_result.includes.append(Range{line[1].range.begin, line.back().range.end}.of(m_text).toString());
    } else if (name == u"define") {
        noteOtherNames(line);
    } else if (name.startsWith(u"if")) {
        m_conditionals.push_back(false);
    } else if (name.startsWith(u"el") && !m_conditionals.empty() && !m_conditionals.back()) {
        m_conditionals.back() = true;
        ++m_laterBranches;
    } else if (name == u"endif" && !m_conditionals.empty()) {
        m_laterBranches -= m_conditionals.back() ? 1 : 0;
        m_conditionals.pop_back();
    }
}

CppToken Scanner::next()
{
    for (;;) {
        const CppToken token = m_lexer.next();
        m_reached = token.range.end;
        if (token.kind == CppToken::Kind::Symbol && m_text[token.range.begin] == u'#')
            readDirective();
        else if (token.kind != CppToken::Kind::Comment && token.kind != CppToken::Kind::LineBreak)
            return token;
    }
}

bool Scanner::has(QStringView wanted, int end) const
{
    return std::any_of(m_head.begin(), m_head.begin() + end,
                       [&](const CppToken &token) { return token.range.of(m_text) == wanted; });
}

int Scanner::closerOf(int opener, QStringView open, QStringView close) const
{
    int index = opener;
    for (int depth = 0; index < countOf(m_head); ++index) {
        depth += word(index) == open ? 1 : word(index) == close ? -1 : 0;
        if (depth == 0)
            break;
    }
    return index;
}

std::vector<QStringList> Scanner::parametersOf(int open, int close) const
{
    std::vector<QStringList> parameters;
    bool isDefault = false;
    for (int index = open + 1, depth = 0; index < close; ++index) {
        const QStringView token = word(index);
        if (parameters.empty())
            parameters.emplace_back();
        if (depth == 0 && token == u",") {
            parameters.emplace_back();
            isDefault = false;
            continue;
        }
        isDefault |= depth == 0 && token == u"=";
        depth +=
            isOneOf(token, {u"(", u"[", u"{"}) || (token == u"<" && word(index + 1) != u"<" && word(index - 1) != u"<")
                ? 1
                : 0;
        depth -= depth > 0 && isOneOf(token, {u")", u"]", u"}", u">"}) ? 1 : 0;
        if (!isDefault)
            parameters.back().append(token.toString());
    }
    return parameters;
}

std::optional<CppFunction> Scanner::readFunction()
{
    int first = 0;
    for (int index = 0; index < countOf(m_head) && !isOneOf(word(index), {u"=", u"typedef", u"using"}); ++index) {
        if (word(index) == u"<" || word(index) == u"[") {
            index = word(index) == u"<" ? closerOf(index, u"<", u">") : closerOf(index, u"[", u"]");
            continue;
        }
        if (word(index) != u"(")
            continue;
        const int open = index;
        const int name = open - 1;
        index = closerOf(open, u"(", u")");
        if (index == countOf(m_head) || name < first || m_head[name].kind != CppToken::Kind::Word
            || isSpecifier(word(name)))
            continue;
        if (name == first) { // Without a return type it is a macro, and a declaration may follow.
            m_result.macroCalls.push_back({.name = word(name).toString(),
                                           .range = m_head[name].range,
                                           .whole = {m_head[name].range.begin, m_head[index].range.end},
                                           .isConditional = !m_conditionals.empty()});
            noteOtherNames(std::span(m_head).subspan(open, index - open));
            first = index + 1;
            continue;
        }
        const auto hasWord = [&](std::initializer_list<QStringView> words) {
            return std::ranges::any_of(words, [&](QStringView each) { return has(each, name); });
        };
        return CppFunction{
            .name = word(name).toString(),
            .nameRange = m_head[name].range,
            .signature = {m_head[first].range.begin, m_head[index].range.end},
            .parameters = {m_head[open].range.end, m_head[index].range.begin},
            .kind = hasWord({u"__global__", u"__kernel", u"kernel"}) ? CppFunction::Kind::Kernel
                    : hasWord({u"__device__"})                       ? CppFunction::Kind::Device
                                                                     : CppFunction::Kind::Host,
            .isTemplate = hasWord({u"template"}),
            .isScoped = m_named > 0 || word(name - 1) == u":",
            .isConditional = !m_conditionals.empty(),
            .hasCLinkage = hasWord({u"\"C\""}) || m_named < countOf(m_enclosures),
            .isLocal = hasWord({u"static", u"inline", u"__forceinline__"}),
            .parameterTokens = parametersOf(open, index),
        };
    }
    return std::nullopt;
}

void Scanner::skipBody()
{
    const int branches = m_laterBranches;
    for (int depth = 1; depth > 0;) {
        const CppToken token = next();
        m_result.endsInBody = token.kind == CppToken::Kind::End;
        if (m_result.endsInBody)
            return;
        if (token.kind == CppToken::Kind::Symbol && m_laterBranches <= branches)
            depth += m_text[token.range.begin] == u'{' ? 1 : m_text[token.range.begin] == u'}' ? -1 : 0;
    }
}

void Scanner::endHead(bool opensBrace)
{
    auto function = readFunction();
    const int size = countOf(m_head);
    const bool isLinkage = word(size - 2) == u"extern";
    const bool isScope =
        !function && (isLinkage || has(u"namespace", size) || has(u"struct", size) || has(u"class", size));
    if (!function)
        noteOtherNames(m_head);
    if (opensBrace && isScope) {
        m_enclosures.push_back(isLinkage ? Enclosure::CLinkage : Enclosure::Named);
        m_named += isLinkage ? 0 : 1;
    } else if (opensBrace) {
        skipBody();
        auto &macroCalls = m_result.macroCalls;
        if (size > 0 && !macroCalls.empty() && macroCalls.back().whole.end == m_head.back().range.end)
            macroCalls.back().whole.end = m_reached;
    }
    if (function) {
        function->isDefinition = opensBrace;
        function->whole = {function->signature.begin, m_reached};
        m_result.functions.push_back(std::move(*function));
    }
    m_head.clear();
}

CppDeclarations Scanner::scan()
{
    constexpr std::size_t LongestHead = 4000;
    int parentheses = 0;
    for (CppToken token = next(); token.kind != CppToken::Kind::End; token = next()) {
        const QChar symbol = token.kind == CppToken::Kind::Symbol ? m_text[token.range.begin] : QChar();
        parentheses = std::max(0, parentheses + (symbol == u'(' ? 1 : symbol == u')' ? -1 : 0));
        if (symbol == u';' || (symbol == u'{' && parentheses == 0) || m_head.size() > LongestHead) {
            endHead(symbol == u'{');
            parentheses = 0;
        } else if (symbol == u'}' && parentheses == 0) {
            m_head.clear();
            if (!m_enclosures.empty()) {
                m_named -= m_enclosures.back() == Enclosure::Named ? 1 : 0;
                m_enclosures.pop_back();
            }
        } else {
            m_head.push_back(token);
        }
    }
    endHead(false);
    return std::move(m_result);
}

} // namespace

CppDeclarations scanDeclarations(QStringView text)
{
    return Scanner(text).scan();
}

} // namespace kernelpad
