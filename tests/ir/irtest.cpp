#include "ir/alignment.h"
#include "ir/irdiff.h"
#include "ir/locations.h"
#include "ir/navigation.h"
#include "text/characters.h"

#include <QRandomGenerator>
#include <QTest>

using namespace kernelpad;
using namespace kernelpad::ir;

namespace {

struct Scanned {
    ByteSource source;
    PassDump dump;

    explicit Scanned(const QByteArray &bytes)
        : source(bytes)
    {
        LineReader reader(source, {{}, source.end()});
        dump = PassDump::scan(reader);
    }

    QString effects() const
    {
        QStringList all;
        for (const Pass &pass : dump.passes())
            all.append(pass.effect());
        return all.join(u", ");
    }

    /// The changed lines, with their changed words in brackets.
    QStringList changes(int pass) const
    {
        QStringList lines;
        const auto rows = diffOf(source, dump, pass);
        for (const DiffRow &row : *rows) {
            if (!row.isChanged)
                continue;
            for (const auto &[sign, line] : {std::pair(u'-', row.before), std::pair(u'+', row.after)}) {
                QString text = line ? line->text : QString();
                for (int word = line ? countOf(line->changedWords) : 0; word-- > 0;)
                    text.insert(line->changedWords[word].end, u']').insert(line->changedWords[word].begin, u'[');
                if (line)
                    lines.append(sign + text.section(u" loc("_s, 0, 0).trimmed());
            }
        }
        return lines;
    }
};

/// What mlir-opt 22 printed for cases/dumps/input.mlir.
QByteArray recorded(const char *name)
{
    QFile file(QStringLiteral(SOURCE_DIR "/tests/cases/dumps/") + QLatin1StringView(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Each is of another pass, as one that repeats may be another compilation's.
QByteArray after(const QByteArray &ir)
{
    static int count = 0;
    return "// -----// IR Dump After P" + QByteArray::number(++count) + " (p) //----- //\n" + ir + "\n\n";
}

const QString Navigable = uR"(#loc1 = loc("k.py":3:4)
!vec = vector<4xf32>
!pair = tuple<!vec, !vec>
module {
  func.func @f(%arg0: !pair) {
    %c-1, %0 = my.two : i32
    scf.if %arg0 {
      %1 = my.first %0
      my.use %1, %c-1
    } else {
      %1 = my.second %0
      my.other %1 loc(#loc1)
    }
    cf.br ^exit
  ^exit:
    func.call @g() loc(callsite("a.py":1:2 at "b.py":5:6))
  }
  func.func private @g() {
    %0 = my.again
    my.last %0
  }
}
// -----
func.func @g() {}
)"_s;

Offset placeOf(const QString &text)
{
    return static_cast<Offset>(Navigable.indexOf(text));
}

} // namespace

class IrTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void banners_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("parts");
        const auto row = [](const char *line, const char *parts) { QTest::newRow(line) << QByteArray(line) << parts; };
        row("// *** IR Dump After CSE ***", "after|CSE||");
        row("// *** IR Dump Before CSE *** ('func' operation: @f)", "before|CSE||func @f");
        row("// -----// IR Dump After CSE (cse) //----- //", "after|CSE|cse|");
        row("// -----// IR Dump Before CSE (cse) ('func.func' operation: @f) //----- //",
            "before|CSE|cse|func.func @f");
        row("// -----// IR Dump After InterpreterPass Failed (transform-interpreter) //----- //",
            "failed|InterpreterPass|transform-interpreter|");
        row("// -----// IR Dump Before CanonicalizerPass: canonicalize{a=1 b=2} //----- //",
            "before|CanonicalizerPass|canonicalize{a=1 b=2}|");
        row("// -----// IR Dump After (anonymous namespace)::P (p) ('builtin.module' operation) //----- //",
            "after|(anonymous namespace)::P|p|builtin.module");
        row("// -----// NVPTX Dump //----- //", "after|NVPTX||");
        row("tests/test_add.py ..// -----// IR Dump After CSE (cse) //----- //", "after|CSE|cse|");
        row("\x1b[32m//\xc2\xa0-----// IR Dump After CSE (cse) //----- //\x1b[0m", "after|CSE|cse|");
        row("// CHECK: // -----// IR Dump After CSE (cse) //----- //", "none");
        row("my.print \"// -----// IR Dump After CSE (cse) //----- //\"", "none");
        row("// -----", "none");
    }

    void banners()
    {
        QFETCH(QByteArray, line);
        QByteArray storage;
        const auto banner = Banner::parse(withoutColourCodes(line, storage));
        const QString when = banner && banner->hasFailed  ? u"failed"_s
                             : banner && banner->isBefore ? u"before"_s
                                                          : u"after"_s;
        QTEST(banner ? u"%1|%2|%3|%4"_s.arg(when, banner->pass, banner->argument, banner->scope) : u"none"_s, "parts");
    }

    void effects_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("effects");
        QTest::newRow("after") << recorded("after.log")
                               << "unknown, -1 line, unchanged, unchanged, unchanged, -3 lines, unchanged";
        QTest::newRow("before") << recorded("before.log")
                                << "unchanged, -1 line, unchanged, unchanged, unchanged, -3 lines, unknown";
        QTest::newRow("CRLF and BOM") << "\xEF\xBB\xBF" + recorded("before.log").replace("\n", "\r\n")
                                      << "unchanged, -1 line, unchanged, unchanged, unchanged, -3 lines, unknown";
        QTest::newRow("renumbered") << after("func.func @f() {\n  %0 = a.b\n  a.c %0\n}")
                                           + after("func.func @f() {\n  %7 = a.b loc(unknown)\n  a.c %7\n}")
                                    << "unknown, unchanged";
        QTest::newRow("operands swapped") << after("func.func @f(%a: i1, %b: i1) {\n  a.c %a, %b\n}")
                                                 + after("func.func @f(%a: i1, %b: i1) {\n  a.c %b, %a\n}")
                                          << "unknown, changed";
        QTest::newRow("alias redefined") << after("#m = 1\nmodule {\n  a.b #m\n}")
                                                + after("#m = 2\nmodule {\n  a.b #m\n}")
                                         << "unknown, changed";
        QTest::newRow("another function")
            << after("func.func @f() {\n}") + after("func.func @g() {\n  a.b\n}") << "unknown, unknown";
        QTest::newRow("final output") << after("module {\n}") + after("module {\n}\nmodule {\n  a.b\n}")
                                      << "unknown, unchanged";
        const QByteArray whole = after("module {\n  func.func @f() {\n    a.b\n  }\n  a.c\n}");
        QTest::newRow("log cut off") << whole + after("module {\n  func.func @f() {\n    a.b\n  }")
                                     << "unknown, unknown";
        QTest::newRow("other output within") << whole + QByteArray(whole).replace("  a.c", "warning\n  a.c") + whole
                                                    + QByteArray(whole).replace("After P", "After Q")
                                             << "unknown, unknown, unknown, unchanged";
        QTest::newRow("indentation lost")
            << after("module {\na.b\n}") + after("module {\na.c\n}") << "unknown, unknown";
        QTest::newRow("no body") << after("func.func private @f()") + after("func.func private @f(i1)")
                                 << "unknown, changed";
        const auto kernel = [](const QByteArray &body) { return "gpu.func @k() {\n  " + body + "\n}"; };
        const auto within = [](const QByteArray &header, QByteArray body) {
            return QByteArray(header + " {\n  " + body.replace("\n", "\n  ") + "\n}");
        };
        QTest::newRow("kernel named as its module")
            << after(within("gpu.module @k", kernel("a.b"))) + after(kernel("a.c"))
                   + after(within("gpu.module @k", kernel("a.c")))
            << "unknown, changed, unchanged";
        const auto two = [&](const QByteArray &first) {
            return after(within("module", within("gpu.module @a", kernel(first)) + '\n'
                                              + within("gpu.module @b", kernel("a.d"))));
        };
        QTest::newRow("one of two namesakes")
            << two("a.b") + after(kernel("a.c")) + two("a.c") << "unknown, unknown, unknown";
        QTest::newRow("another input") << after(within("module", "func.func @f() {\n}"))
                                              + after(within("module", "func.func @g() {\n}"))
                                       << "unknown, unknown";
        const auto run = [](const QByteArray &banner, const QByteArray &ir) {
            return QByteArray("// -----// IR Dump " + banner + " //----- //\n" + ir + '\n');
        };
        const QByteArray inlining =
            run("Before Inliner", within("module", kernel("a.b"))) + run("Before Canonicalizer", kernel("a.b"));
        QTest::newRow("nested, with both banners") << inlining + run("After Canonicalizer", kernel("a.c"))
                                                          + run("After Inliner", within("module", kernel("a.c")))
                                                   << "changed, changed, changed, changed";
        QTest::newRow("nested, with one")
            << inlining + run("Before CSE", within("module", kernel("a.c"))) << "unknown, unknown, unknown";
        QTest::newRow("functions that CSE cannot have removed")
            << run("After A", within("module", kernel("a.b") + "\nfunc.func @f() {\n}"))
                   + run("After CSE", within("module", kernel("a.b")))
            << "unknown, unknown";
        const auto compilation = [&](const QByteArray &body) {
            const QByteArray module = within("module", kernel(body));
            return QByteArray(run("After A", module) + run("After B", module) + run("After A", kernel(body)));
        };
        QTest::newRow("ends with its first pass, on a function")
            << compilation("a.b") + compilation("a.c")
            << "unknown, unchanged, unchanged, unknown, unchanged, unchanged";
        const auto running = [&](const QByteArray &outer, const QByteArray &inner) {
            return QByteArray(run("Before Outer (" + outer + ')', kernel("a.b"))
                              + run("Before Inner (" + inner + ')', kernel("a.b"))
                              + run("Before Next (next)", kernel("a.c")));
        };
        QTest::newRow("composite pass") << running("composite-fixed-point-pass", "p") << "unknown, changed, unknown";
        QTest::newRow("sparsifier") << running("sparsification-and-bufferization", "sparse-buffer-rewrite")
                                    << "unknown, unknown, unknown";
        QTest::newRow("two compilations") << recorded("before.log") + recorded("before.log")
                                          << "unchanged, -1 line, unchanged, unchanged, unchanged, -3 lines, unknown, "
                                             "unchanged, -1 line, unchanged, unchanged, unchanged, -3 lines, unknown";
        QTest::newRow("namesakes that no module has shown")
            << run("After A", kernel("a.b")) + run("After A", kernel("a.c")) << "unknown, unknown";
        const auto blob = [](const QByteArray &hex) {
            return after("module {\n}\n{-#\n  dialect_resources: {\n    b: \"" + hex + "\"\n  }\n#-}");
        };
        QTest::newRow("resource") << blob("0x01") + blob("0x02") + blob("0x02") << "unknown, changed, unchanged";
        QTest::newRow("pretty locations")
            << after("func.func @f(%a: i1 a.py:1:2) {\n  a.b \"n\"(a.py:2:2)\n at b.py:1:1\n} a.py:1:1")
                   + after("func.func @f(%a: i1 [unknown]) {\n  a.b [a.py:2:2, \"m\"]\n} a.py:1:1")
            << "unknown, unchanged";
        QTest::newRow("assembly") << after("module {\n}") + "// -----// NVPTX Dump //----- //\n.version 8\n"
                                         + after("module {\n  a.b\n}")
                                  << "unknown, assembly, unknown";
    }

