// What the real clangd's diagnostics come to.

#include "support/clangd.h"
#include "checks/clangd/clangd.h"
#include "checks/clangd/clangdverdict.h"
#include "files/textfile.h"

#include <QDirIterator>

using namespace kernelpad;

namespace {

enum class Toolkit : quint8 { None, Installed };

QString sourceModule(const QString &prefix, const QString &code)
{
    return u"import pycuda.compiler\npycuda.compiler.SourceModule(%1'''\n%2\n''', no_extern_c=True)\n"_s.arg(prefix,
                                                                                                             code);
}

QString extension(const QString &code)
{
    return u"load_inline('m', '', r'''\n%1\n''', functions=None)\n"_s.arg(code);
}

QStringList filesIn(const QString &folder)
{
    QStringList files;
    for (QDirIterator each(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                           QDirIterator::Subdirectories);
         each.hasNext();)
        files.append(each.next());
    files.sort();
    return files;
}

ClangdSetup setupFor(const QString &path, Toolkit toolkit = Toolkit::None)
{
    ClangdSetup setup = *ClangdSetups().of(path);
    setup.torch = Error{u"there is no PyTorch"_s};
    setup.rocmHeaders.clear();
    if (toolkit == Toolkit::None)
        setup.cudaHeaders.clear();
    return setup;
}

void addCases()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QStringList>("expected");
    const auto script = [](const char *row, const QString &text, const QStringList &expected = {}) {
        QTest::newRow(row) << "a.py" << text << expected;
    };
    script("valid", sourceModule({}, uR"(#include <cuda_fp16.h>
template <int N> __global__ void k(const half *in, float4 *out, int n) {
    __shared__ float tile[N];
    extern __shared__ float more[];
    const int i = min(n, int(blockIdx.x * blockDim.x + threadIdx.x));
    tile[0] = __shfl_down_sync(0xffffffff, __half2float(in[i]), 1) + __expf(more[0]) + rsqrtf(2.f);
    __syncthreads();
    atomicAdd(&out[i].x, tile[0]);
    __stcs(&out[i].y, __ldcs(&out[i].z));
    printf("%d", i);
}
void launch(long n) { int sizes[] = {n}; k<4><<<max(1, sizes[0]), dim3(2, 2)>>>(0, 0, 1); printf("done"); })"_s));
    script("semicolon", sourceModule({}, u"__global__ void k(int *p) {\n  p[0] = 1\n  p[1] = 2;\n}"_s), {u"error 1"_s});
    script("after wide characters", sourceModule({}, u"__global__ void k(int *p) { /* é😀 */ p[0] = oops; }"_s),
           {u"error oops"_s});
    script("after escapes and fields",
           u"N = 1024\n"_s + sourceModule(u"f"_s, u"__global__ void k(int *p) {{\\tp[{N}] = oops; }}"_s),
           {u"error oops"_s});
    const auto unknown = [&](const char *row, const QString &code, const QStringList &expected = {}) {
        script(row, u"from settings import a, dtype\n"_s + sourceModule(u"f"_s, code), expected);
    };
    unknown("unknown size", u"#define T {a}\nconstexpr int H = T / 64;\nstatic_assert(H > 0);\n"
                            u"__global__ void k() {{ __shared__ float s[H - 1]; }}"_s);
    unknown("unknown type",
            u"typedef {dtype} T;\n__global__ void k(T *p) {{ T v = p[0]; p[1] = v % 2; p[2].x = 1; }}"_s);
    unknown("unknown name",
            u"__device__ int f_{a}(int x) {{ return x; }}\n__global__ void k(int *p) {{ p[0] = f_relu(1); }}"_s);
    unknown("unknown operator", u"__global__ void k(int *p) {{ int v = p[1] {a} p[2];\n p[0] = v; }}"_s);
    unknown("unknown statements", u"__global__ void k(int *p) {{\n  {a}\n  p[0] = result;\n}}"_s);
    unknown("unknown parameters", u"__global__ void k(int *p, {a}) {{\n  p[0] = n;\n}}"_s);
    unknown("a mistake beside a placeholder",
            u"#define T {a}\n__global__ void k(int *p) {{\n  p[0] = T * oops;\n  p[1] = threadIdx.q;\n}}"_s,
            {u"error oops"_s, u"error q"_s});
    script("no PyTorch",
           extension(u"__global__ void k(float *p) { p[0] = oops;\np[1] = C10_WARP_SIZE; }\n"
                     u"torch::Tensor f(torch::Tensor x) { TORCH_CHECK(x.is_cuda()); return x; }"_s),
           {u"only device code is checked, as there is no PyTorch"_s, u"error oops"_s});
    script(
        "what follows from a missing header",
        sourceModule(
            {}, u"#include <none.h>\n__global__ void k(lib::complex<float> *x) {\n f<lib::complex<float>>(x);\n}"_s),
        {u"only device code is checked, as the header none.h was not found; install it, or add its folder to CPATH"_s});
    script("NVRTC's own types", u"import cupy\ncupy.RawKernel('''typedef unsigned long long uint64_t;\n"
                                u"float twice(float x) { return 2 * x; }\n"
                                u"extern \"C\" __global__ void k(float *p) { p[0] = twice(p[0]); }''', 'k')"_s);
    script("a loose string", u"cuda_part = '''__global__ void k(float *p) { p[0] = helper(TILE); }'''"_s);
    QTest::newRow("HIP") << "a.hip"
                         << "#include <hip/hip_runtime.h>\n__global__ void k(int *p) { p[hipThreadIdx_x] = oops; }\n"
                            "void f() { hipLaunchKernelGGL(k, dim3(1), dim3(1), 0, 0, nullptr); }"
                         << QStringList{u"error oops"_s};
    QTest::newRow("C++") << "a.cpp"
                         << "#include <vector>\nint f(std::vector<int> v) { return v.sise(); }"
                         << QStringList{u"error sise"_s};
    QTest::newRow("a header") << "a.h"
                              << "#pragma once\n__device__ inline int f() { return threadIdx.x * TILE; }"
                              << QStringList{u"warning TILE"_s};
}

} // namespace

