#include "checks/compilers.h"
#include "ir/textdiff.h"
#include "support/desk.h"
#include "ui/menus/comparemenu.h"
#include "ui/pages/diffpage.h"
#include "ui/pages/resourcetable.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSemaphore>
#include <QStandardPaths>

using namespace kernelpad;

namespace {

constexpr int TuningPatienceMs = 60'000;

const QByteArray Spiller = "#define N 2\n__global__ void __launch_bounds__(1024) k(float* p) { float a[N];\n"
                           "#pragma unroll\nfor (int i = 0; i < N; ++i) a[i] = p[i * threadIdx.x];\n__syncthreads();\n"
                           "#pragma unroll\nfor (int i = 0; i < N; ++i) p[i] = a[i] * a[N - 1 - i]; }\n";

QString listingOf(const Desk &desk)
{
    return Desk::textOf(desk.workspace().kernelPane().frontPanel().editor());
}

bool says(const QWidget &widget, QStringView text)
{
    return std::ranges::any_of(widget.findChildren<QLabel *>(), [text](const QLabel *label) {
        return label->isVisible() && label->text().contains(text);
    });
}

void trigger(const Desk &desk, QStringView text)
{
    for (QAction *action : desk.window->findChild<CompareMenu *>()->actions()) {
        if (action->text().remove(u'&') == text)
            action->trigger();
    }
}

CodeEditor &leftSideOf(const Desk &desk)
{
    const auto editors = desk.workspace().page()->findChildren<CodeEditor *>();
    return **std::ranges::find(editors, u"Before"_s, &QWidget::accessibleName);
}

QByteArray numberedLines(int count)
{
    QByteArray text;
    for (int line = 0; line < count; ++line)
        text += "line" + QByteArray::number(line) + " = 0\n";
    return text;
}

} // namespace

class TuneTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QStandardPaths::setTestModeEnabled(true); }

    void followsTheCursorAndTheFilesArchitecture()
    {
        NEED_COMPILER(Compiler::Nvcc);
        const Desk desk(u"two.py"_s, "SourceModule('__global__ void first() {}', arch='sm_86')\n"
                                     "SourceModule('__global__ void second() {}', arch='sm_87')\n");
        const Tuner &tuner = Tuner::of(*desk.workspace().document());
        Desk::placeAt(desk.source(), u"first");
        QTRY_VERIFY(desk.workspace().kernelPane().offersMachineCode());
        QVERIFY(!tuner.isBusy());
        Desk::press(Qt::CTRL | Qt::Key_F7);
        QTRY_VERIFY_WITH_TIMEOUT(listingOf(desk).startsWith(u"// first"), TuningPatienceMs);
        QCOMPARE(tuner.code()->architecture, u"sm_86"_s);
        Desk::placeAt(desk.source(), u"second");
        QTRY_VERIFY_WITH_TIMEOUT(listingOf(desk).startsWith(u"// second"), TuningPatienceMs);
        QCOMPARE(tuner.code()->architecture, u"sm_87"_s);
    }

    void tunesUntilItSpills_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("barrier");
        QTest::newRow("CUDA") << "k.cu"
                              << "bar.sync";
        QTest::newRow("HIP") << "k.hip"
                             << "s_barrier";
    }

    void tunesUntilItSpills()
    {
        QFETCH(QString, name);
        QFETCH(QString, barrier);
        NEED_COMPILER(name.endsWith(u".cu") ? Compiler::Nvcc : Compiler::Hipcc);
        const Desk desk(name, Spiller);
        const KernelPane &pane = desk.workspace().kernelPane();
        QVERIFY(pane.isHidden());
        Desk::press(Qt::CTRL | Qt::Key_F7);
        const auto *table = pane.findChild<ResourceTable *>();
        const auto spills = [table] {
            return table->topLevelItemCount() > 0 ? table->topLevelItem(0)->text(ResourceTable::Spills) : QString();
        };
        QTRY_COMPARE_WITH_TIMEOUT(spills(), u"0"_s, TuningPatienceMs);

        CodeEditor &listing = pane.frontPanel().editor();
        Desk::placeAt(listing, barrier);
        QVERIFY(Desk::ahead(desk.source()).startsWith(u"__syncthreads"));
        QVERIFY(desk.source().lineNotes().textOf(4).toInt() > 0);
        Desk::placeAt(desk.source(), u"p[i] =");
        QVERIFY(!listing.marks().layer(Marks::Layer::Uses).empty() && !Desk::ahead(listing).contains(barrier));

        Desk::placeAt(desk.source(), u"\n__global__");
        desk.source().setFocus();
        Desk::type("00");
        QTRY_VERIFY_WITH_TIMEOUT(spills().contains(u"(+"), TuningPatienceMs);
        QCOMPARE(table->topLevelItem(0)->foreground(ResourceTable::Spills).color(),
                 desk.appearance.scheme().look(Style::Warning).colour);
        Desk::type(" oops");
        QTRY_VERIFY_WITH_TIMEOUT(says(pane, u"last good build"), TuningPatienceMs);
        QVERIFY(spills().contains(u"(+"));

        QVERIFY(Desk::click(pane, u"Close Machine Code"));
        QVERIFY(pane.isHidden() && !desk.source().lineNotes().textOf);
    }

    void triesAndSweepsAField()
    {
        const QByteArray script = "def f(n):\n    SourceModule(f'''__global__ void k(int* p) {{\n__shared__ int "
                                  "s[{n}];\ns[*p] = 1; *p = s[p[1]]; }}''')\n";
        const Desk desk(u"a.py"_s, script);
        const KernelPane &pane = desk.workspace().kernelPane();
        const Position field = Desk::textOf(desk.pane()).indexOf(u"{n}") + 1;
        QTest::mouseClick(desk.pane().viewport(), Qt::LeftButton, {}, desk.pane().rectOf(field).center());
        QVERIFY(qobject_cast<QLineEdit *>(Desk::focus()));
        Desk::type("8, 32\r");
        QTRY_VERIFY(Desk::textOf(desk.pane()).contains(u"int s[8];"));
        QVERIFY(says(pane, u"With trial values"));
        desk.pane().setFocus();
        Desk::placeAt(desk.pane(), u"__shared__");
        Desk::press(Qt::SHIFT | Qt::Key_End);
        Desk::press(Qt::CTRL | Qt::Key_X);
        QVERIFY2(desk.notice().contains(u"trial value"), qPrintable(desk.notice()));
        QCOMPARE(Desk::textOf(desk.source()), QString::fromUtf8(script));

        NEED_COMPILER(Compiler::Nvcc);
        Desk::press(Qt::CTRL | Qt::Key_F7);
        auto *table = pane.findChild<ResourceTable *>();
        QTRY_COMPARE_WITH_TIMEOUT(table->topLevelItemCount(), 2, TuningPatienceMs);
        QCOMPARE(table->topLevelItem(1)->text(ResourceTable::Name), u"n=32  k"_s);
        QCOMPARE(table->topLevelItem(1)->text(ResourceTable::Shared), u"128 (+96)"_s);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(table->topLevelItem(1)).center());
        QVERIFY(Tuner::of(*desk.workspace().document()).listing()->text().contains(u"[128]"));

        // However narrow the pane, the values and the occupancy stay whole.
        constexpr int Narrow = 300;
        table->setFixedWidth(Narrow);
        QTRY_VERIFY(table->header()->length() <= Narrow);
        QVERIFY(table->columnWidth(ResourceTable::Name) > table->fontMetrics().horizontalAdvance(u"n=32  k"_s));
        QVERIFY(!table->isColumnHidden(ResourceTable::OccupancyShare));
    }

    void aSweepListsOneKernelAfterTheOtherAgainstItsFirstValue()
    {
        NEED_COMPILER(Compiler::Nvcc);
        const Desk desk(u"a.cu"_s, "#define N 4\n__global__ void a(int* p) { __shared__ int s[N]; s[*p] = 1; *p = "
                                   "s[p[1]]; }\n__global__ void b() {}\n");
        Desk::press(Qt::CTRL | Qt::Key_F7);
        const Tuner &tuner = Tuner::of(*desk.workspace().document());
        QTRY_COMPARE_WITH_TIMEOUT(tuner.rows().size(), 2, TuningPatienceMs);
        desk.workspace().document()->analyser().setTrials({{u"N"_s, {u"8"_s, u"16"_s}}});
        QTRY_COMPARE_WITH_TIMEOUT(tuner.rows().size(), 4, TuningPatienceMs);
        QStringList rows;
        for (const Tuner::Row &row : tuner.rows()) {
            const QString before = row.before ? QString::number(row.before->kernel.sharedBytes) : u"none"_s;
            rows.append(u"%1 %2 %3"_s.arg(row.now.kernel.name, row.trial, before));
        }
        QCOMPARE(rows.join(u", "), u"a N=8 none, a N=16 32, b N=8 none, b N=16 0"_s);
    }

    void comparesWithTheSavedFileAndFollows()
    {
        const Desk desk(u"a.py"_s, numberedLines(100));
        Document &document = *desk.workspace().document();
        Desk::placeAt(desk.source(), u"line50");
        Desk::type("x");
        trigger(desk, u"Saved File");
        const Page &page = *desk.workspace().page();
        QTRY_VERIFY(says(page, u"1 change: +1 −1"));
        CodeEditor &after = desk.source();
        const CodeEditor &before = leftSideOf(desk);
        QVERIFY(&before != &after && after.folds().rowCount() < 20);
        Desk::press(Qt::ALT | Qt::Key_F5);
        QCOMPARE(Desk::ahead(after), u"xline50 = 0"_s);
        QCOMPARE(after.lineNotes().textOf(after.model().text().lineAt(after.caret())), u"+"_s);

        Desk::press(Qt::CTRL | Qt::Key_F);
        Desk::type("line90");
        QTRY_COMPARE(after.model().text().slice(after.selection().extent()), u"line90"_s);
        QVERIFY(after.folds().rowCount() > 50);
        QCOMPARE(before.folds().rowCount(), after.folds().rowCount());

        QVERIFY(Desk::click(page, u"Unified"));
        QTRY_VERIFY(Desk::textOf(after).contains(u"\nline50 = 0\nxline50 = 0\n"));
        QVERIFY(document.save());
        QTRY_VERIFY(says(page, u"No change"));
    }

    void aSlowDiffDoesNotLeaveTheLastOneOnScreen()
    {
        const Desk desk(u"a.py"_s, "");
        DiffPage page(desk.workspace().appearance());
        page.present({.compare = [](Progress &) { return Comparison{ir::diffOfTexts(u"a\n"_s, u"b\n"_s)}; }});
        QTRY_VERIFY(page.hasChanges());
        const auto builds = std::make_shared<QSemaphore>();
        const auto wasCancelled = std::make_shared<std::atomic_bool>();
        const auto build = [builds, wasCancelled](Progress &progress) -> Result<Comparison> {
            builds->acquire();
            *wasCancelled = *wasCancelled || progress.isCancelled();
            return Comparison{ir::diffOfTexts(u"a\n"_s, u"built\n"_s), Language::Text};
        };
        page.present({.compare = build, .compiles = true});
        QTRY_VERIFY(!page.hasChanges());
        page.present({.compare = build, .compiles = true});
        builds->release(2);
        QTRY_VERIFY(Desk::textOf(page.editor()).contains(u"built"));
        QVERIFY(!*wasCancelled);
    }

    void wrappedSidesStayLevel()
    {
        Desk desk(u"a.txt"_s, "short\nend\n");
        desk.settings.set(&Preferences::wrapsLines, true);
        desk.window->findChild<CompareMenu *>()->compareWith(
            desk.scratch.write(u"b.txt"_s, QByteArray("long ").repeated(60) + "\nend\n"));
        QTRY_VERIFY(Desk::textOf(desk.source()).contains(u"end"));
        const auto rowOfEnd = [](CodeEditor &editor) { return editor.rowOf(Desk::textOf(editor).indexOf(u"end")); };
        QTRY_VERIFY(rowOfEnd(desk.source()) > 1);
        QCOMPARE(rowOfEnd(leftSideOf(desk)), rowOfEnd(desk.source()));
    }

    void comparesWithTheLastCommit()
    {
        const QString git = findProgram(u"git"_s);
        NEED_TOOL("git", !git.isEmpty());
        const Desk desk(u"a.py"_s, "old = 1\n");
        trigger(desk, u"Last Commit");
        QTRY_VERIFY(says(*desk.workspace().page(), u"has no last commit"));
        for (const QString &command : {u"init"_s, u"add a.py"_s, u"-c user.name=a -c user.email=a commit -m a"_s})
            QVERIFY(runTool(git, command.split(u' '), desk.scratch.path(), {})->hasSucceeded);
        desk.scratch.write(u"a.py"_s, "new = 1\n");
        QTRY_COMPARE(Desk::textOf(desk.source()), u"new = 1\n"_s);
        QCOMPARE(Desk::textOf(leftSideOf(desk)), u"old = 1\n"_s);
    }
};

QTEST_MAIN(TuneTest)
#include "tunetest.moc"
