#include "checks/clangd/clangdverdict.h"

#include "checks/clangd/clangdflags.h"
#include "checks/clangd/unknownparts.h"
#include "checks/compile/devicecode.h"
#include "checks/compile/excuses.h"
#include "checks/compile/includes.h"
#include "checks/logs/diagnostics.h"
#include "cpp/declarations.h"
#include "kernels/writeback.h"
#include "lsp/protocol.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QDir>
#include <QRegularExpression>

namespace kernelpad {
namespace {

const QString ProblemCode = u"clangd"_s;
const QString NoticeCode = u"not-checked"_s;

/// One diagnostic, at its place in the unit.
struct Finding {
    Range range;
    Severity severity = Severity::Error;
    QString id; ///< Clang's name for it.
    QString message;
    QJsonArray notes;
    QJsonArray fixes;

    bool isError() const { return severity == Severity::Error; }
    bool isInIncludedFile() const { return message.startsWith(u"in included file"); }
    bool isOfMissingHeader() const { return id.startsWith(u"pp_file_not_found"); }
    bool isOfUnknownName() const
    {
        static const QRegularExpression unknown(u"^(undeclared_|unknown_typename|no_template)"_s);
        return id.contains(unknown);
    }
    bool isOfMissingSemicolon() const
    {
        return id.startsWith(u"expected_semi") || message.startsWith(u"expected ';' after");
    }
};

QString plainMessageOf(QString message)
{
    static const QRegularExpression fixHint(uR"( \(fix(es)? available\)$)"_s);
    message.remove(fixHint);
    // clangd capitalises what the compiler does not.
    if (message.size() > 1 && !message[1].isUpper())
        message[0] = message[0].toLower();
    return message.simplified();
}

std::vector<Finding> findingsIn(const ClangdUnit &unit, const QJsonArray &diagnostics)
{
    constexpr int ErrorLevel = 1;
    constexpr int WarningLevel = 2;
    std::vector<Finding> findings;
    for (const auto &value : diagnostics) {
        const QJsonObject diagnostic = value.toObject();
        const int level = diagnostic[u"severity"].toInt(ErrorLevel);
        if (level > WarningLevel || diagnostic[u"source"].toString() == u"clangd")
            continue;
        findings.push_back({lsp::rangeOf(unit.text, diagnostic[u"range"]),
                            level == ErrorLevel ? Severity::Error : Severity::Warning, diagnostic[u"code"].toString(),
                            plainMessageOf(diagnostic[u"message"].toString()),
                            diagnostic[u"relatedInformation"].toArray(), diagnostic[u"codeActions"].toArray()});
    }
    return findings;
}

/// Decides which findings are certainly the user's.
class Judge
{
public:
    Judge(const ClangdUnit &unit, const QJsonArray &diagnostics)
        : m_unit(unit)
        , m_text(unit.text.string())
        , m_findings(findingsIn(unit, diagnostics))
        , m_placeholders(m_text, m_findings.empty() ? std::vector<Range>() : unit.standIns)
    {
    }

    ClangdVerdict verdict();

private:
    QString headerOf(const Finding &finding) const;
    bool isInUnit(const QJsonValue &note) const;
    bool isUsersHeader(const QString &path) const;
    std::optional<QString> troubleWithHeaders(const Finding &finding) const;
    bool isOfOtherCompilers(const Finding &finding) const;
    bool mayComeFromPlaceholder(const Finding &finding) const;
    void allowForPlaceholders();
    void dropWithWhatFollows(const std::function<bool(const Finding &)> &isExplained);
    void allowForHeaders();
    void allowForContext();
    void allowForToolkit();
    void allowForFlags();
    Diagnostic diagnosticOf(const Finding &finding) const;
    Problem problemOf(const Finding &finding) const;

