#include "support/desk.h"

#include <QSplitter>
#include <QTabBar>

using namespace kernelpad;

namespace {

constexpr QKeyCombination CloseSplit = Qt::CTRL | Qt::Key_1;
constexpr QKeyCombination SplitRight = Qt::CTRL | Qt::Key_2;
constexpr QKeyCombination SplitDown = Qt::CTRL | Qt::Key_3;
constexpr QKeyCombination OtherSide = Qt::SHIFT | Qt::Key_F6;

/// The tabs of each side, with brackets around the one that has the focus.
QString tabsOf(const Desk &desk)
{
    QStringList sides;
    for (const TabSide *side : desk.workspace().tabs().sides()) {
        QStringList labels;
        for (int index = 0; index < side->count(); ++index) {
            const Page *page = side->pageAt(index);
            const bool hasFocus = page == desk.workspace().page() && page->editor().hasFocus();
            labels.append(hasFocus ? u"[%1]"_s.arg(side->tabText(index)) : side->tabText(index));
        }
        sides.append(labels.join(u' '));
    }
    return sides.join(u" | ");
}

} // namespace

class SplitTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void showsTwoPlacesInOneDocument()
    {
        Desk desk(u"a.cu"_s, "top\n" + "\n"_ba.repeated(300) + "end");
        CodeEditor &first = desk.source();
        Desk::press(SplitRight);
        QCOMPARE(tabsOf(desk), u"a.cu | [a.cu]");
        Desk::press(Qt::CTRL | Qt::Key_End);
        Desk::type("!");
        QVERIFY(shownIn(desk.source()).endsWith(u"end!"));
        QVERIFY(shownIn(first).startsWith(u"top"));
        Desk::press(OtherSide);
        QCOMPARE(tabsOf(desk), u"[a.cu •] | a.cu •");
        QCOMPARE(Desk::ahead(desk.source()), u"top");
        Desk::press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(tabsOf(desk), u"[a.cu] | a.cu");
        QVERIFY(desk.scratch.read(u"a.cu"_s).endsWith("end!"));
    }

    void thePaneAndTheTitleFollowTheFocus()
    {
        Desk desk(u"a.py"_s, Script);
        desk.settle();
        CodeEditor &script = desk.source();
        Desk::press(SplitDown);
        desk.workspace().open({desk.scratch.write(u"b.cu"_s, "b")});
        QCOMPARE(tabsOf(desk), u"a.py | a.py [b.cu]");
        QVERIFY(!desk.pane().isVisible());
        QTest::mouseClick(script.viewport(), Qt::LeftButton);
        QVERIFY(desk.window->windowTitle().startsWith(u"a.py"));
        QTRY_VERIFY(desk.pane().isVisible());
        Desk::press(Qt::Key_F6);
        QCOMPARE(desk.workspace().activeEditor(), &desk.pane());
        QCOMPARE(&desk.source(), &script);
        QTabBar *bar = desk.workspace().tabs().sides().back()->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(1).topLeft() + QPoint(5, 5));
        QCOMPARE(tabsOf(desk), u"a.py | a.py [b.cu]");
    }

    void asksOnlyAboutTheLastView()
    {
        Desk desk(u"a.cu"_s, "a");
        Desk::type("b");
        Desk::press(SplitRight);
        Desk::press(OtherSide);
        QCOMPARE(desk.answering(u"Cancel", [] { Desk::press(Qt::CTRL | Qt::Key_W); }), QString());
        QCOMPARE(tabsOf(desk), u"[a.cu •]");
        QVERIFY(desk.answering(u"Cancel", [] { Desk::press(Qt::CTRL | Qt::Key_W); }).contains(u"a.cu"));
        Desk::press(SplitRight);
        QCOMPARE(tabsOf(desk), u"a.cu • | [a.cu •]");
        QVERIFY(desk.answering(u"Save", [&] { desk.window->close(); }).contains(u"a.cu"));
        QCOMPARE(desk.scratch.read(u"a.cu"_s), "ba"_ba);
    }

    void closingTheSplitKeepsEveryDocument()
    {
        Desk desk(u"a.cu"_s, "a");
        Desk::press(SplitRight);
        desk.workspace().open({desk.scratch.write(u"b.cu"_s, "b")});
        Desk::type("x");
        Desk::press(OtherSide);
        Desk::press(CloseSplit);
        QCOMPARE(tabsOf(desk), u"[a.cu] b.cu •");

        Desk::press(SplitRight);
        desk.workspace().open({desk.scratch.write(u"c.cu"_s, "c")});
        Desk::press(CloseSplit);
        QVERIFY2(tabsOf(desk).endsWith(u"[c.cu]"), qPrintable(tabsOf(desk)));
    }

    void bothViewsFollowTheFile()
    {
        Desk desk(u"a.cu"_s, "old");
        CodeEditor &first = desk.source();
        Desk::press(SplitRight);
        desk.scratch.write(u"a.cu"_s, "newer");
        QTRY_COMPARE(shownIn(first) + shownIn(desk.source()), u"newernewer");

        Desk::type("mine");
        desk.scratch.write(u"a.cu"_s, "theirs");
        QTRY_VERIFY(desk.workspace().page()->panel().messageBar().isAsking());
        QVERIFY(Desk::click(*desk.workspace().page(), u"Reload"));
        QCOMPARE(shownIn(first), u"theirs");
        for (const Page *page : desk.workspace().tabs().pages())
            QVERIFY(page->panel().messageBar().isHidden());
    }

    void comesBackAtTheNextStart()
    {
        Desk desk(u"a.cu"_s, "one\ntwo");
        Desk::press(SplitDown);
        Desk::placeAt(desk.source(), u"two");
        desk.workspace().open({desk.scratch.write(u"b.cu"_s, "b")});
        Desk::press(Qt::CTRL | Qt::Key_Tab);
        Desk::press(OtherSide);
        QVERIFY(desk.window->close());
        desk.start({});
        QCOMPARE(tabsOf(desk), u"[a.cu] | a.cu b.cu");
        QCOMPARE(desk.workspace().tabs().splitter().orientation(), Qt::Vertical);
        QCOMPARE(countOf(desk.workspace().tabs().documents()), 2);
        QCOMPARE(Desk::ahead(desk.source()), u"one");
        Desk::press(OtherSide);
        QCOMPARE(Desk::ahead(desk.source()), u"two");

        QVERIFY(desk.window->close());
        QVERIFY(QFile::remove(desk.scratch.path(u"a.cu"_s)));
        desk.start({});
        QCOMPARE(tabsOf(desk), u"[b.cu]");
    }
};

QTEST_MAIN(SplitTest)
#include "splittest.moc"
