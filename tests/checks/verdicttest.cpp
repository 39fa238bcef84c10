#include "checks/compile/compilation.h"
#include "checks/compilers.h"
#include "checks/places.h"
#include "support/scratch.h"
#include "tools/nvrtc.h"

using namespace kernelpad;

/// The real compilers must say of each kernel what they would say to its host.
class VerdictTest : public QObject
{
    Q_OBJECT

    CompileRequest requestFor(const QString &source) const
    {
        return {std::make_shared<const Analysis>(analyse(source)), m_folder->path(u"model.py"_s), u"/absent/python"_s,
                m_folder->path(u"cache"_s)};
    }

    /// The places of the errors, or else "passes" or "unchecked".
    QString verdictOf(const QString &source) const
    {
        const CompileOutcome outcome = Compilation(requestFor(source), {}).run();
        if (errorCountOf(outcome.problems) > 0)
            return errorPlaces(outcome.problems, source);
        return outcome.skipped == 0 && outcome.checked > 0 ? u"passes"_s : u"unchecked"_s;
    }

    std::optional<Scratch> m_folder;

private Q_SLOTS:
    void init()
    {
        m_folder.emplace();
        qunsetenv("TORCH_CUDA_ARCH_LIST");
    }

    void followsTheHost_data();
    void followsTheHost()
    {
        QFETCH(Compiler, compiler);
        QFETCH(QString, source);
        NEED_COMPILER(compiler);
        m_folder->write(u"inc/outer.h"_s, "#include \"sub/inner.h\"\n");
        m_folder->write(u"inc/sub/inner.h"_s, "__device__ int f() { return wrong; }\n");
        m_folder->write(u"inc/good.h"_s, "#define N 1\n");
        QTEST(verdictOf(source), "verdict");
    }

    void noticesAHeaderThatShadowsAnother_data()
    {
        QTest::addColumn<QString>("shadow");
        QTest::newRow("in an earlier folder") << "first/lib/size.h";
        QTest::newRow("beside the header that includes it") << "second/lib/lib/size.h";
    }

    void noticesAHeaderThatShadowsAnother()
    {
        QFETCH(QString, shadow);
        NEED_COMPILER(Compiler::Cpp);
        m_folder->write(u"second/lib/all.h"_s, "#include \"lib/size.h\"\n");
        m_folder->write(u"second/lib/size.h"_s, "int size;\n");
        const QString source = u"load_inline('m', '#include <lib/all.h>', no_implicit_headers=True,\n"
                               u"extra_include_paths=['first', 'second'])"_s;
        QCOMPARE(verdictOf(source), u"passes"_s);
        m_folder->write(shadow, "#error shadowed\n");
        QCOMPARE(verdictOf(source), u"1:19"_s);
    }

    void findsTheFilesArchitecture_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("architecture");
        const QString listed = u"os.environ['TORCH_CUDA_ARCH_LIST'] = '%1'\nload_inline('m', '', 'int x;')"_s;
        QTest::newRow("newest") << listed.arg(u"8.0;10.0a;9.0+PTX") << "sm_100a";
        QTest::newRow("older") << listed.arg(u"8.6") << "sm_86";
        QTest::newRow("too old") << listed.arg(u"7.0") << "";
        QTest::newRow("comment") << u"# "_s + listed.arg(u"9.0a") << "";
        QTest::newRow("gencode")
            << "load_inline('m', '', 'int x;', extra_cuda_cflags=['-gencode', 'arch=compute_89,code=sm_89'])"
            << "sm_89";
        QTest::newRow("PyCUDA") << "SourceModule('int x;', arch='sm_80')"
                                << "sm_80";
        QTest::newRow("capability") << "torch.cuda._compile_kernel('int x;', 'k', '86')"
                                    << "sm_86";
    }

    void findsTheFilesArchitecture()
    {
        QFETCH(QString, source);
        const Analysis analysis = analyse(source);
        QTEST(ownArchitectureOf(analysis, analysis.kernels.back()), "architecture");
    }
};

