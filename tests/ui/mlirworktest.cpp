#include "checks/mlir/opttool.h"
#include "ide/pipelinerunner.h"
#include "ide/testrunner.h"
#include "support/desk.h"
#include "support/livetools.h"
#include "tools/programs.h"
#include "ui/pages/stagespage.h"
#include "ui/theme/longlist.h"

#include <QLineEdit>
#include <QTabBar>

using namespace kernelpad;

namespace {

constexpr int ToolMs = 60'000;

const QByteArray Twice =
    "func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  %1 = arith.addi %a, %a : i32\n"
    "  %2 = arith.muli %0, %1 : i32\n  return %2 : i32\n}\n";

template <typename Widget>
Widget &named(const Desk &desk, QStringView name)
{
    for (Widget *widget : desk.window->findChildren<Widget *>()) {
        if (widget->accessibleName() == name)
            return *widget;
    }
    qFatal("no widget of that name");
}

QString problemsOf(const Desk &desk)
{
    QStringList all;
    for (const Problem &problem : desk.workspace().page()->checker()->problems())
        all.append(u"%1 %2"_s.arg(desk.source().model().text().lineAt(problem.range.begin) + 1).arg(problem.message));
    return all.join(u'\n');
}

QString markedIn(CodeEditor &editor, Marks::Layer layer)
{
    QStringList lines;
    for (const Mark &mark : editor.marks().layer(layer))
        lines.append(QString::number(editor.model().text().lineAt(mark.extent.begin) + 1));
    return lines.join(u' ');
}

void writeStages(const Scratch &scratch)
{
    scratch.write(u"cache/X/k.ttir"_s, "tt.func @k() {\n  %0 = tt.load loc(#loc1)\n  tt.store loc(#loc2)\n} loc(#loc)\n"
                                       "#loc = loc(\"/there/src/k.py\":1:0)\n#loc1 = loc(\"/there/src/k.py\":2:8)\n"
                                       "#loc2 = loc(callsite(\"/lib/core.py\":2:1 at \"/there/src/k.py\":3:4))\n");
    scratch.write(u"cache/X/k.ptx"_s,
                  ".visible .entry k()\n{\n\t.loc\t1 2 8\n\tld.global.b32 %r1, [%rd1];\n"
                  "\t.loc\t2 2 1 // core.py:2:1 @[ k.py:3:4 ]\n\tmov.b32 %r2, 0;\n\tst.global.b32 [%rd1], %r2;\n"
                  "\t.loc\t2 3 1\n\tret;\n}\n\t.file\t1 \"/there/src/k.py\"\n\t.file\t2 \"/lib/core.py\"\n");
    scratch.write(u"other/k.py"_s, "\n");
    scratch.write(u"src/k.py"_s, "def k(p):\n    x = load(p)\n    store(p, x)\n");
}

} // namespace

class MlirWorkTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aPipelineFollowsTheTyping_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("firstLine");
        QTest::newRow("file") << "f.mlir" << Twice << 1;
        QTest::newRow("string") << "f.py"
                                << "from mlir.ir import Module\nModule.parse(\"\"\"\n" + Twice + "\"\"\")\n"
                                << 3;
    }

    void aPipelineFollowsTheTyping()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(int, firstLine);
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        const Desk desk(name, text);
        desk.settle();
        Desk::placeAt(desk.source(), u"%1 : i32");
        Desk::press(Qt::CTRL | Qt::Key_R);
        Desk::type("symbol-dce cse");
        auto &result = named<CodeEditor>(desk, u"Result of the pipeline");
        auto &passes = named<LongList>(desk, u"Passes of the pipeline");
        const auto effectOf = [&passes](int row) { return passes.model()->index(row, 1).data().toString(); };
        QTRY_COMPARE_WITH_TIMEOUT(effectOf(1), u"unchanged"_s, ToolMs);
        QTRY_COMPARE_WITH_TIMEOUT(effectOf(2), u"+1 −2"_s, ToolMs);
        QCOMPARE(Desk::textOf(result).count(u"arith.addi"), 1);
        passes.setCurrentIndex(passes.model()->index(2, 0));
        QTRY_COMPARE(Desk::textOf(named<CodeEditor>(desk, u"After")).count(u"arith.muli"), 2);

        Desk::placeAt(desk.source(), u" : i32\n  return");
        Desk::type("7");
        QTRY_COMPARE_WITH_TIMEOUT(problemsOf(desk), u"%1 use of undeclared SSA value name"_s.arg(firstLine + 3),
                                  ToolMs);
        QVERIFY(Desk::click(*desk.window, u"Close Pipeline and Test"));
        QCOMPARE(problemsOf(desk), QString());
        QVERIFY(!result.isVisible());
    }

    void theNamesOfPassesAreCompleted()
    {
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        const Desk desk(u"f.mlir"_s, Twice);
        desk.settle();
        Desk::press(Qt::CTRL | Qt::Key_R);
        auto &field = named<QLineEdit>(desk, u"Pipeline");
        auto &passes = named<LongList>(desk, u"Passes of the pipeline");
        QTRY_COMPARE_WITH_TIMEOUT(passes.rowCount(), 3, ToolMs);
        const auto isOffered = [&field] {
            field.setText(u"cse, "_s);
            QTest::keyClicks(&field, u"symbol-dc"_s);
            return QApplication::activePopupWidget() != nullptr;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isOffered(), ToolMs);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(field.text(), u"cse, symbol-dce"_s);
        QTRY_COMPARE_WITH_TIMEOUT(passes.model()->index(2, 0).data().toString(), u"SymbolDCE"_s, ToolMs);

        QVERIFY(isOffered());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QCOMPARE(field.text(), u"cse, symbol-dce"_s);
        QCOMPARE(desk.window->focusWidget(), &field);
    }

    void aTestIsShownBeforeItRuns()
    {
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        NEED_TOOL("FileCheck", !findVersionedProgram(u"FileCheck"_s).isEmpty());
        const Desk desk(u"t.mlir"_s,
                        "// RUN: touch %S/ran; mlir-opt %s -cse | FileCheck %s\n// CHECK: %[[V:.*]] = arith.addi\n"
                        "// CHECK-NEXT: arith.mul %[[V]]\n"
                            + Twice);
        const TestRunner &runner = TestRunner::of(*desk.workspace().page()->checker());
        Desk::placeAt(desk.source(), u"V]]\nfunc");
        Desk::press(Qt::Key_F12);
        QTRY_VERIFY(Desk::ahead(desk.source()).startsWith(u"V:.*]]"));

        Desk::press(Qt::Key_F5);
        auto &shown = named<CodeEditor>(desk, u"Commands or output");
        QVERIFY(Desk::textOf(shown).contains(desk.scratch.path(u"ran"_s)));
        QVERIFY(!runner.isRunning());
        Desk::placeAt(desk.source(), u"; mlir-opt");
        Desk::type("2");
        Desk::press(Qt::Key_F5);
        QVERIFY2(!runner.isRunning(), "these are other commands than those that were shown");
        QVERIFY(!QFile::exists(desk.scratch.path(u"ran2"_s)));

        Desk::press(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(problemsOf(desk), u"3 CHECK-NEXT: expected string not found in input"_s, ToolMs);
        QVERIFY(QFile::exists(desk.scratch.path(u"ran2"_s)));
        QVERIFY(Desk::ahead(desk.source()).startsWith(u"// CHECK-NEXT"));
        QVERIFY2(Desk::ahead(shown).contains(u"arith.muli"), qPrintable(Desk::ahead(shown)));
        Desk::placeAt(desk.source(), u" %[[V]]");
        Desk::type("i");
        Desk::press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(runner.result().has_value(), ToolMs);
        QVERIFY(runner.result().value()->hasPassed());
        QCOMPARE(problemsOf(desk), QString());
    }

    void aToolIsRememberedForItsRepository()
    {
        Desk desk(u"one/test/a.mlir"_s, Twice);
        desk.scratch.write(u"one/.git"_s, {});
        MlirTools &tools = desk.workspace().mlirTools();
        tools.remember(desk.workspace().page()->path(), FolderSetting::OptTool, u"/bin/x-opt"_s);
        QCOMPARE(tools.optToolFor(desk.scratch.path(u"one/lib/b.mlir"_s)), u"/bin/x-opt"_s);
        QCOMPARE(tools.optToolFor(desk.scratch.path(u"two/b.mlir"_s)), QString());
    }

    void bytecodeOpensOnRequest()
    {
        NEED_TOOL("mlir-opt", bool(optToolOf({})));
        Desk desk;
        QVERIFY(
            runTool(*optToolOf({}), {u"--emit-bytecode"_s, u"-o"_s, u"f.mlirbc"_s}, desk.scratch.path(), {}, Twice));
        desk.start({{desk.scratch.path(u"f.mlirbc"_s)}});
        QVERIFY(!desk.workspace().page());
        QVERIFY(Desk::click(*desk.window, u"Open with %1"_s.arg(QFileInfo(*optToolOf({})).fileName())));
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace().page(), ToolMs);
        QVERIFY(Desk::textOf(desk.source()).contains(u"arith.muli"));
    }

    void aServerReportsErrorsButNoUnknownDialect()
    {
        NEED_TOOL("mlir-lsp-server", findLlvmProgram(u"mlir-lsp-server"_s).has_value());
        Desk desk(u"f.mlir"_s,
                  QByteArray(Twice).replace("%0, %1", "%0, %7")
                      + "// -----\ntt.func @g() {\n}\n// -----\n#a = #ttg.b<1>\n"
                      + "// -----\nfunc.func @h() {\n  // expected-error @+1 {{undeclared}}\n  return %x : i32\n}\n");
        desk.settings.set(&Preferences::usesClangd, true);
        QTRY_COMPARE_WITH_TIMEOUT(problemsOf(desk), u"4 use of undeclared SSA value name"_s, ToolMs);
        QVERIFY(desk.workspace().page()->checker()->liveCaveat().contains(u"has not checked all"));
        Desk::placeAt(desk.source(), u"  return %2");
        Desk::type("arith.maxnum");
        Desk::press(Qt::CTRL | Qt::Key_Space);
        const auto hasCompleted = [&desk] {
            if (QApplication::activePopupWidget())
                Desk::press(Qt::Key_Return);
            return Desk::textOf(desk.source()).contains(u"arith.maxnumf");
        };
        QTRY_VERIFY_WITH_TIMEOUT(hasCompleted(), ToolMs);
    }

    void anErrorInADumpIsAProblem()
    {
        const Desk desk(u"fail.log"_s,
                        "a.mlir:1:2: warning: early\n// -----// IR Dump After CSE (cse) //----- //\n" + Twice
                            + "\nloc(\"x\"(\"a.mlir\":4:8)): error: not bufferized\n  %r = a.b\n       ^\n"
                              "// -----// IR Dump After B Failed (b) //----- //\n"
                            + Twice + "LLVM ERROR: late");
        QTRY_COMPARE(problemsOf(desk), u"1 early\n10 not bufferized\n20 late"_s);
    }

    void aValueIsFollowedAndListed()
    {
        const Desk desk(u"f.mlir"_s, Twice);
        Desk::placeAt(desk.source(), u"%0");
        Desk::press(Qt::CTRL | Qt::Key_F12);
        QTRY_COMPARE(markedIn(desk.source(), Marks::Layer::Spotlight), u"1 2 4 5"_s);
        Desk::press(Qt::Key_Escape);
        QCOMPARE(markedIn(desk.source(), Marks::Layer::Spotlight), QString());
        Desk::press(Qt::SHIFT | Qt::Key_F12);
        QTRY_VERIFY(QApplication::activePopupWidget());
        Desk::press(Qt::Key_Down);
        Desk::press(Qt::Key_Return);
        QCOMPARE(Desk::ahead(desk.source()), u"%0, %1 : i32"_s);
    }

    void aLineIsLinkedThroughTheStages()
    {
        Desk desk;
        writeStages(desk.scratch);
        desk.start({{desk.scratch.path()}});
        QTRY_VERIFY(qobject_cast<StagesPage *>(desk.workspace().page()));
        auto &left = named<CodeEditor>(desk, u"Left stage");
        auto &right = named<CodeEditor>(desk, u"Right stage");
        QTRY_VERIFY(Desk::textOf(left).startsWith(u"def k"));
        Desk::placeAt(left, u"store");
        QCOMPARE(markedIn(right, Marks::Layer::Linked), u"3"_s);
        named<QTabBar>(desk, u"Right stage").setCurrentIndex(2);
        QCOMPARE(markedIn(right, Marks::Layer::Linked), u"6 7"_s);
        Desk::placeAt(right, u"ld.global");
        QCOMPARE(Desk::ahead(left).trimmed(), u"x = load(p)"_s);
        Desk::placeAt(right, u"ret;");
        QCOMPARE(markedIn(left, Marks::Layer::Linked), QString());
    }

    void aForeignPathIsMappedOnce()
    {
        Desk desk;
        writeStages(desk.scratch);
        desk.settings.set(&Preferences::hidesLocations, true);
        desk.start({{desk.scratch.path(u"cache/X/k.ttir"_s)}});
        const Position chip = Desk::textOf(desk.source()).indexOf(u"loc(#loc1)");
        QTRY_COMPARE(desk.source().picture().labelOfHidden(Extent::at(chip, 10)), u"k.py:2"_s);

        const QString name = u"/there/src/k.py"_s;
        QCOMPARE(desk.workspace().sourceFinder().find(name, {}), QString());
        desk.settings.addPathMapping(u"/there/other/k.py"_s, desk.scratch.path(u"other/k.py"_s));
        desk.source().select(Selection::at(chip + 6));
        Desk::press(Qt::Key_F12);
        QTRY_COMPARE(desk.workspace().page()->path(), desk.scratch.path(u"src/k.py"_s));
        QCOMPARE(desk.workspace().page()->location().line, 2);
    }
};

QTEST_MAIN(MlirWorkTest)
#include "mlirworktest.moc"
