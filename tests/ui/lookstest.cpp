#include "support/desk.h"
#include "support/livetools.h"
#include "tools/programs.h"
#include "ui/editor/completionlist.h"
#include "ui/panels/outlinepanel.h"

#include <QComboBox>
#include <QDirIterator>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTreeWidget>

using namespace kernelpad;

namespace {

void trigger(const Desk &desk, QStringView text)
{
    for (QAction *action : desk.window->findChildren<QAction *>()) {
        if (action->text().remove(u'&') == text && action->isEnabled())
            return action->trigger();
    }
    qFatal("no such action");
}

/// Triggers an action, and works the dialog that it opens.
void withDialog(const Desk &desk, QStringView action, const std::function<void(QDialog &)> &work)
{
    QTimer::singleShot(0, desk.window.get(),
                       [&work] { work(*qobject_cast<QDialog *>(QApplication::activeModalWidget())); });
    trigger(desk, action);
    desk.activate();
}

void choosePath(const Desk &desk, QStringView action, const QString &path)
{
    withDialog(desk, action, [&path](QDialog &dialog) {
        dialog.findChild<QLineEdit *>(u"fileNameEdit"_s)->setText(path);
        dialog.accept();
    });
}

/// The largest difference of a channel.
int distanceOf(const QColor &first, const QColor &second)
{
    return std::max({std::abs(first.red() - second.red()), std::abs(first.green() - second.green()),
                     std::abs(first.blue() - second.blue())});
}

QColor paintedAtEndOf(CodeEditor &editor, QStringView text)
{
    const QRect place = editor.rectOf(Desk::textOf(editor).indexOf(text));
    return editor.viewport()->grab().toImage().pixelColor(editor.viewport()->width() - 2, place.center().y());
}

QDockWidget &dockOf(const Desk &desk, const QString &id)
{
    return *desk.window->findChild<QDockWidget *>(id);
}

} // namespace

class LooksTest : public QObject
{
    Q_OBJECT

    static void addThemes()
    {
        QTest::addColumn<QString>("theme");
        QTest::newRow("light") << "Light";
        QTest::newRow("dark") << "Dark";
    }

private Q_SLOTS:
    void aThemeColoursTheWholeWindow_data() { addThemes(); }
    void aThemeColoursTheWholeWindow()
    {
        QFETCH(QString, theme);
        const Desk desk(
            u"a.py"_s,
            "x = 1\ny = 2\nsrc = \"\"\"\n#include <hip/hip_runtime.h>\n__global__ void k(int *p) {}\n\"\"\"\n");
        desk.settle();
        trigger(desk, theme);
        const QColor plain = paintedAtEndOf(desk.source(), u"y = 2");
        QCOMPARE(plain, desk.appearance.scheme().background);
        QCOMPARE(plain.lightness() < 128, theme == u"Dark");
        QTRY_VERIFY(distanceOf(desk.window->statusBar()->grab().toImage().pixelColor(20, 8), plain) < 24);
        // HIP is tinted, and not in the red of an error or of a deleted line.
        const QColor hip = paintedAtEndOf(desk.source(), u"__global__");
        QVERIFY(distanceOf(hip, plain) >= 5);
        QVERIFY(hip.red() - plain.red() < hip.green() - plain.green());
    }

    void theCompletionsStandOutFromTheCode_data() { addThemes(); }
    void theCompletionsStandOutFromTheCode()
    {
        QFETCH(QString, theme);
        const Desk desk(u"a.cu"_s, "int total_one, total_two, total_three;\n");
        trigger(desk, theme);
        Desk::press(Qt::CTRL | Qt::Key_End);
        Desk::type("tot");
        QTRY_VERIFY(QApplication::activePopupWidget());
        auto *list = static_cast<CompletionList *>(QApplication::activePopupWidget());
        const QImage popup = list->grab().toImage();
        const auto rowAt = [&](int row) {
            const QRect rect = list->visualRect(list->model()->index(row, 0));
            return popup.pixelColor(list->viewport()->mapTo(list, rect.topRight() + QPoint(-2, 2)));
        };
        const QColor code = desk.appearance.scheme().background;
        QVERIFY(distanceOf(popup.pixelColor(0, popup.height() / 2), code) >= 40);
        QVERIFY(distanceOf(rowAt(1), code) >= 10);
        QVERIFY(distanceOf(rowAt(0), rowAt(1)) >= 20);
        Desk::press(Qt::Key_Escape);
    }

