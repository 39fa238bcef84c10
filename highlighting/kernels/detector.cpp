#include "kernels/analysis.h"

#include "kernels/assembly.h"
#include "kernels/classifier.h"
#include "kernels/evidence.h"
#include "text/characters.h"

#include <QStringTokenizer>

namespace kernelpad {
namespace {

using python::Str;
using python::StringLiteral;
using Verdict = Reading::Verdict;

struct Finding {
    Language language;
    Reason reason;
    QString evidence;
};

struct LiteralState {
    bool isDecided = false;
    bool wasEvaluated = false;
    std::optional<Finding> comment;
    QStringView name;
};

bool containsAny(QStringView text, QStringView characters)
{
    return std::ranges::any_of(text, [characters](QChar c) { return characters.contains(c); });
}

/// Decides which literals are regions: first those that reach a host, then the others by name and content.
class Detector
{
public:
    Detector(const python::SyntaxTree &tree, python::StringPool &strings, Analysis &result)
        : m_source(tree.source())
        , m_literals(tree.lexemes().literals)
        , m_strings(strings)
        , m_result(result)
        , m_states(m_literals.size())
    {
    }

    void readComments(const std::vector<Range> &comments);
    void run(const python::Evaluation &evaluation);

private:
    std::optional<int> longestLiteralStartingIn(Range line) const;
    void nameLiterals();
    void addCall(AssembledCall assembled);
    void addAlternatives(const std::vector<Str *> &strings, const Finding &finding);
    void addStandalone(Str *string, const std::optional<Finding> &given = {});
    std::optional<Finding> judge(Str *string, const MappedText &text, const std::vector<int> &literals) const;
    std::vector<int> literalsOf(const MappedText &text) const;
    const Finding *commentOn(const std::vector<int> &literals) const;
    bool hasUndecidedLiteral(Str *string);
    bool isCodeItself(int literal, Reason reason) const;
    int claim(const std::vector<int> &literals, const Finding &finding, QStringView fallbackName);
    void finish();

