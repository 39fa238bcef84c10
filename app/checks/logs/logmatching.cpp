#include "checks/logs/logmatching.h"

#include "checks/logs/diagnostics.h"
#include "checks/logs/placelesserrors.h"
#include "text/translation.h"

#include <QRegularExpression>

#include <map>
#include <set>

namespace kernelpad {
namespace {

using Fit = DiagnosticMapper::Fit;

/// The banner of a hipified file, and the include that is added to device code without one.
int linesAddedByHipify(QStringView text)
{
    const auto hasAny = [text](std::initializer_list<QStringView> words) {
        return std::ranges::any_of(words, [text](QStringView word) { return text.contains(word); });
    };
    const bool hasDeviceCode = hasAny({u"__global__", u"__shared__", u"<<<", u"hipLaunchKernelGGL", u"__syncthreads"});
    const bool hasRuntime =
        hasAny({u"hip/hip_runtime.h", u"hip/hip_runtime_api.h", u"cuda_runtime.h", u"cuda_runtime_api.h", u"<cuda.h>"});
    return hasDeviceCode && !hasRuntime ? 2 : 1;
}

/// The name that a host gave a file that the log names. It is empty where the caller may have chosen any, as with
/// NVRTC.
QStringList ownNamesOf(QStringView file)
{
    static const QRegularExpression source(uR"(^(?!cuda\.cu$|hip\.hip$)(?:[^.]+|.*\.(?:cu|hip|cl|metal|mlir))$)"_s);
    QStringList names{file.toString()};
    if (file == u"hip.hip")
        names.append(u"cuda.cu"_s);
    else if (file == u"main_hip.cpp")
        names.append(u"main.cpp"_s);
    else if (names.front().contains(source))
        names.append(QString());
    return names;
}

/// The names that a place in the log gives its extension or kernel.
QStringList callNamesOf(const Diagnostic &diagnostic, const LogPlace &place)
{
    static const QRegularExpression version(uR"(_v\d+$)"_s);
    QStringList names{place.file.section(u'/', -2, -2), diagnostic.module, QString(diagnostic.module).remove(version),
                      baseNameOf(place.file).toString()};
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

std::vector<LogPlace> placesOf(const Diagnostic &diagnostic)
{
    std::vector<LogPlace> places{diagnostic.place};
    places.insert(places.end(), diagnostic.trail.begin(), diagnostic.trail.end());
    return places;
}

/// Whether the log's names are those of the call: nothing if either side has none.
std::optional<bool> hasNameOf(const HostCall &call, const Kernel &kernel, const Diagnostic &diagnostic,
                              const LogPlace &place)
{
    if (call.name.isEmpty())
        return std::nullopt;
    if (kernel.parameter->fileName.isEmpty())
        return baseNameOf(place.file) == kernel.title ? std::optional(true) : std::nullopt;
    if (callNamesOf(diagnostic, place).contains(call.name))
        return true;
    const bool namesAnother = place.file.contains(u"torch_extensions/")
                              || (!diagnostic.module.isEmpty() && call.argument(u"build_directory"));
    const bool isExtension = call.host->kind == Host::Kind::TorchExtension;
    return isExtension && (namesAnother || !diagnostic.module.isEmpty()) ? std::optional(false) : std::nullopt;
}

/// Looks up the few kernels that a diagnostic may be about, so that the time does not grow with their number.
class CallMatcher
{
public:
    explicit CallMatcher(const Analysis &analysis);

    std::optional<Problem> place(const Diagnostic &diagnostic, std::optional<Offset> printedAt);

private:
    /// A file's name, a call's name and a quoted line. The last two are empty to ask for any.
    using Key = std::tuple<QString, QString, QString>;

    void addKernel(int index);
    std::optional<Problem> placeAtLine(const Diagnostic &diagnostic, std::optional<Offset> printedAt);
    std::map<int, LogPlace> candidatesFor(const Diagnostic &diagnostic) const;
    const DiagnosticMapper &mapperFor(int index, QStringView file);

    const Analysis &m_analysis;
    std::map<Key, std::vector<int>> m_kernels;
    std::set<std::pair<Key, Offset>> m_indexedLines;
    std::map<std::pair<int, QString>, DiagnosticMapper> m_mappers;
};

CallMatcher::CallMatcher(const Analysis &analysis)
    : m_analysis(analysis)
{
    for (int index = 0; index < countOf(analysis.kernels); ++index) {
        if (const Kernel &kernel = analysis.kernels[index]; (kernel.call >= 0 || kernel.isFile) && kernel.isCompiled)
            addKernel(index);
    }
}

void CallMatcher::addKernel(int index)
{
    const Kernel &kernel = m_analysis.kernels[index];
    const HostCall *call = kernel.call < 0 ? nullptr : &m_analysis.calls[kernel.call];
    const QString file = call ? kernel.parameter->fileName.toString() : kernel.writtenTo.section(u'/', -1);
    if (call && file.isEmpty() && call->host->kind != Host::Kind::Unit)
        return;
    QStringList names{QString()};
    if (call && !call->name.isEmpty())
        names.append(file.isEmpty() ? kernel.title : call->name);
    const IndexedText text(kernel.text.string());
    for (const QString &name : std::as_const(names)) {
        m_kernels[{file, name, {}}].push_back(index);
        for (int line = 0; line < text.lineCount(); ++line) {
            const Key key{file, name, essenceOf(text.line(line))};
            // Of the calls that share a string, one serves for all.
            if (!std::get<2>(key).isEmpty()
                && m_indexedLines.emplace(key, kernel.text.toSource(text.lineStart(line))).second)
                m_kernels[key].push_back(index);
        }
    }
}

/// Each with the first of the diagnostic's places that could be in it.
std::map<int, LogPlace> CallMatcher::candidatesFor(const Diagnostic &diagnostic) const
{
    // What so many kernels have in common picks none of them.
    constexpr std::size_t MostAlike = 32;
    const QStringList quotes{essenceOf(diagnostic.excerpt), QString()};
    std::map<int, LogPlace> candidates;
    const auto add = [&](const Key &key, const LogPlace &place) {
        const auto found = m_kernels.find(key);
        if (found == m_kernels.end() || found->second.size() > MostAlike)
            return;
        for (const int index : found->second)
            candidates.try_emplace(index, place);
    };
    for (const LogPlace &place : placesOf(diagnostic)) {
        const QStringList names = callNamesOf(diagnostic, place) << QString();
        for (const QString &file : ownNamesOf(baseNameOf(place.file))) {
            for (const QString &name : names) {
                for (const QString &quote : quotes)
                    add({file, name, quote}, place);
            }
        }
    }
    return candidates;
}

const DiagnosticMapper &CallMatcher::mapperFor(int index, QStringView file)
{
    const std::pair key(index, file.toString());
    if (const auto found = m_mappers.find(key); found != m_mappers.end())
        return found->second;
    const Kernel &kernel = m_analysis.kernels[index];
    const bool isHipified =
        kernel.parameter && !kernel.parameter->fileName.isEmpty() && kernel.parameter->fileName != file;
    const int linesBefore = isHipified ? linesAddedByHipify(kernel.text.string()) : 0;
    return m_mappers.try_emplace(key, kernel, key.second, linesBefore).first->second;
}

std::optional<Problem> CallMatcher::place(const Diagnostic &diagnostic, std::optional<Offset> printedAt)
{
    const auto problem = diagnostic.place.file.isEmpty() ? std::nullopt : placeAtLine(diagnostic, printedAt);
    return problem || (diagnostic.symbol.isEmpty() && !diagnostic.place.file.isEmpty())
               ? problem
               : placeWithoutLine(m_analysis, diagnostic, printedAt);
}

std::optional<Problem> CallMatcher::placeAtLine(const Diagnostic &diagnostic, std::optional<Offset> printedAt)
{
    std::optional<Problem> best;
    int bestScore = 0;
    bool isAmbiguous = false;
    for (const auto &[index, place] : candidatesFor(diagnostic)) {
        const Kernel &kernel = m_analysis.kernels[index];
        const auto isWritten = kernel.writtenTo.isEmpty() ? std::nullopt : std::optional(true);
        const auto isNamed =
            kernel.call < 0 ? isWritten : hasNameOf(m_analysis.calls[kernel.call], kernel, diagnostic, place);
        const bool comesLater = printedAt && startOfBuild(m_analysis, kernel) > *printedAt;
        if (isNamed == false || comesLater || !kernel.text.string().contains(diagnostic.symbol))
            continue;
        const DiagnosticMapper &mapper = mapperFor(index, baseNameOf(place.file));
        const Fit fit = mapper.fitOf(diagnostic);
        const int score = 1 + (isNamed ? 2 : 0) + (fit == Fit::Confirmed ? 1 : 0);
        if (fit == Fit::Elsewhere || fit == Fit::Contradicted || score < bestScore)
            continue;
        Problem problem = mapper.problemOf(diagnostic, m_analysis.files);
        // A saved output may be of an earlier text, in which just the culprit was another.
        const bool isQuoted = !diagnostic.excerpt.trimmed().isEmpty() && place.file == diagnostic.place.file;
        if (printedAt && isQuoted && fit != Fit::Confirmed
            && !diagnostic.excerpt.contains(problem.range.of(m_analysis.source)))
            continue;
        // Of a notebook's cells that fit alike, the last before the output has been run.
        isAmbiguous = !printedAt && score == bestScore && (isAmbiguous || problem.range != best->range);
        best = std::move(problem);
        bestScore = score;
    }
    return isAmbiguous ? std::nullopt : best;
}

template <typename Place>
MatchedLog placeEach(const std::vector<Diagnostic> &diagnostics, Place place)
{
    MatchedLog result;
    for (const Diagnostic &diagnostic : diagnostics) {
        const std::optional<Problem> problem = place(diagnostic);
        result.isPlaced.push_back(problem.has_value());
        if (problem)
            result.problems.push_back(*problem);
    }
    tidy(result.problems);
    return result;
}

} // namespace

std::vector<Diagnostic> errorsIn(const QString &log)
{
    std::vector<Diagnostic> diagnostics = parseBuildLog(log);
    std::erase_if(diagnostics, [](const Diagnostic &each) { return each.severity != Severity::Error; });
    return diagnostics;
}

MatchedLog matchLog(const Analysis &analysis, const std::vector<Diagnostic> &diagnostics)
{
    if (diagnostics.empty())
        return {};
    CallMatcher matcher(analysis);
    return placeEach(diagnostics, [&matcher](const Diagnostic &diagnostic) { return matcher.place(diagnostic, {}); });
}

Problems failuresInOutputs(const Analysis &analysis)
{
    static const QRegularExpression sign(u"[Ee]rror|fatal|ssertion|=========|undefined"_s);
    std::optional<CallMatcher> matcher;
    Problems problems;
    for (const Section &section : analysis.kernels.empty() ? Sections() : analysis.sections) {
        const QString output =
            section.role == Section::Role::Output ? section.range.of(analysis.source).toString() : QString();
        for (const Diagnostic &failure : output.contains(sign) ? failuresIn(output) : std::vector<Diagnostic>()) {
            if (!matcher)
                matcher.emplace(analysis);
            if (auto problem = matcher->place(failure, section.range.begin)) {
                problem->message += tr(" (in the saved output)");
                problems.push_back(std::move(*problem));
            }
        }
    }
    tidy(problems);
    return problems;
}

MatchedLog matchLogToFile(const Analysis &analysis, const QString &path, const std::vector<Diagnostic> &diagnostics)
{
    const Kernel &kernel = analysis.kernels.front();
    const QStringView ownName = baseNameOf(path);
    // Of a relative path with spaces, the log's reader keeps only the last word.
    const QStringView lastWord = ownName.sliced(ownName.lastIndexOf(u' ') + 1);
    std::map<QString, DiagnosticMapper> mappers;
    return placeEach(diagnostics, [&](const Diagnostic &diagnostic) -> std::optional<Problem> {
        for (const LogPlace &place : placesOf(diagnostic)) {
            const QString name = baseNameOf(place.file).toString();
            const bool isNamed = name == ownName || name == lastWord;
            if (!isNamed && !path.isEmpty() && name != u"<stdin>")
                continue;
            const DiagnosticMapper &mapper = mappers.try_emplace(name, kernel, name).first->second;
            const Fit fit = mapper.fitOf(diagnostic);
            if (fit == Fit::Confirmed || (fit == Fit::Possible && isNamed))
                return mapper.problemOf(diagnostic, {});
        }
        return placeWithoutLine(analysis, diagnostic, {});
    });
}

QString describe(const Diagnostic &diagnostic)
{
    if (diagnostic.place.file.isEmpty())
        return diagnostic.message;
    return u"%1:%2: %3"_s.arg(diagnostic.place.file, QString::number(diagnostic.place.line), diagnostic.message);
}

} // namespace kernelpad
