#include "checks/ptx.h"

#include "checks/diagnostics.h"
#include "checks/logmatching.h"
#include "files/textfile.h"
#include "text/translation.h"

#include <QRegularExpression>

#include <cxxabi.h>

namespace kernelpad {
namespace {

/// Without return type and parameters.
QString readableName(const QString &symbol)
{
    const std::unique_ptr<char, decltype(&std::free)> demangled(
        abi::__cxa_demangle(symbol.toLatin1().constData(), nullptr, nullptr, nullptr), std::free);
    QString name = demangled && symbol.startsWith(u"_Z") ? QString::fromLatin1(demangled.get()) : symbol;
    return name.remove(u"(anonymous namespace)::"_s).section(u'(', 0, 0).remove(QRegularExpression(u"^void "_s));
}

std::vector<KernelResources> resourcesIn(const QString &log)
{
    std::vector<KernelResources> all;
    for (const QString &section : log.split(u"Compiling entry function '"_s).mid(1)) {
        const auto number = [&section](const QString &unit) {
            return QRegularExpression(u"(\\d+) "_s + unit).match(section).capturedView(1).toInt();
        };
        all.push_back({readableName(section.section(u'\'', 0, 0)), number(u"registers"_s), number(u"bytes smem"_s),
                       number(u"bytes spill stores"_s), number(u"bytes spill loads"_s)});
    }
    std::ranges::sort(all, {}, &KernelResources::name);
    return all;
}

Error failureOf(const ToolOutput &output)
{
    const auto errors = errorsIn(output.text);
    return {errors.empty() ? output.text.left(300).simplified() : describe(errors.front())};
}

} // namespace

Ptx Ptx::fromCompilerOutput(const QString &ptx, QStringView fileName, const QString &ptxasLog)
{
    static const QRegularExpression fileEntry(uR"(\.file\s+(\d+)\s+"([^"]*)\")"_s);
    static const QRegularExpression place(uR"((?:\.loc|inlined_at)\s+(\d+)\s+(\d+))"_s);
    QString own;
    for (const auto &match : fileEntry.globalMatch(ptx)) {
        if (baseNameOf(match.capturedView(2)) == fileName)
            own = match.captured(1);
    }
    Ptx result{.resources = resourcesIn(ptxasLog)};
    std::optional<int> current;
    for (const QString &line : ptx.split(u'\n')) {
        const QStringView statement = QStringView(line).trimmed();
        if (statement.startsWith(u".file") || statement.startsWith(u".section"))
            break; // The rest is the table itself.
        if (!statement.startsWith(u".loc\t") && !statement.startsWith(u".loc ")) {
            current = line.startsWith(u'}') ? std::nullopt : current;
            result.text += line + u'\n';
            result.sourceLines.push_back(statement.isEmpty() ? std::nullopt : current);
            continue;
        }
        // Code from a header stays with the line that called it.
        for (const auto &match : place.globalMatch(line)) {
            if (match.capturedView(1) == own && match.capturedView(2).toInt() > 0) {
                current = match.capturedView(2).toInt() - 1;
                break;
            }
        }
    }
    result.sourceLines.emplace_back();
    return result;
}

Result<Ptx> makePtx(const CompileRequest &request, int kernelIndex, const QString &architecture,
                    const Supervision &supervision)
{
    const Kernel &kernel = request.analysis->kernels[kernelIndex];
    if (kernel.text.has(Origin::Placeholder))
        return Error{tr("part of the kernel is known only when the program runs")};
    Compilation compilation(request, supervision);
    auto plan = compilation.planFor(kernel);
    if (!plan)
        return plan.error();
    if (plan->tool.kind != Compiler::Nvcc)
        return Error{tr("nvcc was not found; install the CUDA toolkit, or set CUDA_HOME")};
    static const QRegularExpression architectureFlag(u"^--?(arch|code|gencode|generate-code|gpu-)"_s);
    plan->invocation.arguments.removeIf([](const QString &flag) { return flag.contains(architectureFlag); });
    plan->invocation.product = u"out.ptx"_s;
    plan->invocation.arguments << u"-ptx"_s << u"-lineinfo"_s << u"-arch="_s + architecture << u"-o"_s
                               << plan->invocation.product;

    // A template has no code until host code launches it.
    const auto quick = plan->invocation.source.contains(u"template") ? std::nullopt : Compilation::deviceOnly(*plan);
    if (!quick && plan->missingHeaders)
        return *plan->missingHeaders;
    auto built = compilation.cache().run(quick.value_or(plan->invocation), supervision);
    if (quick && !plan->missingHeaders && built && !built->output.hasSucceeded)
        built = compilation.cache().run(plan->invocation, supervision);
    if (!built || !built->output.hasSucceeded)
        return built ? failureOf(built->output) : built.error();
    const auto ptx = readTextFile(built->productPath);
    if (!ptx)
        return Error{tr("it could not be kept in %1").arg(request.cacheFolder)};

    QStringList arguments = plan->invocation.arguments.filter(u"maxrregcount"_s);
    arguments << u"-cubin"_s << u"-Xptxas=-v"_s << u"-arch="_s + architecture;
    const auto assembled =
        compilation.cache().run({plan->tool.path, arguments, u"kernel.ptx"_s, ptx->text, false}, supervision);
    if (!assembled || !assembled->output.hasSucceeded)
        return assembled ? failureOf(assembled->output) : assembled.error();
    return Ptx::fromCompilerOutput(ptx->text, plan->invocation.fileName, assembled->output.text);
}

} // namespace kernelpad
