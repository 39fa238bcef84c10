#include "ir/history.h"
#include "ir/irdiff.h"
#include "ir/operations.h"
#include "support/livetools.h"

#include <QProcess>
#include <QStandardPaths>

using namespace kernelpad;
using namespace kernelpad::ir;

namespace {

const QByteArray TwoFunctions = "func.func @other(%a: i32) -> i32 {\n%0 = arith.muli %a, %a : i32\nreturn %0 : i32\n}\n"
                                "func.func @f(%m: memref<8xi32>, %a: i32) {\naffine.for %i = 0 to 8 {\n"
                                "%0 = arith.muli %a, %a : i32\naffine.store %0, %m[%i] : memref<8xi32>\n}\nreturn\n}\n";

const QByteArray Matmul = "func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %c: memref<8x8xf32>) {\n"
                          "linalg.matmul ins(%a, %b : memref<8x8xf32>, memref<8x8xf32>) outs(%c : memref<8x8xf32>)\n"
                          "return\n}\n";

QByteArray dumpOf(const QString &tool, const QString &flags, const QByteArray &input)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(tool, flags.split(u' ') << u"--mlir-disable-threading"_s);
    process.write(input);
    process.closeWriteChannel();
    process.waitForFinished();
    return process.readAll();
}

Result<OperationHistory> historyAtByte(const QByteArray &bytes, const PassDump &dump, qsizetype offset)
{
    const qint64 line = bytes.first(offset).count('\n') + 1;
    const auto pass = std::prev(std::ranges::upper_bound(dump.passes(), line, {}, &Pass::line));
    return OperationHistory::of(ByteSource(bytes), dump, int(pass - dump.passes().begin()), line - pass->line);
}

} // namespace

class HistoryTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void namesOperations_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("name");
        const auto row = [](const char *line, const char *name) { QTest::newRow(line) << line << name; };
        row("  %0:2, %b = a.b_c %x = %y", "a.b_c");
        row("%0 = \"a.b\"() : () -> i1", "a.b");
        row("return %0", "func.return");
        row("// a.b", "");
        row("#map = a.b", "");
        row("} else {", "");
    }

    void namesOperations()
    {
        QFETCH(QString, line);
        QFETCH(QString, name);
        QCOMPARE(QString::fromUtf8(operationOf(line.toUtf8())), name);
    }

    void followsAnOperation_data()
    {
        QTest::addColumn<QString>("printing");
        QTest::newRow("after") << "--mlir-print-ir-after-all";
        QTest::newRow("before") << "--mlir-print-ir-before-all";
        QTest::newRow("both") << "--mlir-print-ir-before-all --mlir-print-ir-after-all";
        QTest::newRow("modules") << "--mlir-print-ir-after-all --mlir-print-ir-module-scope --mlir-print-debuginfo";
    }

    void followsAnOperation()
    {
        QFETCH(QString, printing);
        const QString tool = QStandardPaths::findExecutable(u"mlir-opt-19"_s);
        NEED_TOOL("mlir-opt", !tool.isEmpty());
        const QByteArray bytes =
            dumpOf(tool,
                   printing
                       + u" --pass-pipeline=builtin.module(symbol-dce,func.func(lower-affine,"
                         u"loop-invariant-code-motion,convert-scf-to-cf,convert-arith-to-llvm),symbol-dce)"_s,
                   TwoFunctions);
        const ByteSource source(bytes);
        LineReader reader(source, {{}, source.end()});
        const PassDump dump = PassDump::scan(reader);
        const auto historyAt = [&](qsizetype offset) {
            const auto history = historyAtByte(bytes, dump, offset);
            QStringList events;
            for (const auto &event : history ? history->events : std::vector<OperationHistory::Event>()) {
                if (event.kind != OperationHistory::Event::Kind::Unknown)
                    events << u"created changed moved removed"_s.section(u' ', int(event.kind), int(event.kind)) + u' '
                                  + dump.passes()[event.pass].banner.argument;
            }
            return history ? events.join(u", ") : history.error().message;
        };
        // What the last pass on a function did is not told by the dumps before each.
        const QStringList removal(printing.contains(u"after") ? 1 : 0, u"removed convert-arith-to-llvm"_s);
        const QString ofLoop = historyAt(bytes.indexOf("scf.for"));
        QVERIFY2(ofLoop.startsWith(u"created lower-affine") && ofLoop.contains(u"removed convert-scf-to-cf"),
                 qPrintable(ofLoop));
        QCOMPARE(historyAt(bytes.indexOf("arith.muli", bytes.indexOf("@f("))),
                 (QStringList{u"moved loop-invariant-code-motion"_s} + removal).join(u", "));
        QCOMPARE(historyAt(bytes.indexOf("arith.muli")), removal.join(u", "));
        QCOMPARE(historyAt(0), u"no operation of a dump starts on this line"_s);

        // An event's line is counted in its function, and found again in the diff of the whole.
        const auto events = historyAtByte(bytes, dump, bytes.indexOf("scf.for"))->events;
        const auto ending =
            std::ranges::find(events, OperationHistory::Event::Kind::Removed, &OperationHistory::Event::kind);
        const DiffRows rows = *diffOf(source, dump, ending->pass);
        const int number = ending->lineIn(rows);
        QVERIFY(std::ranges::any_of(rows, [number](const DiffRow &row) {
            return row.before && row.before->number == number && row.before->text.contains(u"scf.for");
        }));

        // The tool's own output follows the last dump, and is no part of it.
        const auto counts = countsAcrossPasses(source, dump, "llvm.mul");
        QCOMPARE(counts->front(), 0);
        QCOMPARE(counts->back(), 2);
    }

    void followsAnOperationThroughUnrollingAndLowering_data()
    {
        QTest::addColumn<QString>("printing");
        QTest::newRow("plain") << "--mlir-print-ir-after-all";
        QTest::newRow("locations") << "--mlir-print-ir-after-all --mlir-print-debuginfo";
    }

    void followsAnOperationThroughUnrollingAndLowering()
    {
        QFETCH(QString, printing);
        const QString tool = QStandardPaths::findExecutable(u"mlir-opt-19"_s);
        NEED_TOOL("mlir-opt", !tool.isEmpty());
        const QByteArray bytes = dumpOf(
            tool,
            printing
                + u" -o /dev/null --symbol-dce --convert-linalg-to-affine-loops --affine-loop-unroll=unroll-factor=2"
                  u" --lower-affine --convert-arith-to-llvm --finalize-memref-to-llvm"_s,
            Matmul);
        const ByteSource source(bytes);
        LineReader reader(source, {{}, source.end()});
        const PassDump dump = PassDump::scan(reader);
        const auto originsOf = [&](qsizetype offset) {
            QStringList origins;
            const auto history = historyAtByte(bytes, dump, offset);
            for (const auto &event : history->events) {
                if (event.kind == OperationHistory::Event::Kind::Created)
                    origins << dump.passes()[event.pass].banner.argument;
            }
            return origins.join(u", ");
        };
        const qsizetype lastDump = bytes.lastIndexOf("IR Dump");
        QCOMPARE(originsOf(bytes.indexOf("llvm.fmul", lastDump)),
                 u"convert-linalg-to-affine-loops, convert-arith-to-llvm"_s);
        QCOMPARE(originsOf(bytes.lastIndexOf("llvm.fmul")), u"affine-loop-unroll, convert-arith-to-llvm"_s);
        QCOMPARE(originsOf(bytes.indexOf("llvm.load", lastDump)),
                 u"convert-linalg-to-affine-loops, lower-affine, finalize-memref-to-llvm"_s);
    }
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "historytest.moc"
