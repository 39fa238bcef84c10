#include "checks/lints/lints.h"

#include "checks/lints/activecode.h"
#include "checks/lints/flagsupplies.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

#include <map>

namespace kernelpad {
namespace {

/// The codes that comments silence on one line.
struct SilencedLine {
    Offset begin = 0;
    bool coversAll = false;
    QSet<QString> codes;
};

/// By the end of the line.
std::map<Offset, SilencedLine> silencedLinesOf(QStringView source)
{
    static const QRegularExpression comment(uR"((?:#|//|/\*)\s*kernelpad:\s*ignore\b(?:\[([^\]]*)\])?)"_s);
    constexpr QStringView Marker = u"kernelpad:";
    std::map<Offset, SilencedLine> lines;
    for (qsizetype at = source.indexOf(Marker); at >= 0;) {
        const Range line = lineAround(source, static_cast<Offset>(at));
        at = source.indexOf(Marker, line.end);
        const QRegularExpressionMatch match = comment.match(line.of(source).toString());
        if (!match.hasMatch())
            continue;
        const auto silence = [&](Range covered) {
            SilencedLine &silenced = lines[covered.end];
            silenced.begin = covered.begin;
            silenced.coversAll |= !match.hasCaptured(1);
            for (const QString &code : match.captured(1).remove(u' ').split(u','))
                silenced.codes.insert(code);
        };
        silence(line);
        const bool standsAlone = match.capturedStart() <= indentationOf(line.of(source)).size();
        if (standsAlone && line.end < source.size())
            silence(lineAround(source, line.end + 1));
    }
    return lines;
}

/// Another library's load_inline, or a user's own, may have other rules.
bool followsTorchRules(const HostCall &call)
{
    return call.host->kind == Host::Kind::TorchExtension
           && (call.callee.startsWith(u"torch.") || call.callee == u"load_inline"
               || call.callee.contains(u"cpp_extension."));
}

/// Without a call, the unit is a cell's.
void lintCode(const SourceUnit &unit, const HostCall *call, Problems &problems)
{
    if (unit.kernel.isGuess)
        return;
    const ActiveCode code(unit);
    lintChevronLaunches(unit, code, problems);
    lintSharedMemory(unit, code, problems);
    lintRemovedApis(unit, code, problems);
    if (call && followsTorchRules(*call)) {
        lintIncludes(unit, code, FlagSupplies(*call), problems);
        lintHalfArithmetic(unit, code, problems);
    } else if (!call && !isHeaderName(unit.kernel.writtenTo) && unit.analysis.language == Language::Notebook) {
        lintIncludes(unit, code, FlagSupplies(HostCall()), problems);
    }
}

void lintCall(const Analysis &analysis, const HostCall &call, Problems &problems)
{
    if (call.host->kind == Host::Kind::Fragments)
        return lintGeneratedName(call, problems);
    SourceUnits units;
    for (const int index : call.kernels) {
        if (isCFamily(analysis.kernels[index].language))
            units.emplace_back(analysis, index);
    }
    if (followsTorchRules(call)) {
        if (!call.isImported)
            lintArguments(analysis, call, problems);
        lintBindings(analysis, call, units, problems);
        lintModuleCalls(call, units, problems);
    }
    if (call.isUnreachable || units.empty())
        return;
    lintLaunches(call, units.front(), problems);
    for (const SourceUnit &unit : units)
        lintCode(unit, &call, problems);
}

} // namespace

void dropSilenced(Problems &problems, QStringView source)
{
    if (problems.empty())
        return;
    const auto lines = silencedLinesOf(source);
    std::erase_if(problems, [&lines](const Problem &problem) {
        const auto found = lines.lower_bound(problem.range.begin);
        if (found == lines.end())
            return false;
        const SilencedLine &line = found->second;
        return line.begin <= problem.range.begin && (line.coversAll || line.codes.contains(problem.code));
    });
}

Problems lint(const Analysis &analysis)
{
    Problems problems;
    for (const Kernel &kernel : analysis.kernels) {
        if (isCFamily(kernel.language))
            lintEscapes(analysis, kernel, problems);
    }
    lintPython(analysis, problems);
    for (const HostCall &call : analysis.calls)
        lintCall(analysis, call, problems);
    for (int index = 0; index < countOf(analysis.kernels); ++index) {
        if (analysis.kernels[index].isFile && isCFamily(analysis.kernels[index].language))
            lintCode({analysis, index}, nullptr, problems);
    }
    for (const HostCall &call : analysis.callsWithoutCode) {
        if (followsTorchRules(call))
            lintArguments(analysis, call, problems);
    }
    if (analysis.hiddenCall) {
        problems.push_back(
            {*analysis.hiddenCall, Severity::Warning, u"not-checked"_s,
             tr("This call is beyond the bounds of evaluation, so mistakes in it and in later ones may be missed")});
    }
    dropSilenced(problems, analysis.source);
    tidy(problems);
    return problems;
}

} // namespace kernelpad
