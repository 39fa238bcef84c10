#include "checks/clangd/clangdunit.h"

#include "checks/clangd/clangdflags.h"
#include "checks/clangd/unknownparts.h"
#include "checks/compile/devicecode.h"
#include "checks/compile/writtenfiles.h"
#include "cpp/cpplexer.h"
#include "cpp/declarations.h"
#include "lsp/protocol.h"
#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

bool isLooseString(const Kernel &kernel)
{
    return kernel.call < 0 && !kernel.isFile;
}

/// The start of the line after the directives that bring in the first headers; 0 if there are none.
Offset endOfHeadIn(QStringView text)
{
    Offset end = 0;
    int depth = 0;
    bool hasNewInclude = false;
    std::vector<QStringView> line;
    CppLexer lexer(text);
    for (CppToken token = lexer.next(); token.kind != CppToken::Kind::End; token = lexer.next()) {
        if (token.kind == CppToken::Kind::Comment)
            continue;
        if (token.kind != CppToken::Kind::LineBreak) {
            line.push_back(token.range.of(text));
            if (line.front() != u"#")
                break;
        } else if (characterAt(text, token.range.begin - 1) != u'\\') {
            const QStringView directive = line.size() > 1 ? line[1] : QStringView();
            depth += int(directive.startsWith(u"if")) - int(directive == u"endif");
            hasNewInclude |= directive == u"include";
            if (depth == 0 && std::exchange(hasNewInclude, false))
                end = token.range.end;
            line.clear();
        }
    }
    return end;
}

/// What a string that is not passed anywhere yet is likely to be compiled with.
QString likelyPreludeOf(const QString &text)
{
    static const QRegularExpression torchName(uR"(\b(torch|at)::)"_s);
    return text.contains(torchName) && !includesTorch(text) ? u"#include <torch/extension.h>\n"_s : QString();
}

} // namespace

Range ClangdUnit::kernelRangeOf(const QJsonValue &range) const
{
    return toKernel.mapWithin(lsp::rangeOf(text, range));
}

bool ClangdUnit::hasSameHead(const ClangdUnit &other) const
{
    return path == other.path && plan.invocation.arguments == other.plan.invocation.arguments
           && text.slice({0, headLength}) == other.text.slice({0, other.headLength});
}

bool isForClangd(const Kernel &kernel)
{
    if (!kernel.isCompiled || !isCFamily(kernel.language) || !canCompile(kernel.language))
        return false;
    return !isLooseString(kernel)
           || std::ranges::any_of(scanDeclarations(kernel.maskedText()).functions, &CppFunction::isDefinition);
}

std::optional<QString> obstacleToClangd(const Analysis &analysis, const Kernel &kernel)
{
    constexpr Offset Million = 1'000'000;
    if (kernel.text.length() > ClangdUnit::Longest)
        return tr("it has more than %1 million characters").arg(ClangdUnit::Longest / Million);
    if (kernel.call >= 0 && analysis.calls[kernel.call].host->kind == Host::Kind::Fragments)
        return tr("the code that it is compiled with is not in this file");
    if (kernel.title == u"sycl.sycl")
        return tr("it is SYCL");
    return std::nullopt;
}

SharedUnit unitOf(const Analysis &analysis, const Kernel &kernel, const QString &path, const ClangdSetup &setup)
{
    ClangdUnit unit{.path = analysis.literals.empty() ? path : QString(), .kernel = kernel.text.string()};
    unit.plan = clangdPlanFor(analysis, kernel, unit.path, setup);
    unit.plan.invocation.arguments =
        flagsForWrittenHeaders(analysis, kernel, CompileRequest::defaultCacheFolder()) + unit.plan.invocation.arguments;
    const bool isCuda = unit.plan.tool.kind == Compiler::Nvcc || unit.plan.tool.kind == Compiler::Nvrtc;
    unit.intrinsics = intrinsicsIn(isCuda ? setup.cudaHeaders : QString());
    if (!setup.torch)
        unit.plan.missingHeaders = setup.torch.error();
    if (isLooseString(kernel) || !rewritingOf(analysis, kernel).isEmpty())
        unit.context = ClangdUnit::Context::Fragment;
    else if (isHeaderName(unit.path) || isHeaderName(kernel.writtenTo))
        unit.context = ClangdUnit::Context::Header;

    const StandIns standIns = standInsFor(kernel.text);
    const QString prelude = isLooseString(kernel) ? likelyPreludeOf(unit.kernel) : QString();
    // clangd parses the headers again whenever a directive beside them changes, such as a tile's size. An empty
    // declaration keeps those apart.
    const Offset headEnd =
        endOfHeadIn(QStringView(unit.kernel)
                        .first(standIns.edits.empty() ? kernel.text.length() : standIns.edits.front().range.begin));
    std::vector<TextEdit> edits{{{}, prelude}, {Range::at(headEnd), u";\n"_s}};
    edits.insert(edits.end(), standIns.edits.begin(), standIns.edits.end());
    QString text = unit.kernel;
    combined(text, edits).applyTo(text);
    unit.text = IndexedText(text);
    unit.headLength = lengthOf(prelude) + headEnd;
    unit.fromKernel = Shifts(edits);
    unit.toKernel = unit.fromKernel.inverse();
    for (const Shifts::Part &part : std::span(unit.fromKernel.parts()).last(standIns.edits.size()))
        unit.standIns.push_back(narrowed(part.inserted()));
    if (standIns.openFrom)
        unit.openFrom = unit.placeOf(*standIns.openFrom);
    unit.plan.invocation.source = text;
    return std::make_shared<const ClangdUnit>(std::move(unit));
}

} // namespace kernelpad