class ClangdTest : public QObject
{
    Q_OBJECT

    /// One line for each problem: its severity and the text that it marks.
    QStringList problemsIn(const QString &path, const ClangdSetup &setup)
    {
        const QString text = readTextFile(path)->text;
        const Language language = languageOfFileName(path);
        const SharedAnalysis analysis = language == Language::Python
                                            ? std::make_shared<Analysis>(analyse(text))
                                            : CompileRequest::analysisOfWholeFile(text, language);
        m_problems.clear();
        for (int index = 0; index < countOf(analysis->kernels); ++index) {
            if (!isForClangd(analysis->kernels[index]))
                continue;
            const SharedUnit unit = unitOf(*analysis, analysis->kernels[index], path, setup);
            std::optional<lsp::Reply> reply;
            QObject context;
            m_clangd.ask({unit, path + QString::number(index)}, &context,
                         [&reply](const lsp::Reply &said) { reply = said; });
            const bool hasCome = QTest::qWaitFor([&reply] { return reply.has_value(); }, 200'000);
            if (!hasCome || !*reply)
                return {u"no answer"_s};
            std::ranges::move(inSource(verdictOn(*unit, (*reply)->toArray()).problems, *analysis, index, {}),
                              std::back_inserter(m_problems));
        }
        dropRepeatedNotices(m_problems);
        QStringList lines;
        for (const Problem &problem : m_problems) {
            lines.append(problem.code == u"not-checked"
                             ? problem.message
                             : u"%1 %2"_s.arg(nameOf(problem.severity), problem.range.of(text)));
        }
        return lines;
    }

    void runCase(Toolkit toolkit)
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QStringList, expected);
        const QString path = m_scratch.write(name, text.toUtf8());
        const ClangdSetup setup = setupFor(path, toolkit);
        const bool hasHeaders = toolkit == Toolkit::None || !setup.cudaHeaders.isEmpty();
        NEED_TOOL("cuda-headers", hasHeaders);
        const QStringList found = problemsIn(path, setup);
        QVERIFY2(found == expected,
                 qPrintable(found.join(u'|') + (found.empty() ? QString() : m_problems.back().message)));
    }

    Scratch m_scratch;
    Clangd m_clangd;
    Problems m_problems;

