#include "checks/compilers.h"
#include "support/program.h"

using namespace kernelpad;

// NOLINTBEGIN(modernize-raw-string-literal)
class TuningTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void listsResources()
    {
        NEED_COMPILER(Compiler::Nvcc);
        const Scratch folder;
        folder.write(u"a.cu"_s,
                     "\xEF\xBB\xBF#define N 4\r\n__global__ void __launch_bounds__(1024) k(float* p) { float a[N];\r\n"
                     "#pragma unroll\r\nfor (int i = 0; i < N; ++i) a[i] = p[i * threadIdx.x];\r\n__syncthreads();\r\n"
                     "#pragma unroll\r\nfor (int i = 0; i < N; ++i) p[i] = a[i] * a[N - 1 - i]; }\r\n");
        const Run plain(folder, words(u"resources --json --fail-on-spill --arch sm_86 a.cu"));
        QCOMPARE(plain.fields(u"file line kernel arch shared_bytes spill_bytes threads limiter"),
                 QStringList{u"a.cu|2|k|sm_86|0|0|1024|warps"_s});
        QCOMPARE(plain.status, 0);
        const Run swept(folder, words(u"resources --fail-on-spill --set N=4,200 a.cu"));
        QVERIFY2(swept.output.contains(u"no spills") && swept.output.contains(u"B spilled"), qPrintable(swept.output));
        QCOMPARE(swept.output.count(u"[trial values: N="), 2);
        QCOMPARE(swept.status, 1);
        for (const QString &wrong :
             {u"--set M=1"_s, u"--set N"_s, u"--arch x;y"_s, u"--set N=oops"_s, u"--threads 0"_s})
            QCOMPARE(Run(folder, words(u"resources a.cu") + words(wrong)).status, 2);
    }

    void takesHipInACppFile()
    {
        NEED_COMPILER(Compiler::Hipcc);
        const Scratch folder;
        folder.write(u"a.cpp"_s, "#include <hip/hip_runtime.h>\n__global__ void k() {}\n");
        folder.write(u"host.cpp"_s, "int main() {}\n");
        QCOMPARE(Run(folder, words(u"resources --json .")).fields(u"kernel arch line"), QStringList{u"k|gfx90a|2"_s});
    }

    void checksWithTrialValues()
    {
        NEED_COMPILER(Compiler::Cpp);
        const Scratch folder;
        folder.write(
            u"a.py"_s,
            "def f(kind):\n    load_inline('m', f'{kind} x;', no_implicit_headers=True, is_python_module=False)\n");
        QCOMPARE(Run(folder, words(u"check --compile a.py")).status, 2);
        QCOMPARE(Run(folder, words(u"check --compile --set kind=nothing a.py")).status, 1);
        const Run tried(folder, words(u"check --compile --set kind=int a.py"));
        QCOMPARE(tried.status, 0);
        QVERIFY(tried.errors.contains(u"trial values kind=int"));
    }

    void diffs_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("hunks");
        const auto row = [](const char *name, const char *command, const char *before, const char *after,
                            const char *hunks) {
            QTest::newRow(name) << command << QByteArray(before) << QByteArray(after) << hunks;
        };
        row("text", "a.py b.py", "a\nb\nc\n", "a\nB\nB2\nc\n", "@@ -1,3 +1,4 @@\n a\n-b\n+B\n+B2\n c\n");
        row("as saved elsewhere", "a.py b.py", "x\ny\n", "\xEF\xBB\xBFx\r\ny\r\n", "");
        row("new file", "a.py b.py", "", "a\n", "@@ -0,0 +1,1 @@\n+a\n");
        row("renumbered", "a.mlir b.mlir", "%0 = a.b\nc.d %0\n", "%x = a.b loc(unknown)\nc.d %x\n", "");
        row("another value", "a.mlir b.mlir", "%0 = a.b\n%1 = a.c\nc.d %0\n", "%0 = a.b\n%1 = a.c\nc.d %1\n",
            "@@ -1,3 +1,3 @@\n %0 = a.b\n %1 = a.c\n-c.d %0\n+c.d %1\n");
        row("check lines", "a.mlir b.mlir", "// CHECK: a\n", "// CHECK: b\n",
            "@@ -1,1 +1,1 @@\n-// CHECK: a\n+// CHECK: b\n");
        row("same kernel", "--kernels a.py b.py", "cp.RawKernel('int a[4];', 'k')",
            "n = 4\ncp.RawKernel(f'int a[{n}];', 'k')", "");
        row("other kernel", "--kernels a.py b.py", "cp.RawKernel('int a[4];', 'k')",
            "n = 8\ncp.RawKernel(f'int a[{n}];', 'k')", "@@ -1,1 +1,1 @@\n-int a[4];\n+int a[8];\n");
    }

    void diffs()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, hunks);
        const Scratch folder;
        const QStringList names = words(command).last(2);
        folder.write(names[0], before);
        folder.write(names[1], after);
        const Run run(folder, words(u"diff") + words(command));
        QCOMPARE(run.output, hunks.isEmpty() ? hunks : u"--- %1\n+++ %2\n%3"_s.arg(names[0], names[1], hunks));
        QCOMPARE(run.status, hunks.isEmpty() ? 0 : 1);
    }

    void callsNothingTheSameThatItCouldNotRead()
    {
        const Scratch folder;
        folder.write(u"a.py"_s, "x = (\n");
        folder.write(u"b.txt"_s, "caf\xE9\n");
        folder.write(u"c.txt"_s, "caf\xE8\n");
        for (const QString &command :
             {u"diff --kernels a.py a.py"_s, u"diff b.txt c.txt"_s, u"diff a.py none.py"_s, u"diff a.py"_s})
            QCOMPARE(Run(folder, words(command)).status, 2);
    }

    void comparesMachineCodeWithoutRegisterNumbers()
    {
        NEED_COMPILER(Compiler::Nvcc);
        const Scratch folder;
        folder.write(u"a.cu"_s, "__global__ void k(float* p) { p[0] = p[1] * p[2]; }");
        folder.write(u"b.cu"_s, "__global__ void k(float* p) {\n__syncthreads(); p[0] = p[1] * p[2]; }");
        const QString output = Run(folder, words(u"diff --assembly a.cu b.cu")).output;
        QVERIFY2(output.contains(u"\n+    bar.sync") && output.count(u"\n+ ") == 1 && !output.contains(u"\n- "),
                 qPrintable(output));
        folder.write(u"c.cu"_s, "__global__ void k(float* p, float a, float b) { *p = a - b; }");
        folder.write(u"d.cu"_s, "__global__ void k(float* p, float a, float b) { *p = b - a; }");
        QCOMPARE(Run(folder, words(u"diff --assembly c.cu d.cu")).output.count(u"\n+    sub.f32"), 1);
    }
};
// NOLINTEND(modernize-raw-string-literal)

QTEST_GUILESS_MAIN(TuningTest)
#include "tuningtest.moc"
