#include "checks/logs/logmatching.h"

using namespace kernelpad;

namespace {

void requireWithin(const MatchedLog &matched, const QString &source)
{
    for (const Problem &problem : matched.problems) {
        if (!Range{0, lengthOf(source)}.contains(problem.range))
            qFatal("a problem is out of place");
    }
}

} // namespace

/// libFuzzer's entry point. docs/logs.md says how to build and run it.
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    static const Analysis script =
        analyse(u"load_inline('m', 'int x = y;\\n\\tint z;', f'__global__ void k() {{ {n} }}')\n"
                u"cupy.RawKernel('int é = 1;', 'k')\n"_s);
    const QString text = u"func.func @f() {\n  return %x\n}"_s;
    const Range whole{0, lengthOf(text)};
    const Analysis file{
        .source = text,
        .kernels = {
            {.language = Language::Mlir, .text = {text, Origin::Literal, whole}, .body = whole, .isFile = true}}};

    const std::vector<Diagnostic> diagnostics = failuresIn(QString::fromUtf8(data, static_cast<qsizetype>(size)));
    requireWithin(matchLog(script, diagnostics), script.source);
    requireWithin(matchLogToFile(file, u"a.mlir"_s, diagnostics), text);
    return 0;
}
