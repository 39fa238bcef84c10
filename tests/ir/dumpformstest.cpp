#include "files/inputstream.h"
#include "ir/history.h"
#include "ir/irdiff.h"
#include "support/livetools.h"
#include "support/scratch.h"

#include <QProcess>
#include <QStandardPaths>

using namespace kernelpad;
using namespace kernelpad::ir;

namespace {

const QByteArray Kernels =
    "gpu.module @m {\ngpu.func @k(%p: memref<8xindex>) kernel {\n%t = gpu.thread_id x\n%b = gpu.block_id x\n"
    "%s = arith.addi %t, %b : index\nmemref.store %s, %p[%t] : memref<8xindex>\ngpu.return\n}\n}\n"
    "func.func @b() {\nreturn\n}\nfunc.func @a() {\nreturn\n}\n";

QByteArray printedBy(const QString &tool, const QString &arguments, const QByteArray &input)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QStandardPaths::findExecutable(tool), arguments.split(u' '));
    process.write(input);
    process.closeWriteChannel();
    process.waitForFinished();
    return process.readAll();
}

struct ScannedDump {
    ByteSource source;
    PassDump dump;

    explicit ScannedDump(const QByteArray &bytes)
        : source(bytes)
    {
        LineReader reader(source, {{}, source.end()});
        dump = PassDump::scan(reader);
    }

    QString effects() const
    {
        QStringList all;
        for (const Pass &pass : dump.passes())
            all.append(u"%1%2 %3"_s.arg(QString(pass.depth, u'>'), pass.banner.scope, pass.effect()));
        return all.join(u", ");
    }
};

} // namespace

class DumpFormsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void pairsByLocation_data()
    {
        QTest::addColumn<QString>("printing");
        QTest::newRow("in the lines") << "";
        QTest::newRow("aliases") << " --mlir-print-ir-module-scope";
    }

    void pairsByLocation()
    {
        QFETCH(QString, printing);
        NEED_TOOL("mlir-opt", !QStandardPaths::findExecutable(u"mlir-opt-19"_s).isEmpty());
        const QByteArray bytes =
            printedBy(u"mlir-opt-19"_s,
                      u"--symbol-dce --convert-gpu-to-nvvm --mlir-disable-threading --mlir-print-ir-after-all "
                      u"--mlir-print-debuginfo"_s
                          + printing,
                      Kernels);
        const ScannedDump scanned(bytes);
        const auto rows = diffOf(scanned.source, scanned.dump, 1);
        const auto row = std::ranges::find_if(
            *rows, [](auto &each) { return each.before && each.before->text.contains(u"block_id"); });
        QVERIFY(row != rows->end() && row->after);
        QVERIFY2(row->after.value().text.contains(u"nvvm.read.ptx.sreg.ctaid.x"), qPrintable(row->after.value().text));

        const auto history = OperationHistory::of(scanned.source, scanned.dump, 0,
                                                  bytes.first(bytes.indexOf("gpu.block_id")).count('\n'));
        QCOMPARE(history->events.back().relative, "nvvm.read.ptx.sreg.ctaid.x"_ba);
        QVERIFY(history->events.back().kind == OperationHistory::Event::Kind::Removed);

        // The tool's own output follows, and is no part of the last dump.
        const QByteArray last = scanned.source.read(scanned.dump.passes().back().ir);
        QCOMPARE(last.count("gpu.module"), 1);
        QCOMPARE(last.contains("\n#loc4 = "), !printing.isEmpty());
    }

    void aLocationIsNoChangedWord()
    {
        const DiffRows rows =
            diffOfIr(u"a.b %x loc(\"f\":1:2) = 1 to 2 loc(#loc)", u"a.b %x loc(\"g\":3:4) = 1 to 3 loc(#loc4)");
        const DiffLine &line = rows.front().after.value();
        QCOMPARE(countOf(line.changedWords), 1);
        QCOMPARE(line.changedWords.front().of(line.text), u"3");
    }

    void readsATreeInTheOrderOfItsPasses()
    {
        NEED_TOOL("mlir-opt", !QStandardPaths::findExecutable(u"mlir-opt-19"_s).isEmpty());
        const Scratch scratch;
        printedBy(
            u"mlir-opt-19"_s,
            u"--pass-pipeline=builtin.module(func.func(cse),symbol-dce,func.func(cse,sccp),gpu.module(gpu.func(cse)),"
            u"cse,cse,cse,cse,cse,cse,cse,cse,cse,sccp) --mlir-disable-threading --mlir-print-ir-after-all "
            u"--mlir-print-ir-tree-dir="_s
                + scratch.path(),
            Kernels);
        const ScannedDump scanned(InputStream::open(scratch.path())->start());
        QStringList order;
        for (const Pass &pass : scanned.dump.passes())
            order.append(pass.banner.argument + pass.banner.scope.section(u'@', 1));
        QCOMPARE(order.join(u' '),
                 u"csea cseb symbol-dce csea sccpa cseb sccpb csek cse cse cse cse cse cse cse cse cse sccp"_s);
        scratch.write(u"other.py"_s, {});
        QCOMPARE(InputStream::open(scratch.path()).error().message, u"is a folder"_s);
    }

    void readsLlvmDumps()
    {
        NEED_TOOL("llvm-opt", !QStandardPaths::findExecutable(u"opt-19"_s).isEmpty());
        const QByteArray input = "define i32 @f(i32 %0) {\n%2 = alloca i32\nstore i32 %0, ptr %2\nbr label %3\n3:\n"
                                 "%4 = load i32, ptr %2\nret i32 %4\n}\ndefine void @g() {\nret void\n}\n";
        const QString passes = u"-S -passes=globaldce,function(sroa,dce),globalopt "_s;
        const ScannedDump scanned(printedBy(u"opt-19"_s, passes + u"-print-after-all"_s, input));
        QCOMPARE(scanned.effects(),
                 u"[module] unknown, >f -3 lines, >f unchanged, >g unchanged, >g unchanged, [module] changed"_s);
        // The block and the value that it returns have other numbers, which alone is no change.
        QCOMPARE(countsOf(*diffOf(scanned.source, scanned.dump, 1)), u"+1 −4"_s);
        const ScannedDump changed(printedBy(u"opt-19"_s, passes + u"-print-changed"_s, input));
        QVERIFY2(changed.effects().contains(u"[module] unchanged, >f -3 lines, >f unchanged"),
                 qPrintable(changed.effects()));
    }

    void chargesNoPassWithTheWorkOfALoopPass()
    {
        const auto function = [](const char *banner, const char *line) {
            return "; *** IR Dump After "_ba + banner + " ***\ndefine void @f() {\n  " + line + "\n}\n";
        };
        const ScannedDump scanned(function("A on f", "ret void")
                                  + "; *** IR Dump After B on loop %x in function f ***\n\n; Loop:\nx:\n  br label %x\n"
                                  + function("C on f", "unreachable") + function("D on f", "unreachable"));
        QCOMPARE(scanned.effects(), u">f unknown, >loop %x in function f unknown, >f unknown, >f unchanged"_s);
    }
};

QTEST_GUILESS_MAIN(DumpFormsTest)
#include "dumpformstest.moc"
