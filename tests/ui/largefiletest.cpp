#include "ide/definitionsearch.h"
#include "support/desk.h"
#include "ui/pages/diffpage.h"
#include "ui/theme/longlist.h"

#include <QClipboard>
#include <QMimeData>
#include <QProcess>

using namespace kernelpad;

namespace {

constexpr int LineCount = 200'000;
constexpr int PatienceMs = 60'000;

QByteArray lineNumbered(int number)
{
    return "  %v" + QByteArray::number(number) + " = test.é %v" + QByteArray::number(number - 1) + " {note = \""
           + QByteArray(60, 'n') + "\"} : tensor<4xf32>";
}

/// Over 20 MB.
const QByteArray &largeText()
{
    static const QByteArray text = [] {
        QByteArray all;
        for (int number = 1; number <= LineCount; ++number)
            all += lineNumbered(number) + "\r\n";
        return all;
    }();
    return text;
}

QByteArray bannerOf(const QByteArray &pass)
{
    return "// -----// IR Dump After " + pass + " //----- //\n";
}

/// A dump whose names are defined far from their uses, between two that have the same names.
QByteArray largeDump()
{
    const QByteArray decoy = "#far = 0\nmodule {\n func.func @callee(%arg0: i1) {\n }\n}\n";
    return bannerOf("First") + decoy + bannerOf("Large")
           + "#far = 1\n!far = i1\nmodule {\n func.func @main(%arg0: i32) {\n  call @callee()\n  cf.br ^exit\n"
           + largeText() + " ^exit:\n  a.b %arg0 #far !far %nowhere\n }\n func.func @callee() {\n }\n}\n"
           + bannerOf("Last") + decoy;
}

int caretLineNumber(const CodeEditor &editor)
{
    return editor.model().text().lineAt(editor.caret()) + 1;
}

QByteArray caretLine(const CodeEditor &editor)
{
    const Buffer &text = editor.model().text();
    return text.slice(text.lineExtent(text.lineAt(editor.caret()))).toUtf8();
}

QString visibleText(CodeEditor &editor)
{
    return editor.model().text().slice(editor.visibleExtent());
}

LongList *listIn(const Desk &desk, const QString &dock)
{
    return desk.window->findChild<QWidget *>(dock)->findChild<LongList *>();
}

QString nameIn(const LongList &list, int row)
{
    return list.model()->index(row, 0).data().toString().trimmed();
}

void clickRow(LongList &list, int row)
{
    const QModelIndex index = list.model()->index(row, 0);
    list.scrollTo(index);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
}

} // namespace

class LargeFileTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void opensAGzipFileReadOnlyAndNeverSavesOverIt()
    {
        Desk desk;
        QCOMPARE(QProcess::execute(u"gzip"_s, {desk.scratch.write(u"a.mlir"_s, "module {\r}\r")}), 0);
        const QString path = desk.scratch.path(u"a.mlir.gz"_s);
        const QByteArray compressed = desk.scratch.read(u"a.mlir.gz"_s);
        desk.start({{path}});
        desk.settle();
        Desk::type("x");
        QVERIFY(desk.notice().contains(u"read-only"));
        QCOMPARE(Desk::textOf(desk.source()), u"module {\n}\n");
        QCOMPARE(desk.source().model().language(), Language::Mlir);
        QVERIFY(!Document::untitled(u"b"_s, u"text"_s, Language::Text)->saveAs(path));
        QCOMPARE(desk.scratch.read(u"a.mlir.gz"_s), compressed);
    }

    void goesToALineEditsUndoesAndSaves()
    {
        Desk desk(u"a.mlir"_s, largeText());
        QVERIFY(desk.workspace().document()->isLarge());
        Desk::press(Qt::CTRL | Qt::Key_G);
        Desk::type("123456:3");
        Desk::press(Qt::Key_Return);
        desk.activate();
        QTRY_COMPARE_WITH_TIMEOUT(Desk::ahead(desk.source()).left(9), u"%v123456 ", PatienceMs);
        QCOMPARE(caretLineNumber(desk.source()), 123'456);
        desk.settle();

        const auto saveGives = [&desk](const QByteArray &bytes) {
            Desk::press(Qt::CTRL | Qt::Key_S);
            return QTest::qWaitFor([&desk] { return !desk.workspace().document()->isSaving(); }, PatienceMs)
                   && desk.scratch.read(u"a.mlir"_s) == bytes;
        };
        Desk::type("x");
        QVERIFY(saveGives(QByteArray(largeText()).replace("  %v123456 =", "  x%v123456 =")));
        Desk::press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(saveGives(largeText()));
    }

    void selectionReachesBeyondTheScreen()
    {
        Desk desk(u"a.mlir"_s, largeText());
        constexpr int Lines = 200;
        QByteArray expected;
        for (int number = 1; number <= Lines; ++number) {
            Desk::press(Qt::SHIFT | Qt::Key_Down);
            QCOMPARE(caretLine(desk.source()), lineNumbered(number + 1));
            expected += lineNumbered(number) + '\n';
        }
        Desk::press(Qt::CTRL | Qt::Key_C);
        QCOMPARE(QGuiApplication::clipboard()->text().toUtf8(), expected);
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        QTRY_VERIFY_WITH_TIMEOUT(QGuiApplication::clipboard()->mimeData()->html().contains(u">%v1</span>"), PatienceMs);
    }

    void goesToDefinitionsFarAwayInTheSameDump()
    {
        Desk desk(u"a.mlir"_s, largeDump());
        CodeEditor &editor = desk.source();
        constexpr Location Call{12, 10};
        constexpr Location Branch{13, 10};
        constexpr int UseLine = LineCount + 15;
        const std::vector<std::pair<Location, QString>> jumps{{Call, u"@callee() {"_s},
                                                              {Branch, u"^exit:"_s},
                                                              {{UseLine, 8}, u"%arg0: i32) {"_s},
                                                              {{UseLine, 14}, u"#far = 1"_s},
                                                              {{UseLine, 19}, u"!far = i1"_s}};
        for (const auto &[use, definition] : jumps) {
            desk.workspace().page()->goTo(use);
            Desk::press(Qt::Key_F12);
            QTRY_COMPARE_WITH_TIMEOUT(Desk::ahead(editor), definition, PatienceMs);
            Desk::press(Qt::ALT | Qt::Key_Left);
            QCOMPARE(desk.workspace().page()->location(), use);
        }
        Desk::press(Qt::Key_End);
        Desk::press(Qt::Key_F12);
        QTRY_VERIFY_WITH_TIMEOUT(desk.notice().startsWith(u"No definition of %nowhere"), PatienceMs);
    }

    void aLateAnswerLeavesAMovedCursorAlone()
    {
        Desk desk(u"a.mlir"_s, "call @f\nfunc.func @f() {\n}\n");
        Desk::placeAt(desk.source(), u"@f");
        Desk::press(Qt::Key_F12);
        desk.source().select(Selection::at(0));
        QTRY_VERIFY(desk.source().findChildren<DefinitionSearch *>().empty());
        QCOMPARE(desk.source().caret(), 0);
    }

    void outlineSymbolsAndHeaderCoverTheWholeFile()
    {
        Desk desk(u"a.mlir"_s, largeDump());
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
        Desk::type("last");
        Desk::press(Qt::Key_Return); // Before there is a list to choose from.
        desk.activate();
        QTRY_COMPARE_WITH_TIMEOUT(caretLine(desk.source()) + '\n', bannerOf("Last"), PatienceMs);

        Desk::press(Qt::ALT | Qt::Key_2);
        LongList &outline = *listIn(desk, u"outline"_s);
        QTRY_COMPARE(outline.rowCount(), 10);
        QCOMPARE(nameIn(outline, 6), u"@callee");
        QVERIFY(desk.source().model().apply(Change::of({Extent::at(0), u"// moved\n"_s})));
        clickRow(outline, 6);
        QCOMPARE(Desk::ahead(desk.source()), u"@callee() {");

        desk.workspace().page()->goTo({LineCount / 2, 1});
        QTRY_COMPARE(desk.source().headerLines(), (std::vector{7, 11}));
    }

    void listsAndMatchesManySymbols()
    {
        constexpr int Count = 50'000;
        QByteArray text;
        for (int number = 0; number < Count; ++number)
            text += "func.func private @f" + QByteArray::number(number) + "()\n";
        Desk desk(u"a.mlir"_s, text);
        Desk::press(Qt::ALT | Qt::Key_2);
        QTRY_COMPARE_WITH_TIMEOUT(listIn(desk, u"outline"_s)->rowCount(), Count, PatienceMs);
        Desk::press(Qt::Key_End);
        Desk::press(Qt::Key_Return);
        QCOMPARE(caretLineNumber(desk.source()), Count);
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
        Desk::type("f43210");
        Desk::press(Qt::Key_Return);
        QTRY_COMPARE_WITH_TIMEOUT(Desk::ahead(desk.source()), u"@f43210()", PatienceMs);
    }

    void findsAndGoesToDefinitionsFromAGiantLine()
    {
        Desk desk(u"a.mlir"_s, "#far = 1\n" + largeText() + "a.b dense<\"0x" + QByteArray(50'000, 'A') + "needle"
                                   + QByteArray(50'000, 'B') + "\"> #far\n");
        Desk::press(Qt::CTRL | Qt::Key_F);
        Desk::type("needle");
        QTRY_COMPARE_WITH_TIMEOUT(desk.source().model().text().slice(desk.source().selection().extent()), u"needle",
                                  PatienceMs);
        Desk::press(Qt::Key_Escape);
        Desk::press(Qt::Key_End);
        Desk::press(Qt::Key_F12);
        QTRY_COMPARE_WITH_TIMEOUT(Desk::ahead(desk.source()), u"#far = 1", PatienceMs);
    }

    void followsGrowthAndSurvivesTruncation()
    {
        Desk desk(u"a.mlir"_s, largeText());
        desk.settle();
        Desk::press(Qt::CTRL | Qt::Key_End);
        QFile file(desk.scratch.path(u"a.mlir"_s));
        QVERIFY(file.open(QIODevice::Append | QIODevice::Unbuffered));
        file.write("grown");
        QTRY_COMPARE_WITH_TIMEOUT(caretLine(desk.source()), "grown"_ba, PatienceMs);

        QVERIFY(file.resize(4));
        Desk::press(Qt::Key_PageUp); // Before the change has been noticed.
        desk.workspace().page()->goTo({LineCount / 2, 1});
        QTRY_COMPARE_WITH_TIMEOUT(desk.source().model().text().length(), 4, PatienceMs);
        QCOMPARE(std::rename(qPrintable(desk.scratch.write(u"new"_s, "replaced")), qPrintable(file.fileName())), 0);
        QTRY_COMPARE(Desk::textOf(desk.source()), u"replaced");
    }

    void followsALogFromSmallToLarge()
    {
        Desk desk(u"a.mlir"_s, largeText().first(largeText().indexOf("  %v200 ")));
        const auto append = [&desk](const QByteArray &bytes) {
            QFile file(desk.workspace().page()->path());
            return file.open(QIODevice::Append) && file.write(bytes) == bytes.size();
        };
        Desk::press(Qt::CTRL | Qt::Key_End);
        QCoreApplication::processEvents();
        QVERIFY(append(QByteArray("more\n").repeated(100) + "small\n"));
        QTRY_VERIFY(visibleText(desk.source()).trimmed().endsWith(u"small"));
        QVERIFY(append(largeText() + "large\n"));
        QTRY_VERIFY_WITH_TIMEOUT(visibleText(desk.source()).trimmed().endsWith(u"large"), PatienceMs);
        QCOMPARE(desk.workspace().tabs().count(), 1);
    }

    void editsInAGiantLine()
    {
        constexpr int Column = 3'000'000;
        Desk desk(u"a.mlir"_s, "é" + QByteArray(2LL * Column, 'x') + '\n' + largeText());
        desk.settle();
        desk.workspace().page()->goTo({1, Column});
        Desk::type("y");
        QCOMPARE(desk.workspace().page()->location(), (Location{1, Column + 1}));
        QCOMPARE(desk.source().model().text().slice(Extent::at(Column - 2, 3)), u"xyx");
        QTRY_VERIFY(shownIn(desk.source()).contains(u"xyx"));
    }

    void passesDockShowsADiff()
    {
        Desk desk;
        desk.start({{QStringLiteral(SOURCE_DIR "/tests/cases/dumps/after.log")}});
        LongList *list = listIn(desk, u"passes"_s);
        QVERIFY(list);
        QCOMPARE(list->rowCount(), 7);
        QVERIFY(Desk::click(*desk.window, u"Hide unchanged passes"));
        QCOMPARE(list->rowCount(), 3);
        list->selectRow(1);
        QVERIFY(qobject_cast<DiffPage *>(desk.workspace().page()));
        QTRY_VERIFY(Desk::textOf(desk.source()).contains(u"%2 = arith.subi %1, %0"));
        QVERIFY(Desk::click(*desk.window, u"Edit a Copy"));
        QTRY_VERIFY(desk.workspace().document());
        QVERIFY(Desk::textOf(desk.source()).startsWith(u"func.func @twice"));
    }

    void showsTheHistoryOfAnOperation()
    {
        const auto dumpOf = [](const char *pass, const QByteArray &body) {
            return bannerOf(pass) + "func.func @f() {\n" + body + "  return\n}\n\n";
        };
        const Desk desk(u"a.mlir"_s, dumpOf("First", "") + dumpOf("Maker", "  a.b\n") + dumpOf("Idle", "  a.b\n")
                                         + dumpOf("Remover", ""));
        const auto listNamed = [&desk](const QString &name) {
            const auto lists = desk.window->findChildren<LongList *>();
            return *std::ranges::find(lists, name, &QWidget::accessibleName);
        };
        QTRY_VERIFY(desk.window->findChild<LongList *>());
        desk.source().setFocus();
        Desk::placeAt(desk.source(), u"a.b");
        QCOMPARE(listNamed(u"Passes"_s)->selectedRow().value_or(-1), 1);
        Desk::press(Qt::CTRL | Qt::ALT | Qt::Key_H);
        LongList *events = listNamed(u"History of the operation"_s);
        QTRY_COMPARE(events->rowCount(), 2);
        Q_EMIT events->chosen(1);
        QTRY_VERIFY(desk.workspace().page()->title().startsWith(u"Remover"));
    }

    void passesOfADumpWithGiantLines()
    {
        constexpr int Count = 5;
        const QByteArray constant = "  %0 = a.constant dense<\"0x" + QByteArray(5 * Megabyte, 'A') + "\">\n";
        QByteArray dump;
        for (int pass = 0; pass < Count; ++pass)
            dump += bannerOf("P" + QByteArray::number(pass)) + "func.func @f() {\n" + constant
                    + QByteArray("  a.é\n").repeated(pass) + "}\n";
        Desk desk(u"a.mlir"_s, dump);
        LongList *list = listIn(desk, u"passes"_s);
        QVERIFY(list && list->rowCount() > 0);
        QTRY_COMPARE_WITH_TIMEOUT(list->rowCount(), Count, PatienceMs);

        CodeEditor &editor = desk.source();
        Desk::press(Qt::ALT | Qt::Key_PageUp);
        QTRY_COMPARE_WITH_TIMEOUT(caretLine(editor) + '\n', bannerOf("P4"), PatienceMs);
        Desk::press(Qt::ALT | Qt::Key_PageDown);
        QCOMPARE(editor.caret(), 0);

        QVERIFY(editor.model().apply(Change::of({Extent::at(0), u"// moved\n"_s})));
        list->selectRow(3);
        QVERIFY(qobject_cast<DiffPage *>(desk.workspace().page()));
        QTRY_COMPARE_WITH_TIMEOUT(Desk::textOf(desk.source()).count(u"a.é"), 3, PatienceMs);
        QVERIFY(Desk::click(*desk.window, u"Go to Dump"));
        QCOMPARE(caretLine(editor) + '\n', bannerOf("P3"));
    }

    void thePassListFollowsFind()
    {
        const Desk desk(u"a.mlir"_s, bannerOf("A") + "module {\n}\n" + bannerOf("B") + "module {\n  a.sought\n}\n");
        LongList *list = listIn(desk, u"passes"_s);
        QTRY_COMPARE(list->rowCount(), 2);
        Desk::press(Qt::CTRL | Qt::Key_F);
        Desk::type("sought\r");
        QTRY_COMPARE(list->selectedRow().value_or(-1), 1);
    }

    void hiddenLocationsLeaveAFullScreen()
    {
        Desk desk(u"a.mlir"_s, largeText() + QByteArray("#loc1 = loc(unknown)\n").repeated(50'000));
        desk.settings.set(&Preferences::hidesLocations, true);
        desk.settle();
        Desk::press(Qt::CTRL | Qt::Key_End);
        QTRY_COMPARE_WITH_TIMEOUT(desk.source().folds().rowCount(), LineCount + 1, PatienceMs);
        QTRY_VERIFY(shownIn(desk.source()).count(u"tensor") > desk.source().rowCount() / 2);
    }

    void locationsAreHiddenInTheViewOnly()
    {
        const QByteArray ir = "%0 = a.b loc(#loc1)\n#loc1 = loc(\"k.py\":2:3)\n#loc2 = loc(unknown)\na.c %0\n";
        Desk desk(u"a.mlir"_s, ir);
        desk.scratch.write(u"k.py"_s, "a\nb target\n");
        Desk::placeAt(desk.source(), u"%0\n");
        QTRY_COMPARE(desk.source().marks().layer(Marks::Layer::Uses).size(), 2);
        QCOMPARE(desk.source().describers.front()(desk.source().caret()), u"%0 = a.b loc(#loc1)");
        Desk::press(Qt::Key_F12);
        QTRY_COMPARE(desk.source().caret(), 0);
        desk.settings.set(&Preferences::hidesLocations, true);
        QTRY_COMPARE(shownIn(desk.source()), u"%0 = a.b …\na.c %0\n");
        QCOMPARE(Desk::textOf(desk.source()).toUtf8(), ir);
        Desk::press(Qt::Key_End);
        Desk::press(Qt::Key_Left);
        Desk::press(Qt::Key_F12);
        QTRY_COMPARE(Desk::ahead(desk.source()), u"target");
    }
};

QTEST_MAIN(LargeFileTest)
#include "largefiletest.moc"
