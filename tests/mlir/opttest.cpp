#include "checks/compile/buildplan.h"
#include "checks/mlir/opttool.h"
#include "checks/mlir/pipeline.h"
#include "checks/mlir/testrun.h"
#include "support/livetools.h"
#include "support/scratch.h"
#include "tools/programs.h"

using namespace kernelpad;

namespace {

const QString Function =
    u"func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  %1 = arith.addi %a, %a : i32\n"
    u"  %2 = arith.muli %0, %1 : i32\n  return %2 : i32\n}\n"_s;

Result<PipelineRun> runOn(const QString &text, const QString &pipeline)
{
    return PipelineRun::of(CompileRequest::analysisOfWholeFile(text, Language::Mlir)->kernels.front(),
                           {*optToolOf({}), pipeline, QDir::tempPath()}, {});
}

int lineOf(const QString &text, const Problem &problem)
{
    return int(text.first(problem.range.begin).count(u'\n')) + 1;
}

} // namespace

class OptTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void readsPipelines_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("arguments");
        const auto row = [](const char *typed, const char *arguments) { QTest::newRow(typed) << typed << arguments; };
        row("canonicalize, cse  inline", "--canonicalize|--cse|--inline");
        row("a{x=1,2 y=f(z)},b", "--a=x=1,2 y=f(z)|--b");
        row("func.func(cse), inline", "--pass-pipeline=builtin.module(func.func(cse), inline)");
        row("builtin.module(cse)", "--pass-pipeline=builtin.module(cse)");
        row("-a='x=1 y=2' --b", "-a=x=1 y=2|--b");
        row("--a > b", "> needs quotes here, as no shell is used");
        row("a, b{x", "a { is not closed");
        row("--a='", "a ' is not closed");
    }

    void readsPipelines()
    {
        QFETCH(QString, typed);
        const auto arguments = argumentsOfPipeline(typed);
        QTEST(arguments ? arguments->join(u'|') : arguments.error().message, "arguments");
    }

    void namesAPassThatFailsInSilence()
    {
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        const QString failure = runOn(Function, u"cse, test-pass-failure"_s)->failure;
        QVERIFY2(failure.endsWith(u"TestFailurePass, with no message"), qPrintable(failure));
    }

    void runsAPipeline()
    {
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        const auto run = runOn(Function, u"symbol-dce, cse, cse"_s);
        QCOMPARE(run->failure, QString());
        QCOMPARE(run->output.count(u"arith.addi"), 1);
        QStringList effects;
        for (const int pass : run->passes)
            effects.append(run->dump->passes()[pass].effect());
        QCOMPARE(effects.join(u", "), u"unchanged, -1 line, unchanged"_s);
        QVERIFY2(runOn(Function, u"no-such-pass"_s)->failure.contains(u"--no-such-pass"), "the tool's own words");
    }

    void placesDiagnosticsOfSplitInput()
    {
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        const QString text = Function + u"// -----\n"_s + QString(Function).replace(u"%0, %1"_s, u"%0, %9"_s);
        const auto run = runOn(text, u"cse"_s);
        QVERIFY(!run->failure.isEmpty());
        QCOMPARE(countOf(run->problems), 1);
        QCOMPARE(lineOf(text, run->problems.front()), 11);
    }

    void readsBytecode()
    {
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        const Scratch scratch;
        const QString tool = *optToolOf({});
        QVERIFY(runTool(tool, {u"--emit-bytecode"_s, u"-o"_s, u"f.mlirbc"_s}, scratch.path(), {}, Function.toUtf8()));
        QVERIFY(textOfBytecode(tool, scratch.path(u"f.mlirbc"_s), {})->contains(u"arith.muli"));
        QVERIFY(!textOfBytecode(tool, scratch.write(u"cut.mlirbc"_s, scratch.read(u"f.mlirbc"_s).left(20)), {}));
    }

    void plansRunLines_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char *text, const char *shown) { QTest::newRow(text) << text << shown; };
        row("// RUN: my-opt %s \\\n// RUN:  -a='b c' 2>&1|cat", "OPT '/a b/t.mlir' '-a=b c' 2>&1 | CAT");
        row("// DEFINE: %{x} = -o %t.1\n// RUN: not my-opt %{x} %S/y 100%%",
            "not OPT -o /s/t.mlir.tmp.1 '/a b/y' 100%");
        row("// RUN: cat $(id) `id` *", "CAT '$(id)' '`id`' '*'");
        row("// RUN: cat %shlibext", "only the project's lit configuration knows what %shlibext is");
        row("// RUN: absent-opt %s", "absent-opt was not found; choose it as this folder's opt tool");
        row("// RUN: cat |", "a command has no program");
        row("// RUN: cat \\", "it ends in a backslash, and no line follows");
    }

    void plansRunLines()
    {
        QFETCH(QString, text);
        const TestPlan plan = TestPlan::of(text, {u"/a b/t.mlir"_s, u"/s"_s, u"/OPT/my-opt-3"_s});
        QCOMPARE(countOf(plan.lines), 1);
        RunLine line = plan.lines.front();
        line.shown.replace(u"/OPT/my-opt-3"_s, u"OPT"_s).replace(findProgram(u"cat"_s), u"CAT"_s);
        QTEST(line.commands ? line.shown : line.commands.error().message, "shown");
    }

    void runsTests_data()
    {
        QTest::addColumn<QString>("head");
        QTest::addColumn<QString>("outcome");
        const QString run = u"// RUN: mlir-opt %s -cse | FileCheck %s\n"_s;
        const QString verify = u"// RUN: mlir-opt %s -split-input-file -verify-diagnostics\n// -----\n"_s;
        QTest::newRow("passes") << run + u"// CHECK: addi\n// CHECK-NEXT: muli\n"_s << "passed";
        QTest::newRow("missed") << run + u"// CHECK: arith.addi\n// CHECK: arith.mull\n"_s
                                << "3 CHECK: expected string not found in input @3 @4";
        QTest::newRow("excluded") << run + u"// CHECK-NOT: muli\n"_s
                                  << "2 CHECK-NOT: excluded string found in input @4";
        QTest::newRow("expected")
            << verify + u"// expected-error @+1 {{undeclared}}\n%a = arith.addi %b, %b : i32\n// -----\n"_s << "passed";
        QTest::newRow("not produced") << verify + u"// expected-error @+1 {{nothing}}\n"_s
                                      << "3 expected error \"nothing\" was not produced";
        QTest::newRow("files") << u"// RUN: mlir-opt %s > %t && cat < %t >> %t2; FileCheck %s < %t2\n// CHECK: muli\n"_s
                               << "passed";
        QTest::newRow("not") << u"// RUN: not mlir-opt %s --absent 2>&1 | FileCheck %s\n// CHECK: Unknown command\n"_s
                             << "passed";
        QTest::newRow("meant to fail") << u"// RUN: not mlir-opt %s\n"_s
                                       << "1 mlir-opt succeeded, and was meant to fail";
        QTest::newRow("first in a pipe") << u"// RUN: false | cat\n// RUN: true\n"_s << "1 false failed: ";
    }

    void runsTests()
    {
        QFETCH(QString, head);
        QFETCH(QString, outcome);
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        NEED_TOOL("FileCheck", !findVersionedProgram(u"FileCheck"_s).isEmpty());
        const Scratch scratch;
        const QString text = head + Function;
        const TestPlan::Setting setting{scratch.write(u"a test.mlir"_s, text.toUtf8()), scratch.path(), {}};
        const auto run = TestRun::of(TestPlan::of(text, setting), text, setting, {});
        QVERIFY(run);
        QString said = run->hasPassed() ? u"passed"_s : QString();
        for (const auto &[problem, pointers] : run->steps.back().misses) {
            said += u"%1 %2"_s.arg(lineOf(text, problem)).arg(problem.message);
            for (const TestRun::Pointer &pointer : pointers)
                said += u" @%1"_s.arg(pointer.location.line);
        }
        QCOMPARE(said.replace(QFileInfo(*optToolOf({})).fileName(), u"mlir-opt"_s), outcome);
    }
};

QTEST_GUILESS_MAIN(OptTest)
#include "opttest.moc"