    void effects()
    {
        QFETCH(QByteArray, log);
        QTEST(Scanned(log).effects(), "effects");
    }

    void diffShowsTheUseThatChanged()
    {
        const QStringList expected{u"-%1 = arith.muli %arg0, %arg0 : i32"_s, u"-%3 = arith.subi %2, [%1] : i32"_s,
                                   u"+%2 = arith.subi %1, [%0] : i32"_s};
        QCOMPARE(Scanned(recorded("after.log")).changes(1), expected);
        QCOMPARE(Scanned(recorded("before.log")).changes(1), expected);
        QCOMPARE(Scanned(recorded("after.log")).changes(5).size(), 3);
    }

    void diffAllowsAUseBeforeItsDefinition()
    {
        const QByteArray start = "module {\n  %0 = a.b %1, %1\n  %1 = a.c\n";
        QCOMPARE(Scanned(after(start + "  a.d %1\n}") + after(start + '}')).changes(1), QStringList{u"-a.d %1"_s});
    }

    void capturedDumpsGiveTheCleanResult()
    {
        const Scanned clean(recorded("before.log"));
        for (const QByteArray prefix : {"[rank0]: ", "[rank0]:", "21:00:00  ", "\x1b[36m(W pid=1)\x1b[0m #8 1.5 "}) {
            for (const char *lineBreak : {"\n", "\r"}) {
                const Scanned captured(prefix + recorded("before.log").replace("\n", lineBreak + prefix));
                QCOMPARE(captured.effects(), clean.effects());
                QCOMPARE(captured.changes(1), clean.changes(1));
            }
        }
        QByteArray interleaved;
        for (const QByteArray &line : recorded("before.log").split('\n'))
            interleaved += "0: " + line + "\n1: " + line + '\n';
        QCOMPARE(Scanned(interleaved).changes(2), clean.changes(1));
        QCOMPARE(Scanned(interleaved).changes(3), clean.changes(1));
    }

