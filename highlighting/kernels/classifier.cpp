#include "kernels/classifier.h"

#include "kernels/cpplexer.h"
#include "kernels/evidence.h"
#include "text/characters.h"
#include "text/mappedtext.h"

#include <QVarLengthArray>

#include <array>

namespace kernelpad {
namespace {

using Kind = CppToken::Kind;
using Verdict = Reading::Verdict;

/// The tokens of one line, without comments.
class Line
{
public:
    explicit Line(QStringView text)
        : m_text(text)
    {
    }

    QVarLengthArray<CppToken, 64> tokens;

    int size() const { return countOf(tokens); }
    Kind kind(int index) const { return index >= 0 && index < size() ? tokens[index].kind : Kind::End; }
    QStringView at(int index) const
    {
        return kind(index) == Kind::End ? QStringView() : tokens[index].range.of(m_text);
    }
    bool isWord(int index) const { return kind(index) == Kind::Word; }
    bool isSymbol(int index, QStringView oneOf) const
    {
        return kind(index) == Kind::Symbol && oneOf.contains(at(index).front());
    }
    /// Whether the token follows the one before it with no space.
    bool isAttached(int index) const
    {
        return index > 0 && index < size() && tokens[index - 1].range.end == tokens[index].range.begin;
    }
    QStringView from(int index) const
    {
        return index < size() ? Range{tokens[index].range.begin, tokens.back().range.end}.of(m_text) : QStringView();
    }

    /// The end of a dotted name such as arith.addi that starts at index; index if there is none.
    int endOfDottedName(int index) const
    {
        int end = index + 1;
        while (isWord(index) && isSymbol(end, u".") && isAttached(end) && isAttached(end + 1)
               && (isWord(end + 1) || kind(end + 1) == Kind::Number))
            end += 2;
        return end > index + 1 ? end : index;
    }
    QStringView span(int begin, int end) const
    {
        return Range{tokens[begin].range.begin, tokens[end - 1].range.end}.of(m_text);
    }

private:
    QStringView m_text;
};

bool isQuotedOperation(const Line &line, int index)
{
    const QStringView name = line.at(index);
    return line.kind(index) == Kind::String && line.isSymbol(index + 1, u"(") && name.contains(u'.')
           && !name.contains(u' ');
}

/// The name of the MLIR operation that the line starts with, if it does.
QStringView mlirOperation(const Line &line)
{
    int index = 0;
    if (line.isSymbol(0, u"#!") && line.isSymbol(2, u"=")
        && (line.isSymbol(3, u"#!") || line.at(3).startsWith(u"affine_")))
        return line.span(0, 3);
    if (line.isSymbol(0, u"%") && line.isAttached(1)) {
        while (index < line.size() && !line.isSymbol(index++, u"=")) {
        }
    }
    const bool hasResults = index > 0;
    if (isQuotedOperation(line, index))
        return line.at(index);
    const int end = line.endOfDottedName(index);
    const QStringView rest = line.from(std::max(end, index + 1));
    const bool hasType = rest.contains(u" : ") || rest.startsWith(u": ");
    if (end == index) {
        const bool isModule = line.at(0) == u"module" && (line.isSymbol(1, u"{@") || line.at(1) == u"attributes");
        const bool isOldStyle =
            (line.at(0) == u"func" && line.isSymbol(1, u"@"))
            || ((hasResults || line.at(0) == u"return") && line.isWord(index) && hasType && rest.startsWith(u'%'));
        return isModule || isOldStyle ? line.at(index) : QStringView();
    }
    if (line.isSymbol(line.size() - 1, u";"))
        return {};
    const bool hasSymbol = line.isSymbol(end, u"@") || (line.isWord(end) && line.isSymbol(end + 1, u"@"));
    const bool hasOperand = line.isSymbol(end, u"%") && line.isAttached(end + 1)
                            && (hasResults || hasType || line.isSymbol(line.size() - 1, u"{"));
    const bool isKnown = roleOf(line.at(index)) == Role::MlirDialect && (hasResults || line.isSymbol(end, u"%{"));
    const bool isOperation = hasSymbol || hasOperand || isKnown || (hasType && (hasResults || rest.contains(u'%')));
    return isOperation ? line.span(index, end) : QStringView();
}

/// The directive or instruction, if the line is PTX.
QStringView ptxStatement(const Line &line)
{
    if (line.isSymbol(0, u".") && line.isAttached(1)) {
        static constexpr auto Directives =
            std::to_array<QStringView>({u"version", u"target", u"visible", u"entry", u"reg", u"address_size"});
        const bool isDirective = std::ranges::find(Directives, line.at(1)) != Directives.end() && line.size() > 2
                                 && !line.isAttached(2) && !line.isSymbol(2, u"{=");
        return isDirective ? line.span(0, 2) : QStringView();
    }
    const int index = line.isSymbol(0, u"{") ? 1 : 0;
    const int end = line.endOfDottedName(index);
    const bool isInstruction = end > index && isPtxOpcode(line.at(index)) && line.isSymbol(line.size() - 1, u";}")
                               && !line.isSymbol(end, u"(=+-*") && line.from(end).contains(u';');
    return isInstruction ? line.span(index, end) : QStringView();
}

bool isPythonStatement(const Line &line)
{
    const QStringView first = line.at(0);
    if (line.isSymbol(line.size() - 1, u";{"))
        return false;
    return (first == u"def" && line.isWord(1) && line.isSymbol(2, u"(")) || (first == u"import" && line.isWord(1))
           || (first == u"from" && line.isWord(1) && line.from(1).contains(u" import "))
           || (first == u"class" && line.isSymbol(2, u"(") && line.isSymbol(line.size() - 1, u":"));
}

bool isLlvmIr(const Line &line)
{
    const QStringView first = line.at(0);
    return ((first == u"define" || first == u"declare") && line.from(1).contains(u'@'))
           || (first == u"target" && (line.at(1) == u"triple" || line.at(1) == u"datalayout"));
}

/// Counts the signs of each language, line by line.
class Tally
{
public:
    void add(const Line &line);
    Reading reading() const;

private:
    struct Signs {
        int count = 0;
        QStringView first;
    };