    void theCompletionsStayAtTheirWord()
    {
        const Desk desk(u"a.cu"_s, QByteArray("int total_one, total_two;\n").repeated(200));
        Desk::press(Qt::CTRL | Qt::Key_End);
        Desk::type("tot");
        QTRY_VERIFY(QApplication::activePopupWidget());
        const auto gap = [&desk] {
            const QPoint word =
                desk.source().viewport()->mapToGlobal(desk.source().rectOf(desk.source().caret()).center());
            const QRect list = QApplication::activePopupWidget()->geometry();
            return std::min(std::abs(list.top() - word.y()), std::abs(list.bottom() - word.y()));
        };
        desk.source().scrollBy(8);
        QVERIFY(gap() < desk.source().picture().rowHeight());
        Desk::press(Qt::Key_Escape);
    }

    void aLongListOfProblemsIsRefilledInOneStep()
    {
        const QByteArray line = "cuda_source = '''__global__ void k() { printf(\"\\n\"); }'''\n";
        const Desk desk(u"a.py"_s, line.repeated(200));
        QTRY_VERIFY(dockOf(desk, u"problems"_s).isVisible());
        auto &list = *dockOf(desk, u"problems"_s).findChild<QTreeWidget *>();
        QTRY_VERIFY(list.isVisible()); // As it appears, it scrolls to its current row.
        QTRY_COMPARE(list.topLevelItemCount(), 200);
        list.setCurrentItem(list.topLevelItem(150));
        list.verticalScrollBar()->setValue(100);
        const QSignalSpy changesOfItems(list.model(), &QAbstractItemModel::dataChanged);

        desk.source().setFocus();
        Desk::press(Qt::Key_Return);
        QTRY_VERIFY(list.topLevelItem(0)->text(list.columnCount() - 1).startsWith(u"2:"));
        QCOMPARE(list.indexOfTopLevelItem(list.currentItem()), 150);
        QCOMPARE(list.verticalScrollBar()->value(), 100);
        QCOMPARE(changesOfItems.size(), 0); // Each would measure the columns again.
    }

    void theSidePanelIsAsWideAtTheNextStart()
    {
        Desk desk(u"a.mlir"_s, "// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n");
        QTRY_VERIFY(dockOf(desk, u"passes"_s).isVisible());
        const int width = dockOf(desk, u"passes"_s).width();
        QVERIFY(width > dockOf(desk, u"passes"_s).minimumWidth() + 1);
        QVERIFY(desk.window->close());
        desk.start({{desk.scratch.path(u"a.mlir"_s)}});
        // It is a share of the window, which Qt may restore without the width of its frame.
        QTRY_VERIFY(std::abs(dockOf(desk, u"passes"_s).width() - width) <= 1);
    }

    void panelsAndMessagesLeaveTheEditorItsRoom()
    {
        const Desk desk(u"a.py"_s, "def f(:\n");
        desk.window->showNormal();
        desk.window->resize(1024, 768);
        QTRY_VERIFY(dockOf(desk, u"problems"_s).isVisible());
        QTRY_VERIFY(dockOf(desk, u"problems"_s).height() < desk.window->height() / 10);

        const QSize before = desk.source().size();
        desk.workspace().messageBar().present(QString(500, u'x') + u" and more words"_s.repeated(200),
                                              {{u"Dismiss"_s, {}}});
        QTRY_VERIFY(desk.source().height() < before.height());
        QCOMPARE(desk.source().width(), before.width());
        QVERIFY(desk.source().height() > before.height() - 5 * desk.window->fontMetrics().height());

        desk.workspace().open({desk.scratch.path()});
        QDockWidget &files = dockOf(desk, u"files"_s);
        desk.window->resizeDocks({&files}, {20}, Qt::Horizontal);
        QCoreApplication::processEvents();
        QVERIFY(files.width() > 150);
    }