    void diffWritesOutARedefinedAlias()
    {
        const Scanned scanned(after("#m = a<1>\n#n = 3\nmodule {\n  a.b #m, #n\n}")
                              + after("#m = a<2>\n#n = 3\nmodule {\n  a.b #m, #n\n}"));
        QCOMPARE(scanned.changes(1), (QStringList{u"-a.b a<[1]>, #n"_s, u"+a.b a<[2]>, #n"_s}));
    }

    void aMergedBlockLeavesTheOthersUnchanged()
    {
        const QByteArray start = "func.func @f(%c: i1, %x: i32) {\n";
        const QByteArray loop =
            "^LOOP(%0: i32):\n  %1 = a.add %0\n  cf.cond_br %c, ^LOOP(%1 : i32), ^END\n^END:\n  return\n}";
        const auto named = [&loop](const char *first, const char *second) {
            return QByteArray(loop).replace("LOOP", first).replace("END", second);
        };
        const Scanned dump(
            after(start + "  cf.cond_br %c, ^bb1, ^bb3\n^bb1:\n  cf.br ^bb2(%x : i32)\n" + named("bb2", "bb3"))
            + after(start + "  cf.cond_br %c, ^bb1(%x : i32), ^bb2\n" + named("bb1", "bb2")));
        const QStringList changes = dump.changes(1);
        QVERIFY2(changes.size() == 4, qPrintable(changes.join(u'\n')));
    }