    void note(Role role, QStringView marker);
    const Signs &signs(Role role) const { return m_signs[std::size_t(role)]; }
    int count(Role role) const { return signs(role).count; }
    bool addWords(const Line &line);
    void addDirective(const Line &line);
    bool isForeign() const;
    Role dominantRole() const;

    std::array<Signs, std::size_t(Role::Count)> m_signs{};
    int m_lines = 0;
    int m_statements = 0;
    int m_directives = 0;
    int m_proseLines = 0;
    int m_patterns = 0;
    bool m_startsWithProse = false;
    bool m_endsWithProse = false;
    bool m_hasSignature = false;
    bool m_isBeginning = false;
};

void Tally::note(Role role, QStringView marker)
{
    Signs &signs = m_signs[std::size_t(role)];
    if (signs.count++ == 0)
        signs.first = marker;
}

void Tally::addDirective(const Line &line)
{
    static constexpr auto Directives =
        std::to_array<QStringView>({u"include", u"define", u"pragma", u"ifdef", u"ifndef", u"endif", u"undef"});
    const QStringView name = line.at(1);
    const bool isInclude = name == u"include" && (line.isSymbol(2, u"<") || line.kind(2) == Kind::String);
    // "# define the model" is a comment in Python, YAML or a shell.
    if (isInclude || (line.isAttached(1) && std::ranges::find(Directives, name) != Directives.end())) {
        ++m_directives;
        note(Role::Cpp, line.span(0, 2));
    } else if (name == u"version" && line.kind(2) == Kind::Number) {
        note(Role::OtherLanguage, name);
    }
    if (const QStringView header = isInclude ? line.from(2).sliced(1) : QStringView(); header.startsWith(u"hip/"))
        note(Role::Hip, header.chopped(1));
    else if (header.startsWith(u"cuda"))
        note(Role::CudaApi, header.chopped(1));
}

/// Returns whether the line reads like a sentence.
bool Tally::addWords(const Line &line)
{
    bool hasSentence = false;
    for (int index = 0; index < line.size(); ++index) {
        if (line.kind(index) == Kind::Symbol) {
            const bool isEscape =
                line.isSymbol(index, u"\\") && line.isAttached(index + 1) && line.at(index + 1) != u"n";
            const bool isPattern = line.isSymbol(index, u"([.") && line.isAttached(index + 1)
                                   && (line.from(index).startsWith(u"(?") || line.from(index).startsWith(u"[^")
                                       || (line.from(index).startsWith(u".*") && line.kind(index - 1) != Kind::Number));
            m_patterns += isEscape || isPattern ? 1 : 0;
            if (line.from(index).startsWith(u"<<<") && line.isWord(index - 1) && line.from(index).contains(u">>>"))
                note(Role::Cuda, line.from(index).first(3));
        }
        if (!line.isWord(index))
            continue;
        const QStringView word = line.at(index);
        switch (const Role role = roleOf(word)) {
        case Role::None:
        case Role::MlirDialect: break;
        case Role::English:
            hasSentence |= line.isWord(index + 1) && (line.isWord(index - 1) || (index == 0 && line.isWord(2)));
            break;
        case Role::Namespace:
            if (line.from(index + 1).startsWith(u"::"))
                note(line.at(index + 3) == u"Tensor" ? Role::Torch : Role::Cpp,
                     line.span(index, std::min(index + 4, line.size())));
            break;
        case Role::Type: {
            const int name = line.isSymbol(index + 1, u"*&") ? index + 2 : index + 1;
            if (line.isWord(name) && (line.isSymbol(name + 1, u"(=;,[)") || roleOf(line.at(name)) == Role::Cpp))
                note(Role::Cpp, line.span(index, name + 1));
            break;
        }
        case Role::OtherLanguage:
            if (index == 0 && line.isWord(1))
                note(role, word);
            break;
        case Role::AddressSpace:
            if (roleOf(line.at(index + 1)) == Role::Type || line.at(index + 1) == u"const")
                note(word == u"global" || word == u"local" ? Role::OpenCl : Role::Metal, line.span(index, index + 2));
            break;
        default: note(role, word);
        }
    }
    return hasSentence;
}

void Tally::add(const Line &line)
{
    if (line.size() == 0)
        return;
    ++m_lines;
    m_endsWithProse = false;
    m_isBeginning =
        m_lines == 1
        && (line.isSymbol(0, u"#") || (line.isWord(0) && line.size() <= 12 && !line.isSymbol(line.size() - 1, u".")));
    if (const QStringView operation = mlirOperation(line); !operation.isEmpty())
        return note(Role::Mlir, operation);
    if (const QStringView statement = ptxStatement(line); !statement.isEmpty())
        return note(Role::Ptx, statement);
    if (isPythonStatement(line))
        return note(Role::Python, line.at(0));
    if (isLlvmIr(line))
        return note(Role::LlvmIr, line.at(0));
    if (line.from(0).startsWith(u"```"))
        return note(Role::Markdown, line.at(0));
    const bool isDirective = line.isSymbol(0, u"#");
    if (isDirective)
        addDirective(line);

    const int last = line.size() - 1;
    const bool isStatement = line.isSymbol(last, u";{}");
    const bool isTemplateControl =
        line.isSymbol(0, u"%") || line.from(0).startsWith(u"{%") || line.from(0).startsWith(u"{#");
    if (addWords(line) && !isStatement && !isDirective && !isTemplateControl) {
        ++m_proseLines;
        m_startsWithProse |= m_lines == 1;
        m_endsWithProse = true;
    }
    for (int index = 0; index <= last; ++index) {
        const bool opensBody =
            line.isSymbol(index, u"{") && (line.isSymbol(index - 1, u")") || index == 0) && !isTemplateControl;
        m_statements += (opensBody && (index > 0 || last == 0)) || (line.isSymbol(index, u";") && isStatement) ? 1 : 0;
        m_hasSignature |= line.isSymbol(index, u"(") && line.isWord(index - 1) && line.isAttached(index)
                          && line.isWord(index - 2) && line.isSymbol(last, u")") && roleOf(line.at(0)) != Role::None;
    }
}

bool Tally::isForeign() const
{
    const int codeLines = m_statements + m_directives + count(Role::Mlir) + count(Role::Ptx);
    constexpr int CodePerStrayLine = 20;
    return count(Role::Python) > 0 || count(Role::LlvmIr) > 0 || count(Role::Markdown) > 0 || m_startsWithProse
           || m_endsWithProse || m_proseLines * CodePerStrayLine > codeLines + CodePerStrayLine
           || (m_patterns > 0 && m_patterns * 2 >= codeLines);
}

Role Tally::dominantRole() const
{
    const int cStatements = m_statements + m_directives;
    if (count(Role::Ptx) > 0 && count(Role::Cpp) + count(Role::Cuda) == 0)
        return Role::Ptx;
    if (count(Role::Mlir) > 0 && (count(Role::Cpp) == 0 || count(Role::Mlir) * 2 > cStatements))
        return Role::Mlir;
    const int gpu = count(Role::Cuda) + count(Role::CudaApi) + count(Role::Hip);
    if (count(Role::Metal) > std::max(gpu, count(Role::OpenCl)))
        return Role::Metal;
    if (count(Role::OpenCl) > gpu)
        return Role::OpenCl;
    // Portable code names both; code that only has a branch for HIP is still CUDA.
    if (count(Role::Hip) > 0 && count(Role::Hip) >= count(Role::CudaApi))
        return Role::Hip;
    for (const Role role : {Role::Cuda, Role::CudaApi, Role::Torch, Role::Cpp}) {
        if (count(role) > 0)
            return role;
    }
    return Role::None;
}

Reading Tally::reading() const
{
    if (isForeign())
        return {.verdict = Verdict::Foreign,
                .language = count(Role::Python) > 0 ? Language::Python : Language::Text,
                .isLlvmIr = count(Role::LlvmIr) > 0};
    const Role role = dominantRole();
    Reading result{Verdict::Unclear, languageOf(role), signs(role).first.toString(), count(Role::Cuda) > 0};
    const bool hasCode = m_statements + m_directives > 0;
    const bool isGeneric = role == Role::Cpp || role == Role::None;
    if (isGeneric && count(Role::OtherLanguage) > 0 && m_directives == 0)
        return {Verdict::Foreign};
    if (role == Role::Mlir || role == Role::Ptx || (!isGeneric && (hasCode || m_hasSignature)))
        result.verdict = Verdict::Code;
    else if (role == Role::Cpp && (m_directives > 0 || m_statements > 1))
        result.verdict = Verdict::Code;
    else if (hasCode || m_hasSignature)
        result.verdict = Verdict::Plausible;
    else if (m_lines == 0 || m_isBeginning)
        result.verdict = Verdict::Beginning;
    return result;
}

} // namespace

Reading classify(QStringView text)
{
    constexpr int LongestSample = 200'000;
    constexpr int MostTokensInLine = 1000;
    text = text.left(LongestSample);
    CppLexer lexer(text);
    Tally tally;
    Line line(text);
    bool mayHaveMako = true;
    for (CppToken token = lexer.next();; token = lexer.next()) {
        if (token.kind == Kind::Symbol && mayHaveMako && line.size() == 0
            && text.sliced(token.range.begin).startsWith(u"<%")) {
            const Offset end = findOrEnd(text, u"%>", token.range.end);
            mayHaveMako = end < text.size();
            const bool isPythonBlock = mayHaveMako && !isWordCharacter(characterAt(text, token.range.end + 1));
            lexer.skipTo(isPythonBlock ? end + 2 : findOrEnd(text, u'\n', token.range.end));
        } else if (token.kind == Kind::LineBreak || token.kind == Kind::End || line.size() >= MostTokensInLine) {
            tally.add(line);
            line.tokens.clear();
        } else if (token.kind != Kind::Comment) {
            line.tokens.push_back(token);
        }
        if (token.kind == Kind::End)
            return tally.reading();
    }
}

Language refinedLanguage(Language declared, const Reading &reading)
{
    using enum Language;
    const Language seen = reading.language;
    if (seen == Text || seen == Cpp || seen == Python || (declared != Cpp && declared != Cuda))
        return declared;
    // Host code may well name cudaStream_t.
    const bool isHostCode = declared == Cpp && (seen == Cuda || seen == Hip) && !reading.hasDeviceCode;
    return isHostCode ? declared : seen;
}

Language languageOfFile(QStringView path, QStringView text)
{
    constexpr int SampleLength = 64 * 1024;
    if (const Language named = languageOfFileName(path); named != Language::Text)
        return named;
    const QStringView sample = text.left(SampleLength);
    if (sample.contains(u"// -----// IR Dump ") || sample.contains(u"// *** IR Dump "))
        return Language::Mlir;
    if (sample.startsWith(u"#!") && lineAround(sample, 0).of(sample).contains(u"python"))
        return Language::Python;
    if (path.sliced(path.lastIndexOf(u'/') + 1).contains(u'.'))
        return Language::Text;
    const Reading reading = classify(sample);
    if (reading.language == Language::Python || sample.contains(u"\"\"\"") || sample.contains(u"'''"))
        return Language::Python;
    return reading.verdict == Verdict::Code ? reading.language : Language::Text;
}

} // namespace kernelpad