private Q_SLOTS:
    void initTestCase()
    {
        NEED_TOOL("clangd", hasClangd());
        isolateClangd();
    }

    void withoutAToolkit_data() { addCases(); }
    void withoutAToolkit() { runCase(Toolkit::None); }
    void withAToolkit_data() { addCases(); }
    void withAToolkit() { runCase(Toolkit::Installed); }

    void aNameThatTheSmallHeaderLacksIsNoError()
    {
        const QString path = m_scratch.write(u"b.cu"_s, "__global__ void k(int *p) { p[0] = __dp4a(1, 2, 3); }");
        QCOMPARE(problemsIn(path, setupFor(path)), QStringList{u"warning __dp4a"_s});
    }

    void aFixIsWrittenAsTheLiteralNeeds()
    {
        QString text = sourceModule(
            u"f"_s, u"__global__ void k(int *p) {{ if (p[0]) p[1] = 1; else p[2] = 2;\nint a[2] = {{1, 2}}\n"
                    u"p[3] = a[0]; }}"_s);
        const QString path = m_scratch.write(u"b.py"_s, text.toUtf8());
        problemsIn(path, setupFor(path));
        QVERIFY(!m_problems.empty() && m_problems.front().fix);
        const QString expected = QString(text).replace(u"2}}"_s, u"2}};"_s);
        combined(text, m_problems.front().fix->edits).applyTo(text);
        QCOMPARE(text, expected);
    }

    void anErrorInAnOwnHeaderLeadsThere()
    {
        m_scratch.write(u"common.h"_s, "\nint broken = oops;\n");
        const QString path = m_scratch.write(u"c.cu"_s, "#include \"common.h\"\n");
        QCOMPARE(problemsIn(path, setupFor(path)), QStringList{u"error \"common.h\""_s});
        QVERIFY2(m_problems.front().message.endsWith(u"(in common.h:2)"), qPrintable(m_problems.front().message));
    }

    void aFolderCannotMakeItRunOrWriteAnything()
    {
        const Scratch scratch;
        const QByteArray folder = scratch.path().toUtf8();
        for (const QString &name :
             {u"cc"_s, u"bin/clangd-99"_s, u"bin/python"_s, u".venv/bin/python"_s, u".venv/bin/clangd"_s})
            QFile::setPermissions(scratch.write(name, "#!/bin/sh\n: > " + folder + "/ran\n"),
                                  QFile::ReadOwner | QFile::ExeOwner);
        scratch.write(u".venv/pyvenv.cfg"_s, "home = /usr/bin\n");
        const QByteArray flags = "'-Xclang', '-load', '-Xclang', './cc', '-MD', '-MF', '" + folder + "/written'";
        scratch.write(u".clangd"_s, "CompileFlags:\n  Compiler: " + folder + "/cc\n  Add: [-DFROM_CONFIG, " + flags
                                        + "]\nIndex:\n  Background: Build\n");
        scratch.write(u"compile_flags.txt"_s, "-DFROM_CONFIG\n");
        scratch.write(u"include/size.h"_s, "constexpr int Size = SIZE;\n");
        QByteArray commands = "[{'directory': '" + folder + "', 'file': 'a.cpp', 'arguments': ['" + folder
                              + "/cc', '-DSIZE=4', '-Iinclude', " + flags + "]}]";
        scratch.write(u"build/compile_commands.json"_s, commands.replace('\'', '"'));
        const QString path =
            scratch.write(u"a.cpp"_s, "#include <size.h>\nstatic_assert(Size == 4);\nint x = FROM_CONFIG;\n");
        const QStringList before = filesIn(scratch.path());
        const ScopedVariable searchPath("PATH", scratch.path(u"bin:"_s) + qEnvironmentVariable("PATH"));
        m_clangd.stop();
        QCOMPARE(problemsIn(path, *ClangdSetups().of(path)), QStringList{u"error FROM_CONFIG"_s});
        QCOMPARE(filesIn(scratch.path()), before);
    }

    void aNeighbouringEnvironmentIsRead()
    {
        const Scratch scratch;
        writeTinyTorch(scratch);
        const QString path = scratch.write(
            u"src/a.py"_s, extension(u"int f(torch::Tensor x) { return x.size() + x.sise(); }"_s).toUtf8());
        const SharedSetup setup = ClangdSetups().of(path);
        QVERIFY(setup->description().back().startsWith(u"PyTorch 2.9.1: the environment"));
        QCOMPARE(problemsIn(path, *setup), QStringList{u"error sise"_s});
    }
};

QTEST_GUILESS_MAIN(ClangdTest)
#include "clangdtest.moc"
