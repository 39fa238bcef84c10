#include "ir/valueflow.h"
#include "ir/checklines.h"
#include "ir/origins.h"

#include <QRandomGenerator>
#include <QTest>

using namespace kernelpad;
using namespace kernelpad::ir;

namespace {

const QString Loop = u"func.func @f(%a: f32, %b: f32, %n: index, %m: memref<f32>) {\n"
                     u"  %r:2 = scf.for %i = %lo to %n step %one iter_args(%x = %a, %y = %b) -> (f32, f32) {\n"
                     u"    %p = arith.addf %x, %k : f32\n"
                     u"    %q = arith.mulf %y,\n      %y : f32 // %a\n"
                     u"    scf.yield %p, %q : f32, f32\n"
                     u"  }\n"
                     u"  %s = math.exp %r#1 : f32\n"
                     u"  memref.store %r#0, %m[] : memref<f32>\n}\n"_s;
const QString Blocks = u"func.func @f(%a: i32, %b: i32, %c: i1) {\n"
                       u"  cf.cond_br %c, ^bb1(%a, %b : i32, i32), ^bb2\n"
                       u"^bb1(%x: i32, %y: i32):  // pred: ^bb0\n"
                       u"  %z = arith.addi %y, %y : i32\n  return\n"
                       u"^bb2:\n  cf.br ^bb1(%d, %e : i32, i32)\n}\n"_s;
const QString While =
    u"%r = scf.while (%x = %a) : (i32) -> i32 {\n  %c = a.less %x, %n : i32\n  scf.condition(%c) %x : i32\n"
    u"} do {\n^bb0(%y: i32):\n  %z = a.next %y : i32\n  scf.yield %z : i32\n}\n"_s;
const QString Generic =
    u"%r = linalg.generic {\n  indexing_maps = [#a, #a]\n} ins(%a : tensor<f32>)\n  outs(%b : tensor<f32>) {\n"
    u"^bb0(%x: f32, %y: f32):\n  %z = math.exp %x : f32\n  linalg.yield %z : f32\n} -> tensor<f32>\n"_s;
const QString Siblings = u"%r = scf.if %c -> i32 {\n  %0 = a.b %a : i32\n  scf.yield %0 : i32\n} else {\n"
                         u"  %0 = a.b %b : i32\n  a.use %0 : i32\n  scf.yield %k : i32\n}\n"_s;

QString namesAt(const QString &text, const std::vector<Range> &ranges)
{
    QStringList names;
    for (const Range range : ranges)
        names.append(range.of(text).sliced(1).toString());
    names.sort();
    names.removeDuplicates();
    return names.join(u' ');
}

QString placesOf(const std::vector<SourceLocation> &places)
{
    QStringList all;
    for (const auto &[file, location] : places)
        all.append(u"%1:%2"_s.arg(file).arg(location.line));
    return all.join(u' ');
}

} // namespace

class ValueFlowTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void followsAValue_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("picked");
        QTest::addColumn<QString>("sources");
        QTest::addColumn<QString>("dependants");
        QTest::newRow("into a loop") << Loop << "%a"
                                     << ""
                                     << "p r r#0 x";
        QTest::newRow("out of a loop") << Loop << "%s"
                                       << "b lo n one q r r#1 y"
                                       << "";
        QTest::newRow("round a loop") << Loop << "%p"
                                      << "a k x"
                                      << "r r#0";
        QTest::newRow("block arguments") << Blocks << "%z"
                                         << "b e y"
                                         << "";
        QTest::newRow("branch") << Blocks << "%a"
                                << ""
                                << "x";
        QTest::newRow("while") << While << "%y"
                               << "a x z"
                               << "c r";
        QTest::newRow("generic") << Generic << "%z"
                                 << "a x"
                                 << "r";
        QTest::newRow("two results")
            << u"%r:2 = linalg.generic ins(%a : t) outs(%b, %c : t, t) {\n^bb0(%x: t, %y: t, %z: t):\n"
               u"linalg.yield %x, %z : t, t\n}\n%p = a.b %r#0\n%q = a.b %r#1\n"_s
            << "%a"
            << ""
            << "p r r#0 x";
        QTest::newRow("namesakes") << Siblings << "%b"
                                   << ""
                                   << "0";
        QTest::newRow("both arms") << Siblings << "%r"
                                   << "0 a c k"
                                   << "";
    }

    void followsAValue()
    {
        QFETCH(QString, text);
        QFETCH(QString, picked);
        const auto flow = ValueFlow::at(text, {0, lengthOf(text)}, narrowed(text.indexOf(picked)) + 1);
        QVERIFY(flow);
        QTEST(namesAt(text, flow.value().sources), "sources");
        QTEST(namesAt(text, flow.value().dependants), "dependants");
    }

    void countsWhatALoopCarriesOnce()
    {
        const ValueFlow flow =
            ValueFlow::at(Loop, {0, lengthOf(Loop)}, narrowed(Loop.indexOf(u"%p")) + 1).value_or(ValueFlow());
        QCOMPARE(flow.sourceCount, 3);
        QCOMPARE(flow.dependantCount, 1);
        QCOMPARE(flow.carriedCount, 1);
    }

    void staysWithinBrokenText()
    {
        QRandomGenerator random(1);
        const QString all = Loop + Blocks + While + Generic;
        for (int round = 0; round < 2000; ++round) {
            QString text = all;
            for (int cut = 0; cut < 6; ++cut)
                text.remove(random.bounded(lengthOf(text)), random.bounded(30));
            const Range whole{0, lengthOf(text)};
            const auto flow = ValueFlow::at(text, whole, random.bounded(whole.end)).value_or(ValueFlow());
            for (const Range range : flow.operations)
                QVERIFY2(whole.contains(range), qPrintable(text));
        }
    }

    void findsTheDefinitionOfACapture()
    {
        const QString text =
            u"// A: %[[V:.*]] = a\n// A: %[[V:.+]] = b [[#%x,N:]]\n// B: [[V:.*]]\n// A-NEXT: c %[[V]] [[#N+1]] [[W]]\n"_s;
        const auto definitionFrom = [&text](QStringView use) {
            return captureDefinitionOf(text, captureAt(text, narrowed(text.indexOf(use))).value());
        };
        QCOMPARE(definitionFrom(u"%[[V]]"), text.indexOf(u"V:.+"));
        QCOMPARE(definitionFrom(u"N+1"), text.indexOf(u"N:]]"));
        QVERIFY(!definitionFrom(u"W]]"));
        QVERIFY(!captureAt(u"dense<[[a]]>", 8));
        QCOMPARE(patternStartIn(u" // CHECK-NEXT: a"), 15);
        QVERIFY(!patternStartIn(u"// Note: a") && !patternStartIn(u"// RUN: a"));
    }

    void findsOrigins()
    {
        const Origins mlir = originsInMlir(
            u"#loc = loc(\"k.py\":3:0)\nscf.if %c {\n  a.b loc(callsite(#loc2 at #loc))\n} else {\n"
            u"  a.c loc(#loc3)\n} loc(\"x\"(#loc))\n#loc2 = loc(\"lib.py\":7:1 to :9)\n#loc3 = loc(#loc3)");
        QCOMPARE(placesOf(mlir[0]), QString());
        QCOMPARE(placesOf(mlir[1]), u"k.py:3"_s);
        QCOMPARE(placesOf(mlir[2]), u"lib.py:7 k.py:3"_s);
        QCOMPARE(placesOf(mlir[4]), QString());
        const Origins llvm = originsInLlvm(
            u"define void @k() !dbg !1 {\n  ret void, !dbg !4\n}\n!0 = !DIFile(filename: \"k.py\", directory: \"/w\")\n"
            u"!1 = distinct !DISubprogram(name: \"k\", scope: !0, file: !0, line: 2, scopeLine: 9)\n"
            u"!2 = !DIFile(filename: \"/lib.py\", directory: \"\")\n!3 = distinct !DILexicalBlockFile(scope: !1, file: "
            u"!2)\n"
            u"!4 = !DILocation(line: 7, column: 1, scope: !3, inlinedAt: !5)\n!5 = !DILocation(line: 3, scope: !1)");
        QCOMPARE(placesOf(llvm[0]), u"/w/k.py:2"_s);
        QCOMPARE(placesOf(llvm[1]), u"/lib.py:7 /w/k.py:3"_s);
    }
};

QTEST_GUILESS_MAIN(ValueFlowTest)
#include "valueflowtest.moc"