    void oneInsertedOperationIsOneLine()
    {
        const auto chain = [](int length, int inserted) {
            QByteArray ir = "func.func @f(%arg0: i32) {\n  %0 = a.start %arg0\n";
            for (int index = 1, number = 1; index < length; ++index, ++number) {
                const QByteArray previous = QByteArray::number(number - 1);
                if (index == inserted)
                    ir += "  %" + QByteArray::number(number++) + " = a.add %arg0\n";
                ir += "  %" + QByteArray::number(number) + " = a.add %" + previous + '\n';
            }
            return after(ir + '}');
        };
        QCOMPARE(Scanned(chain(5000, -1) + chain(5000, 40)).changes(1), QStringList{u"+%40 = a.add %arg0"_s});
    }

    void alignmentIsACommonSubsequence()
    {
        QRandomGenerator random(7);
        for (const int size : {0, 1, 50, 6000}) {
            std::vector<std::size_t> first(size);
            std::ranges::generate(first, [&] { return random.bounded(size / 2 + 1); });
            std::vector<std::size_t> second = first;
            std::erase_if(second, [&](std::size_t) { return random.bounded(10) == 0; });
            const auto pairs = align(first, second);
            QVERIFY(pairs.size() >= second.size() * 95 / 100);
            std::pair last(-1, -1);
            for (const auto &pair : pairs) {
                QVERIFY(pair.first > last.first && pair.second > last.second);
                QCOMPARE(first[pair.first], second[pair.second]);
                last = pair;
            }
        }
    }

    void definitions_data()
    {
        QTest::addColumn<QString>("use");
        QTest::addColumn<QString>("definition");
        QTest::newRow("argument") << "%arg0 {"
                                  << "%arg0: ";
        QTest::newRow("first of two results") << "%c-1\n"
                                              << "%c-1, %0";
        QTest::newRow("sibling region") << "%1 loc"
                                        << "%1 = my.second";
        QTest::newRow("own function") << "%0\n  }\n}"
                                      << "%0 = my.again";
        QTest::newRow("block") << "^exit\n"
                               << "^exit:";
        QTest::newRow("symbol in the same input") << "@g() loc"
                                                  << "@g() {\n";
        QTest::newRow("type alias") << "!pair)"
                                    << "!pair =";
    }

