#include "kernels/detector.h"

#include "kernels/assembly.h"
#include "kernels/classifier.h"
#include "kernels/evidence.h"
#include "kernels/kernelparts.h"
#include "kernels/literalnotes.h"
#include "kernels/rocm.h"
#include "text/characters.h"

#include <QVarLengthArray>

#include <map>

namespace kernelpad {
namespace {

using python::Str;
using python::StringLiteral;
using Parts = std::vector<KernelPart>;

struct Finding {
    Language language;
    Reason reason;
    QString evidence;
};

/// The files of an extension are built for one platform, so HIP in its host code decides for its kernels too.
bool hasHipHostCode(const AssembledCall &assembled)
{
    return std::ranges::any_of(assembled.kernels, [](const AssembledKernel &each) {
        const QStringView body = each.kernel.body.of(each.kernel.text.string());
        return each.kernel.language == Language::Cpp && mayRefine(Language::Cuda, body)
               && classify(body).language == Language::Hip;
    });
}

/// Decides which literals are regions: first those that reach a host, then the others by name and content.
class Detector
{
public:
    Detector(const python::SyntaxTree &tree, python::StringPool &strings, std::vector<LiteralNote> notes,
             Analysis &result);

    void run(const python::Evaluation &evaluation);

private:
    enum class State : quint8 {
        Candidate,
        Follower, ///< A region only as part of a string that has a candidate.
        Decided,
    };

    void throwIfStopped() const { python::throwIfStopped(m_strings.tree().stop()); }
    void addCall(AssembledCall assembled);
    void addUses(const std::vector<python::ObservedUse> &uses);
    void addAlternatives(const std::vector<Str *> &strings, const Finding &finding);
    void addStandalone(Str *string, const std::optional<Finding> &given = {});
    void addFragments();
    void addKernel(Str *string, const Parts &parts, const Finding &finding);
    std::optional<Finding> judge(Str *string, const Parts &parts, const Reading &reading) const;
    bool startsAsCode(const Parts &parts) const;
    std::optional<Finding> commentOn(const Parts &parts) const;
    QStringView nameOf(const Str *string, const Parts &parts) const;
    bool hasCandidate(const Str *string);
    int claim(const Parts &parts, const Finding &finding, QStringView fallbackName);
    void dropNestedRegions();
    void setValuesApart(Kernel &kernel) const;