    void aNarrowMessageHasItsButtonsBelow()
    {
        MessageBar bar;
        bar.present(u"The file has changed on disk."_s, {{u"Compare"_s, {}}, {u"Reload"_s, {}}, {u"Keep Mine"_s, {}}});
        const auto *label = bar.findChild<QLabel *>();
        for (const int width : {350, 700}) {
            bar.setFixedWidth(width);
            QTRY_COMPARE(label->width() > width - 20, width == 350);
        }
    }

    void settingsTakeEffectAndAreKept()
    {
        const Desk desk(u"a.py"_s, Script);
        const int rowsBefore = desk.source().rowCount();
        withDialog(desk, u"Settings…", [](QDialog &dialog) {
            dialog.findChild<QSpinBox *>()->setValue(20);
            for (QComboBox *box : dialog.findChildren<QComboBox *>()) {
                if (box->findText(u"Follow the system"_s) == 0)
                    box->setCurrentIndex(box->findData(u"dark"_s));
            }
            Desk::click(dialog, u"Close");
        });
        QVERIFY(desk.source().rowCount() < rowsBefore);
        QVERIFY(paintedAtEndOf(desk.source(), u"total = ").lightness() < 128);
        QCOMPARE(Settings(desk.scratch.path(u".settings.ini"_s)).preferences().fontSize, 20);
    }

    void theOutlineLeadsIntoAKernel()
    {
        const Desk desk(u"a.py"_s, Script);
        Desk::press(Qt::ALT | Qt::Key_2);
        auto *outline = desk.window->findChild<OutlinePanel *>();
        QTRY_COMPARE(outline->model()->index(0, 0).data().toString(), u"add_kernel"_s);
        QTest::mouseClick(outline->viewport(), Qt::LeftButton, {},
                          outline->visualRect(outline->model()->index(0, 0)).center());
        QVERIFY2(Desk::ahead(desk.source()).startsWith(u"add_kernel(int"), qPrintable(Desk::ahead(desk.source())));
    }

    void exportsWriteTheirFiles()
    {
        const Desk desk(u"a.py"_s, Script);
        desk.settle();
        choosePath(desk, u"Export as HTML…", desk.scratch.path(u"page.html"_s));
        QTRY_VERIFY(desk.notice().startsWith(u"Exported to"));
        QVERIFY(desk.scratch.read(u"page.html"_s).contains("&lt;&lt;&lt;"));

        desk.scratch.write(u"out/.keep"_s, {});
        choosePath(desk, u"Export Kernels…", desk.scratch.path(u"out"_s));
        QTRY_VERIFY(desk.notice().startsWith(u"Exported 2 files"));
        QDirIterator written(desk.scratch.path(u"out"_s), {u"cuda.cu"_s}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(written.hasNext());
        QVERIFY(
            desk.scratch.read(QDir(desk.scratch.path()).relativeFilePath(written.next())).contains("p[4] = total;"));
    }

    void compileUnderlinesTheError()
    {
        NEED_TOOL("g++", !findProgram(u"g++"_s).isEmpty());
        const Desk desk(u"a.py"_s,
                        "load_inline('m', '''\nint f() {\n  return absent;\n}\n''', no_implicit_headers=True)\n");
        qputenv("XDG_CACHE_HOME", desk.scratch.path(u".cache"_s).toUtf8());
        Desk::press(Qt::Key_F7);
        QTRY_COMPARE_WITH_TIMEOUT(desk.workspace().page()->checker()->status(), u"The compiler found 1 error."_s,
                                  120'000);
        QVERIFY(dockOf(desk, u"problems"_s).isVisible());
        Desk::press(Qt::Key_F8);
        QCOMPARE(Desk::ahead(desk.source()), u"absent;"_s);
        QCOMPARE(countOf(desk.pane().marks().layer(Marks::Layer::Problems)), 1);
    }
};

QTEST_MAIN(LooksTest)
#include "lookstest.moc"
