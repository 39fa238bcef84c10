#include "python/syntax/tokenizer.h"

#include "python/syntax/magics.h"
#include "python/syntax/spelling.h"
#include "text/characters.h"

#include <array>

namespace kernelpad::python {
namespace {

using enum TokenKind;

struct Spelling {
    QStringView text;
    TokenKind kind;
};

constexpr auto Keywords = std::to_array<Spelling>({
    {u"if", If},
    {u"in", In},
    {u"def", Def},
    {u"for", For},
    {u"return", Return},
    {u"None", None},
    {u"not", Not},
    {u"import", Import},
    {u"True", True},
    {u"False", False},
    {u"else", Else},
    {u"and", And},
    {u"as", As},
    {u"is", Is},
    {u"or", Or},
    {u"from", From},
    {u"class", Class},
    {u"assert", Assert},
    {u"async", Async},
    {u"await", Await},
    {u"break", Break},
    {u"continue", Continue},
    {u"del", Del},
    {u"elif", Elif},
    {u"except", Except},
    {u"finally", Finally},
    {u"global", Global},
    {u"lambda", Lambda},
    {u"nonlocal", Nonlocal},
    {u"pass", Pass},
    {u"raise", Raise},
    {u"try", Try},
    {u"while", While},
    {u"with", With},
    {u"yield", Yield},
});

constexpr auto Operators = std::to_array<Spelling>({
    {u"(", OpenParen},     {u")", CloseParen},  {u",", Comma},      {u".", Dot},          {u"==", Equal},
    {u"=", Assign},        {u":=", Walrus},     {u":", Colon},      {u"[", OpenBracket},  {u"]", CloseBracket},
    {u"{", OpenBrace},     {u"}", CloseBrace},  {u";", Semicolon},  {u"->", Arrow},       {u"+", Plus},
    {u"-", Minus},         {u"**", DoubleStar}, {u"*", Star},       {u"//", DoubleSlash}, {u"/", Slash},
    {u"%", Percent},       {u"@", At},          {u"<<", ShiftLeft}, {u">>", ShiftRight},  {u"<=", LessEqual},
    {u">=", GreaterEqual}, {u"<", Less},        {u">", Greater},    {u"!=", NotEqual},    {u"&", Ampersand},
    {u"|", Bar},           {u"^", Caret},       {u"~", Tilde},
});

TokenKind kindOfWord(QStringView word)
{
    // A sparse table, so that most names meet an empty slot.
    constexpr std::size_t Slots = 512;
    static constexpr auto slotOf = [](QStringView text) {
        return (text.front().unicode() * 31U + text.back().unicode() * 7U + text.size()) % Slots;
    };
    static constexpr auto Table = [] {
        std::array<const Spelling *, Slots> table{};
        for (const Spelling &keyword : Keywords) {
            std::size_t slot = slotOf(keyword.text);
            while (table[slot])
                slot = (slot + 1) % Slots;
            table[slot] = &keyword;
        }
        return table;
    }();
    for (std::size_t slot = slotOf(word); Table[slot]; slot = (slot + 1) % Slots) {
        if (Table[slot]->text == word)
            return Table[slot]->kind;
    }
    return Name;
}

bool mayBeAugmented(TokenKind kind)
{
    static constexpr std::array Kinds{Plus, Minus,     Star,       DoubleStar, Slash, DoubleSlash, Percent,
                                      At,   ShiftLeft, ShiftRight, Ampersand,  Bar,   Caret};
    return std::ranges::find(Kinds, kind) != Kinds.end();
}

bool onlyStartsStatements(TokenKind kind)
{
    static constexpr std::array Kinds{Assert, Break,  Class,    Continue, Def,   Del,    Elif, Except, Finally,
                                      Global, Import, Nonlocal, Pass,     Raise, Return, Try,  While,  With};
    return std::ranges::find(Kinds, kind) != Kinds.end();
}

TokenKind closerOf(TokenKind opener)
{
    switch (opener) {
    case OpenParen: return CloseParen;
    case OpenBracket: return CloseBracket;
    default: return CloseBrace;
    }
}

Token readOperator(QStringView source, Offset at)
{
    const QChar second = characterAt(source, at + 1);
    for (const auto &[text, kind] : Operators) {
        if (text[0] != source[at] || (text.size() == 2 && text[1] != second))
            continue;
        const Offset end = at + lengthOf(text);
        const bool isAugmented = characterAt(source, end) == u'=' && mayBeAugmented(kind);
        return {{at, isAugmented ? end + 1 : end}, kind, isAugmented};
    }
    return {Range::at(at, 1), Other};
}

/// Returns the first bracket that lacks its partner.
std::optional<SyntaxError> matchBrackets(QStringView source, Tokens &tokens)
{
    constexpr std::size_t MostOpen = 200;
    std::optional<SyntaxError> error;
    const auto fail = [&](const Token &bracket, const char *message) {
        if (!error)
            noteError(error, bracket.range, message, bracket.range.of(source));
    };
    std::vector<int> open;
    const auto abandonOpen = [&] {
        if (!open.empty())
            fail(tokens[open.back()], QT_TR_NOOP("This “%1” is never closed"));
        open.clear();
    };
    for (int index = 0; index < countOf(tokens); ++index) {
        Token &token = tokens[index];
        if (token.isOpener()) {
            open.push_back(index);
            if (open.size() > MostOpen)
                fail(token, QT_TR_NOOP("This “%1” is nested more deeply than Python allows"));
        } else if (token.isCloser() && open.empty()) {
            fail(token, QT_TR_NOOP("This “%1” closes nothing"));
        } else if (token.isCloser()) {
            const int opener = open.back();
            open.pop_back();
            if (closerOf(tokens[opener].kind) == token.kind) {
                tokens[opener].link = index;
                token.link = opener;
            } else {
                fail(tokens[opener], QT_TR_NOOP("This “%1” is closed by another kind of bracket"));
            }
        } else if (token.indent >= 0 && onlyStartsStatements(token.kind)) {
            abandonOpen();
        }
    }
    abandonOpen();
    return error;
}

void markStatements(Tokens &tokens)
{
    int statementIndent = 0;
    bool hasUnclosedBracket = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        Token &token = tokens[index];
        const bool continuesBracket =
            hasUnclosedBracket && token.indent > statementIndent && !onlyStartsStatements(token.kind);
        if (token.indent >= 0 && !continuesBracket) {
            token.startsStatement = true;
            statementIndent = token.indent;
            hasUnclosedBracket = false;
        }
        if (token.isOpener() && token.link >= 0)
            index = token.link;
        else if (token.isOpener())
            hasUnclosedBracket = true;
    }
}

Tokens readTokens(QStringView source, Range range, bool hasMagics, Lexemes &lexemes, const std::stop_token &stop)
{
    source = source.first(range.end);
    MagicReader magics;
    LiteralScanner scanner(source);
    Tokens tokens;
    constexpr int CharactersPerToken = 5; // Few files are denser, and room that is not used costs nothing.
    constexpr int TokensInAField = 4;
    tokens.reserve(range.length() / CharactersPerToken + TokensInAField);
    const auto readString = [&](Range prefix) {
        const StringLiteral &literal = lexemes.literals.emplace_back(scanner.scan(prefix));
        checkLiteral(source, literal, lexemes.error);
        return Token{.range = literal.range, .kind = String, .link = countOf(lexemes.literals) - 1};
    };
    const auto isQuoteAt = [&](Offset at) {
        return characterAt(source, at) == u'"' || characterAt(source, at) == u'\'';
    };

    std::optional<Offset> lineStart = range.begin; // Set until the line has its first token.
    const auto add = [&](Token token) {
        if (lineStart)
            token.indent = columnOf(Range{*std::exchange(lineStart, std::nullopt), token.range.begin}.of(source));
        tokens.push_back(token);
    };
    const auto addMagic = [&](Offset at) {
        const Tokens magic = magics.read(source, at, lineStart.has_value(), tokens);
        if (lineStart && magic.size() == 1)
            lexemes.magics.push_back(magic.front().range);
        std::ranges::for_each(magic, add);
        return !magic.empty();
    };
    for (Offset at = range.begin; at < range.end;) {
        throwIfStopped(stop);
        const QChar c = source[at];
        if (c == u'\n') {
            lineStart = ++at;
        } else if (c.isSpace()) {
            if (c != u' ' && c != u'\t' && c != u'\f' && c != u'\r')
                noteStrayCharacter(source, at, lexemes.error);
            at = skipWhile(source, at + 1, [](QChar next) { return next == u' '; });
        } else if (c == u'\\' && characterAt(source, at + 1) == u'\n') {
            if (at + 2 == range.end && range.begin == 0)
                noteStrayCharacter(source, at, lexemes.error);
            at += 2;
        } else if (c == u'#') {
            at = lexemes.comments.emplace_back(Range{at, findOrEnd(source, u'\n', at)}).end;
        } else if (hasMagics && isOneOf(c, u"%!?") && addMagic(at)) {
            at = tokens.back().range.end;
        } else {
            Token token;
            if (isDigit(c) || (c == u'.' && isDigit(characterAt(source, at + 1)))) {
                token = {readNumber(source, at, lexemes.error), Number};
            } else if (isWordCharacter(c) || !isAscii(c)) {
                Range word{at,
                           skipWhile(source, at, [](QChar next) { return isAscii(next) && isWordCharacter(next); })};
                if (const QChar next = characterAt(source, word.end); !isAscii(next) && !next.isSpace())
                    word = readUnicodeName(source, at, lexemes.error);
                const bool isPrefix = isQuoteAt(word.end) && LiteralScanner::isPrefix(word.of(source));
                token = isPrefix ? readString(word) : Token{word, kindOfWord(word.of(source))};
            } else {
                token = isQuoteAt(at) ? readString(Range::at(at)) : readOperator(source, at);
            }
            if (token.kind == Other)
                noteStrayCharacter(source, at, lexemes.error);
            add(token);
            at = token.range.end;
        }
    }
    // A broken string may have swallowed the partner of a bracket.
    if (auto unmatched = matchBrackets(source, tokens); !lexemes.error)
        lexemes.error = std::move(unmatched);
    throwIfStopped(stop);
    markStatements(tokens);
    tokens.push_back({.range = Range::at(range.end), .kind = End, .startsStatement = true});
    return tokens;
}

} // namespace

Tokens tokenize(QStringView source, Range range, Lexemes &lexemes, const std::stop_token &stop)
{
    return readTokens(source, range, false, lexemes, stop);
}

Tokens tokenize(QStringView source, const Script &script, Lexemes &lexemes, const std::stop_token &stop)
{
    if (script.cells.size() == 1 && !script.hasMagics && script.cells.front().begin == 0)
        return tokenize(source, script.cells.front(), lexemes, stop);
    Tokens all;
    Token end{.kind = End, .startsStatement = true};
    for (const Range cell : script.cells) {
        Tokens tokens = readTokens(source, cell, script.hasMagics, lexemes, stop);
        end = tokens.back();
        tokens.pop_back();
        const int margin = tokens.empty() ? 0 : tokens.front().indent;
        const int first = countOf(all);
        for (Token &token : tokens) {
            if (token.indent >= 0)
                token.indent = static_cast<qint16>(std::max(0, token.indent - margin));
            if (token.kind != String && token.link >= 0)
                token.link += first;
        }
        all.insert(all.end(), tokens.begin(), tokens.end());
    }
    all.push_back(end);
    return all;
}

} // namespace kernelpad::python
