#include "checks/compilers.h"
#include "support/clangd.h"
#include "support/program.h"

#include <QTest>

using namespace kernelpad;

class CheckTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void reportsLints()
    {
        const Scratch folder;
        folder.write(u"good.py"_s, "load_inline('m', 'void f() {}', functions=['f'])\n");
        folder.write(u"bad.py"_s, "load_inline('m', 'void f() {}', functions=['g'])\n");
        QCOMPARE(Run(folder, words(u"check good.py")).status, 0);
        const Run text(folder, words(u"check good.py bad.py"));
        QCOMPARE(text.status, 1);
        QCOMPARE(text.output, u"bad.py:1:45: error: g is not declared in cpp_sources [undeclared-function]\n"_s);
        QCOMPARE(Run(folder, words(u"check --json bad.py")).fields(u"file line column severity code"),
                 QStringList{u"bad.py|1|45|error|undeclared-function"_s});
    }

    void aLinkThatLeadsNowhereIsNotPassed()
    {
        const Scratch folder;
        folder.write(u"good.py"_s, "a = 1\n");
        QVERIFY(QFile::link(u"gone.py"_s, folder.path(u"link.py"_s)));
        const Run run(folder, words(u"check ."));
        QVERIFY(run.errors.contains(u"link.py is a link that leads nowhere"));
        QCOMPARE(run.status, 2);
    }

    void asksClangd()
    {
        NEED_TOOL("clangd", hasClangd());
        const Scratch folder;
        folder.write(u"good.cu"_s, "__global__ void k(int *p) { p[0] = 1; }\n");
        folder.write(u"bad.py"_s, "cupy.RawKernel('__global__ void k(int *p) { p[0] = oops; }', 'k')\n");
        folder.write(u"open.py"_s,
                     "from a import n\ncupy.RawKernel(f'__global__ void k(int *p) {{ p[0] = {n}; }}', 'k')\n");
        QCOMPARE(Run(folder, words(u"check --clangd good.cu")).status, 0);
        const Run bad(folder, words(u"check --clangd bad.py good.cu"));
        QVERIFY(bad.output.startsWith(u"bad.py:1:52: error: use of undeclared identifier 'oops' [clangd]\n"));
        QCOMPARE(bad.status, 1);
        const Run open(folder, words(u"check --clangd open.py"));
        QVERIFY(open.output.contains(u"{n} is known only when the program runs [not-checked]"));
        QCOMPARE(open.status, 2);
    }

    void formatsInPlaceAndKeepsTheFilesForm()
    {
        NEED_TOOL("clang-format", findLlvmProgram(u"clang-format"_s));
        const Scratch folder;
        const QByteArray before =
            "\xef\xbb\xbf# \xc3\xa9\r\ncuda_s = \"\"\"\r\n__global__ void k(){g( );}\r\n\"\"\"\r\n";
        folder.write(u"a.py"_s, before);
        QCOMPARE(Run(folder, words(u"format --check .")).status, 1);
        QCOMPARE(folder.read(u"a.py"_s), before);
        QCOMPARE(Run(folder, words(u"format a.py")).status, 0);
        QCOMPARE(folder.read(u"a.py"_s), QByteArray(before).replace("{g( );}", " {\r\n    g();\r\n}"));
        QCOMPARE(Run(folder, words(u"format --check a.py")).status, 0);
    }

    void placesALogOrSaysThatItCannot()
    {
        const Scratch folder;
        folder.write(u"a.py"_s, "load_inline('m', 'int x = y;', functions=[])\n");
        const Run placed(folder, words(u"check --log - a.py"), "main.cpp:2:9: error: no y\n");
        QCOMPARE(placed.status, 1);
        QCOMPARE(placed.output, u"a.py:1:27: error: no y [compiler]\n"_s);
        const Run other(folder, words(u"check --log - a.py"), "other.cpp:2:9: error: no y\n");
        QCOMPARE(other.status, 2);
        QVERIFY(other.errors.contains(u"could not be matched"));
    }

    void placesALogInPlainFiles()
    {
        const Scratch folder;
        folder.write(u"src/my kernel.cu"_s, "\nint x = y;\n");
        folder.write(u"src/other.cu"_s, "\nint x = y;\n");
        const Run run(folder, words(u"check --json --log - src"), "my kernel.cu:2:9: error: no y\n");
        QCOMPARE(run.status, 1);
        QCOMPARE(run.fields(u"file line column"), QStringList{u"src/my kernel.cu|2|9"_s});
    }

    void compilesTheFilesOfAFolder()
    {
        NEED_COMPILER(Compiler::MlirOpt);
        const Scratch folder;
        folder.write(u"src/a.mlir"_s, "module {}\n// -----\nfunc.func @f() -> i32 {\n  return %x : i32\n}\n");
        folder.write(u"src/part.h"_s, "Unknown x;\n");
        const Run run(folder, words(u"check --json --compile src"));
        QCOMPARE(run.status, 1);
        QCOMPARE(run.fields(u"file line column"), QStringList{u"src/a.mlir|4|10"_s});
    }

    void startsItselfForNvrtc()
    {
        NEED_COMPILER(Compiler::Nvrtc);
        const Scratch folder;
        folder.write(u"a.py"_s, "cp.RawKernel('__device__ float x = M_PI;', 'k')\n");
        QCOMPARE(Run(folder, words(u"check --json --compile a.py")).fields(u"column severity"),
                 QStringList{u"36|error"_s});
    }

    void compileStatus_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<int>("status");
        QTest::addColumn<QStringList>("codes");
        QTest::addColumn<QString>("summary");
        const QByteArray open = "cp.RawKernel(f'__global__ void k() {{ {input()}; }}', 'k')";
        const QString nothing = u"Nothing could be checked"_s;
        QTest::newRow("run-time text") << open << 2 << words(u"not-compiled") << nothing;
        QTest::newRow("accepted") << QByteArray(open + " # kernelpad: ignore[not-compiled]") << 0 << QStringList()
                                  << nothing;
        QTest::newRow("broken Python") << "cp.RawKernel('__global__ void k() {}', 'k')\nif x\n"_ba << 1
                                       << words(u"syntax-error") << u"Nothing was compiled"_s;
    }

    void compileStatus()
    {
        QFETCH(QByteArray, script);
        QFETCH(QString, summary);
        const Scratch folder;
        folder.write(u"a.py"_s, script);
        const Run run(folder, words(u"check --json --compile a.py"));
        QTEST(run.status, "status");
        QTEST(run.fields(u"code"), "codes");
        QVERIFY2(run.errors.contains(summary), qPrintable(run.errors));
    }

    void doesNotPassWhatItCouldNotCompile()
    {
        const Scratch folder;
        folder.write(u"a.py"_s, "load_inline('m', 'int x;', functions=[])\n");
        const Run run(folder, words(u"check --json --compile --python ./absent a.py"));
        QCOMPARE(run.status, 2);
        QCOMPARE(run.fields(u"code"), QStringList{u"not-compiled"_s});
    }
};

QTEST_GUILESS_MAIN(CheckTest)
#include "checktest.moc"
