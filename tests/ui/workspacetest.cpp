#include "session/folderindex.h"
#include "support/desk.h"
#include "ui/pages/closabletabbar.h"
#include "ui/pages/startpage.h"
#include "ui/theme/icons.h"

#include <QListView>
#include <QMenuBar>
#include <QMimeData>
#include <QShortcut>

using namespace kernelpad;

class WorkspaceTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void reloadsACleanFileAndAsksAboutAModifiedOne()
    {
        Desk desk(u"a.cu"_s, "a\nb\nc\n");
        Desk::placeAt(desk.source(), u"b");
        const auto replaceByRename = [&desk](const QByteArray &content) {
            return std::rename(qPrintable(desk.scratch.write(u"new"_s, content)),
                               qPrintable(desk.scratch.path(u"a.cu"_s)))
                   == 0;
        };
        QVERIFY(replaceByRename("A\nb\nC\n"));
        QTRY_COMPARE(shownIn(desk.source()), u"A\nb\nC\n");
        QCOMPARE(Desk::ahead(desk.source()), u"b");

        Desk::type("mine");
        QVERIFY(replaceByRename("theirs\n"));
        QTRY_VERIFY(desk.workspace().page()->panel().messageBar().isAsking());
        QVERIFY(desk.answering(u"Cancel", [] { Desk::press(Qt::CTRL | Qt::Key_S); }).contains(u"changed on disk"));
        QCOMPARE(desk.scratch.read(u"a.cu"_s), "theirs\n"_ba);
        QVERIFY(Desk::click(*desk.window, u"Reload"));
        QCOMPARE(shownIn(desk.source()), u"theirs\n");
    }

    void keepingMineStillAsksBeforeOverwriting()
    {
        Desk desk(u"a.cu"_s, "a");
        Desk::type("mine ");
        desk.scratch.write(u"a.cu"_s, "theirs");
        QTRY_VERIFY(desk.workspace().page()->panel().messageBar().isAsking());
        Page *edited = desk.workspace().page();
        QVERIFY(Desk::click(*desk.window, u"Compare"));
        QTRY_VERIFY(desk.workspace().page() != edited && shownIn(desk.source()).contains(u"mine a"));
        desk.workspace().tabs().setCurrent(edited);
        QVERIFY(Desk::click(*desk.window, u"Keep Mine"));
        desk.source().setFocus();
        QVERIFY(desk.answering(u"Overwrite", [] { Desk::press(Qt::CTRL | Qt::Key_S); }).contains(u"changed on disk"));
        QCOMPARE(desk.scratch.read(u"a.cu"_s), "mine a"_ba);
    }

    void namesakesShowTheirFolders()
    {
        Desk desk;
        desk.start({{desk.scratch.write(u"x/a.cu"_s, "")}, {desk.scratch.write(u"y/a.cu"_s, "")}});
        PageTabs &tabs = desk.workspace().tabs();
        const TabSide &side = tabs.activeSide();
        QCOMPARE(side.tabText(0) + u' ' + side.tabText(1), u"x/a.cu y/a.cu");
        QCOMPARE(tabs.pageOf(desk.scratch.path(u"y/../x/a.cu"_s)), side.pageAt(0));
        auto *bar = static_cast<ClosableTabBar *>(side.tabBar());
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->crossRect(0).center());
        QCOMPARE(tabs.count(), 1);
        QCOMPARE(side.tabText(0), u"a.cu");
    }

    void closingAsksAboutUnsavedWork()
    {
        Desk desk(u"<b>&.cu"_s, "a");
        Desk::type("b");
        QCOMPARE(desk.workspace().tabs().activeSide().tabText(0), u"<b>&&.cu •");
        QVERIFY(desk.answering(u"Cancel", [&] { desk.window->close(); }).contains(u"<b>&.cu"));
        QVERIFY(desk.window->isVisible());
        desk.answering(u"Save", [] { Desk::press(Qt::CTRL | Qt::Key_W); });
        QCOMPARE(desk.scratch.read(u"<b>&.cu"_s), "ba"_ba);
        QVERIFY(desk.window->findChild<StartPage *>()->isVisible());
    }

    void restoresTabsAndOffersDrafts()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"total;");
        QVERIFY(desk.window->close());
        QVERIFY((*DraftFolder::create(desk.scratch.path(u".recovery"_s)))
                    ->write(1, {.title = u"Untitled 1"_s, .pieces = {{.utf8 = "lost"}}}));
        desk.start({});
        QCOMPARE(Desk::ahead(desk.source()), u"total;");
        QVERIFY(Desk::click(*desk.window, u"Restore"));
        QTRY_COMPARE(shownIn(desk.source()), u"lost");
        QVERIFY(desk.workspace().document()->isModified());
    }

    void reviewsAFolderWithOneKey()
    {
        Desk desk;
        for (const QString &name : {u"k1.py"_s, u"k2.py"_s, u"k10.py"_s})
            desk.scratch.write(name, Script);
        desk.start({{desk.scratch.path()}});
        QTRY_VERIFY(desk.workspace().page());
        QTRY_COMPARE(desk.window->findChild<QWidget *>(u"files"_s)
                         ->findChild<QListView *>()
                         ->model()
                         ->index(2, 0)
                         .data(FolderIndex::KernelsRole)
                         .toString(),
                     u"1 CUDA, 1 C++");
        desk.source().setFocus();
        Desk::press(Qt::Key_F4);
        Desk::type("#");
        Desk::press(Qt::Key_F4);
        QCOMPARE(desk.workspace().page()->title(), u"k10.py");
        QCOMPARE(desk.workspace().tabs().count(), 2); // The edited one stays; the one only looked at has gone.
    }

    void filtersAFolderAndCountsItsProblems()
    {
        Desk desk;
        desk.scratch.write(u"a.py"_s, QByteArray(Script).replace("total;", "f('\\n');"));
        desk.scratch.write(u"b.py"_s, "# licence\n"_ba.repeated(200) + Script);
        desk.scratch.write(u"c.py"_s, QByteArray(Script).replace("total;", "atomicAdd(p, 1);"));
        desk.start({{desk.scratch.path()}});
        const auto *problems = desk.window->findChild<QWidget *>(u"problems"_s);
        QTRY_VERIFY(problems->isVisible());
        const QAbstractItemModel *files =
            desk.window->findChild<QWidget *>(u"files"_s)->findChild<QListView *>()->model();
        QTRY_COMPARE(files->index(0, 0).data(FolderIndex::ProblemsRole).toString(), u"1 problem");
        Desk::press(Qt::Key_F4);
        QVERIFY(problems->isHidden());
        QTRY_VERIFY(shownIn(desk.source()).contains(u"__global__"));

        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_F);
        Desk::type("atomicadd");
        QTRY_COMPARE(files->rowCount(), 1);
        Desk::press(Qt::Key_Return);
        QCOMPARE(Desk::ahead(desk.source()), u"atomicAdd(p, 1);");
    }

    void reopensAClosedTabWhereItWas()
    {
        Desk desk(u"a.py"_s, Script);
        Desk::placeAt(desk.source(), u"total;");
        Desk::press(Qt::CTRL | Qt::Key_W);
        QVERIFY(!desk.workspace().page());
        QTest::keyClick(desk.window.get(), Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(Desk::ahead(desk.source()), u"total;");
    }

    void goesToALineOnceItHasBeenRead()
    {
        constexpr int LineLength = 1024;
        constexpr int Lines = Document::LargestInMemory / LineLength + 1;
        const Location last{Lines + 1, 3};
        Desk desk;
        desk.start({});
        const QByteArray content = (QByteArray(LineLength - 1, 'x') + '\n').repeated(Lines) + "a target";
        const Page *page = desk.workspace().open({desk.scratch.write(u"a.mlir"_s, content), last});
        QVERIFY(page->document()->isLoading());
        QVERIFY(page->location() == last);
        desk.settle();
        QCOMPARE(Desk::ahead(desk.source()), u"target");
    }

    void iconsHaveNoFringesAtAnyScale()
    {
        for (const int side : {16, 24, 32, 48}) {
            const QImage image =
                themedIcon(u"find").pixmap(side).toImage().convertToFormat(QImage::Format_ARGB32_Premultiplied);
            const std::span pixels(reinterpret_cast<const QRgb *>(image.constBits()), std::size_t(side) * side);
            QVERIFY(std::ranges::any_of(pixels, [](QRgb pixel) { return qAlpha(pixel) > 0; }));
            QVERIFY(std::ranges::all_of(pixels, [](QRgb pixel) { return qBlue(pixel) <= qAlpha(pixel); }));
        }
    }

    void opensDroppedFilesAndExplainsBadOnes()
    {
        Desk desk;
        desk.start({});
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(desk.scratch.write(u"a.mlir"_s, "module {}")),
                      QUrl::fromLocalFile(desk.scratch.write(u"b.mlir"_s, "ML\xEFR"))});
        QDragEnterEvent enter({50, 200}, Qt::CopyAction, &data, {}, {});
        QDropEvent drop({50, 200}, Qt::CopyAction, &data, {}, {});
        QCoreApplication::sendEvent(desk.window->windowHandle(), &enter);
        QCoreApplication::sendEvent(desk.window->windowHandle(), &drop);
        QCOMPARE(desk.workspace().tabs().count(), 1);
        QVERIFY(desk.workspace().messageBar().message().contains(u"b.mlir is MLIR bytecode"));
    }

    void examplesOpen()
    {
        Desk desk;
        desk.start({});
        QList<Language> languages;
        for (const Example &example : bundledExamples()) {
            QVERIFY(desk.workspace().open({example.path})->path().isEmpty());
            desk.settle();
            languages.append((desk.pane().isVisible() ? desk.pane() : desk.source()).model().language());
        }
        QCOMPARE(languages, (QList{Language::Cuda, Language::Hip, Language::Mlir}));
    }

    void shortcutsAndMnemonicsAreUnambiguous()
    {
        const Desk desk(u"a.py"_s, Script);
        Desk::press(Qt::CTRL | Qt::Key_H);
        QHash<QKeySequence, QString> owners;
        for (const QShortcut *option : desk.window->findChildren<QShortcut *>())
            owners.insert(option->key(), u"the find bar"_s);
        for (const QAction *top : desk.window->menuBar()->actions()) {
            QVERIFY2(!owners.contains(QKeySequence::mnemonic(top->text())), qPrintable(top->text()));
            QHash<QKeySequence, QString> mnemonics;
            for (const QAction *action : QMenu::menuInAction(top)->actions()) {
                const QKeySequence mnemonic = QKeySequence::mnemonic(action->text());
                QVERIFY2(mnemonic.isEmpty() || !mnemonics.contains(mnemonic),
                         qPrintable(action->text() + mnemonics.value(mnemonic)));
                mnemonics.insert(mnemonic, action->text());
                for (const QKeySequence &keys : action->shortcuts()) {
                    QVERIFY2(!owners.contains(keys), qPrintable(action->text() + owners.value(keys)));
                    owners.insert(keys, action->text());
                }
            }
        }
    }
};

QTEST_MAIN(WorkspaceTest)
#include "workspacetest.moc"
