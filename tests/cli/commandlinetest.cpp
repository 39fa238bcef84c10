#include "support/program.h"

#include <QTest>

#include <filesystem>

using namespace kernelpad;

namespace {

const QByteArray Script =
    "# é\né = 0; src = '''\n__global__ void k() {}\n'''\nload_inline('m', 'int f();', [src, extra], functions='f')\n";

} // namespace

class CommandLineTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void sameResultHoweverSaved_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("clean") << "a.py" << Script;
        QTest::newRow("CRLF") << "a.py" << QByteArray(Script).replace("\n", "\r\n");
        QTest::newRow("CR") << "a.py" << QByteArray(Script).replace("\n", "\r");
        QTest::newRow("BOM") << "a.py"
                             << "\xEF\xBB\xBF" + Script;
        QTest::newRow("upper case") << "Ä B.PY" << Script;
        QTest::newRow("coding line") << "a.py"
                                     << QString::fromUtf8(Script).replace(u"# é"_s, u"# coding=latin-1"_s).toLatin1();
        QTest::newRow("standard input") << "-" << Script;
    }

    void sameResultHoweverSaved()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        const Scratch scratch;
        if (name != u"-")
            scratch.write(name, bytes);
        const Run regions(scratch, {u"regions"_s, u"--json"_s, name}, bytes);
        QCOMPARE(regions.errors, u"");
        QCOMPARE(
            regions.fields(u"file language name reason start_line start_column end_line end_column"),
            (QStringList{name + u"|cuda|src|argument|2|17|4|1"_s, name + u"|cpp|cpp_sources|argument|5|19|5|27"_s}));
        QCOMPARE(
            Run(scratch, {u"extract"_s, u"--json"_s, name}, bytes).fields(u"call_line argument language source exact"),
            (QStringList{u"5|cpp_sources|cpp|int f();|true"_s,
                         u"5|cuda_sources|cuda|\n__global__ void k() {}\n\n{[src, extra]}|false"_s}));
        const Run colours(scratch, {u"highlight"_s, u"--format"_s, u"json"_s, name}, bytes);
        QCOMPARE(colours.fields(u"line"), words(u"1 2 3 4 5"));
        QVERIFY(colours.output.contains(
            uR"("line":3,"spans":[{"column":1,"length":10,"language":"cuda","style":"Keyword"})"));
    }

    void hiddenCallFails()
    {
        const Scratch scratch;
        scratch.write(u"a.py"_s, "\nfor i in range(9999): cupy.RawKernel(f'int a{i};', 'k')\n");
        for (const QString &command : words(u"check extract regions")) {
            const Run run(scratch, {command, u"a.py"_s});
            QVERIFY2(run.errors.startsWith(u"kernelpad: a.py:2:23: this call"), qPrintable(run.errors));
            QCOMPARE(run.status, 2);
        }
    }

    void badInput_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << "none.py"
                                 << "none.py cannot be read: No such file or directory";
        QTest::newRow("binary") << "b.py"
                                << "b.py is a binary file, not text";
        QTest::newRow("bytecode") << "c.mlirbc"
                                  << "c.mlirbc is MLIR bytecode, not text; mlir-opt prints it as text";
        QTest::newRow("endless") << "/dev/zero"
                                 << "/dev/zero is a binary file, not text";
        QTest::newRow("escape in the name") << "\x1b[2J\n"
                                            << "␛[2J␊ cannot be read: No such file or directory";
    }

    void badInput()
    {
        QFETCH(QString, name);
        QFETCH(QString, cause);
        const Scratch scratch;
        scratch.write(u"a.py"_s, Script);
        scratch.write(u"b.py"_s, "\x7f"
                                 "ELF\0\0"_ba);
        scratch.write(u"c.mlirbc"_s, "ML\xEFR\x0b");
        for (const QString &command : words(u"regions extract highlight")) {
            const Run run(scratch, {command, name, u"a.py"_s});
            QCOMPARE(run.errors, u"kernelpad: %1\n"_s.arg(cause));
            QCOMPARE(run.status, 2);
            QCOMPARE(run.output, Run(scratch, {command, u"a.py"_s}).output);
        }
    }

    void badUsage_data()
    {
        QTest::addColumn<QString>("arguments");
        for (const char *arguments :
             {"regions", "regions --frob a.py", "--frob", "extract --json --output d a.py",
              "highlight --format pdf a.py", "highlight --theme none a.py", "highlight --language cobol a.py", "a.py"})
            QTest::newRow(arguments) << arguments;
    }

    void badUsage()
    {
        QFETCH(QString, arguments);
        const Scratch scratch;
        scratch.write(u"a.py"_s, Script);
        const Run run(scratch, words(arguments));
        QCOMPARE(run.status, 2);
        QCOMPARE(run.output, u"");
        QCOMPARE(run.errors.count(u'\n'), 1);
    }

    void helpAndVersion()
    {
        const Scratch scratch;
        QVERIFY(Run(scratch, words(u"--help")).output.contains(u"kernelpad extract [--json | --output DIR] PATH..."));
        QVERIFY(Run(scratch, words(u"highlight --help")).output.contains(u"--theme <T>"));
        QVERIFY(Run(scratch, words(u"--version")).output.startsWith(u"kernelpad 0."));
    }

    void optionsInAnyPosition_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::newRow("typo --help") << "Usage:";
        QTest::newRow("a.py b.py -v") << "kernelpad 0.";
        QTest::newRow("check a.py --version") << "kernelpad 0.";
        QTest::newRow("a.py --frob") << "Unknown option '--frob'";
        QTest::newRow("-x a.py") << "Unknown option '-x'";
        QTest::newRow("-reverse -h") << "Usage:";
        QTest::newRow("a.py -- --help") << "no display";
        QTest::newRow("--style fusion a.py -title --help -reverse") << "no display";
        QTest::newRow("check -- --help") << "--help cannot be read";
    }

    void optionsInAnyPosition()
    {
        QFETCH(QString, answer);
        const Run run(Scratch(), words(QString::fromUtf8(QTest::currentDataTag())));
        QVERIFY2(QString(run.output + run.errors).contains(answer), qPrintable(run.output + run.errors));
    }

    void passesOnlyWhatItLookedAt_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("status");
        const QByteArray notebook = "{\n \"cells\": [{\"source\": [\"s = '''a'''\"]}]\n}\n";
        const QByteArray markdown = "# Notes\n\n```python\nimport torch\n```\n";
        const QByteArray cuda = "#include <cuda.h>\n__global__ void k() {}\n";
        QTest::newRow("notebook") << "a.ipynb" << notebook << 0;
        QTest::newRow("piped notebook") << "-" << notebook << 0;
        QTest::newRow("JSON") << "a.json"
                              << "[1, 2]"_ba << 0;
        QTest::newRow("Markdown") << "a.md" << markdown << 0;
        QTest::newRow("only a heading") << "a.md"
                                        << "# Notes\n"_ba << 0;
        QTest::newRow("piped Markdown") << "-" << markdown << 2;
        QTest::newRow("CUDA") << "a.cu" << cuda << 2;
        QTest::newRow("piped CUDA") << "-" << cuda << 2;
        QTest::newRow("MLIR") << "a.mlir"
                              << "module {}\n"_ba << 2;
        QTest::newRow("shell script") << "run"
                                      << "#!/bin/sh\nA=1\n"_ba << 2;
        QTest::newRow("Python script") << "run"
                                       << "#!/usr/bin/env python3\npass\n"_ba << 0;
        QTest::newRow("no extension") << "run"
                                      << "size: int = 1\n"_ba << 0;
        QTest::newRow("odd extension") << "a.py.orig"
                                       << "import torch\n"_ba << 0;
        QTest::newRow("empty script") << "-" << QByteArray() << 0;
    }

    void passesOnlyWhatItLookedAt()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(int, status);
        const Scratch scratch;
        scratch.write(name, bytes);
        scratch.write(u"good.py"_s, "load_inline('m', 'void f() {}', functions='f')");
        for (const QString &command : words(u"check regions extract")) {
            const Run run(scratch, {command, name, u"good.py"_s}, bytes);
            QCOMPARE(run.status, status);
            QCOMPARE(run.errors.count(u"was not looked at"_s), status == 0 ? 0 : 1);
            QCOMPARE(run.output, Run(scratch, {command, u"good.py"_s}).output);
        }
    }

    void foldersIncludeNotebooksAndMarkdown()
    {
        const Scratch scratch;
        scratch.write(u"d/a.txt"_s, "");
        const Run empty(scratch, words(u"check d"));
        QCOMPARE(empty.status, 2);
        QVERIFY(empty.errors.contains(u"d holds no Python"));
        scratch.write(
            u"d/a.ipynb"_s,
            "{'cells': [{'source': ''}, {'cell_type': 'code', 'source': '%%cuda\\nint a;'}]}"_ba.replace('\'', '"'));
        scratch.write(u"d/b.md"_s, "\n\n```cuda\nint a;\n```");
        scratch.write(u"d/c.ipynb"_s, "{\n oops");
        const Run mixed(scratch, words(u"regions --json d"));
        QCOMPARE(mixed.fields(u"file cell start_line"), words(u"d/a.ipynb|2|2 d/b.md||4"));
        QVERIFY(mixed.errors.contains(u"d/c.ipynb is not valid JSON at line 2"));
        QCOMPARE(mixed.status, 2);
        QVERIFY(Run(scratch, words(u"regions d/a.ipynb")).output.startsWith(u"d/a.ipynb:cell 2:2:1-"));
    }

    void streamsDataSets()
    {
        const Scratch scratch;
        const QByteArray row = "{`n`: 1, `a/b`: [`x = 1\\nload_inline('m', 'int a;')`]}"_ba.replace('`', '"');
        scratch.write(u"a.jsonl"_s, row + "\r\n\n{\n" + row);
        const Run lines(scratch, words(u"check --json a.jsonl"));
        QCOMPARE(lines.fields(u"record pointer line"), words(u"1|/a~1b/0|2 4|/a~1b/0|2"));
        QVERIFY(lines.errors.contains(u"not valid JSON at line 3"));
        QCOMPARE(lines.status, 2);
        scratch.write(u"a.json"_s, "{\"rows\": [" + row + ", " + row + "]}");
        QCOMPARE(Run(scratch, words(u"extract --json a.json")).fields(u"pointer source"),
                 QStringList({u"/rows/0/a~1b/0|int a;"_s, u"/rows/1/a~1b/0|int a;"_s}));
    }

    void namesThatAreNotUtf8AreReported()
    {
        const Scratch scratch;
        scratch.write(u"d/good.py"_s, Script);
        const std::filesystem::path folder = scratch.path(u"d"_s).toStdString();
        std::filesystem::copy(folder / "good.py", folder / "\xE9.py");
        std::filesystem::copy(folder / "good.py", folder / "\xE9.txt");
        std::filesystem::create_directory(folder / "\xFF");
        const Run walked(scratch, words(u"regions --json d"));
        QProcess shell;
        shell.setWorkingDirectory(scratch.path());
        shell.start(u"bash"_s, {u"-c"_s, u"\"$0\" regions d/*.py"_s, QStringLiteral(PROGRAM)});
        const bool hasFinished = shell.waitForFinished();
        std::filesystem::remove_all(folder); // QTemporaryDir cannot.

        QCOMPARE(walked.status, 2);
        QCOMPARE(walked.errors.count(u"its name is not valid UTF-8"_s), 2);
        QCOMPARE(walked.fields(u"file"), words(u"d/good.py d/good.py"));
        QVERIFY(hasFinished);
        QCOMPARE(shell.exitCode(), 2);
        QVERIFY(shell.readAllStandardError().contains("its name is not valid UTF-8"));
        QVERIFY(shell.readAllStandardOutput().startsWith("d/good.py"));
    }

    void undecodableFileWarnsAndGoesOn()
    {
        const Scratch scratch;
        scratch.write(u"a.py"_s, "# \xe9\n" + Script);
        const Run run(scratch, words(u"regions --json a.py"));
        QCOMPARE(run.errors, u"kernelpad: warning: a.py: line 1 is not valid UTF-8\n");
        QCOMPARE(run.status, 0);
        QCOMPARE(run.fields(u"language"), words(u"cuda cpp"));
    }

    void foldersAreWalkedInOrder()
    {
        const Scratch scratch;
        for (const QString &name : words(u"d/k10.py d/k2.PY d/sub/a.py d/.git/x.py d/notes.txt"))
            scratch.write(name, "cuda_s = 'int a;'");
        QVERIFY(QFile::link(scratch.path(u"d"_s), scratch.path(u"d/loop"_s)));
        QCOMPARE(Run(scratch, words(u"regions --json d")).fields(u"file"), words(u"d/k2.PY d/k10.py d/sub/a.py"));
    }

    void exportStaysInsideAndOverwritesNothing()
    {
        const Scratch scratch;
        scratch.write(u"a.py"_s,
                      "load_inline('../up', 'int a;')\nload_inline('m', 'int b;')\nload_inline('m', 'int c;')");
        scratch.write(u"elsewhere/keep"_s, "");
        QVERIFY(QDir(scratch.path()).mkdir(u"out"_s));
        QVERIFY(QFile::link(scratch.path(u"elsewhere"_s), scratch.path(u"out/m"_s)));
        const QString written = u"out/___up/main.cpp\nout/m-2/main.cpp\nout/m-3/main.cpp\n"_s;
        QCOMPARE(Run(scratch, words(u"extract --output out a.py")).output, written);
        QCOMPARE(Run(scratch, words(u"extract --output out a.py")).output, written);
        QCOMPARE(Run(scratch, words(u"extract --output out -"), "load_inline('m', 'int d;')").output,
                 u"out/m-4/main.cpp\n");
        QCOMPARE(scratch.read(u"out/m-2/main.cpp"_s), "#include <torch/extension.h>\nint b;"_ba);
        QCOMPARE(QDir(scratch.path(u"elsewhere"_s)).entryList(QDir::Files), words(u"keep"));
    }

    void largeInputIsColouredLikeSmall_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("unit");
        QTest::addColumn<int>("copies");
        // Each has places that look like good cuts for the threads, inside a string or a comment.
        QTest::newRow("Python, in parts")
            << "a.py"
            << "def f():\n    s = '''\n\ndef not_code():\n\n'''\ncuda_s = 'int a;'\n\n"_ba << 8000;
        QTest::newRow("CUDA, in parts") << "a.cu"
                                        << "/*\n\nint a;\n\nint b;\n*/\n\nint c;\n"_ba << 20'000;
        QTest::newRow("CUDA, streamed") << "a.cu"
                                        << "/*" + QByteArray(200, '-') + "\r\n\r\nint a;\r\n*/ int c;\r\n"
                                        << 25'000;
    }

    void largeInputIsColouredLikeSmall()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, unit);
        QFETCH(int, copies);
        const Scratch scratch;
        scratch.write(name, unit);
        const QString once = Run(scratch, {u"highlight"_s, name}).output;
        scratch.write(name, unit.repeated(copies));
        QVERIFY(Run(scratch, {u"highlight"_s, name}).output == once.repeated(copies));
    }

    void passes()
    {
        const Scratch scratch;
        const QString log = QStringLiteral(SOURCE_DIR "/tests/cases/dumps/before.log");
        const QStringList listed = Run(scratch, words(u"passes --json") << log).fields(u"index line pass when changed");
        QCOMPARE(listed.mid(1, 2), words(u"2|29|CSE|before|true 3|38|CSE|before|false"));
        QCOMPARE(listed.last(), u"7|82|SymbolDCE|before|null");
        QVERIFY(Run(scratch, words(u"passes --show 2") << log).output.startsWith(u"// -----// IR Dump Before CSE"));
        QCOMPARE(Run(scratch, words(u"passes --diff 2") << log).output.count(u"\n-"_s), 2);
        QCOMPARE(Run(scratch, words(u"passes --diff 8") << log).status, 2);
    }

    void closedPipeEndsQuietly()
    {
        const Scratch scratch;
        scratch.write(u"a.mlir"_s, "%0 = arith.addi %a, %b : i32\n"_ba.repeated(50'000));
        QProcess shell;
        shell.start(u"bash"_s, {u"-c"_s, uR"(set -o pipefail; "$0" highlight "$1" | head -n 1 | wc -l)"_s,
                                QStringLiteral(PROGRAM), scratch.path(u"a.mlir"_s)});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(shell.readAllStandardOutput() + shell.readAllStandardError(), "1\n"_ba);
        QCOMPARE(shell.exitCode(), 0);
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "commandlinetest.moc"