    const ClangdUnit &m_unit;
    const QString &m_text;
    std::vector<Finding> m_findings;
    Dependence m_placeholders;
    ClangdVerdict m_verdict;
};

/// The file of its first note.
QString Judge::headerOf(const Finding &finding) const
{
    return QDir::cleanPath(lsp::pathOf(finding.notes.at(0)[u"location"][u"uri"]));
}

bool Judge::isInUnit(const QJsonValue &note) const
{
    const QString path = lsp::pathOf(note[u"location"][u"uri"]);
    return path == m_unit.path || path.startsWith(ClangdUnit::NowhereFolder);
}

bool Judge::isUsersHeader(const QString &path) const
{
    const auto holdsIt = [&path](const QString &folder) { return path.startsWith(QDir::cleanPath(folder) + u'/'); };
    return std::ranges::any_of(includeFoldersIn(m_unit.plan.flags.arguments), holdsIt)
           && !path.contains(u"/site-packages/");
}

std::optional<QString> Judge::troubleWithHeaders(const Finding &finding) const
{
    if (finding.isOfMissingHeader() && m_unit.plan.missingHeaders
        && includesTorch(lineAround(m_text, finding.range.begin).of(m_text).toString()))
        return m_unit.plan.missingHeaders->message;
    if (const auto excuse = finding.isError() ? excuseFor(finding.message, m_unit.plan) : std::nullopt)
        return excuse->reason;
    if (finding.isError() && finding.isInIncludedFile() && !isUsersHeader(headerOf(finding)))
        return tr("clangd cannot read %1 (%2)").arg(baseNameOf(headerOf(finding)), finding.message.section(u": "_s, 1));
    if (finding.id.startsWith(u"drv_") || finding.id.startsWith(u"fe_"))
        return tr("clangd cannot use its flags (%1)").arg(finding.message);
    return std::nullopt;
}

/// Where Clang is stricter than the compiler of the real build.
bool Judge::isOfOtherCompilers(const Finding &finding) const
{
    // Clang lacks some of the toolkit's intrinsics. Those for 16-bit floats need their header with nvcc too.
    const QString name = finding.range.of(m_text).toString();
    static const QRegularExpression ofSmallFloats(u"half|bfloat"_s);
    if (const auto intrinsic = m_unit.intrinsics->find(name);
        finding.isOfUnknownName() && intrinsic != m_unit.intrinsics->end())
        return !(intrinsic->second.result + intrinsic->second.parameters).contains(ofSmallFloats);
    // clangd 19 loses the device's printf among the headers that it keeps parsed.
    if (finding.message == u"no matching function for call to 'printf'"
        && finding.notes.at(0)[u"message"].toString().contains(u"__host__ function"))
        return true;
    // NVRTC has no C library, so its users declare those types themselves.
    const bool repeatsHeader =
        finding.id.startsWith(u"redefinition") && !finding.notes.empty() && !isInUnit(finding.notes.at(0));
    return m_unit.plan.tool.kind == Compiler::Nvrtc && repeatsHeader;
}

bool Judge::mayComeFromPlaceholder(const Finding &finding) const
{
    const Offset place = finding.range.begin;
    if (m_placeholders.isBeside(place) || !finding.isError() || finding.message.startsWith(u"in template"))
        return true;
    if (finding.isOfMissingSemicolon())
        return false;
    if (m_unit.openFrom && place >= *m_unit.openFrom)
        return true;
    if (finding.isOfUnknownName())
        return m_placeholders.mayDeclare(finding.range.of(m_text));
    // An error in a template, or a brace that is never closed, comes from where its notes point.
    const auto leadsToOne = [this](const QJsonValue &note) {
        return isInUnit(note) && m_placeholders.reaches(lsp::rangeOf(m_unit.text, note[u"location"][u"range"]).begin);
    };
    return m_placeholders.reaches(place) || std::any_of(finding.notes.begin(), finding.notes.end(), leadsToOne);
}

void Judge::allowForPlaceholders()
{
    if (m_unit.standIns.empty())
        return;
    std::erase_if(m_findings, [this](const Finding &finding) {
        return !finding.isOfMissingHeader() && mayComeFromPlaceholder(finding);
    });
    const Range first = m_unit.toKernel.map(m_unit.standIns.front());
    m_verdict.gap = tr("%1 is known only when the program runs").arg(first.of(m_unit.kernel));
}

/// A parser that has met an unknown name stumbles on through the statement, and misses what that declares.
void Judge::dropWithWhatFollows(const std::function<bool(const Finding &)> &isExplained)
{
    std::vector<Range> unknown;
    for (const Finding &finding : m_findings) {
        if (finding.isOfUnknownName() && isExplained(finding))
            unknown.push_back(finding.range);
    }
    std::ranges::sort(unknown, {}, &Range::begin);
    const Dependence dependence(m_text, unknown);
    std::erase_if(m_findings, [&](const Finding &finding) {
        if (isExplained(finding) || dependence.isBeside(finding.range.begin))
            return true;
        if (finding.isOfUnknownName())
            return dependence.mayDeclare(finding.range.of(m_text));
        return !finding.isOfMissingSemicolon() && dependence.reaches(finding.range.begin);
    });
}

/// Without a header, only device code can be judged, as it needs few.
void Judge::allowForHeaders()
{
    const auto troubled =
        std::ranges::find_if(m_findings, [this](const Finding &each) { return troubleWithHeaders(each).has_value(); });
    if (troubled == m_findings.end())
        return;
    m_verdict.gap = *troubleWithHeaders(*troubled);
    const Finding notice{.range = troubled->range,
                         .severity = Severity::Warning,
                         .id = NoticeCode,
                         .message = tr("only device code is checked, as %1").arg(m_verdict.gap)};
    const std::vector<CppFunction> functions = scanDeclarations(m_text).functions;
    const Omissions omissions(m_text, m_text);
    dropWithWhatFollows([&](const Finding &finding) {
        const auto holdsIt = [&finding](const CppFunction &function) {
            return function.kind != CppFunction::Kind::Host && function.whole.contains(finding.range.begin);
        };
        return !finding.isError() || std::ranges::none_of(functions, holdsIt)
               || omissions.mayExplain(diagnosticOf(finding));
    });
    m_findings.insert(m_findings.begin(), notice);
}

void Judge::allowForContext()
{
    if (m_unit.context == ClangdUnit::Context::Whole || std::ranges::none_of(m_findings, &Finding::isOfUnknownName))
        return;
    if (m_verdict.gap.isEmpty())
        m_verdict.gap = tr("it uses names that the code it is compiled with may declare");
    const Omissions omissions(m_text, m_text);
    std::vector<Finding> unknownNames;
    std::ranges::copy_if(m_findings, std::back_inserter(unknownNames), &Finding::isOfUnknownName);
    dropWithWhatFollows(
        [&](const Finding &finding) { return finding.isError() && omissions.mayExplain(diagnosticOf(finding)); });
    // A header often stands alone, so there all of them are worth a look.
    if (m_unit.context == ClangdUnit::Context::Header) {
        std::erase_if(m_findings, std::mem_fn(&Finding::isOfUnknownName));
        m_findings.insert(m_findings.end(), unknownNames.begin(), unknownNames.end());
    }
    for (Finding &finding : m_findings) {
        if (finding.isOfUnknownName())
            finding.severity = Severity::Warning;
    }
}

/// The small header has only some of the toolkit's names, and only roughly their types.
void Judge::allowForToolkit()
{
    static const QRegularExpression toolkitName(
        uR"(\b(__(?!(global|device|host|shared|constant|restrict|forceinline)__|syncthreads\b)\w+|)"
        uR"((cuda|hip|CUDA|CU[a-z_]|nv|atomic|make_|tex\d|surf\d|cooperative_|h2?(exp|log|r?sqrt|sin|cos|rcp))\w*|)"
        uR"((half|Half|BFloat16)2?|(erfc|normcdf|rcbrt|rhypot|r?norm|(sin|cos|sincos)pi|cyl_bessel|u?ll(min|max)|umin|umax)\w*)\b)"_s);
    if (!lacksToolkit(m_unit.plan) || std::ranges::none_of(m_findings, &Finding::isError))
        return;
    std::vector<Range> names;
    for (const auto &match : toolkitName.globalMatch(m_text))
        names.push_back(
            Range::at(static_cast<Offset>(match.capturedStart()), static_cast<int>(match.capturedLength())));
    const Dependence toolkit(m_text, names);
    const auto isInDoubt = [&](const Finding &finding) {
        if (finding.isOfUnknownName())
            return finding.range.of(m_text).toString().contains(toolkitName);
        return finding.isError() && !finding.isOfMissingSemicolon()
               && (toolkit.reaches(finding.range.begin) || finding.message.contains(toolkitName));
    };
    if (std::ranges::any_of(m_findings, isInDoubt) && m_verdict.gap.isEmpty())
        m_verdict.gap = tr("without a toolkit, only common names are known");
    std::erase_if(m_findings, [&](const Finding &each) { return isInDoubt(each) && !each.isOfUnknownName(); });
    for (Finding &finding : m_findings) {
        if (isInDoubt(finding)) {
            finding.severity = Severity::Warning;
            finding.message += tr(" (without a toolkit, only common names are known)");
        }
    }
}

void Judge::allowForFlags()
{
    std::vector<Diagnostic> errors;
    for (const Finding &finding : m_findings) {
        if (finding.isError())
            errors.push_back(diagnosticOf(finding));
    }
    const auto doubt = errors.empty() ? std::nullopt : doubtAbout(errors, m_unit.plan);
    if (!doubt)
        return;
    m_verdict.gap = *doubt;
    for (Finding &finding : m_findings)
        finding.severity = Severity::Warning;
}

Diagnostic Judge::diagnosticOf(const Finding &finding) const
{
    return {.place = {m_unit.plan.invocation.fileName, m_unit.text.lineAt(finding.range.begin) + 1},
            .message = finding.message};
}

Problem Judge::problemOf(const Finding &finding) const
{
    Problem problem{m_unit.toKernel.mapWithin(finding.range), finding.severity,
                    finding.id == NoticeCode ? NoticeCode : ProblemCode, finding.message};
    if (finding.isInIncludedFile() && !finding.notes.empty()) {
        const Location place = lsp::locationOf(finding.notes.at(0)[u"location"][u"range"][u"start"]);
        problem.message = finding.message.section(u": "_s, 1) + noteOfHeader(headerOf(finding), place.line);
    }
    const QJsonObject changes = finding.fixes.at(0)[u"edit"][u"changes"].toObject();
    const QString label = finding.fixes.at(0)[u"title"].toString();
    // The index is shared by all kernels, so a header that it suggests may be one of another's.
    if (changes.size() == 1 && !label.startsWith(u"Include ")) {
        problem.fix = Fix{label};
        for (const auto &value : changes.begin()->toArray()) {
            const QJsonObject edit = value.toObject();
            problem.fix->edits.push_back({m_unit.kernelRangeOf(edit[u"range"]), edit[u"newText"].toString()});
        }
        std::ranges::stable_sort(problem.fix->edits, {}, [](const TextEdit &edit) { return edit.range.begin; });
        if (problem.fix->edits.empty() || !areInOrder(problem.fix->edits))
            problem.fix.reset();
    }
    // Clang points at the word after the gap, which is often on the next line.
    if (finding.isOfMissingSemicolon() && problem.fix) {
        const Offset gap = problem.fix->edits.front().range.begin;
        problem.range = {std::max(0, gap - 1), gap};
    }
    return problem;
}

ClangdVerdict Judge::verdict()
{
    std::erase_if(m_findings, [this](const Finding &finding) { return isOfOtherCompilers(finding); });
    allowForPlaceholders();
    allowForHeaders();
    allowForContext();
    allowForToolkit();
    allowForFlags();
    for (const Finding &finding : m_findings) {
        m_verdict.problems.push_back(problemOf(finding));
        if (finding.isOfUnknownName())
            m_verdict.unknownNames.push_back(m_verdict.problems.back().range);
    }
    return std::move(m_verdict);
}

} // namespace

ClangdVerdict verdictOn(const ClangdUnit &unit, const QJsonArray &diagnostics)
{
    return Judge(unit, diagnostics).verdict();
}

Problems inSource(Problems problems, const Analysis &analysis, int kernel, const Surroundings &surroundings)
{
    // Writing one back may take a whole analysis.
    constexpr int MostFixes = 30;
    if (analysis.literals.empty())
        return problems;
    const MappedText &text = analysis.kernels[kernel].text;
    int fixes = 0;
    for (Problem &problem : problems) {
        const Piece *piece = text.pieceAt(problem.range.begin);
        if (piece && piece->origin == Origin::File)
            problem.message += tr(" (in %1)").arg(baseNameOf(analysis.files[piece->index]));
        problem.range = text.toSource(problem.range);
        if (piece && piece->origin == Origin::Generated) // It stands for a whole call, which would be one squiggle.
            problem.range.end = std::min(problem.range.end, findOrEnd(analysis.source, u'\n', problem.range.begin));
        const auto fix = std::exchange(problem.fix, std::nullopt);
        if (!fix || ++fixes > MostFixes)
            continue;
        const auto written =
            writeBack(analysis, kernel, KernelFields(text, analysis.source).carriedThrough(fix->edits), surroundings);
        if (written && !written->edits.empty())
            problem.fix = Fix{fix->label, written->edits};
    }
    return problems;
}

void dropRepeatedNotices(Problems &problems)
{
    QSet<QString> said;
    std::erase_if(problems, [&said](const Problem &problem) {
        const bool isRepeat = problem.code == NoticeCode && said.contains(problem.message);
        said.insert(problem.message);
        return isRepeat;
    });
}

} // namespace kernelpad