    QStringView m_source;
    const std::vector<StringLiteral> &m_literals;
    python::StringPool &m_strings;
    Analysis &m_result;
    std::vector<LiteralState> m_states;
    int m_topLevelLiterals = 0;
    QSet<const Str *> m_visited;
    QSet<const Str *> m_exhausted;
    QSet<std::size_t> m_seenCalls;
};

std::optional<int> Detector::longestLiteralStartingIn(Range line) const
{
    const auto end = m_literals.begin() + m_topLevelLiterals;
    const auto first =
        std::partition_point(m_literals.begin(), end, [&](auto &l) { return l.range.begin < line.begin; });
    const auto last = std::partition_point(first, end, [&](auto &l) { return l.range.begin < line.end; });
    const auto longest = std::max_element(first, last, [](auto &a, auto &b) {
        return std::pair(a.isTriple, a.range.length()) < std::pair(b.isTriple, b.range.length());
    });
    return longest == last ? std::nullopt : std::optional(static_cast<int>(longest - m_literals.begin()));
}

void Detector::readComments(const std::vector<Range> &comments)
{
    constexpr int FurthestLine = 8;
    const auto byBegin = [](const StringLiteral &literal) { return literal.range.begin; };
    m_topLevelLiterals = static_cast<int>(std::ranges::is_sorted_until(m_literals, {}, byBegin) - m_literals.begin());
    for (const Range comment : comments) {
        const auto language = languageOfComment(comment.of(m_source));
        if (!language)
            continue;
        Range line = lineAround(m_source, comment.begin);
        auto literal = longestLiteralStartingIn(line);
        // Other comments, and lines that only open a bracket, may stand between it and its literal.
        for (int distance = 0; !literal && distance < FurthestLine && line.end < m_source.size(); ++distance) {
            const QStringView passed = line.of(m_source).trimmed();
            if (distance > 0 && !passed.startsWith(u'#') && !containsAny(passed.right(1), u"([\\"))
                break;
            line = lineAround(m_source, line.end + 1);
            literal = longestLiteralStartingIn(line);
        }
        if (literal)
            m_states[*literal].comment = {*language, Reason::Comment, comment.of(m_source).toString()};
    }
}

/// Gives each literal the name of the first string that it became part of.
void Detector::nameLiterals()
{
    std::vector<const Str *> pending;
    QSet<const Str *> reached;
    for (Str &string : m_strings.all()) {
        if (string.form == Str::Form::Literal)
            m_states[string.literal].wasEvaluated = true;
        if (string.name.isEmpty())
            continue;
        for (pending = {&string}; !pending.empty();) {
            const Str *part = pending.back();
            pending.pop_back();
            if (part->form == Str::Form::Literal && m_states[part->literal].name.isEmpty())
                m_states[part->literal].name = string.name;
            for (Str *operand : part->operands) {
                if (operand->name.isEmpty() && !reached.contains(operand))
                    pending.push_back(*reached.insert(operand));
            }
        }
    }
}

std::vector<int> Detector::literalsOf(const MappedText &text) const
{
    std::vector<int> literals;
    QSet<int> seen;
    for (const Piece &piece : text.pieces()) {
        if (!piece.isWritten() || (!literals.empty() && literals.back() == piece.index) || seen.contains(piece.index))
            continue;
        literals.push_back(piece.index);
        seen.insert(piece.index);
    }
    return literals;
}

const Finding *Detector::commentOn(const std::vector<int> &literals) const
{
    for (const int literal : literals) {
        if (const auto &comment = m_states[literal].comment; comment && comment->language != Language::Text)
            return &*comment;
    }
    return nullptr;
}

/// A type name or a separator that is pasted into a kernel is part of it, but is not worth colouring.
bool Detector::isCodeItself(int index, Reason reason) const
{
    const StringLiteral &literal = m_literals[index];
    QString text;
    Offset copied = literal.content.begin;
    for (const python::Field &field : literal.fields)
        text += Range{std::exchange(copied, field.range.end), field.range.begin}.of(m_source);
    text += Range{copied, literal.content.end}.of(m_source);
    if (literal.isTriple && text.contains(u'\n') && reason != Reason::Content)
        return true;
    if (containsAny(text, u";{}(#%") || text.contains(u"//") || text.contains(u"/*"))
        return reason != Reason::Content || classify(text).verdict != Verdict::Foreign;
    const auto words = QStringView(text).split(u' ', Qt::SkipEmptyParts);
    const auto isCodeWord = [](QStringView word) {
        return roleOf(word) != Role::None && roleOf(word) != Role::English;
    };
    const bool hasPhrase = text.contains(u' ') && std::ranges::any_of(text, isWordCharacter);
    return hasPhrase && (reason <= Reason::Argument || std::any_of(words.begin(), words.end(), isCodeWord));
}

/// Makes regions of the next kernel's literals, and returns how many.
int Detector::claim(const std::vector<int> &literals, const Finding &finding, QStringView fallbackName)
{
    const int before = countOf(m_result.regions);
    for (const int index : literals) {
        LiteralState &state = m_states[index];
        const StringLiteral &literal = m_literals[index];
        if (state.isDecided || (state.comment && state.comment->language == Language::Text))
            continue;
        const bool isWhole = literals.size() == 1 && (literal.isTriple || !literal.content.isEmpty());
        if (!state.comment && !isWhole && !isCodeItself(index, finding.reason))
            continue;
        state.isDecided = true;
        const Finding &why = state.comment.value_or(finding);
        m_result.regions.push_back({literal.content, finding.language, why.reason,
                                    (state.name.isEmpty() ? fallbackName : state.name).toString(), why.evidence, index,
                                    countOf(m_result.kernels)});
    }
    return countOf(m_result.regions) - before;
}

void Detector::addCall(AssembledCall assembled)
{
    // A loop makes the same call again and again.
    std::size_t hash = qHashMulti(0, assembled.call.source.begin, assembled.call.caller.begin);
    for (const AssembledKernel &each : assembled.kernels)
        hash = qHashMulti(hash, each.kernel.text.string(), each.kernel.isExact);
    if (m_seenCalls.contains(hash))
        return;
    m_seenCalls.insert(hash);

    HostCall &call = assembled.call;
    std::vector<std::pair<std::vector<Str *>, Finding>> alternatives;
    for (auto &[kernel, strings] : assembled.kernels) {
        const std::vector<int> literals = literalsOf(kernel.text);
        const Reading reading = classify(kernel.body.of(kernel.text.string()));
        const bool isExtension = call.host->kind == Host::Kind::TorchExtension;
        if (kernel.language == Language::Python || (reading.isLlvmIr && !isExtension)) {
            for (const int literal : literals)
                m_states[literal].isDecided |= !m_states[literal].comment;
            continue;
        }
        const QStringView function = QStringView(call.callee).sliced(call.callee.lastIndexOf(u'.') + 1);
        Finding finding{kernel.language, Reason::Argument, u"%1(%2=…)"_s.arg(function, kernel.parameter->name)};
        if (kernel.isGuess)
            alternatives.emplace_back(strings, finding);
        const Finding *comment = commentOn(literals);
        kernel.language = finding.language = comment ? comment->language : refinedLanguage(kernel.language, reading);
        claim(literals, finding, kernel.parameter->name);
        if (kernel.title.isEmpty())
            kernel.title =
                (strings.size() == 1 && !strings[0]->name.isEmpty() ? strings[0]->name : kernel.parameter->name)
                    .toString();
        kernel.call = countOf(m_result.calls);
        call.kernels.push_back(countOf(m_result.kernels));
        m_result.kernels.push_back(std::move(kernel));
    }
    if (!call.kernels.empty())
        m_result.calls.push_back(std::move(call));
    for (const auto &[strings, finding] : alternatives)
        addAlternatives(strings, finding);
}

/// The strings that would be passed if an unknown condition went the other way are code as well.
void Detector::addAlternatives(const std::vector<Str *> &strings, const Finding &finding)
{
    for (std::vector<Str *> pending = strings; !pending.empty();) {
        Str *string = pending.back();
        pending.pop_back();
        if (m_visited.contains(string))
            continue;
        m_visited.insert(string);
        pending.insert(pending.end(), string->operands.begin(), string->operands.end());
        if (string->alternative) {
            pending.push_back(string->alternative);
            addStandalone(string->alternative, finding);
        }
    }
}

/// Each string is looked into once: what holds nothing new for one candidate holds nothing new for the next.
bool Detector::hasUndecidedLiteral(Str *string)
{
    if (string->form == Str::Form::Literal)
        return !m_states[string->literal].isDecided;
    std::vector<const Str *> reached{string};
    for (std::size_t index = 0; index < reached.size(); ++index) {
        const Str *part = reached[index];
        if (part->form == Str::Form::Literal && !m_states[part->literal].isDecided) {
            std::ranges::for_each(reached, [this](const Str *each) { m_exhausted.remove(each); });
            return true;
        }
        for (const Str *operand : part->form == Str::Form::File ? std::vector<Str *>() : part->operands) {
            if (!m_exhausted.contains(operand))
                reached.push_back(*m_exhausted.insert(operand));
        }
    }
    return false;
}

std::optional<Finding> Detector::judge(Str *string, const MappedText &text, const std::vector<int> &literals) const
{
    const StringLiteral &first = m_literals[literals.front()];
    const QStringView name = string->name.isEmpty() ? m_states[literals.front()].name : string->name;
    const auto named = languageOfVariable(name);
    // Until its closing quotes are typed, a literal holds the rest of the file.
    if (named && first.isTriple && !first.isClosed)
        return Finding{refinedLanguage(*named, classify(text.string())), Reason::Name, name.toString()};
    const Reading reading = classify(text.string());
    const bool isBeingStarted = reading.verdict == Verdict::Beginning && first.isTriple && literals.size() == 1
                                && (text.string().contains(u'\n') || text.length() == 0);
    const bool fitsName = named == Language::Mlir || named == Language::Ptx
                              ? reading.language == named && reading.verdict == Verdict::Code
                              : reading.verdict >= Verdict::Plausible;
    if (named && (fitsName || isBeingStarted))
        return Finding{refinedLanguage(*named, reading), Reason::Name, name.toString()};
    if (reading.verdict != Verdict::Code)
        return std::nullopt;
    // A message that quotes a kernel is not one; the kernel gets its own turn.
    const auto leading = std::ranges::find_if(literals, [this](int literal) {
        return std::ranges::any_of(m_literals[literal].content.of(m_source), isWordCharacter);
    });
    if (literals.size() > 1 && leading != literals.end() && !isCodeItself(*leading, Reason::Content))
        return std::nullopt;
    return Finding{reading.language, Reason::Content, reading.marker};
}

void Detector::addStandalone(Str *string, const std::optional<Finding> &given)
{
    if (!hasUndecidedLiteral(string) || !m_strings.take(string))
        return;
    const MappedText &text = m_strings.text(string);
    const std::vector<int> literals = literalsOf(text);
    if (literals.empty())
        return;
    std::optional<Finding> finding;
    if (const Finding *comment = commentOn(literals);
        comment && (string->isExpression || classify(text.string()).verdict != Verdict::Foreign))
        finding = *comment;
    else if (given
             && std::ranges::any_of(literals, [this](int literal) { return isCodeItself(literal, Reason::Argument); }))
        finding = {refinedLanguage(given->language, classify(text.string())), given->reason, given->evidence};
    else
        finding = judge(string, text, literals);
    if (!finding || claim(literals, *finding, {}) == 0)
        return;
    Kernel kernel{.title = (string->name.isEmpty() ? m_states[literals.front()].name : string->name).toString(),
                  .language = finding->language,
                  .text = text.withPlaceholdersSpelled(m_source)};
    kernel.body = {0, kernel.text.length()};
    if (kernel.title.isEmpty())
        kernel.title = u"kernel."_s + defaultExtension(kernel.language);
    m_result.kernels.push_back(std::move(kernel));
}

void Detector::run(const python::Evaluation &evaluation)
{
    nameLiterals();
    for (const int literal : evaluation.docstrings)
        m_states[literal].wasEvaluated |= !m_states[literal].comment;
    for (const python::ObservedCall &call : evaluation.calls) {
        if (auto assembled = assemble(call, m_strings, m_source))
            addCall(std::move(*assembled));
    }
    // Most strings are keys and short messages, which need no closer look.
    constexpr int ShortestCode = python::StringPool::PieceWeight + 6;
    const bool hasComments =
        std::ranges::any_of(m_states, [](const LiteralState &state) { return state.comment.has_value(); });
    for (Str *string : evaluation.strings) {
        if (string->weight >= ShortestCode || !string->name.isEmpty() || hasComments)
            addStandalone(string);
    }
    for (int index = 0; index < countOf(m_literals); ++index) {
        if (!m_states[index].wasEvaluated)
            addStandalone(m_strings.literal(index, m_literals[index].content));
    }
    finish();
}

void Detector::finish()
{
    std::vector<Region> &regions = m_result.regions;
    std::ranges::sort(regions, {}, [](const Region &region) { return region.range.begin; });
    // A field of a region stays Python, with the strings in it.
    Offset reach = -1;
    std::erase_if(regions, [&reach](const Region &region) {
        const bool isNested = region.range.begin <= reach;
        reach = std::max(reach, region.range.end);
        return isNested;
    });
}

const QSet<QStringView> &hostFunctions()
{
    static const QSet<QStringView> names = [] {
        QSet<QStringView> all;
        for (const Host &host : allHosts()) {
            for (const QStringView name : host.functions.tokenize(u' '))
                all.insert(name);
        }
        return all;
    }();
    return names;
}

} // namespace

Analysis analyse(const QString &source, const Surroundings &surroundings)
{
    python::SyntaxTree tree = python::parse(source);
    python::StringPool strings(tree, surroundings.readFile);
    const auto isHost = [](QStringView name) { return hostNamed(name) != nullptr; };
    const python::Evaluation evaluation = python::evaluate(tree, strings, {hostFunctions(), isHost, surroundings.path});

    Analysis result{.source = source};
    Detector detector(tree, strings, result);
    detector.readComments(tree.lexemes().comments);
    detector.run(evaluation);

    for (python::NodeId id = 0; id < tree.size(); ++id) {
        const python::Node &node = tree[id];
        if (node.kind == python::NodeKind::Function || node.kind == python::NodeKind::Class)
            result.definitions.push_back({node.name, node.range, node.kind == python::NodeKind::Class});
    }
    std::ranges::sort(result.definitions, {}, [](const PythonDefinition &each) { return each.range.begin; });
    result.files = strings.files();
    result.literals = std::move(tree.lexemes().literals);
    result.comments = std::move(tree.lexemes().comments);
    return result;
}

} // namespace kernelpad