    QStringView m_source;
    const std::vector<StringLiteral> &m_literals;
    python::StringPool &m_strings;
    std::vector<LiteralNote> m_notes;
    Analysis &m_result;
    std::vector<State> m_states;
    bool m_setsUpRocm = false;
    std::vector<Str *> m_fragments;
    QSet<const Str *> m_visited;
    /// For a string that was looked into, the candidate that was found in it, or -1.
    QHash<const Str *, int> m_candidates;
    QSet<std::size_t> m_seenCalls;
    QSet<std::size_t> m_seenStrings;
};

Detector::Detector(const python::SyntaxTree &tree, python::StringPool &strings, std::vector<LiteralNote> notes,
                   Analysis &result)
    : m_source(tree.source())
    , m_literals(tree.lexemes().literals)
    , m_strings(strings)
    , m_notes(std::move(notes))
    , m_result(result)
    , m_states(m_literals.size(), State::Follower)
{
    for (std::size_t index = 0; index < m_notes.size(); ++index) {
        throwIfStopped();
        const LiteralNote &note = m_notes[index];
        const bool isImported = m_literals[index].range.begin > result.source.size();
        if (isImported || note.isTurnedOff() || (note.isSearchedFor && !note.isTurnedOn()))
            m_states[index] = State::Decided;
        else if (note.isTurnedOn() || mayStartCode(m_literals[index], m_source))
            m_states[index] = State::Candidate;
    }
}

std::optional<Finding> Detector::commentOn(const Parts &parts) const
{
    for (const KernelPart &part : parts) {
        if (const LiteralNote &note = m_notes[part.literal]; note.isTurnedOn())
            return Finding{note.commented, Reason::Comment, note.comment.toString()};
    }
    return std::nullopt;
}

QStringView Detector::nameOf(const Str *string, const Parts &parts) const
{
    return string->name.isEmpty() ? m_notes[parts.front().literal].name : string->name;
}

/// Makes regions of the next kernel's literals, and returns how many.
int Detector::claim(const Parts &parts, const Finding &finding, QStringView fallbackName)
{
    const int before = countOf(m_result.regions);
    for (const KernelPart &part : parts) {
        throwIfStopped();
        const LiteralNote &note = m_notes[part.literal];
        const StringLiteral &literal = m_literals[part.literal];
        if (m_states[part.literal] == State::Decided)
            continue;
        const bool isWhole =
            parts.size() == 1 && (literal.isTriple || !ownTextOf(literal, m_source).trimmed().isEmpty());
        if (!note.isTurnedOn() && !isWhole
            && (isTypeName(literal, m_source) || !isCodeItself(literal, m_source, part.isPasted, finding.reason)))
            continue;
        m_states[part.literal] = State::Decided;
        m_result.regions.push_back(
            {literal.content, finding.language, note.isTurnedOn() ? Reason::Comment : finding.reason,
             (note.name.isEmpty() ? fallbackName : note.name).toString(),
             note.isTurnedOn() ? note.comment.toString() : finding.evidence, part.literal, countOf(m_result.kernels)});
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
    if (assembled.kernels.empty()) {
        m_result.callsWithoutCode.push_back(std::move(call));
        return;
    }
    const bool isForRocm = buildsForRocm(call, m_source, m_setsUpRocm) || hasHipHostCode(assembled);
    std::vector<std::pair<std::vector<Str *>, Finding>> alternatives;
    for (auto &[kernel, strings] : assembled.kernels) {
        const Parts parts = partsOf(kernel.text);
        const QStringView body = kernel.body.of(kernel.text.string());
        const bool isExtension = call.host->kind == Host::Kind::TorchExtension;
        const bool isOpen = isExtension ? mayRefine(kernel.language, body)
                                        : kernel.language == Language::Cpp || kernel.language == Language::Cuda;
        const Reading reading = isOpen ? classify(body) : Reading();
        if (kernel.language == Language::Python || (reading.isLlvmIr && !isExtension)) {
            for (const KernelPart &part : parts) {
                if (!m_notes[part.literal].isTurnedOn())
                    m_states[part.literal] = State::Decided;
            }
            continue;
        }
        if (isForRocm && kernel.language == Language::Cuda)
            kernel.language = Language::Hip;
        const QStringView function = QStringView(call.callee).sliced(call.callee.lastIndexOf(u'.') + 1);
        Finding finding{kernel.language, Reason::Argument, u"%1(%2=…)"_s.arg(function, kernel.parameter->name)};
        if (kernel.isGuess)
            alternatives.emplace_back(strings, finding);
        const auto comment = commentOn(parts);
        kernel.language = finding.language = comment ? comment->language : refinedLanguage(kernel.language, reading);
        claim(parts, finding, kernel.parameter->name);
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

/// Where one place builds several things, as in a loop, which of them is used is not followed.
void Detector::addUses(const std::vector<python::ObservedUse> &uses)
{
    QMultiHash<std::pair<Offset, Offset>, HostCall *> calls;
    for (HostCall &call : uses.empty() ? std::span<HostCall>() : std::span(m_result.calls))
        calls.insert({call.source.begin, call.caller.begin}, &call);
    for (const python::ObservedUse &use : uses) {
        if (calls.count(use.made) == 1)
            calls.value(use.made)->uses.push_back(use);
    }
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

/// What is found is noted on the whole way down to it, so that strings that share a long history stay linear.
bool Detector::hasCandidate(const Str *string)
{
    constexpr int None = -1;
    const auto isCandidate = [this](int literal) { return literal != None && m_states[literal] == State::Candidate; };
    if (string->operands.empty())
        return string->form == Str::Form::Literal && isCandidate(string->literal);
    QVarLengthArray<std::pair<const Str *, std::size_t>, 32> path{{string, 0}};
    while (!path.isEmpty()) {
        auto &[whole, next] = path.back();
        if (whole->form == Str::Form::File || next == whole->operands.size()) {
            if (path.size() > 1)
                m_candidates.insert(whole, None);
            path.pop_back();
            continue;
        }
        const Str *part = whole->operands[next++];
        int found = part->form == Str::Form::Literal ? part->literal : None;
        if (!part->operands.empty()) {
            const auto known = m_candidates.constFind(part);
            if (known != m_candidates.cend() && (*known == None || isCandidate(*known)))
                found = *known;
            else
                path.push_back({part, 0});
        }
        if (isCandidate(found)) {
            for (qsizetype depth = 1; depth < path.size(); ++depth)
                m_candidates.insert(path[depth].first, found);
            return true;
        }
    }
    return false;
}

/// A message that quotes a kernel is not one; the kernel gets its own turn.
bool Detector::startsAsCode(const Parts &parts) const
{
    if (parts.size() == 1)
        return true;
    const auto leading = std::ranges::find_if(parts, [this](const KernelPart &part) {
        return std::ranges::any_of(ownTextOf(m_literals[part.literal], m_source), isWordCharacter);
    });
    return leading == parts.end() || isCodeItself(m_literals[leading->literal], m_source, false, Reason::Content);
}

std::optional<Finding> Detector::judge(Str *string, const Parts &parts, const Reading &reading) const
{
    const StringLiteral &first = m_literals[parts.front().literal];
    const QString &text = m_strings.text(string).string();
    // Until its closing quotes are typed, a literal holds the rest of the file.
    const bool isBeingStarted = first.isTriple
                                && (!first.isClosed
                                    || (reading.verdict == Reading::Verdict::Beginning && parts.size() == 1
                                        && (text.contains(u'\n') || text.isEmpty())));
    if (!isBeingStarted && !reading.mayBeCode())
        return std::nullopt;
    const QStringView name = nameOf(string, parts);
    if (const auto named = languageOfVariable(name)) {
        if (isBeingStarted || isCFamily(*named)
            || (reading.language == named && reading.verdict == Reading::Verdict::Code))
            return Finding{refinedLanguage(*named, reading), Reason::Name, name.toString()};
    }
    if (reading.verdict != Reading::Verdict::Code || !startsAsCode(parts))
        return std::nullopt;
    return Finding{reading.language, Reason::Content, reading.marker};
}

void Detector::addStandalone(Str *string, const std::optional<Finding> &given)
{
    throwIfStopped();
    if ((!given && !hasCandidate(string)) || !m_strings.take(string))
        return;
    const MappedText &text = m_strings.text(string);
    // A function that is called again and again builds the same strings each time.
    std::size_t hash = qHashMulti(0, text.string(), string->name, string->isExpression, given.has_value());
    for (const Piece &piece : text.pieces())
        hash = qHash(piece.index, hash);
    if (m_seenStrings.contains(hash))
        return;
    m_seenStrings.insert(hash);
    const Parts parts = partsOf(text);
    if (std::ranges::all_of(parts, [this](const KernelPart &part) { return m_states[part.literal] == State::Decided; }))
        return;

    const Reading reading = classify(text.string());
    const auto isGivenCode = [this](const KernelPart &part) {
        return isCodeItself(m_literals[part.literal], m_source, part.isPasted, Reason::Argument);
    };
    if (const auto comment = commentOn(parts);
        comment && (string->isExpression || reading.verdict != Reading::Verdict::Foreign))
        addKernel(string, parts, *comment);
    else if (given && std::ranges::any_of(parts, isGivenCode))
        addKernel(string, parts, {refinedLanguage(given->language, reading), given->reason, given->evidence});
    else if (const auto finding = judge(string, parts, reading))
        addKernel(string, parts, *finding);
    else if (reading.isFragment && startsAsCode(parts))
        m_fragments.push_back(string);
}

void Detector::addKernel(Str *string, const Parts &parts, const Finding &finding)
{
    if (claim(parts, finding, {}) == 0)
        return;
    Kernel kernel{.title = nameOf(string, parts).toString(),
                  .language = finding.language,
                  .text = m_strings.text(string).withPlaceholdersSpelled(m_source)};
    kernel.body = {0, kernel.text.length()};
    if (kernel.title.isEmpty())
        kernel.title = u"kernel."_s + defaultExtension(kernel.language);
    m_result.kernels.push_back(std::move(kernel));
}

/// "return x;" could be many languages. In a file that writes C++ a statement at a time, it is that C++.
void Detector::addFragments()
{
    constexpr int FewestInGenerator = 3;
    std::map<Language, qint64> lengths;
    for (const Region &region : m_result.regions) {
        if (isCFamily(region.language))
            lengths[region.language] += region.range.length();
    }
    if (lengths.empty() || countOf(m_fragments) < FewestInGenerator)
        return;
    const Language commonest = std::ranges::max_element(lengths, {}, [](auto &each) { return each.second; })->first;
    for (Str *string : m_fragments)
        addKernel(string, partsOf(m_strings.text(string)), {commonest, Reason::Content, u"statements"_s});
}

void Detector::run(const python::Evaluation &evaluation)
{
    // Only calls depend on it, and it takes a search of the whole file.
    m_setsUpRocm = !evaluation.calls.empty() && setsUpRocm(m_strings.tree());
    std::vector<Range> hidden = evaluation.hiddenCalls;
    for (const python::ObservedCall &call : evaluation.calls) {
        throwIfStopped();
        const int refusalsBefore = m_strings.refusals();
        if (auto assembled = assemble(call, m_strings, m_source))
            addCall(std::move(*assembled));
        if (m_strings.refusals() > refusalsBefore)
            hidden.push_back(call.caller);
    }
    addUses(evaluation.uses);
    if (!hidden.empty())
        m_result.hiddenCall = std::ranges::min(hidden, {}, &Range::begin);
    for (Str *string : evaluation.strings)
        addStandalone(string);
    for (int index = 0; index < countOf(m_literals); ++index) {
        if (!m_notes[index].wasEvaluated && m_states[index] == State::Candidate)
            addStandalone(m_strings.literal(index, m_literals[index].content));
    }
    addFragments();
    dropNestedRegions();
    for (Kernel &kernel : m_result.kernels)
        setValuesApart(kernel);
}

/// A type name or a separator is used in other places too, so an edit of the kernel must not reach its literal.
void Detector::setValuesApart(Kernel &kernel) const
{
    throwIfStopped();
    const Parts parts = partsOf(kernel.text);
    QSet<int> values;
    for (const KernelPart &part : parts) {
        const StringLiteral &literal = m_literals[part.literal];
        const Region *region = m_result.regionAt(literal.content.begin);
        const bool isNamed = parts.size() > 1 && !literal.content.isEmpty() && isAssignedAlone(literal, m_source);
        if ((!region || region->literal != part.literal) && (part.isPasted || part.isRepeated || isNamed))
            values.insert(part.literal);
    }
    if (!values.empty())
        kernel.text.disown(values);
}

void Detector::dropNestedRegions()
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

} // namespace

void detect(const python::SyntaxTree &tree, python::StringPool &strings, const python::Evaluation &evaluation,
            Analysis &result)
{
    Detector(tree, strings, noteLiterals(tree, strings), result).run(evaluation);
}

} // namespace kernelpad
