#include "kernels/classifier.h"

#include "kernels/codeline.h"
#include "kernels/evidence.h"
#include "text/characters.h"
#include "text/dumpbanner.h"

#include <array>

#include <QRegularExpression>

namespace kernelpad {
namespace {

/// Whether the line could be all that has been typed of a kernel so far.
bool mayBeginCode(const CodeLine &line)
{
    constexpr int MostTokens = 12;
    constexpr int LongestWord = 32; // Longer ones are hashes and base64.
    if (!line.isWord(0))
        return line.isSymbol(0, u"#");
    return line.size() <= MostTokens && line.at(0).size() <= LongestWord && !line.endsWith(u".")
           && (!line.isWord(1) || isCodeWord(line.at(0)));
}

/// Counts the signs of each language, line by line.
class Tally
{
public:
    void add(const CodeLine &line);
    void addComment(QStringView comment);
    Reading reading() const;

private:
    struct Signs {
        int count = 0;
        QStringView first;
    };

    struct Wording {
        bool hasPhrase = false;   ///< English, unless the line ends like a statement.
        bool hasSentence = false; ///< English, however it ends.

        bool isEnglishIn(const CodeLine &line) const { return hasSentence || (hasPhrase && !line.endsWith(u";{}")); }
    };

    void note(Role role, QStringView marker);
    const Signs &signs(Role role) const { return m_signs[std::size_t(role)]; }
    int count(Role role) const { return signs(role).count; }
    Wording addWords(const CodeLine &line);
    void addWord(const CodeLine &line, int index, Role role);
    void addStatements(const CodeLine &line);
    void addDirective(const CodeLine &line);
    void followConditional(const CodeLine &line);
    bool isForeign() const;
    Role dominantRole() const;

