#include "editing/typing.h"
#include "ide/checker.h"
#include "support/desk.h"
#include "support/randomedits.h"

#include <QClipboard>
#include <QLabel>
#include <QMimeData>
#include <QScrollBar>
#include <QTabBar>

using namespace kernelpad;

namespace {

QColor colourAt(CodeEditor &editor, QStringView token)
{
    const Position position = Desk::textOf(editor).indexOf(token);
    editor.picture().colour(editor.rect());
    const ShownLine &line = editor.picture().colouredLine(editor.model().text().lineAt(position));
    for (const auto &range : line.layout().formats()) {
        if (Range::at(range.start, range.length).contains(line.toLayout(position)))
            return range.format.foreground().color();
    }
    return {};
}

} // namespace

class EditorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void showsTheKernelInColourBesideItsSource()
    {
        Desk desk(u"a.py"_s, Script);
        const QColor keyword = desk.appearance.scheme().look(Style::Keyword).colour;
        QCOMPARE(colourAt(desk.source(), u"__global__"), keyword);
        QCOMPARE(colourAt(desk.pane(), u"__global__"), keyword);
        QVERIFY(shownIn(desk.pane()).contains(u"{\n    p[4] = total;\n}"));
        const auto *tabs = desk.workspace().kernelPane().findChild<QTabBar *>();
        QCOMPARE(tabs->tabText(0) + u' ' + tabs->tabText(1), u"cuda.cu main.cpp");
        QVERIFY(tabs->height() > 0);
        QCOMPARE(desk.source().model().explanationAt(20), u"CUDA, because it is passed to load_inline(cuda_sources=…)");

        desk.settings.set(&Preferences::theme, u"dark"_s);
        QCOMPARE(colourAt(desk.pane(), u"__global__"), ColourScheme::standard(true).look(Style::Keyword).colour);
        QTRY_COMPARE(desk.source().palette().base().color(), ColourScheme::standard(true).background);
    }

    void colourFollowsACallTypedBelow()
    {
        Desk desk(u"a.py"_s, "s = 'int a'\n");
        QVERIFY(desk.pane().isHidden() || !desk.pane().isVisible());
        Desk::press(Qt::CTRL | Qt::Key_End);
        Desk::type("load_inline('m', s)");
        QTRY_COMPARE(colourAt(desk.source(), u"int"), desk.appearance.scheme().look(Style::DataType).colour);
        QVERIFY(desk.pane().isVisible());
    }

    void cursorsAreLinkedBothWays()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"total;");
        QCOMPARE(Desk::ahead(desk.pane()), u"total;");
        QCOMPARE(desk.window->findChild<QLabel *>(u"Language at the cursor"_s)->text(), u"CUDA");
        Desk::placeAt(desk.source(), u"add();");
        QVERIFY(Desk::textOf(desk.pane()).contains(u"PYBIND11_MODULE"));
        Desk::press(Qt::Key_F6);
        Desk::press(Qt::Key_Right);
        QCOMPARE(Desk::ahead(desk.source()).left(5), u"dd();");
    }

    void paneFollowsTypingBeforeTheAnalysis()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"total;");
        desk.source().run(breakLine);
        QVERIFY(!desk.workspace().document()->analyser().isCurrent());
        QCOMPARE(Desk::ahead(desk.pane()), u"total;");
    }

    void scrollingIsLinkedBothWays()
    {
        Desk desk(u"a.py"_s, "a = 1\n"_ba.repeated(20) + "cuda_s = '''\n" + "int a;\n"_ba.repeated(400) + "'''\n");
        desk.source().verticalScrollBar()->setValue(120);
        QCOMPARE(desk.pane().verticalScrollBar()->value(), 100);
        desk.pane().setFocus();
        desk.pane().verticalScrollBar()->setValue(200);
        QCOMPARE(desk.source().verticalScrollBar()->value(), 220);
    }

    void placeOnTheCommandLineIsCentred()
    {
        Desk desk;
        desk.start({{desk.scratch.write(u"a.cu"_s, "int a;\n"_ba.repeated(900)), Location{500, 1}}});
        const auto offCentre = [&desk] {
            return desk.source().rowOf(desk.source().caret()) - desk.source().rowCount() / 2;
        };
        QTRY_VERIFY2(std::abs(offCentre()) <= 2, QByteArray::number(offCentre()));
    }

    void paneEditsReachTheFile()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.pane(), u"total;");
        Desk::type("{'\\n'} + ");
        Desk::press(Qt::Key_Backspace);
        Desk::press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(desk.scratch.read(u"a.py"_s), QByteArray(Script).replace("= total;", R"(= {{'\\n'}} +total;)"));

        const QString shown = shownIn(desk.pane());
        Desk::placeAt(desk.pane(), u"torch/types");
        Desk::type("x");
        Desk::press(Qt::Key_Delete);
        QCOMPARE(desk.notice(), u"The library adds this text when it builds the kernel.");
        QCOMPARE(shownIn(desk.pane()), shown);

        while (desk.workspace().document()->history().canUndo())
            Desk::press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(shownIn(desk.source()), QString::fromUtf8(Script));
    }

    void copiesAsHtmlFromEitherPane()
    {
        Desk desk(u"a.py"_s, Script);
        desk.settings.set(&Preferences::theme, u"dark"_s);
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        const QClipboard *clipboard = QGuiApplication::clipboard();
        QCOMPARE(clipboard->text(), QString::fromUtf8(Script));
        QVERIFY(clipboard->mimeData()->html().startsWith(u"<pre style=\"color:#1f2430;background-color:#ffffff"));
        Desk::placeAt(desk.pane(), u"__global__");
        Desk::press(Qt::SHIFT | Qt::Key_End);
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        QCOMPARE(clipboard->text(), u"__global__ void add_kernel(int* p) {");
        QVERIFY(clipboard->mimeData()->html().contains(u"<span style=\"color:#8a2bb8\">__global__</span>"));
    }

    void pictureFollowsTheTextWhoeverEdits()
    {
        Desk desk(u"a.txt"_s, "line\n"_ba.repeated(3000) + u"a\u2029b\ufdd0\u00a0\n"_s.toUtf8());
        CodeEditor &editor = desk.source();
        RandomEdits edits(6, {u"y"_s, u"\n"_s, u"\u2028"_s, u"z\n"_s.repeated(2000), QString(90, u'w')});
        const std::array<QKeyCombination, 5> keys{Qt::Key_Delete, Qt::Key_Backspace, Qt::CTRL | Qt::Key_Delete,
                                                  Qt::CTRL | Qt::Key_X, Qt::Key_Return};
        for (int round = 0; round < 120; ++round) {
            const QString text = Desk::textOf(editor);
            if (round % 2 == 0) {
                QVERIFY(editor.model().apply(Change::of(widened(edits.next(text, narrowed(editor.visibleExtent()))))));
            } else {
                editor.select(Selection::of(edits.next(text).range));
                Desk::press(keys[edits.below(countOf(keys))]);
            }
            for (const Screen::Row &row : editor.picture().rows()) {
                const Buffer &now = editor.model().text();
                QCOMPARE(row.line->block().text(), ElidedLine(now, now.lineExtent(row.line->number())).shown());
            }
            QVERIFY(editor.picture().document().blockCount() < 5 * editor.rowCount());
        }
    }

    void giantLineIsEditedSearchedAndCopiedWhole()
    {
        const QByteArray blob = QByteArray(500'000, 'a') + "needle" + QByteArray(500'000, 'b');
        Desk desk(u"a.py"_s, "s = '" + blob + "'\r\n");
        QVERIFY(shownIn(desk.source()).size() < 2000);
        Desk::press(Qt::CTRL | Qt::Key_F);
        Desk::type("needle");
        QTRY_VERIFY(shownIn(desk.source()).contains(u"needle"));
        Desk::press(Qt::Key_Escape);
        Desk::type("pin");
        Desk::press(Qt::CTRL | Qt::Key_S);
        const QByteArray expected = "s = '" + QByteArray(blob).replace("needle", "pin") + "'";
        QVERIFY(desk.scratch.read(u"a.py"_s) == expected + "\r\n");
        Desk::press(Qt::CTRL | Qt::Key_A);
        Desk::press(Qt::CTRL | Qt::Key_C);
        QVERIFY(QGuiApplication::clipboard()->text().toUtf8() == expected + '\n');
    }

    void replacesInKernelsOnly()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::press(Qt::CTRL | Qt::Key_H);
        Desk::type("total");
        Desk::press(Qt::ALT | Qt::Key_K);
        Desk::press(Qt::Key_Tab);
        Desk::type("sum");
        Desk::press(Qt::CTRL | Qt::Key_Return);
        QTRY_COMPARE(shownIn(desk.source()).toUtf8(), QByteArray(Script).replace("total;", "sum;"));
        QCOMPARE(desk.notice(), u"Replaced 1 match.");
    }

    void anExpressionThatGivesUpReplacesNothing()
    {
        const QByteArray text = "a = 1;\nb = some_long_identifier_name_that_goes_on_and_on(x)\nc = 2;\n";
        Desk desk(u"a.cu"_s, text);
        Desk::press(Qt::CTRL | Qt::Key_H);
        Desk::press(Qt::ALT | Qt::Key_R);
        Desk::type("(\\w+ ?)+;");
        Desk::press(Qt::Key_Tab);
        Desk::press(Qt::CTRL | Qt::Key_Return);
        QTRY_VERIFY(desk.notice().contains(u"too many ways"));
        QCOMPARE(Desk::textOf(desk.source()).toUtf8(), text);
    }

    void fieldSurvivesCutAndPasteInThePane()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.pane(), u"p[4]");
        for (const QKeyCombination keys : {Qt::SHIFT | Qt::Key_End, Qt::CTRL | Qt::Key_X, Qt::CTRL | Qt::Key_V})
            Desk::press(keys);
        QCOMPARE(Desk::textOf(desk.source()).toUtf8(), Script);
        QVERIFY(desk.workspace().document()->history().canUndo());
    }

    void completesWithTab()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"\n}}");
        Desk::type(" __syncthr");
        QTRY_VERIFY(QApplication::activePopupWidget());
        Desk::press(Qt::Key_Tab);
        QVERIFY(shownIn(desk.source()).contains(u"total; __syncthreads\n"));
    }

    void foldsAndUnfoldsAtTheCursor()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"src");
        Desk::press(Qt::CTRL | Qt::Key_M);
        QCOMPARE(desk.source().picture().rows().size(), 5);
        Desk::placeAt(desk.source(), u"total;");
        QCOMPARE(desk.source().picture().rows().size(), 9);
    }

    void foldedBlockMovesAsOneLine()
    {
        Desk desk(u"a.cu"_s, "if (a) {\n  b;\n}\nc;\nd;\n");
        Desk::press(Qt::CTRL | Qt::Key_M);
        Desk::press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(Desk::textOf(desk.source()), u"c;\nif (a) {\n  b;\n}\nd;\n");
    }

    void joiningAFoldedLineOpensTheFold()
    {
        Desk desk(u"a.cu"_s, "if (a) {\n  b;\n  c;\n}\n");
        Desk::press(Qt::CTRL | Qt::Key_M);
        Desk::press(Qt::Key_End);
        Desk::press(Qt::Key_Delete);
        QCOMPARE(desk.source().picture().rows().size(), 4);
    }

    void keysOfOtherEditorsDeleteNothing()
    {
        Desk desk(u"a.cu"_s, "one\n");
        for (const Qt::Key key : {Qt::Key_D, Qt::Key_K, Qt::Key_U})
            Desk::press(Qt::CTRL | key);
        QCOMPARE(Desk::textOf(desk.source()), u"one\n");
    }

    void navigates()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"add\"]");
        Desk::press(Qt::Key_F12);
        QTRY_VERIFY(Desk::ahead(desk.source()).startsWith(u"add() {{"));
        QVERIFY(Desk::ahead(desk.pane()).startsWith(u"add() {"));
        Desk::press(Qt::ALT | Qt::Key_Left);
        QCOMPARE(Desk::ahead(desk.source()), u"add\"])");
        Desk::press(Qt::Key_F2);
        QVERIFY(Desk::ahead(desk.source()).startsWith(u"__global__"));
        const auto pick = [&desk](QKeyCombination keys, const char *typed) {
            Desk::press(keys);
            Desk::type(typed);
            Desk::press(Qt::Key_Return);
            desk.activate();
        };
        pick(Qt::CTRL | Qt::Key_G, "4:5");
        QCOMPARE(Desk::ahead(desk.source()), u"p[{N}] = total;");
        pick(Qt::CTRL | Qt::SHIFT | Qt::Key_O, "kern");
        QVERIFY(Desk::ahead(desk.source()).startsWith(u"add_kernel(int"));
        pick(Qt::CTRL | Qt::SHIFT | Qt::Key_P, "MLIR Tools: The Installed mlir-opt");
        QVERIFY(desk.workspace().mlirTools().valueFor(desk.workspace().page()->path(), FolderSetting::OptTool));
        pick(Qt::CTRL | Qt::SHIFT | Qt::Key_P, "wrap");
        QVERIFY(desk.settings.preferences().wrapsLines);
    }

    void problemsAreListedUnderlinedAndFixed()
    {
        Desk desk(u"a.py"_s, QByteArray(Script).replace("total;", "f('\\n');"));
        QTRY_VERIFY(desk.window->findChild<QWidget *>(u"problems"_s)->isVisible());
        Desk::press(Qt::Key_F8);
        QCOMPARE(Desk::ahead(desk.source()), u"\\n');");
        QCOMPARE(desk.pane().marks().in(Extent::at(desk.pane().caret())).size(), 1);
        Desk::press(Qt::CTRL | Qt::Key_Period);
        QVERIFY(Desk::textOf(desk.pane()).contains(u"f('\\n');"));
        QTRY_VERIFY(desk.workspace().page()->checker()->problems().empty());

        QGuiApplication::clipboard()->setText(
            u"/x/torch_extensions/py312/m/cuda.cu(6): error: identifier \"f\" is undefined"_s);
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
        QTRY_VERIFY(!desk.workspace().page()->checker()->problems().empty());
        Desk::press(Qt::CTRL | Qt::Key_Home);
        Desk::press(Qt::Key_Return); // The result follows the edit.
        Desk::press(Qt::Key_F8);
        QVERIFY(Desk::ahead(desk.source()).startsWith(u"f('"));
    }

    void renamesFromThePane()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.pane(), u"add() {");
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_R);
        Desk::type("plus");
        Desk::press(Qt::Key_Return);
        QCOMPARE(Desk::textOf(desk.source()).toUtf8(),
                 QByteArray(Script).replace("add(", "plus(").replace("add\"", "plus\""));
    }

    void findStartsWithTheNameAtTheCursor()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"otal;");
        Desk::press(Qt::CTRL | Qt::Key_F);
        QTRY_COMPARE(Desk::ahead(desk.source()), u"total;");
    }

    void cutsAndPastesTheLineIfNothingIsSelected()
    {
        Desk desk(u"a.cu"_s, "one\ntwo\nthree\n");
        Desk::placeAt(desk.source(), u"ne");
        Desk::press(Qt::CTRL | Qt::Key_X);
        Desk::placeAt(desk.source(), u"ree");
        Desk::press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(Desk::textOf(desk.source()), u"two\none\nthree\n");
        QCOMPARE(Desk::ahead(desk.source()), u"ree");
    }
};

QTEST_MAIN(EditorTest)
#include "editortest.moc"
