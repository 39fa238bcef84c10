#include "editing/nesting.h"

#include "editing/brackets.h"
#include "editing/reading.h"
#include "python/syntax/stringliteral.h"
#include "text/characters.h"

namespace kernelpad {

int Quoting::length() const
{
    return isTriple ? python::TripleLength : 1;
}

bool Nesting::takesFields() const
{
    return quoting.isFormatted && (kind == Kind::Literal || mode == Mode::Prose);
}

bool Nesting::isQuote(QChar c) const
{
    return c == u'"' || (c == u'\'' && (language == Language::Python || isCFamily(language)));
}

const OpenBracket *Nesting::openerFor(QChar closer) const
{
    return !brackets.empty() && closerOf(brackets.back().character) == closer ? &brackets.back() : nullptr;
}

bool Nesting::awaitsBody(const Buffer &text) const
{
    if (!isCFamily(language) || (last != u')' && last != u'e') || hasOpenBracketOnLine())
        return false;
    const Position head = text.at(line.head) == u'}' ? skipBlanks(text, line.head + 1) : line.head;
    if (!isOneOf(keywordAt(text, head), {u"if", u"else", u"for", u"while"}))
        return false;
    constexpr QStringView Else = u"else";
    const Position word = lastCode + 1 - Else.size();
    return last == u')' || (hasAt(text, word, Else) && !isWordCharacter(text.at(word - 1)));
}

void Nesting::noteCode(const Buffer &text, Position position, QChar c)
{
    if (std::exchange(isLineOver, false)) {
        // A #pragma may stand between a loop and its body.
        const bool isBeforeBody = line.lead != line.head && isCFamily(language) && text.at(line.head) == u'#';
        const bool continues = line.lead != Nowhere && (endsInBackslash || isBeforeBody || awaitsBody(text));
        line = {position, continues ? line.lead : position, endsInBackslash};
    }
    lastCode = position;
    last = c;
}

void Nesting::noteBracket(Position position, QChar c)
{
    if (!closerOf(c).isNull()) {
        brackets.push_back({c, position, line});
    } else if (const OpenBracket *opener = openerFor(c)) {
        line = opener->line;
        brackets.pop_back();
    }
}

void Nesting::noteLineBreak(bool isAfterBackslash)
{
    endsInBackslash = isAfterBackslash && mode == Mode::Code;
    isLineOver = true;
    if (mode == Mode::LineComment || (mode == Mode::String && !isEscaped))
        mode = Mode::Code;
    isEscaped = false;
}

} // namespace kernelpad