    std::array<Signs, std::size_t(Role::Count)> m_signs{};
    int m_lines = 0;
    int m_statements = 0;
    int m_directives = 0;
    int m_proseLines = 0;
    int m_patterns = 0;
    int m_openConditionals = 0;
    /// How many were open before the one that asks for the GPU's maker, while that one is open.
    std::optional<int> m_makerConditional;
    bool m_needsHip = false; ///< It uses HIP whichever maker it is built for.
    bool m_startsWithProse = false;
    bool m_endsWithProse = false;
    bool m_startsWithDirective = false;
    bool m_hasSignature = false;
    bool m_hasIndexArithmetic = false;
    bool m_hasFragment = false;
    bool m_hasUnfinishedLine = false; ///< A statement, and the next being typed after it.
    bool m_isBeginning = false;
};

void Tally::note(Role role, QStringView marker)
{
    Signs &signs = m_signs[std::size_t(role)];
    if (signs.count++ == 0)
        signs.first = marker;
    m_needsHip |= role == Role::Hip && !m_makerConditional;
}

void Tally::followConditional(const CodeLine &line)
{
    const QStringView name = line.at(1);
    if (isOneOf(name, {u"if", u"ifdef", u"ifndef"})) {
        if (!m_makerConditional && asksForGpuMaker(line.from(2)))
            m_makerConditional = m_openConditionals;
        ++m_openConditionals;
    } else if (name == u"endif" && --m_openConditionals == m_makerConditional) {
        m_makerConditional.reset();
    }
}

void Tally::addDirective(const CodeLine &line)
{
    static constexpr auto Directives =
        std::to_array<QStringView>({u"define", u"pragma", u"ifdef", u"ifndef", u"undef"});
    const QStringView name = line.at(1);
    const bool isInclude = name == u"include" && (line.isSymbol(2, u"<") || line.kind(2) == CppToken::Kind::String);
    const bool isOther =
        name == u"endif" || (line.size() > 2 && std::ranges::find(Directives, name) != Directives.end());
    // "# define the model" is a comment in Python, YAML or a shell.
    if (isInclude || (isOther && line.isAttached(1))) {
        ++m_directives;
        m_startsWithDirective |= m_lines == 1;
        note(Role::Cpp, line.span(0, 2));
    } else if ((name == u"version" && line.kind(2) == CppToken::Kind::Number)
               || (name == u"!" && line.isSymbol(2, u"/"))) {
        note(Role::OtherFormat, name);
    }
    followConditional(line);
    const QStringView header = isInclude ? line.from(2).sliced(1) : QStringView();
    if (isRocmHeader(header))
        note(Role::Hip, header.chopped(1));
    else if (header.startsWith(u"cuda"))
        note(Role::CudaApi, header.chopped(1));
    else if (constexpr int TokensInPragma = 3; name == u"pragma" && line.at(2) == u"OPENCL")
        note(Role::OpenCl, line.span(0, TokensInPragma));
}

void Tally::addWord(const CodeLine &line, int index, Role role)
{
    const QStringView word = line.at(index);
    switch (role) {
    case Role::None:
    case Role::English:
    case Role::Keyword:
    case Role::MlirDialect: break;
    case Role::Namespace:
        if (line.from(index + 1).startsWith(u"::")) {
            const int member = index + 1 + lengthOf(u"::");
            const Role ofMember = line.at(member) == u"Tensor" ? Role::Torch : Role::Cpp;
            note(word == u"metal" ? Role::Metal : ofMember, line.span(index, std::min(member + 1, line.size())));
            m_hasFragment |= line.isSymbol(member + 1, u"(");
        } else if (word == u"metal" && line.at(index - 1) == u"namespace") {
            note(Role::Metal, line.span(index - 1, index + 1));
        }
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
    default:
        // cuda.threadIdx is Numba's, and hip.hipMalloc is a Python binding.
        if (line.isSymbol(index - 1, u".") && line.isAttached(index))
            break;
        note(role, word);
        constexpr int TokensInMember = 3; // blockIdx.x
        m_hasIndexArithmetic |=
            role == Role::Cuda && line.isSymbol(index + 1, u".") && line.isSymbol(index + TokensInMember, u"+*");
    }
}

Tally::Wording Tally::addWords(const CodeLine &line)
{
    constexpr int WordsInPhrase = 3;
    constexpr int WordsInSentence = 5;
    Wording wording;
    int plainWords = 0;
    for (int index = 0; index < line.size(); ++index) {
        if (!line.isWord(index)) {
            if (plainWords >= WordsInPhrase && line.isSymbol(index, u".:?!") && line.isAttached(index)
                && !line.isAttached(index + 1))
                wording.hasPhrase = true;
            plainWords = 0;
            if (line.isSymbol(index, u"<") && line.from(index).startsWith(u"<<<") && line.isWord(index - 1)
                && line.from(index).contains(u">>>"))
                note(Role::Cuda, u"<<<");
            continue;
        }
        const QStringView word = line.at(index);
        const Role role = roleOf(word);
        addWord(line, index, role);
        const bool isPlain = role == Role::English || (role == Role::None && word.back().isLower());
        plainWords = isPlain ? plainWords + 1 : 0;
        if (plainWords >= WordsInSentence)
            wording.hasSentence = true;
        else if (role == Role::English && line.isWord(index + 1) && line.isWord(index == 0 ? 2 : index - 1))
            wording.hasPhrase = true;
    }
    return wording;
}

void Tally::addStatements(const CodeLine &line)
{
    const bool isStatement = line.endsWith(u";{}");
    const bool startsAsCode = isCodeWord(line.at(0));
    const int before = m_statements;
    bool isOperation = false;
    for (int index = 0; index < line.size(); ++index) {
        const QChar symbol = line.symbol(index);
        if (symbol == u';') {
            m_statements += isStatement ? 1 : 0;
            m_hasUnfinishedLine |= startsAsCode || isOperation;
        } else if (symbol == u'{') {
            const bool isField = line.isWord(index + 1) && line.isSymbol(index + 2, u"}");
            const bool endsHeading = index == line.size() - 1 && (index == 0 || startsAsCode);
            m_statements += endsHeading || (line.isSymbol(index - 1, u")") && !isField) ? 1 : 0;
        } else if (symbol == u'(') {
            const bool isCall = line.isAttached(index);
            isOperation |= isCall;
            m_hasSignature |= isCall && startsAsCode && line.at(0) != u"return" && line.isWord(index - 1)
                              && line.isWord(index - 2) && line.endsWith(u")");
        } else if (symbol == u'=') {
            isOperation |= index > 0 && !line.isAttached(index + 1);
        }
    }
    m_hasFragment |= m_statements > before && (startsAsCode || isOperation);
}

void Tally::add(const CodeLine &line)
{
    if (line.size() == 0)
        return;
    ++m_lines;
    m_endsWithProse = false;
    m_isBeginning = m_lines == 1 && mayBeginCode(line);
    m_patterns += countPatterns(line);
    if (const QStringView operation = mlirOperation(line); !operation.isEmpty())
        return note(Role::Mlir, operation);
    if (const QStringView statement = ptxStatement(line); !statement.isEmpty())
        return note(Role::Ptx, statement);
    if (isPythonStatement(line))
        return note(Role::Python, line.at(0));
    if (isLlvmIr(line))
        return note(Role::LlvmIr, line.at(0));
    if (line.from(0).startsWith(u"```") || isFortranOrAssembly(line))
        return note(Role::OtherFormat, line.at(0));
    const bool isTemplateControl =
        line.isSymbol(0, u"%") || line.from(0).startsWith(u"{%") || line.from(0).startsWith(u"{#");
    if (isWebCode(line))
        note(Role::OtherLanguage, line.at(0));
    const bool isDirective = line.isSymbol(0, u"#");
    if (isDirective)
        addDirective(line);
    if (addWords(line).isEnglishIn(line) && !isDirective && !isTemplateControl) {
        ++m_proseLines;
        m_startsWithProse |= m_lines == 1;
        m_endsWithProse = true;
    }
    addStatements(line);
}

/// PyOpenCL programs tag their strings for editors. So do PyCUDA's, where other signs count for more.
void Tally::addComment(QStringView comment)
{
    if (comment.startsWith(u"//CL//"))
        note(Role::OpenClTag, comment.trimmed());
}

bool Tally::isForeign() const
{
    const int codeLines = m_statements + m_directives + count(Role::Mlir) + count(Role::Ptx);
    constexpr int CodePerStrayLine = 20;
    // No Python starts with #include; a kernel that has lost its closing quotes does.
    const bool isPython = count(Role::Python) > 0 && !m_startsWithDirective;
    return isPython || count(Role::LlvmIr) > 0 || count(Role::OtherFormat) > 0 || m_startsWithProse || m_endsWithProse
           || m_proseLines * CodePerStrayLine > codeLines + CodePerStrayLine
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
    if (count(Role::Metal) > std::max(gpu + count(Role::Torch), count(Role::OpenCl)))
        return Role::Metal;
    if (count(Role::OpenCl) > gpu + count(Role::Torch))
        return Role::OpenCl;
    // ROCm takes CUDA's names too, so one of HIP's decides. Code that only has a branch for HIP is still CUDA.
    if (m_needsHip)
        return Role::Hip;
    for (const Role role : {Role::Cuda, Role::CudaApi, Role::Torch, Role::OpenClTag, Role::Cpp, Role::Hip}) {
        if (count(role) > 0)
            return role;
    }
    return Role::None;
}

Reading Tally::reading() const
{
    if (isForeign())
        return {.verdict = Reading::Verdict::Foreign,
                .language = count(Role::Python) > 0 ? Language::Python : Language::Text,
                .isLlvmIr = count(Role::LlvmIr) > 0};
    const Role role = dominantRole();
    Reading result{Reading::Verdict::Unclear, languageOf(role), signs(role).first.toString(), count(Role::Cuda) > 0};
    const bool hasCode = m_statements + m_directives > 0;
    const bool isGeneric = role == Role::Cpp || role == Role::None;
    if (isGeneric && count(Role::OtherLanguage) > 0 && m_directives == 0)
        return {Reading::Verdict::Foreign};
    const bool isMarkedCode = !isGeneric && (hasCode || m_hasSignature || m_hasIndexArithmetic);
    const bool isPlainCpp =
        role == Role::Cpp && (m_directives > 0 || (m_statements > 0 && m_statements + count(role) > 2));
    if (role == Role::Mlir || role == Role::Ptx || isMarkedCode || isPlainCpp)
        result.verdict = Reading::Verdict::Code;
    else if (hasCode || m_hasSignature || m_hasUnfinishedLine)
        result.verdict = Reading::Verdict::Plausible;
    else if (m_lines == 0 || m_isBeginning)
        result.verdict = Reading::Verdict::Beginning;
    result.isFragment = m_hasFragment || m_hasSignature;
    return result;
}

} // namespace

Reading classify(QStringView text)
{
    constexpr int LongestSample = 200'000;
    constexpr int MostTokensInLine = 1000;
    text = text.left(LongestSample);
    if (isEncodedData(text))
        return {};
    CppLexer lexer(text);
    Tally tally;
    CodeLine line(text);
    bool mayHaveMako = true;
    for (CppToken token = lexer.next();; token = lexer.next()) {
        if (token.kind == CppToken::Kind::Symbol && mayHaveMako && line.size() == 0
            && text.sliced(token.range.begin).startsWith(u"<%")) {
            const Offset end = findOrEnd(text, u"%>", token.range.end);
            mayHaveMako = end < text.size();
            const bool isPythonBlock = mayHaveMako && !isWordCharacter(characterAt(text, token.range.end + 1));
            lexer.skipTo(isPythonBlock ? end + 2 : findOrEnd(text, u'\n', token.range.end));
        } else if (token.kind == CppToken::Kind::LineBreak || token.kind == CppToken::Kind::End
                   || line.size() >= MostTokensInLine) {
            tally.add(line);
            line.tokens.clear();
        } else if (token.kind == CppToken::Kind::Comment) {
            tally.addComment(token.range.of(text));
        } else {
            line.tokens.push_back(token);
        }
        if (token.kind == CppToken::Kind::End)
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

bool mayRefine(Language declared, QStringView text)
{
    const auto has = [text](QStringView word, QChar rarest) { return containsByRarest(text, word, rarest); };
    if (declared == Language::Cpp)
        return has(u"__", u'_') || has(u"Idx", u'I') || has(u"<<<", u'<');
    return declared == Language::Cuda
           && (has(u"hip", u'h') || has(u"HIP", u'H') || has(u"amdgcn", u'g') || has(u"rocwmma", u'w')
               || has(u"rocblas", u'b') || has(u"rocprim", u'm') || has(u"ck_tile/", u'k'));
}

bool startsLikePython(QStringView text)
{
    static const QRegularExpression statement(
        uR"(\A\s*+(?:#(?!\s*(?:include|define|pragma|ifn?def)\b).*\n\s*+)*+)"
        uR"(((import|from)\s+[\w.]+\s*($|[,;#]|as\s|import\b)|(async\s+)?def\s|class\s.*[:(]\s*$)"
        uR"(|(if|for|while|with|try)\b.*[:(\\]\s*(#|$)|@\w|[rRuUbBfF]{0,2}["']|[\w.]+(\(|\[.*=|(\s*,\s*[\w.]+)*\s*(:[^=\n]+)?=)(?!.*;\s*$)))"_s,
        QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::MultilineOption);
    constexpr qsizetype HeadLength = 20'000;
    return statement.match(text.left(HeadLength).toString()).hasMatch();
}

Language languageOfFile(QStringView path, QStringView text)
{
    constexpr int SampleLength = 64 * 1024;
    if (const Language named = languageOfFileName(path); named != Language::Text)
        return named;
    const QStringView sample = text.left(SampleLength);
    if (const auto banner = findDumpBanner(sample)) {
        const bool isLlvm =
            sample[*banner] == u'*' && (sample.contains(u"; ModuleID") || sample.contains(u"\ndefine "));
        return isLlvm ? Language::Llvm : Language::Mlir;
    }
    if (sample.startsWith(u"#!") && lineAround(sample, 0).of(sample).contains(u"python"))
        return Language::Python;
    if (path.sliced(path.lastIndexOf(u'/') + 1).contains(u'.'))
        return Language::Text;
    const Reading reading = classify(sample);
    if (reading.language == Language::Python || sample.contains(u"\"\"\"") || sample.contains(u"'''"))
        return Language::Python;
    return reading.verdict == Reading::Verdict::Code ? reading.language : Language::Text;
}

} // namespace kernelpad
