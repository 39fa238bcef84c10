#include "ide/checker.h"
#include "support/desk.h"
#include "support/livetools.h"
#include "tools/programs.h"
#include "ui/panels/outputview.h"
#include "ui/panels/runpanel.h"

#include <QClipboard>
#include <QMimeData>

using namespace kernelpad;

namespace {

QByteArray course()
{
    return *readBytes(QStringLiteral(SOURCE_DIR "/tests/cases/notebooks/course.ipynb"));
}

QString firstProblemIn(const Desk &desk)
{
    const Problems problems = desk.workspace().page()->checker()->problems();
    const Buffer &text = desk.source().model().text();
    if (problems.empty())
        return {};
    return desk.source().model().nameOfLine(text.lineAt(problems.front().range.begin)) + u' '
           + text.slice(problems.front().range);
}

QString outputOf(const Desk &desk)
{
    const auto *view = desk.window->findChild<OutputView *>();
    return view ? view->toPlainText() : QString();
}

} // namespace

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads raw literals that hold quotes.
class LoopTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void mendsTheSavedErrorOfANotebook()
    {
        const Desk desk(u"a.ipynb"_s, course());
        QVERIFY(!shownIn(desk.source()).contains(u"is undefined"));
        QTRY_COMPARE(firstProblemIn(desk), u"cell 3:4 gain"_s);
        Desk::press(Qt::Key_F8);
        QTRY_VERIFY(Desk::textOf(desk.pane()).contains(u"twice(gain)"));
        Desk::press(Qt::Key_F6);
        Desk::press(Qt::CTRL | Qt::Key_Delete);
        Desk::type("\"\\n\"");
        Desk::press(Qt::CTRL | Qt::Key_S);
        QTRY_COMPARE(desk.scratch.read(u"a.ipynb"_s),
                     course().replace("twice(gain) * BLOCK", "twice(\\\"\\\\n\\\") * BLOCK"));
    }

    void addsMovesAndCopiesCells()
    {
        const Desk desk(u"a.ipynb"_s, course());
        Desk::placeAt(desk.source(), u"plot()");
        Desk::press(Qt::ALT | Qt::Key_Return);
        Desk::type("last = 1");
        Desk::press(Qt::ALT | Qt::SHIFT | Qt::Key_PageUp);
        Desk::type("2");
        Desk::press(Qt::CTRL | Qt::Key_A);
        Desk::press(Qt::CTRL | Qt::Key_C);
        QVERIFY(QGuiApplication::clipboard()->text().contains(u"\n# %%\nlast = 12\n# %%\nplot()\n# %% [output]\n"));
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        QTRY_VERIFY(QGuiApplication::clipboard()->mimeData()->html().contains(u"# %% [markdown]"));
        Desk::type("x");
        QVERIFY(desk.notice().contains(u"within one cell"));
    }

    void compilesWithAWrittenHeader()
    {
        NEED_TOOL("g++", !findProgram(u"g++"_s).isEmpty());
        const Desk desk(u"a.ipynb"_s, course()
                                          .replace("scale.cu", "scale.cpp")
                                          .replace("__device__", "")
                                          .replace("__global__", "")
                                          .replace("threadIdx.x", "0")
                                          .replace("!nvcc", "!g++"));
        Desk::press(Qt::Key_F7);
        QTRY_COMPARE_WITH_TIMEOUT(desk.workspace().page()->checker()->status(), u"The compiler found 1 error."_s,
                                  60'000);
        QCOMPARE(firstProblemIn(desk), u"cell 3:4 gain"_s);
    }

    void stepsThroughADataSet()
    {
        const Desk desk(u"a.jsonl"_s,
                        "{\"c\": \"\\n__global__ void one() {}\"}\n{\"c\": \"\\n__global__ void two() {}\"}\n");
        QTRY_VERIFY(Desk::textOf(desk.pane()).contains(u"one"));
        Desk::press(Qt::Key_F4);
        QTRY_VERIFY(Desk::textOf(desk.pane()).contains(u"two"));
        QCoreApplication::processEvents();
        QVERIFY(Desk::click(*desk.window, u"Edit as Text"));
        QTRY_VERIFY(Desk::ahead(desk.source()).startsWith(u"{\"c\": \"\\n__global__ void two"));
        QCOMPARE(desk.source().model().whyReadOnly(), QString());
    }

    void runsAScriptAndLandsOnItsErrors()
    {
        // A real compiler's words, through a stand-in for PyTorch.
        const Desk desk(
            u"a.py"_s,
            "from host import load_inline\nload_inline('m', '''\nint f() { return oops; }''', functions=[])\n");
        desk.scratch.write(
            u"host.py"_s, "import subprocess\ndef load_inline(name, code, functions):\n"
                          "    open('main.cpp', 'w').write('\\n' + code)\n"
                          "    subprocess.run(['g++', '-fsyntax-only', 'main.cpp'], check=True)\n    print('built')\n");
        Desk::press(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(firstProblemIn(desk), u"3 oops"_s, 60'000);

        auto *view = desk.window->findChild<OutputView *>();
        view->moveCursor(QTextCursor::Start);
        QVERIFY(view->find(u"host.py\", line"_s));
        QTextCursor link = view->textCursor();
        link.clearSelection();
        view->setTextCursor(link);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect().center());
        QVERIFY(Desk::ahead(desk.source()).contains(u"subprocess.run"));

        desk.workspace().open({desk.scratch.path(u"a.py"_s)});
        Desk::placeAt(desk.source(), u"oops");
        Desk::type("1; int ");
        Desk::press(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(outputOf(desk), u"built\n"_s, 60'000);
        QVERIFY(desk.scratch.read(u"a.py"_s).contains("1; int oops"));
        QTRY_VERIFY(!desk.window->findChild<RunPanel *>()->isRunning());
        QCOMPARE(firstProblemIn(desk), QString());
    }

    void boundsTheOutputAndStopsEveryProcess()
    {
        const Desk desk(u"a.py"_s, "import signal, subprocess\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
                                   "child = subprocess.Popen(['sleep', '100'], preexec_fn=__import__('os').setpgrp)\n"
                                   "while True: print('<b>', child.pid)\n");
        Desk::press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(outputOf(desk).count(u'\n') == OutputView::MostLines - 1, 60'000);
        const int child = outputOf(desk).section(u"\n<b> "_s, 2, 2).section(u'\n', 0, 0).toInt();
        const auto isAlive = [child] {
            const auto status = readBytes(u"/proc/%1/stat"_s.arg(child));
            return status && !status->contains(") Z ");
        };
        QVERIFY(isAlive());
        Desk::press(Qt::SHIFT | Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(!desk.window->findChild<RunPanel *>()->isRunning(), 60'000);
        QTRY_VERIFY(!isAlive());
        QVERIFY(outputOf(desk).count(u'\n') < OutputView::MostLines);
    }
};
// NOLINTEND(modernize-raw-string-literal)

QTEST_MAIN(LoopTest)
#include "looptest.moc"
