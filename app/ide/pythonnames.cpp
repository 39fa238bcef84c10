#include "ide/pythonnames.h"

#include "text/characters.h"

namespace kernelpad {

using enum python::TokenKind;

PythonNames::PythonNames(const Analysis &analysis)
    : m_analysis(analysis)
{
    const auto add = [this](Range range) {
        python::Lexemes unused;
        const int first = countOf(m_tokens);
        for (python::Token token : python::tokenize(m_analysis.source, range, unused)) {
            token.link += token.link >= 0 ? first : 0;
            m_tokens.push_back(token);
        }
    };
    if (analysis.language == Language::Python)
        add({0, lengthOf(analysis.source)});
    for (const Section &section : analysis.sections) {
        if (section.role == Section::Role::Script || section.role == Section::Role::Module)
            add(section.range);
    }
    m_endOfStatements = countOf(m_tokens);
    for (const python::StringLiteral &literal : analysis.literals) {
        for (const python::Field &field : literal.fields) {
            add(field.expression);
            for (const python::Field &nested : field.specFields)
                add(nested.expression);
        }
    }
    for (int call = 0; call < countOf(analysis.calls); ++call) {
        m_callsByEnd.insert(analysis.calls[call].source.end, call);
        m_callsByEnd.insert(analysis.calls[call].caller.end, call);
    }
    noteDeclarations();
    constexpr int LongestChainOfAliases = 8;
    for (int round = 0; round < LongestChainOfAliases && noteHolders(); ++round) {
    }
}

QStringView PythonNames::textOf(int token) const
{
    return kindOf(token) == End ? QStringView() : m_tokens[token].range.of(m_analysis.source);
}

python::TokenKind PythonNames::kindOf(int token) const
{
    return token >= 0 && token < countOf(m_tokens) ? m_tokens[token].kind : End;
}

void PythonNames::noteDeclarations()
{
    QSet<QStringView> *declared = nullptr;
    for (int token = 0; token < countOf(m_tokens); ++token) {
        if (kindOf(token) == Import)
            declared = &m_imports;
        else if (kindOf(token) == Global || kindOf(token) == Nonlocal)
            declared = &m_globals;
        else if (m_tokens[token].startsStatement)
            declared = nullptr;
        if (declared && kindOf(token) == Name && kindOf(token - 1) != Dot)
            declared->insert(textOf(token));
    }
}

/// The next that is indented no further, or else the end of them all.
int PythonNames::nextStatement(int token, int indent) const
{
    if (indent < 0)
        return m_endOfStatements;
    for (++token; token < m_endOfStatements; ++token) {
        if (m_tokens[token].startsStatement && m_tokens[token].indent <= indent)
            return token;
    }
    return m_endOfStatements;
}

/// The last token of a chain of names, calls and subscripts.
int PythonNames::endOfExpression(int token) const
{
    while (kindOf(token + 1) != End && !m_tokens[token + 1].startsStatement) {
        if (kindOf(token + 1) == Dot && kindOf(token + 2) == Name)
            token += 2;
        else if (m_tokens[token + 1].isOpener() && m_tokens[token + 1].link > token)
            token = m_tokens[token + 1].link;
        else
            break;
    }
    return token;
}

/// Steps back over the brackets of calls and subscripts.
int PythonNames::nameEndingAt(int token) const
{
    while (kindOf(token) != End && m_tokens[token].isCloser() && m_tokens[token].link >= 0)
        token = m_tokens[token].link - 1;
    return token;
}

/// The first name of a dotted one.
int PythonNames::rootOf(int token) const
{
    while (kindOf(token - 1) == Dot && kindOf(token - 2) == Name)
        token -= 2;
    return token;
}

/// For the expression that ends with a token.
QSet<int> PythonNames::callsBehind(int last) const
{
    if (kindOf(last) == End)
        return {};
    if (const QList<int> calls = m_callsByEnd.values(m_tokens[last].range.end); !calls.empty())
        return {calls.begin(), calls.end()};
    // In module.name(), the name is a function of the module, even if the module's variable is called the same.
    const int name = nameEndingAt(last);
    const bool isOfModule = kindOf(name - 1) == Dot && m_holders.contains(textOf(name - 2));
    return isOfModule ? QSet<int>() : callsHeldAt(name);
}

/// A variable that is used again has lost what it held, once an assignment has certainly run.
QSet<int> PythonNames::callsHeldAt(int name) const
{
    const auto holder = m_holders.constFind(textOf(name));
    if (holder == m_holders.cend())
        return {};
    Range statements{0, countOf(m_tokens)};
    const auto reachesIt = [name](const auto &each) { return each.second.reach.contains(name); };
    const auto certain = std::find_if(holder->rbegin(), holder->rend(), reachesIt);
    if (certain != holder->rend() && kindOf(name - 1) != Dot && !m_globals.contains(textOf(name))) {
        // The name may lie in a loop, which brings later assignments round to it, or in a function that runs later.
        const int indent = m_tokens[certain->first].indent;
        int around = name;
        while (!m_tokens[around].startsStatement || m_tokens[around].indent > indent)
            --around;
        const auto defers = [](const python::Token &each) { return each.kind == Def || each.kind == Lambda; };
        const bool isDeferred = std::any_of(m_tokens.begin() + around, m_tokens.begin() + name, defers);
        statements = {certain->first, isDeferred ? countOf(m_tokens) : nextStatement(around, indent)};
    }
    QSet<int> calls;
    for (const auto &[statement, holding] : *holder) {
        if (statements.contains(statement))
            calls += holding.calls;
    }
    return calls;
}

/// Whether it learnt something new.
bool PythonNames::noteHolders()
{
    bool hasLearnt = false;
    QStringView function;
    int statement = 0;
    for (int token = 0; token < countOf(m_tokens); ++token) {
        if (m_tokens[token].startsStatement)
            statement = token;
        if (kindOf(token) == Def)
            function = textOf(token + 1);
        if ((kindOf(token) != Assign && kindOf(token) != Return) || kindOf(token + 1) != Name)
            continue;
        const QSet<int> calls = callsBehind(endOfExpression(token + 1));
        if (calls.empty())
            continue;
        const int target = endOfExpression(statement);
        const bool isAnnotated = kindOf(statement) == Name && kindOf(target + 1) == Colon;
        const QStringView assigned = textOf(nameEndingAt(isAnnotated ? target : token - 1));
        Holding &holding = m_holders[kindOf(token) == Return ? function : assigned][statement];
        hasLearnt |= !holding.calls.contains(calls);
        holding.calls += calls;
        const bool isPlain = kindOf(statement) == Name && target == statement && (isAnnotated || token == target + 1);
        if (isPlain && holding.reach.isEmpty()) {
            const int indent = m_tokens[statement].indent;
            holding.reach = {nextStatement(statement, indent), nextStatement(statement, indent - 1)};
        }
    }
    return hasLearnt;
}

PythonNames::Use PythonNames::useAt(int token) const
{
    using Kind = Use::Kind;
    const Range range = m_tokens[token].range;
    if (kindOf(token - 1) != Dot) {
        const bool startsArgument = kindOf(token - 1) == OpenParen || kindOf(token - 1) == Comma;
        int opener = token;
        while (startsArgument && kindOf(opener) != End && !m_tokens[opener].isOpener()
               && !m_tokens[opener].startsStatement)
            opener = nameEndingAt(opener - 1);
        const bool isInCall = kindOf(opener) == OpenParen && kindOf(opener - 2) != Def;
        return {range, isInCall && kindOf(token + 1) == Assign ? Kind::Keyword : Kind::Plain};
    }
    const int root = rootOf(token);
    if (m_imports.contains(textOf(root)) && !m_holders.contains(textOf(root))) {
        // An extension can register its functions as torch.ops.NAMESPACE.name.
        const bool isOperator = token - root == 6 && textOf(root + 2) == u"ops" && textOf(root + 4) != u"aten";
        return {range, isOperator ? Kind::Member : Kind::ImportedMember};
    }
    const QSet<int> calls = callsBehind(token - 2);
    return {range, calls.empty() ? Kind::Member : Kind::BuiltMember, calls};
}

/// For the string in module.get_function("name") or getattr(module, "name").
QSet<int> PythonNames::callsLookedInto(int string) const
{
    if (kindOf(string - 1) == OpenParen && textOf(string - 2).startsWith(u"get_") && kindOf(string - 3) == Dot)
        return callsBehind(string - 4);
    if (kindOf(string - 1) == Comma && textOf(rootOf(nameEndingAt(string - 2)) - 2) == u"getattr")
        return callsBehind(string - 2);
    return {};
}

QSet<QString> PythonNames::plainNamesIn(const std::vector<Range> &ranges) const
{
    QSet<QString> names;
    for (int token = 0; token < countOf(m_tokens); ++token) {
        const auto holdsIt = [&](Range range) { return range.contains(m_tokens[token].range); };
        if (kindOf(token) == Name && std::ranges::any_of(ranges, holdsIt) && useAt(token).kind == Use::Kind::Plain)
            names.insert(textOf(token).toString());
    }
    return names;
}

QSet<int> PythonNames::callsBefore(Offset dot) const
{
    const auto last = std::ranges::find(m_tokens, dot, [](const python::Token &token) { return token.range.end; });
    return last == m_tokens.end() ? QSet<int>() : callsBehind(static_cast<int>(last - m_tokens.begin()));
}

std::vector<PythonNames::Use> PythonNames::usesOf(QStringView name) const
{
    std::vector<Use> uses;
    for (int token = 0; token < countOf(m_tokens); ++token) {
        if (kindOf(token) == Name && textOf(token) == name) {
            uses.push_back(useAt(token));
        } else if (kindOf(token) == String && textOf(token).sliced(1).startsWith(name)) {
            const Range word = wordAt(m_analysis.source, m_tokens[token].range.begin + 1);
            if (const QSet<int> calls = callsLookedInto(token); !calls.empty() && word.length() == name.size())
                uses.push_back({word, Use::Kind::BuiltMember, calls});
        }
    }
    std::ranges::sort(uses, {}, [](const Use &use) { return use.range.begin; });
    return uses;
}

} // namespace kernelpad
