#include "support/desk.h"

#include <QAccessible>
#include <QClipboard>
#include <QInputMethodEvent>
#include <QMimeData>
#include <QScrollBar>

using namespace kernelpad;

namespace {

QPoint pointOf(CodeEditor &editor, Position position)
{
    return editor.rectOf(position).center();
}

void click(CodeEditor &editor, Position position, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mouseClick(editor.viewport(), Qt::LeftButton, modifiers, pointOf(editor, position));
}

void drag(CodeEditor &editor, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(editor.viewport(), Qt::LeftButton, modifiers, from);
    QMouseEvent move(QEvent::MouseMove, to, editor.viewport()->mapToGlobal(to), Qt::NoButton, Qt::LeftButton,
                     modifiers);
    QApplication::sendEvent(editor.viewport(), &move);
    QTest::mouseRelease(editor.viewport(), Qt::LeftButton, modifiers, to);
}

void compose(CodeEditor &editor, const QString &preedit, const QString &commit = {}, int replaced = 0)
{
    QInputMethodEvent event(preedit, {});
    event.setCommitString(commit, -replaced, replaced);
    QApplication::sendEvent(&editor, &event);
}

QString selectedIn(const CodeEditor &editor)
{
    return editor.model().text().slice(editor.selection().extent());
}

} // namespace

class InputTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void severalCursorsEditAsOneStep_data()
    {
        QTest::addColumn<QList<QKeyCombination>>("keys");
        QTest::addColumn<QString>("expected");
        const QKeyCombination next = Qt::CTRL | Qt::Key_D;
        const QKeyCombination below = Qt::CTRL | Qt::ALT | Qt::Key_Down;
        const QKeyCombination down = Qt::ALT | Qt::SHIFT | Qt::Key_Down;
        const QKeyCombination right = Qt::ALT | Qt::SHIFT | Qt::Key_Right;
        QTest::newRow("next occurrence") << QList{next, next} << "x_ = 1;\nabc = x_;\nab++;\n";
        QTest::newRow("all occurrences") << QList{Qt::CTRL | Qt::Key_F2} << "x_ = 1;\nabc = x_;\nx_++;\n";
        QTest::newRow("below") << QList{below, below} << "x_ab = 1;\nx_abc = ab;\nx_ab++;\n";
        QTest::newRow("below, to the ends")
            << QList<QKeyCombination>{below, Qt::Key_End} << "ab = 1;x_\nabc = ab;x_\nab++;\n";
        QTest::newRow("column") << QList{down, right, right} << "x_ = 1;\nx_c = ab;\nab++;\n";
        QTest::newRow("Esc leaves one") << QList<QKeyCombination>{below, Qt::Key_Escape}
                                        << "ab = 1;\nx_abc = ab;\nab++;\n";
    }
    void severalCursorsEditAsOneStep()
    {
        QFETCH(QList<QKeyCombination>, keys);
        QFETCH(QString, expected);
        const QByteArray original = "ab = 1;\nabc = ab;\nab++;\n";
        Desk desk(u"a.cu"_s, original);
        for (const QKeyCombination each : keys)
            Desk::press(each);
        Desk::type("x_");
        QCOMPARE(Desk::textOf(desk.source()), expected);
        Desk::press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(Desk::textOf(desk.source()).toUtf8(), original);
    }

    void severalCursorsWriteBackFromThePane()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.pane(), u"add_kernel(");
        Desk::press(Qt::CTRL | Qt::Key_F2);
        Desk::type("k2");
        QTRY_COMPARE(Desk::textOf(desk.source()).toUtf8(), QByteArray(Script).replace("add_kernel", "k2"));
    }

    void eachCursorPastesWhatItCopied()
    {
        Desk desk(u"a.cu"_s, "a\nbb\n");
        for (const QKeyCombination keys : {Qt::CTRL | Qt::ALT | Qt::Key_Down, Qt::SHIFT | Qt::Key_End,
                                           Qt::CTRL | Qt::Key_C, QKeyCombination(Qt::Key_Right), Qt::CTRL | Qt::Key_V})
            Desk::press(keys);
        QCOMPARE(Desk::textOf(desk.source()), u"aa\nbbbb\n");
    }

    void mouseSelects()
    {
        Desk desk(u"a.cu"_s, "one two\nthree four\nfive\n");
        CodeEditor &editor = desk.source();
        drag(editor, pointOf(editor, 4), pointOf(editor, 10));
        QCOMPARE(selectedIn(editor), u"two\nth");
        click(editor, 1, Qt::ShiftModifier);
        QCOMPARE(selectedIn(editor), u"ne ");
        QTest::mouseDClick(editor.viewport(), Qt::LeftButton, {}, pointOf(editor, 15));
        QCOMPARE(selectedIn(editor), u"four");
        click(editor, 15);
        QCOMPARE(selectedIn(editor), u"three four\n");
    }

    void altClickAddsAndRemovesCursorsAndAltDragSelectsAColumn()
    {
        Desk desk(u"a.cu"_s, "one two\nthree four\nfive\n");
        CodeEditor &editor = desk.source();
        for (const Position position : {8, 19, 8})
            click(editor, position, Qt::AltModifier);
        QCOMPARE(editor.cursors().all(), Selections({Selection::at(0), Selection::at(19)}));
        drag(editor, pointOf(editor, 1), pointOf(editor, 22), Qt::AltModifier);
        Desk::type("-");
        QCOMPARE(Desk::textOf(editor), u"o- two\nt-ee four\nf-e\n");
    }

    void droppedTextIsOneStep()
    {
        Desk desk(u"a.cu"_s, "one two\n");
        CodeEditor &editor = desk.source();
        QMimeData data;
        data.setText(u"a\r\nb "_s);
        QDragEnterEvent enter(pointOf(editor, 4), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(editor.viewport(), &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent drop(pointOf(editor, 4), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(editor.viewport(), &drop);
        QCOMPARE(Desk::textOf(editor), u"one a\nb two\n");
        Desk::press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(Desk::textOf(editor), u"one two\n");
    }

    void inputMethodComposesBeforeItCommits()
    {
        Desk desk(u"a.py"_s, Script);
        CodeEditor &editor = desk.pane();
        Desk::placeAt(editor, u"total;");
        const Position start = editor.caret();
        const int lineEndBefore = editor.rectOf(start + 6).x();
        compose(editor, u"にほ"_s);
        QCOMPARE(Desk::textOf(desk.source()).toUtf8(), Script);
        QVERIFY(editor.rectOf(start + 6).x() > lineEndBefore);
        QCOMPARE(editor.inputMethodQuery(Qt::ImSurroundingText).toString(), u"    p[4] = total;");
        QCOMPARE(editor.inputMethodQuery(Qt::ImCursorPosition).toInt(), 11);
        QVERIFY(editor.rect().contains(editor.inputMethodQuery(Qt::ImCursorRectangle).toRect()));
        compose(editor, {}, u"日本"_s);
        compose(editor, {}, u"光"_s, 1);
        QTRY_COMPARE(Desk::textOf(desk.source()), QString::fromUtf8(Script).replace(u"total;"_s, u"日光total;"_s));
        QCOMPARE(editor.picture().line(editor.model().text().lineAt(start)).layout().preeditAreaText(), QString());
    }

    void cursorMovesByWholeCharacters()
    {
        Desk desk(u"a.txt"_s, u"e\u0301\U0001F600漢x\n"_s.toUtf8());
        CodeEditor &editor = desk.source();
        for (const Position expected : {2, 4, 5}) {
            const int left = editor.rectOf(editor.caret()).x();
            Desk::press(Qt::Key_Right);
            QCOMPARE(editor.caret(), expected);
            QVERIFY(editor.rectOf(expected).x() > left);
            QCOMPARE(editor.positionAt(pointOf(editor, expected)), expected);
        }
    }

    void rightToLeftTextIsShownAndSelectedAsItIsRead()
    {
        Desk desk(u"a.txt"_s, u"ab \u05d0\u05d1\u05d2\u05d3 cd\n"_s.toUtf8());
        CodeEditor &editor = desk.source();
        QVERIFY(editor.rectOf(4).x() > editor.rectOf(6).x());
        click(editor, 5);
        QCOMPARE(editor.caret(), 5);
        // The first two letters are at the right of their word, apart from the Latin ones before them.
        const std::vector<QRectF> rects = editor.picture().rows().front().rectsOf({0, 5});
        QCOMPARE(rects.size(), 2);
        QVERIFY(!rects[0].adjusted(-2, 0, 2, 0).intersects(rects[1]));
    }

    void wrappedLinesAreWalkedAndScrolledByRows()
    {
        Desk desk(u"a.txt"_s, "word "_ba.repeated(1900) + "\nlast");
        CodeEditor &editor = desk.source();
        desk.settings.set(&Preferences::wrapsLines, true);
        QCOMPARE(editor.horizontalScrollBar()->maximum(), 0);
        QVERIFY(editor.picture().line(0).rowCount() > editor.rowCount());
        Desk::press(Qt::Key_Down);
        QCOMPARE(editor.model().text().lineAt(editor.caret()), 0);
        QCOMPARE(editor.rowOf(editor.caret()), 1);
        Desk::press(Qt::CTRL | Qt::Key_End);
        QCOMPARE(editor.rowOf(editor.caret()), editor.rowCount() - 1);
        editor.verticalScrollBar()->setValue(0);
        QCOMPARE(editor.rowOf(0), 0);
    }

    void wrappedRowsKeepTheIndentationOfTheirLine()
    {
        Desk desk(u"a.txt"_s, "\t  " + "word "_ba.repeated(100));
        desk.settings.set(&Preferences::wrapsLines, true);
        const ShownLine &line = desk.source().picture().line(0);
        const Position secondRow = line.positionAt(1, 0);
        QCOMPARE(line.rowOf(secondRow), 1);
        QVERIFY(line.xOf(3) > 0);
        QCOMPARE(line.xOf(secondRow), line.xOf(3));
    }

    void undoingAChangeAllOverKeepsTheCursor()
    {
        Desk desk(u"a.txt"_s, "a\nmiddle\na\n");
        QVERIFY(desk.source().model().apply({{{Extent::at(0, 1), u"b"_s}, {Extent::at(9, 1), u"b"_s}}}));
        Desk::placeAt(desk.source(), u"middle");
        Desk::press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(Desk::textOf(desk.source()), u"a\nmiddle\na\n");
        QCOMPARE(Desk::ahead(desk.source()), u"middle");
    }

    void cursorKeepsItsColumnAcrossShortLines()
    {
        Desk desk(u"a.cu"_s, "one two\n\nthree four\n");
        Desk::placeAt(desk.source(), u"two");
        Desk::press(Qt::Key_Down);
        Desk::press(Qt::Key_Down);
        QCOMPARE(Desk::ahead(desk.source()), u"e four");
    }

    void screenReaderReadsAndEdits()
    {
        Desk desk(u"a.cu"_s, "one two\nthree\n");
        QAccessibleInterface *accessible = QAccessible::queryAccessibleInterface(&desk.source());
        QCOMPARE(accessible->role(), QAccessible::EditableText);
        QVERIFY(!accessible->text(QAccessible::Name).isEmpty());
        QVERIFY(accessible->state().editable && accessible->state().multiLine);
        QAccessibleTextInterface *text = accessible->textInterface();
        int begin = 0;
        int end = 0;
        QCOMPARE(text->characterCount(), 14);
        QCOMPARE(text->textAtOffset(5, QAccessible::WordBoundary, &begin, &end), u"two");
        QCOMPARE(std::pair(begin, end), std::pair(4, 7));
        QCOMPARE(text->textAfterOffset(5, QAccessible::LineBoundary, &begin, &end), u"three\n");
        QCOMPARE(text->textBeforeOffset(5, QAccessible::CharBoundary, &begin, &end), u"t");
        QCOMPARE(text->offsetAtPoint(text->characterRect(9).topLeft() + QPoint(1, 1)), 9);

        accessible->editableTextInterface()->replaceText(4, 7, u"2"_s);
        QCOMPARE(text->text(0, 5), u"one 2");
        QCOMPARE(text->cursorPosition(), 5);
    }

    void indentGuidesArePainted()
    {
        Desk desk(u"a.txt"_s, "a\n    b\n        c\n\n        d\n");
        CodeEditor &editor = desk.source();
        const QImage image = editor.viewport()->grab().toImage();
        const QPoint onBlankLine(editor.rectOf(6).left(), pointOf(editor, 18).y());
        QVERIFY(image.pixelColor(onBlankLine) != desk.appearance.scheme().background);
        QCOMPARE(image.pixelColor(onBlankLine + QPoint(4, 0)), desk.appearance.scheme().background);
    }

    void headerNamesTheFunctionAndLeadsToIt()
    {
        Desk desk(u"a.cu"_s, "int a;\nvoid f() {\n" + "  g();\n"_ba.repeated(300) + "}\n");
        CodeEditor &editor = desk.source();
        editor.scrollBy(100);
        QTRY_COMPARE(editor.headerLines(), std::vector{1});
        editor.select(Selection::at(editor.model().text().lineStart(100)));
        QCOMPARE(editor.rowOf(editor.caret()), 1); // Not under the header.
        QTest::mouseClick(editor.viewport(), Qt::LeftButton, {}, QPoint(50, 3));
        QCOMPARE(Desk::ahead(editor), u"void f() {");
    }

    void scrollBarMarksMatches()
    {
        Desk desk(u"a.txt"_s, "a\n"_ba.repeated(750) + "needle\n" + "a\n"_ba.repeated(250));
        QScrollBar &bar = *desk.source().verticalScrollBar();
        const auto markedRows = [&] {
            const QImage image = bar.grab().toImage();
            QList<int> rows;
            for (int y = 0; y < image.height(); ++y) {
                if (image.pixelColor(3, y) == desk.appearance.scheme().look(Style::SpecialChar).colour)
                    rows.append(y);
            }
            return rows;
        };
        QVERIFY(markedRows().empty());
        Desk::press(Qt::CTRL | Qt::Key_F);
        Desk::type("needle");
        QTRY_VERIFY(!markedRows().empty() && std::abs(markedRows().front() - bar.height() * 3 / 4) < 5);
    }
};

QTEST_MAIN(InputTest)
#include "inputtest.moc"
