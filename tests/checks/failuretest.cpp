#include "checks/lints/lints.h"
#include "checks/logs/logmatching.h"
#include "checks/places.h"
#include "files/textfile.h"
#include "support/celltext.h"

#include <QRegularExpression>
#include <QTest>

using namespace kernelpad;

namespace {

const QString Extension = u"from torch.utils.cpp_extension import load_inline\n"
                          u"cuda = '''\n"
                          u"__global__ void poke_kernel(float* v, int n) {\n"
                          u"    assert(threadIdx.x < n);\n"
                          u"}\n"
                          u"void poke(torch::Tensor t) { helper(); }'''\n"
                          u"m = load_inline('poke', 'void poke(torch::Tensor t);', cuda, functions=['poke'])\n"
                          u"pyopencl.Program(context, '''\n__kernel void k() { oops; }''')\n"_s;

} // namespace

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads raw literals that hold quotes.
class FailureTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void lintsCodeCallsAndLaunches_data()
    {
        for (const char *column : {"python", "codes", "fixed"})
            QTest::addColumn<QString>(column);
        const QString all = readTextFile(QStringLiteral(SOURCE_DIR "/tests/cases/lints/extensions.txt"))->text;
        const QRegularExpression cuda(u"CUDA\\(((?s).*)\\)$"_s);
        int number = 0;
        for (const QString &each : all.split(u"\n===="_s).sliced(1)) {
            QString python = each.section(u'\n', 1).section(u"\nfixed: "_s, 0, 0).trimmed();
            python.replace(cuda, u"load_inline('m', '', r'''\\1''', functions=[])"_s);
            const QString codes = each.section(u'\n', 0, 0).trimmed();
            QTest::addRow("%d %s", ++number, qPrintable(codes))
                << QString(u"import cupy, pycuda\nfrom torch.utils.cpp_extension import load_inline\n"_s + python)
                << codes << each.section(u"\nfixed: "_s, 1).trimmed().replace(u"\\n"_s, u"\n"_s);
        }
    }

    void lintsCodeCallsAndLaunches()
    {
        QFETCH(QString, python);
        QFETCH(QString, fixed);
        const Range marked{Offset(python.indexOf(u'«')), Offset(python.indexOf(u'»')) - 1};
        python.remove(u'«').remove(u'»');
        const Problems problems = lint(analyse(python));
        QStringList codes;
        std::ranges::transform(problems, std::back_inserter(codes), &Problem::code);
        QTEST(codes.join(u' '), "codes");
        if (problems.empty())
            return;
        QCOMPARE(problems.front().range.of(python), marked.of(python));
        if (fixed.isEmpty())
            return;
        QVERIFY(problems.front().fix);
        combined(python, problems.front().fix->edits).applyTo(python);
        QVERIFY2(python.contains(fixed), qPrintable(python));
        QVERIFY(lint(analyse(python)).empty());
    }

    void placesWhatFailsAfterTheCompiler_data()
    {
        for (const char *column : {"log", "places", "message"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char *name, const char *log, const char *places, const char *message) {
            QTest::newRow(name) << QString::fromUtf8(log) << QString::fromUtf8(places) << QString::fromUtf8(message);
        };
        row("loader", "ImportError: /c/poke/poke_v1.so: undefined symbol: _Z4pokeN2at6TensorE", "7:31",
            "poke(at::Tensor)");
        row("another module's", "ImportError: /c/x/x.so: undefined symbol: _Z6absentv", "8:1", "absent()");
        row("linker", "main.cpp:(.text+0x5): undefined reference to `helper()'\ncollect2: error: ld returned 1", "6:30",
            "helper()");
        row("versioned name", "a.cpp:(.text+0x5): undefined reference to `helper_v2'", "6:30", "helper_v2");
        row("MSVC", "main.o : error LNK2019: unresolved external symbol \"void __cdecl poke(class at::Tensor)\" (?p)",
            "7:31", "poke(");
        row("library", "/usr/bin/ld: cannot find -lfoo: No such file or directory", "7:5", "-lfoo");
        row("ptxas",
            "ptxas error   : Entry function '_Z11poke_kernelPfi' uses too much shared data (0x10000 bytes, 0xc000 max)",
            "3:17", "'poke_kernel(float*, int)' uses too much");
        row("ptxas, a line of its own",
            "ptxas /tmp/x.ptx, line 25; error   : Not a name of any known instruction: 'oops'\n"
            "ptxas fatal   : Ptx assembly aborted due to errors",
            "7:5", "'oops'");
        row("nvcc", "nvcc fatal   : Unsupported gpu architecture 'compute_61'", "7:5", "nvcc fatal: Unsupported");
        row("assertion",
            "/c/poke/cuda.cu:6: void poke_kernel(float *, int): block: [0,0,0], thread: [8,0,0] Assertion `threadIdx.x "
            "< n` failed.\n"
            "/c/poke/cuda.cu:6: void poke_kernel(float *, int): block: [0,0,0], thread: [9,0,0] Assertion `threadIdx.x "
            "< n` failed.",
            "4:5", "threadIdx.x < n");
        row("PyTorch's own assertion",
            "aten/Loss.cu:2: nll_loss: block: [0,0,0], thread: [0,0,0] Assertion `t >= 0` failed.", "", "");
        row("sanitizer",
            "========= Invalid __global__ write of size 4 bytes\n=========     at poke_kernel(float *, int)+0x70 in "
            "cuda.cu:6\n"
            "========= Program hit cudaErrorLaunchFailure (error 719)",
            "4:5", "Invalid __global__ write");
        row("older sanitizer",
            "========= Invalid __shared__ read of size 4\n=========     at 0x70 in "
            "/c/poke/cuda.cu:6:poke_kernel(float*, int)",
            "4:5", "Invalid __shared__");
        row("sanitizer without lines",
            "========= Uninitialized __global__ memory read of size 4 bytes\n=========     at poke_kernel(float *, "
            "int)+0x70",
            "3:17", "Uninitialized");
        row("OpenCL", "<kernel>:2:21: error: use of undeclared identifier 'oops'", "9:21", "oops");
        row("PoCL", "error: /c/pocl/tempfile_Ab.cl:2:21: use of undeclared identifier 'oops'", "9:21", "oops");
    }

    void placesWhatFailsAfterTheCompiler()
    {
        QFETCH(QString, log);
        QFETCH(QString, message);
        const Problems problems = matchLog(analyse(Extension), failuresIn(log)).problems;
        QTEST(errorPlaces(problems, Extension), "places");
        for (const Problem &problem : problems)
            QVERIFY2(problem.message.contains(message), qPrintable(problem.message));
    }

    void placesASavedErrorInTheCellThatRanLast()
    {
        const QString text = cellText(
            u"%%writefile a.cu\nint a = b;\n--\n%%writefile a.cu\nint a = b;\n--\n!nvcc a.cu\n--\n"
            u">a.cu(1): error: identifier \"b\" is undefined\n--\n%%writefile a.cu\nint a = b;\n--\n"
            u"%%cuda\nint mended = 1;\n--\n"
            u">/tmp/x/single_file.cu(1): error: identifier \"c\" is undefined\n  float other[c];\n              ^"_s);
        QCOMPARE(errorPlaces(failuresInOutputs(analyse(text, {.language = Language::Notebook})), text), u"6:9"_s);

        const QString mended = cellText(
            u"%%writefile a.cu\nvoid f(int *a) { a[0] = 5; }\n--\n!nvcc a.cu\n--\n"
            u">a.cu(1): error: identifier nope is undefined\n  void f(int *a) { a[0] = nope; }\n                          ^"_s);
        QCOMPARE(errorPlaces(failuresInOutputs(analyse(mended, {.language = Language::Notebook})), mended), QString());
    }
};
// NOLINTEND(modernize-raw-string-literal)

QTEST_GUILESS_MAIN(FailureTest)
#include "failuretest.moc"
