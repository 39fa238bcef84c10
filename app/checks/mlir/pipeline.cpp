#include "checks/mlir/pipeline.h"

#include "checks/logs/diagnostics.h"
#include "checks/mlir/commandwords.h"
#include "checks/mlir/opttool.h"
#include "text/translation.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kernelpad {
namespace {

/// What the tool printed between and beside its dumps.
QString messagesBeside(const ir::PassDump &dump, const ByteSource &printed)
{
    QByteArray messages;
    ByteOffset done{};
    for (const ir::Pass &pass : dump.passes()) {
        messages += printed.read({done, pass.whole.begin});
        done = pass.ir.end;
    }
    return QString::fromUtf8(messages + printed.read({done, printed.end()}));
}

Problems problemsIn(const QString &messages, const Kernel &kernel)
{
    const DiagnosticMapper mapper(kernel, u"<stdin>"_s);
    Problems problems;
    for (Diagnostic diagnostic : parseBuildLog(messages)) {
        diagnostic.code = u"pipeline"_s;
        if (mapper.fitOf(diagnostic) != DiagnosticMapper::Fit::Elsewhere)
            problems.push_back(mapper.problemOf(diagnostic, {}));
    }
    return problems;
}

} // namespace

Result<QStringList> argumentsOfPipeline(const QString &typed)
{
    static const QRegularExpression nesting(uR"(^(?:[^{(]++|\{[^}]*+\})*+\()"_s);
    static const QRegularExpression anchored(uR"(^(?:builtin\.module|any)\s*\()"_s);
    static const QRegularExpression pass(uR"(([^\s,{]+)(?:\{((?:[^{}]++|\{(?2)\})*+)\})?)"_s);
    const QString text = typed.simplified();
    QStringList arguments;
    if (text.startsWith(u'-')) {
        const auto words = commandWordsOf(text);
        if (!words)
            return words.error();
        for (const CommandWord &word : *words) {
            if (word.isOperator)
                return Error{tr("%1 needs quotes here, as no shell is used").arg(word.text)};
            arguments.append(word.text);
        }
    } else if (text.count(u'{') > text.count(u'}')) {
        return Error{tr("a { is not closed")};
    } else if (text.contains(nesting)) {
        arguments.append(u"--pass-pipeline="_s + (text.contains(anchored) ? text : u"builtin.module(%1)"_s.arg(text)));
    } else {
        // As flags, passes over functions are nested by the tool.
        for (const auto &match : pass.globalMatch(text)) {
            const QString flag =
                match.capturedView(1).startsWith(u'-') ? match.captured(1) : u"--"_s + match.captured(1);
            arguments.append(match.hasCaptured(2) ? flag + u'=' + match.captured(2) : flag);
        }
    }
    return arguments;
}

Result<PipelineRun> PipelineRun::of(const Kernel &kernel, const Request &request, const Supervision &supervision)
{
    const QString &input = kernel.text.string();
    const auto unknown = std::ranges::find(kernel.text.pieces(), Origin::Placeholder, &Piece::origin);
    if (unknown != kernel.text.pieces().end())
        return Error{tr("%1 is known only when the program runs; give it a trial value").arg(unknown->range.of(input))};
    auto arguments = argumentsOfPipeline(request.pipeline);
    if (!arguments)
        return arguments.error();
    // With both banners, the effect of every pass is known.
    *arguments << u"--allow-unregistered-dialect"_s << u"--mlir-disable-threading"_s << u"--mlir-print-ir-before-all"_s
               << u"--mlir-print-ir-after-all"_s;
    if (input.contains(u"// -----\n") && arguments->filter(u"-split-input-file").empty())
        *arguments << u"--split-input-file"_s;
    const auto end = runCommand({.program = request.tool,
                                 .arguments = *arguments,
                                 .folder = request.folder,
                                 .input = input.toUtf8(),
                                 .mostOutput = MostOptOutput},
                                supervision);
    if (!end)
        return end.error();
    const QString name = QFileInfo(request.tool).fileName();
    if (end->isCut)
        return Error{tr("%1 printed more than the limit of %2 MB").arg(name).arg(MostOptOutput / Megabyte)};

    PipelineRun run{.output = QString::fromUtf8(end->output), .messages = std::make_shared<ByteSource>(end->errors)};
    LineReader reader(*run.messages, {{}, run.messages->end()});
    run.dump = std::make_shared<ir::PassDump>(ir::PassDump::scan(reader));
    const std::vector<ir::Pass> &passes = run.dump->passes();
    for (int index = 0; index < countOf(passes); ++index) {
        if (!passes[index].banner.isBefore)
            run.passes.push_back(index);
    }
    const QString messages = messagesBeside(*run.dump, *run.messages);
    run.problems = problemsIn(messages, kernel);
    const auto failed = std::ranges::find_if(passes, [](const ir::Pass &pass) { return pass.banner.hasFailed; });
    if (end->hasCrashed && !passes.empty() && passes.back().banner.isBefore)
        run.failure = tr("%1 crashed in %2: %3").arg(name, passes.back().banner.pass, gistOfMessages(messages));
    else if (!end->hasCrashed && failed != passes.end() && messages.trimmed().isEmpty())
        run.failure = tr("%1 failed in %2, with no message").arg(name, failed->banner.pass);
    else if (!end->hasSucceeded())
        run.failure =
            (end->hasCrashed ? tr("%1 crashed: %2") : tr("%1 failed: %2")).arg(name, gistOfMessages(messages));
    if (!end->hasSucceeded() && run.output.trimmed().isEmpty())
        run.output = messages.trimmed() + u'\n';
    return run;
}

} // namespace kernelpad
