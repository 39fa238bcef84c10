#include "editing/nestingscanner.h"

#include "text/characters.h"

namespace kernelpad {
namespace {

/// More than any token takes, with what is looked at around it.
constexpr Position TokenMargin = 32;

/// The cursors share what may be read for one key.
Position reachForEach(const Cursors &cursors)
{
    constexpr Position ForAll = 100'000;
    constexpr Position Least = 100;
    constexpr Position Most = 32'000;
    return std::clamp(ForAll / Position(cursors.size()), Least, Most);
}

} // namespace

NestingScanner::NestingScanner(const EditContext &context)
    : m_text(context.text)
    , m_colouring(context.colouring)
    , m_reach(reachForEach(context.cursors))
{
}

void NestingScanner::moveTo(Position position)
{
    if (m_levels.empty() || position < m_at || position - m_at > 2 * m_reach
        || m_colouring.sectionAt(position).begin > m_at)
        restartBefore(position);
    load(position);
    while (m_at < m_target && step()) {
    }
}

void NestingScanner::restartBefore(Position position)
{
    m_at = std::max<Position>(0, position - m_reach);
    const int line = m_text.lineAt(m_at);
    if (const Position start = m_text.lineStart(line); m_at - start <= m_reach)
        m_at = start;
    else if (line < m_text.lineAt(position))
        m_at = m_text.lineStart(line + 1);
    const Colouring::Part &section = m_colouring.sectionAt(position);
    m_at = std::max(m_at, section.begin);
    m_levels.assign(1, {.language = section.language});
    if (m_at > section.begin && section.language == Language::Python && m_colouring.analysis())
        enterLiteralAround(m_at);
}

/// This far from the cursor, even an analysis that is a few keys old is right.
void NestingScanner::enterLiteralAround(Position position)
{
    const Analysis &analysis = *m_colouring.analysis();
    const Offset analysed = m_colouring.toAnalysed(position);
    const auto next = std::ranges::partition_point(
        analysis.literals, [analysed](const python::StringLiteral &each) { return each.content.begin <= analysed; });
    if (next == analysis.literals.begin() || !std::prev(next)->content.touches(analysed))
        return;
    const python::StringLiteral &literal = *std::prev(next);
    const Position content = std::min<Position>(position, m_colouring.fromAnalysed(literal.content.begin));
    m_levels.back().noteCode(m_text, std::max<Position>(0, content - 1), literal.quote);
    enterLiteral({literal.quote, literal.isTriple, literal.isRaw, literal.isFormatted}, content);
}

void NestingScanner::enterLiteral(Quoting quoting, Position content)
{
    Nesting literal{.kind = Nesting::Kind::Literal, .mode = Nesting::Mode::Prose, .quoting = quoting, .begin = content};
    const auto [first, last] = m_colouring.regionsIn(Extent::at(content));
    if (first < last && innermost().kind == Nesting::Kind::File) {
        literal.language = m_colouring.analysis()->regions[first].language;
        literal.mode = Nesting::Mode::Code;
    }
    m_levels.push_back(std::move(literal));
}

void NestingScanner::load(Position target)
{
    m_target = target;
    m_windowBegin = std::max<Position>(0, m_at - TokenMargin);
    m_window = m_text.slice({m_windowBegin, target + TokenMargin});
}

QChar NestingScanner::peek(Position position) const
{
    return characterAt(m_window, position - m_windowBegin);
}

QStringView NestingScanner::wordBefore(Position position) const
{
    const Offset end = narrowed(position - m_windowBegin);
    return Range{skipBackWhile(m_window, end, isWordCharacter), end}.of(m_window);
}

bool NestingScanner::take(int length)
{
    if (m_at + length > m_target)
        return false;
    m_at += length;
    return true;
}

bool NestingScanner::isAtClosingQuotes() const
{
    const Nesting &level = innermost();
    const QChar quote = level.quoting.quote;
    if (level.kind == Nesting::Kind::File || peek(m_at) != quote)
        return false;
    // In a field, a single quote of the same kind opens another literal.
    if (!level.quoting.isTriple)
        return level.kind == Nesting::Kind::Literal;
    return peek(m_at + 1) == quote && peek(m_at + 2) == quote;
}

bool NestingScanner::isInDoubledCloser() const
{
    if (unfinished() == 0 || peek(m_at) != u'}')
        return false;
    // Before whole pairs, the brace is the first of a new one.
    Position end = m_target;
    while (peek(end) == u'}')
        ++end;
    return (end - m_target) % 2 == 1;
}

bool NestingScanner::leavesOpen(std::size_t bracket) const
{
    constexpr Position Furthest = 4000;
    const std::size_t level = m_levels.size() - 1;
    NestingScanner ahead = *this;
    ahead.load(std::min(m_text.length(), m_target + std::min(m_reach, Furthest)));
    while (ahead.m_at < ahead.m_target && ahead.step()) {
        if (ahead.m_levels.size() <= level)
            return true;
        if (ahead.m_levels[level].brackets.size() <= bracket)
            return false;
    }
    // A call may well go on after a long literal.
    return ahead.m_levels.size() == m_levels.size();
}

bool NestingScanner::step()
{
    switch (innermost().kind) {
    case Nesting::Kind::Literal: return stepInLiteral();
    case Nesting::Kind::Field: return stepInField();
    case Nesting::Kind::File: break;
    }
    return stepInLanguage();
}

bool NestingScanner::stepInLiteral()
{
    const Quoting quoting = innermost().quoting;
    const Position at = m_at;
    const QChar c = peek(at);
    if (isAtClosingQuotes()) {
        const bool isEmpty = !quoting.isTriple && at == innermost().begin;
        if (!take(quoting.length()))
            return false;
        leave(m_at - 1);
        m_levels.back().emptyLiteralEnd = isEmpty ? m_at : Nowhere;
        return true;
    }
    if (c == u'\n' && !quoting.isTriple) {
        leave(at - 1);
        return true;
    }
    if (c == u'\\')
        return stepOverEscape();
    if (!quoting.isFormatted || (c != u'{' && c != u'}'))
        return stepInLanguage();
    if (peek(at + 1) != c)
        return c == u'{' ? stepIntoField() : take(1);
    if (!take(2))
        return false;
    feed(at, c);
    return true;
}

bool NestingScanner::stepOverEscape()
{
    Nesting &level = m_levels.back();
    const Position at = m_at;
    const QChar next = peek(at + 1);
    if (level.quoting.isFormatted && (next == u'{' || next == u'}'))
        return stepInLanguage();
    if (!take(2))
        return false;
    if (level.quoting.isRaw) {
        feed(at, u'\\');
        feed(at + 1, next);
    } else if (isOneOf(next, u"\\\"'\n")) {
        feed(at + 1, next);
    } else if (next == u'n' && level.mode == Nesting::Mode::LineComment) {
        level.mode = Nesting::Mode::Code;
    }
    return true;
}

bool NestingScanner::stepIntoField()
{
    take(1);
    const Quoting quoting = innermost().quoting;
    m_levels.push_back({.kind = Nesting::Kind::Field, .language = Language::Python, .quoting = quoting, .begin = m_at});
    return true;
}

bool NestingScanner::stepInField()
{
    Nesting &field = m_levels.back();
    const QChar c = peek(m_at);
    const bool isOutermost = field.brackets.empty();
    // Such a brace was meant for C++, or is not closed yet.
    if (c == u';' || isAtClosingQuotes() || (c == u'\n' && (isOutermost || !field.quoting.isTriple))) {
        leave(m_at - 1);
        return true;
    }
    if (c == u'}' && isOutermost) {
        leave(m_at);
        return take(1);
    }
    if (c == u':' && isOutermost)
        field.mode = Nesting::Mode::Prose;
    if (field.mode == Nesting::Mode::Prose)
        return c == u'{' ? stepIntoField() : take(1);
    return stepInLanguage();
}

/// To the code around it, a literal or a field is like a name.
void NestingScanner::leave(Position lastCharacter)
{
    m_levels.pop_back();
    if (Nesting &level = m_levels.back(); level.mode == Nesting::Mode::Code)
        level.noteCode(m_text, lastCharacter, u'_');
}

bool NestingScanner::stepIntoLiteral()
{
    const Position at = m_at;
    Quoting quoting{.quote = peek(at)};
    quoting.isTriple = peek(at + 1) == quoting.quote && peek(at + 2) == quoting.quote;
    if (const QStringView prefix = wordBefore(at); python::LiteralScanner::isPrefix(prefix)) {
        quoting.isRaw = prefix.contains(u'r', Qt::CaseInsensitive);
        quoting.isFormatted = prefix.contains(u'f', Qt::CaseInsensitive) || prefix.contains(u't', Qt::CaseInsensitive);
    }
    if (!take(quoting.length()))
        return false;
    m_levels.back().noteCode(m_text, at, quoting.quote);
    enterLiteral(quoting, m_at);
    return true;
}

bool NestingScanner::stepInLanguage()
{
    using enum Nesting::Mode;
    Nesting &level = m_levels.back();
    const QChar c = peek(m_at);
    const auto switchTo = [&](Nesting::Mode mode, int length) {
        const bool isTaken = take(length);
        if (isTaken)
            level.mode = mode;
        return isTaken;
    };
    if (level.mode == Code && level.language == Language::Python) {
        if (level.isQuote(c))
            return stepIntoLiteral();
        if (c == u'#')
            return switchTo(LineComment, 1);
    } else if (level.mode == Code && c == u'/' && level.language != Language::Text) {
        if (peek(m_at + 1) == u'/')
            return switchTo(LineComment, 2);
        if (peek(m_at + 1) == u'*' && level.language != Language::Mlir)
            return switchTo(BlockComment, 2);
    } else if (level.mode == BlockComment && c == u'*' && peek(m_at + 1) == u'/') {
        return switchTo(Code, 2);
    }
    feed(m_at, c);
    return take(1);
}

/// Takes a character as its language gets it, after Python's escapes.
void NestingScanner::feed(Position position, QChar c)
{
    using enum Nesting::Mode;
    Nesting &level = m_levels.back();
    if (c == u'\n') {
        level.noteLineBreak(peek(position - 1) == u'\\');
    } else if (level.mode == String || level.mode == RawString) {
        const bool isEscaped = std::exchange(level.isEscaped, level.mode == String && c == u'\\' && !level.isEscaped);
        if (!isEscaped && c == level.stringEnd.back()
            && QStringView(m_window).first(position + 1 - m_windowBegin).endsWith(level.stringEnd)) {
            level.mode = Code;
            level.lastCode = position;
        }
    } else if (level.mode == Prose) {
        level.noteBracket(position, c);
    } else if (level.mode == Code && !isBlank(c) && c != u'\\') {
        level.noteCode(m_text, position, c);
        if (level.isQuote(c))
            openString(position, c);
        else if (!isWordCharacter(c))
            level.noteBracket(position, c);
    }
}

void NestingScanner::openString(Position position, QChar quote)
{
    constexpr int LongestDelimiter = 16;
    Nesting &level = m_levels.back();
    const QStringView prefix = wordBefore(position);
    if (quote == u'\'' && !prefix.isEmpty() && isDigit(prefix.front()))
        return; // As in 1'000.
    level.mode = Nesting::Mode::String;
    level.stringEnd = quote;
    level.stringBegin = position + 1;
    if (quote != u'"' || !isCFamily(level.language) || !prefix.endsWith(u'R'))
        return;
    const QStringView rest = QStringView(m_window).mid(position + 1 - m_windowBegin, LongestDelimiter + 1);
    if (const Offset end = skipWhile(rest, 0, isWordCharacter); characterAt(rest, end) == u'(') {
        level.mode = Nesting::Mode::RawString;
        level.stringEnd = u')' + rest.first(end).toString() + quote;
    }
}

} // namespace kernelpad
