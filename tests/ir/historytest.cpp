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

QByteArray dumpOf(const QString &tool, const QString &printing)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(tool, printing.split(u' ')
                            << u"--mlir-disable-threading"_s
                            << u"--pass-pipeline=builtin.module(symbol-dce,func.func(lower-affine,"
                               u"loop-invariant-code-motion,convert-scf-to-cf,convert-arith-to-llvm),symbol-dce)"_s);
    process.write(TwoFunctions);
    process.closeWriteChannel();
    process.waitForFinished();
    return process.readAll();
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
        const QByteArray bytes = dumpOf(tool, printing);
        const ByteSource source(bytes);
        LineReader reader(source, {{}, source.end()});
        const PassDump dump = PassDump::scan(reader);
        const auto historyAt = [&](qsizetype offset) {
            const qint64 line = bytes.first(offset).count('\n') + 1;
            const auto next = std::ranges::upper_bound(dump.passes(), line, {}, &Pass::line);
            const auto history =
                OperationHistory::of(source, dump, int(next - dump.passes().begin()) - 1, line - std::prev(next)->line);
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
        const qint64 line = bytes.first(bytes.indexOf("scf.for")).count('\n') + 1;
        const auto pass = std::prev(std::ranges::upper_bound(dump.passes(), line, {}, &Pass::line));
        const auto events =
            OperationHistory::of(source, dump, int(pass - dump.passes().begin()), line - pass->line)->events;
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
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "historytest.moc"