// clang-format off
void VerdictTest::followsTheHost_data()
{
    QTest::addColumn<Compiler>("compiler");
    QTest::addColumn<QString>("source");
    QTest::addColumn<QString>("verdict");
    using enum Compiler;
    // The code is on line 2, and the call has it as s.
    const auto row = [](const char *name, Compiler compiler, const char *code, const char *call, const char *verdict) {
        QTest::newRow(name) << compiler << u"s = '''\n%1'''\n%2"_s.arg(QLatin1String(code), QLatin1String(call)) << verdict;
    };
    const char *usesN = "__global__ void k(int* p) { *p = N; }";
    const char *launches = "__global__ void c() {} __global__ void k() { c<<<1, 1>>>(); }";
    const char *remainder = "template <class T> __global__ void k(T* p) { *p = *p % 2; }";

    row("no math.h", Nvrtc, "__global__ void k(float* p) { *p = M_PI; }", "cp.RawKernel(s, 'k')", "2:36");
    row("no stdio.h", Nvrtc, "#include <stdio.h>", "cp.RawKernel(s, 'k')", "2:19");
    row("no stdint.h", Nvrtc, "typedef long long int64_t;", "cp.RawKernel(s, 'k')", "passes");
    row("toolkit", Nvrtc, "#include <cuda_fp16.h>", "cp.RawKernel(s, 'k')", "passes");
    row("CuPy is missing", Nvrtc, "#include <cupy/complex.cuh>", "cp.RawKernel(s, 'k')", "unchecked");
    row("jitify", Nvrtc, "#include <stdio.h>", "cp.RawKernel(s, 'k', jitify=True)", "unchecked");
    row("nvcc backend", Nvcc, "#include <stdio.h>", "cp.RawKernel(s, 'k', (), 'nvcc')", "passes");
    row("by position", Nvrtc, usesN, "cp.RawKernel(s, 'k', ('-DN=(1 + 2)',))", "passes");
    row("relocatable", Nvrtc, launches, "cp.RawKernel(s, 'k', options=('-dc',))", "passes");
    row("good instance", Nvrtc, remainder, "cp.RawModule(code=s, name_expressions=['k<int>'])", "passes");
    row("bad instance", Nvrtc, remainder, "cp.RawModule(code=s, name_expressions=['k<float>'])", "2:51");
    row("unknown instances", Nvrtc, remainder, "cp.RawModule(code=s, name_expressions=names)", "unchecked");
    row("no such kernel", Nvrtc, "__global__ void k() {}", "torch.cuda._compile_kernel(s, 'j')", "3:31");
    row("header_code", Nvrtc, usesN, "torch.cuda._compile_kernel(s, 'k', header_code='#define N 1')", "passes");
    row("folders", Nvrtc, "#include <good.h>\n__global__ void k() {}", "torch.cuda._compile_kernel(s, 'k', None, ['inc'])", "passes");
    row("nested header", Nvrtc, "#include <good.h>\n#include <outer.h>", "cp.RawKernel(s, 'k', ('-Iinc',))", "3:1");
    row("second call", Nvrtc, usesN, "p = nvrtcCreateProgram(s)\nnvrtcCompileProgram(p, 1, [b'-DN=1'])", "passes");
    row("second call, no flag", Nvrtc, usesN, "p = nvrtcCreateProgram(s)\nnvrtcCompileProgram(p, 0, [])", "2:34");
    row("no second call", Nvrtc, usesN, "nvrtcCreateProgram(s)", "unchecked");
    row("cuda.core", Nvrtc, usesN, "cuda.core.Program(s, 'c++', ProgramOptions(define_macro='N=1'))", "passes");
    row("cuda.core, no options", Nvrtc, usesN, "cuda.core.Program(s, 'c++')", "2:34");

    row("guessed text", Nvrtc, "int x;", "if is_hip: s = '#include <ctime>\\n' + s\ncp.RawKernel(s, 'k')", "unchecked");
    row("unknown flags", Nvrtc, usesN, "cp.RawKernel(s, 'k', options)", "unchecked");
    row("unknown keywords", Nvrtc, usesN, "cp.RawKernel(s, 'k', **more)", "unchecked");
    row("unknown GPU", Nvrtc, usesN, "cp.RawKernel(s, 'k', (f'-arch=sm_{n}',))", "2:34");
    row("older GPU", Nvcc, "__global__ void k(int* p) { *p = __shfl(*p, 0); }", "SourceModule(s, arch='sm_60')", "unchecked");
    row("dropped macro", Nvcc, usesN, "SourceModule(s, options=['-DN=(1+2)'])", "unchecked");
    row("dropped header", Nvcc, usesN, "SourceModule(s, options=['-include', 'inc/good.h'])", "unchecked");
    row("dispensable flags", Nvcc, usesN, "SourceModule(s, options=['-lineinfo', '-Xptxas', '-v'])", "2:34");

    row("dynamic", Nvcc, launches, "DynamicSourceModule(s)", "passes");
    row("not dynamic", Nvcc, launches, "SourceModule(s)", "2:46");
    row("C linkage", Nvcc, "#include <cuda_fp16.h>", "SourceModule(s)", "2:1");
    row("C++ linkage", Nvcc, "#include <cuda_fp16.h>", "SourceModule(s, 'nvcc', None, False, True)", "passes");
    row("own header", Nvcc, "#include \"outer.h\"\n", "SourceModule(s, include_dirs=['inc'])", "2:1");

    const char *constrained = "template <class T> concept Small = sizeof(T) < 8;";
    row("PyTorch's standard", Cpp, constrained, "load_inline('m', s, no_implicit_headers=True)", "passes");
    row("--std is overridden", Nvcc, constrained, "load_inline('m', '', s, extra_cuda_cflags=['--std=c++17'], no_implicit_headers=True)", "passes");
    row("with_cuda", Nvcc, "#include <cuda_runtime.h>", "load_inline('m', s, with_cuda=True, no_implicit_headers=True)", "passes");
    row("omitted macro", Nvcc, "__global__ void k(float* C10_RESTRICT p) {}", "load_inline('m', '', s)", "unchecked");
    row("omitted, in a macro", Nvcc, "#define R C10_RESTRICT\n__global__ void k(float* R p) {}", "load_inline('m', '', s)", "unchecked");
    row("omitted, in a condition", Nvcc, "#ifdef TORCH_CHECK\n#define n 1\n#endif\n__global__ void k(int* p) { *p = n; }",
        "load_inline('m', '', s)", "unchecked");
    row("nothing omitted", Nvcc, "#define TILE 4\n__global__ void k(int* p) { p[TILE] = n; }", "load_inline('m', '', s)", "3:39");
}
// clang-format on

int main(int argc, char **argv)
{
    if (const auto status = nvrtc::runIfChild(argc, argv))
        return *status;
    const QCoreApplication application(argc, argv);
    VerdictTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "verdicttest.moc"