    void definitions()
    {
        QFETCH(QString, use);
        QFETCH(QString, definition);
        QCOMPARE(definitionOf(Navigable, mlirNameAt(Navigable, placeOf(use) + 1)).value().begin, placeOf(definition));
    }

    void markedDefinitions_data()
    {
        QTest::addColumn<QString>("marked"); // From the use after | to the definition after ‹.
        QTest::newRow("into a named region") << "func.func @f() {\n  ‹%a = x.y\n  x.segment @s {\n    x.z |%a\n  }\n}";
        QTest::newRow("past a named region") << "func.func @f() {\n  ‹%a = x.y\n  x.segment @s {\n  }\n  x.z |%a\n}";
        QTest::newRow("own kind of function") << "x.op @f {\n  %a = x.y\n}\nx.op @g {\n  x.z |%a\n  ‹%a = x.y\n}";
        QTest::newRow("operand before its type")
            << "func.func @f(‹%a: i1) {\n  %b = x.y %a: i1\n  x.z ins(%a: i1) {\n  x.z |%a\n}";
        QTest::newRow("quoted visibility") << "memref.global \"private\" constant ‹@t : i1\n%0 = x.y |@t";
        QTest::newRow("use that starts like one") << "x.channel ‹@c [1]\nx.channel.get |@c[] (%a)";
        QTest::newRow("symbol that takes a value") << "x.allocation ‹@d(%t)\n%0 = x.y {to = |@d}";
        QTest::newRow("bound without spaces") << "x.launch args(‹%a=%b) {\n  x.z |%a\n}";
        QTest::newRow("space before the colon") << "func.func @f(‹%a : i1) {\n  x.z |%a : i1\n}";
        QTest::newRow("header over two lines") << "func.func @f(%b : i1,\n  ‹%a : i1) {\n  x.z |%a : i1\n}";
        QTest::newRow("quoted name") << "func.func ‹@\"a b\"() {\n  func.call |@\"a b\"()\n}";
        const QString modules =
            u"x.module @a {\n  x.func %1@f() {\n  }\n}\nx.module @b {\n  x.func %2@f() {\n    call %3@f\n  }\n}\n"_s;
        QTest::newRow("qualified") << modules.arg(u"‹"_s, QString(), QString()) + u"x.launch @a::|@f"_s;
        QTest::newRow("own module") << modules.arg(QString(), u"‹"_s, u"|"_s);
    }

    void markedDefinitions()
    {
        QFETCH(QString, marked);
        const QString text = QString(marked).remove(u'|').remove(u'‹');
        const auto use = static_cast<Offset>(QString(marked).remove(u'‹').indexOf(u'|'));
        QCOMPARE(definitionOf(text, mlirNameAt(text, use + 1)).value_or(Range::at(-1)).begin,
                 marked.remove(u'|').indexOf(u'‹'));
    }

    void usesHoverAndLocations()
    {
        QCOMPARE(usesOf(Navigable, mlirNameAt(Navigable, placeOf(u"%1, %c"_s)), {0, lengthOf(Navigable)}).size(), 2);
        QCOMPARE(descriptionOf(Navigable, mlirNameAt(Navigable, placeOf(u"!pair)"_s) + 1)),
                 u"!pair = tuple<vector<4xf32>, vector<4xf32>>");
        QVERIFY(sourceLocationAt(Navigable, placeOf(u"loc(#"_s) + 1) == std::pair(u"k.py"_s, Location{3, 4}));
        QVERIFY(sourceLocationAt(Navigable, placeOf(u"b.py"_s)) == std::pair(u"b.py"_s, Location{5, 6}));
        QVERIFY(!sourceLocationAt(Navigable, placeOf(u"my.other"_s)));
    }

    void noise()
    {
        const QString line = u"%0 = c dense<["_s + u"1, "_s.repeated(200) + u"]> : t loc(\"a)\":1:2)"_s;
        QCOMPARE(noiseIn(line, false).size(), 1);
        QCOMPARE(line.sliced(noiseIn(line, false)[0].end, 5), u"> : t");
        QCOMPARE(noiseIn(line, true).at(1).of(line), u"loc(\"a)\":1:2)");
        QVERIFY(noiseIn(u"%0 = c dense<1> : t", false).empty());
    }
};

QTEST_GUILESS_MAIN(IrTest)
#include "irtest.moc"
