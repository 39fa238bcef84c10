// The real clangd, through the window.

#include "ide/clangdsession.h"
#include "support/clangd.h"
#include "support/desk.h"
#include "ui/editor/completionlist.h"
#include "ui/panels/outlinepanel.h"
#include "ui/theme/rowdelegate.h"

#include <QLabel>
#include <QToolButton>
#include <QToolTip>
#include <QTreeWidget>

using namespace kernelpad;

namespace {

constexpr int PatienceMs = 20'000;

const QByteArray Extension = R"py(TILE = 16
src = f"""
#include <math.h>
#define AT(i) ((i) * kStride)
constexpr int kStride = {TILE} * 2;
struct Pair {{
    float left;
    float right;
}};
/// Doubles each value.
__global__ void twice_kernel(float* data, int count) {{
    for (int i = 0; i < count; ++i) data[AT(i)] *= 2;
    for (int j = 0; j < count; ++j) {{
        const int half = j / 2;
        data[j] += half;
    }}
    Pair pair{{1, 2}};
    data[0] = pair.left + fabsf(kStride);
    // here
}}
void twice(float* data, int count) {{ twice_kernel<<<1, 1>>>(data, count); }}
"""
module = load_inline("m", "void twice(float*, int);", src, functions=["twice"])
module.twice(0, 0)
)py";

struct ClangdDesk : Desk {
    explicit ClangdDesk(const QString &name = u"a.py"_s, const QByteArray &content = Extension)
    {
        writeTinyTorch(scratch);
        settings.set(&Preferences::usesClangd, true);
        start({{scratch.write(name, content)}});
        waitForClangd();
    }

    void waitForClangd() const
    {
        using enum ClangdSession::Status::State;
        const auto isDone = [this] {
            const auto state = workspace().clangd().front()->status().state;
            return state != Working && state != Unneeded;
        };
        if (!QTest::qWaitFor(isDone, PatienceMs))
            qFatal("clangd did not finish");
    }

    QStringList errors() const
    {
        QStringList marked;
        for (const Problem &problem : workspace().page()->checker()->problems()) {
            if (problem.isLive && problem.severity == Severity::Error)
                marked.append(source().model().text().slice(problem.range));
        }
        return marked;
    }

    CodeEditor &editor(bool isPane) const { return isPane ? pane() : source(); }

    static QStringList offered()
    {
        auto *list = qobject_cast<CompletionList *>(QApplication::activePopupWidget());
        QStringList texts;
        for (int row = 0; list && row < list->model()->rowCount(); ++row)
            texts.append(list->model()->index(row, 0).data().toString());
        return texts;
    }

    static QString signatureIn(const CodeEditor &editor)
    {
        const auto *label = editor.findChild<QLabel *>(u"signature"_s);
        return label && label->isVisible() ? label->text() : QString();
    }

    static Style styleOf(CodeEditor &editor, QStringView text)
    {
        Colouring &colouring = editor.model().colouring();
        const Position place = textOf(editor).indexOf(text);
        const int line = colouring.text().lineAt(place);
        const Extent extent = colouring.text().lineExtent(line);
        const Spans spans = colouring.meanings().over(colouring.line(line).spans, extent);
        return std::ranges::find_if(spans, [&](const Span &span) { return span.range.contains(place - extent.begin); })
            ->style;
    }

    /// Returns the notice that it ends in.
    QString rename(QStringView at, const char *name) const
    {
        placeAt(source(), at);
        window->statusBar()->clearMessage();
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_R);
        const auto hasNotice = [this] { return !notice().isEmpty() && !notice().startsWith(u"Waiting"); };
        if (QTest::qWaitFor([&] { return QApplication::activePopupWidget() || hasNotice(); }, PatienceMs)
            && !hasNotice()) {
            type(name);
            press(Qt::Key_Return);
            activate();
        }
        return QTest::qWaitFor(hasNotice, PatienceMs) ? notice() : QString();
    }
};

void addSides()
{
    QTest::addColumn<bool>("isPane");
    QTest::newRow("source") << false;
    QTest::newRow("pane") << true;
}

} // namespace

class AssistTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        NEED_TOOL("clangd", hasClangd());
        isolateClangd();
    }

    void errorsComeAndAreFixed_data() { addSides(); }
    void errorsComeAndAreFixed()
    {
        QFETCH(bool, isPane);
        const ClangdDesk desk;
        QCOMPARE(desk.errors(), QStringList());
        Desk::placeAt(desk.editor(isPane), u"// here");
        Desk::type("data[1] = coun; ");
        QTRY_COMPARE_WITH_TIMEOUT(desk.errors(), QStringList{u"coun"_s}, PatienceMs);
        const auto marks = desk.pane().marks().layer(Marks::Layer::Problems);
        QCOMPARE(std::ranges::count(marks, Mark::Kind::Error, &Mark::kind), 1);
        desk.waitForClangd();
        Desk::press(Qt::CTRL | Qt::Key_Period);
        QTRY_VERIFY(Desk::textOf(desk.source()).contains(u"data[1] = count; // here"));
        desk.waitForClangd();
        QCOMPARE(desk.errors(), QStringList());
    }

    void completesMembers_data() { addSides(); }
    void completesMembers()
    {
        QFETCH(bool, isPane);
        const ClangdDesk desk;
        Desk::placeAt(desk.editor(isPane), u"\n    // here");
        Desk::type(" pair.");
        QTRY_COMPARE_WITH_TIMEOUT(ClangdDesk::offered(), (QStringList{u"left"_s, u"right"_s}), PatienceMs);
        Desk::type("r");
        QTRY_COMPARE(ClangdDesk::offered(), QStringList{u"right"_s});
        Desk::press(Qt::Key_Tab);
        QVERIFY(Desk::textOf(desk.source()).contains(u"(kStride); pair.right\n"));
    }

    void showsSignaturesOfCallsAndLaunches()
    {
        const ClangdDesk desk;
        Desk::placeAt(desk.source(), u" }}\n\"\"\"");
        Desk::type(" twice_kernel<<<1,");
        QTRY_VERIFY(ClangdDesk::signatureIn(desk.source()).contains(u"\">dim3 block</b>"));
        Desk::type(" 1>>>(data,");
        QTRY_VERIFY_WITH_TIMEOUT(ClangdDesk::signatureIn(desk.source()).contains(u"\">int count</b>"), PatienceMs);
        Desk::press(Qt::Key_Escape);
        QCOMPARE(ClangdDesk::signatureIn(desk.source()), QString());
    }

    void showsTypesAndValues()
    {
        const ClangdDesk desk;
        Desk::placeAt(desk.source(), u"kStride);");
        Desk::press(Qt::CTRL | Qt::Key_I);
        QTRY_VERIFY_WITH_TIMEOUT(QToolTip::text().contains(u"Value = 32"), PatienceMs);
        QVERIFY2(QToolTip::text().indexOf(u"kStride =") < QToolTip::text().indexOf(u"Value = 32")
                     && QToolTip::text().contains(u"kStride ="),
                 qPrintable(QToolTip::text()));
        QToolTip::hideText();
    }

    void goesToDefinitions_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("local") << "half;"
                               << "half = j";
        QTest::newRow("macro") << "AT(i)]"
                               << "AT(i) (";
        QTest::newRow("field") << "left +"
                               << "left;";
        QTest::newRow("from main.cpp") << "twice(float*, int)"
                                       << "twice(float* data";
        QTest::newRow("Python in a field") << "TILE} *"
                                           << "TILE = 16";
        QTest::newRow("include") << "math.h"
                                 << "";
    }

    void goesToDefinitions()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        const ClangdDesk desk;
        Desk::placeAt(desk.source(), from);
        Desk::press(Qt::Key_F12);
        if (to.isEmpty())
            QTRY_COMPARE_WITH_TIMEOUT(desk.workspace().page()->title(), from, PatienceMs);
        else
            QTRY_COMPARE_WITH_TIMEOUT(Desk::ahead(desk.source()).left(to.size()), to, PatienceMs);
    }

    void listsReferences()
    {
        const ClangdDesk desk;
        Desk::placeAt(desk.source(), u"count; ++i");
        Desk::press(Qt::SHIFT | Qt::Key_F12);
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::activePopupWidget(), PatienceMs);
        QCOMPARE(QApplication::activePopupWidget()->findChild<QTreeWidget *>()->topLevelItemCount(), 3);
        Desk::press(Qt::Key_Return);
        QCOMPARE(Desk::ahead(desk.source()), u"count) {{");
    }

    void renamesByMeaning_data()
    {
        QTest::addColumn<QString>("at");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("said");
        QTest::newRow("a parameter, not its namesake") << "count; ++i"
                                                       << "n"
                                                       << "Renamed in 3 places.";
        QTest::newRow("a loop's variable, not the macro's") << "i = 0"
                                                            << "k"
                                                            << "Renamed in 4 places.";
        QTest::newRow("a name that is free again") << "j = 0"
                                                   << "i"
                                                   << "Renamed in 5 places.";
        QTest::newRow("into a macro's body") << "kStride ="
                                             << "kStep"
                                             << "Renamed in 3 places.";
        QTest::newRow("across the extension") << "twice(float* data"
                                              << "doubled"
                                              << "Renamed in 4 places.";
        QTest::newRow("a capture") << "half ="
                                   << "data"
                                   << "Nothing was renamed: data is in use";
        QTest::newRow("a parameter's name") << "pair{{"
                                            << "count"
                                            << "Nothing was renamed: count is in use";
        QTest::newRow("a keyword") << "half ="
                                   << "while"
                                   << "Nothing was renamed";
        QTest::newRow("a header's") << "fabsf"
                                    << "mine"
                                    << "fabsf is declared in a header";
    }

    void renamesByMeaning()
    {
        QFETCH(QString, at);
        QFETCH(QString, name);
        QFETCH(QString, said);
        const ClangdDesk desk;
        QCOMPARE(desk.rename(at, qPrintable(name)).left(said.size()), said);
        QCOMPARE(desk.workspace().document()->isModified(), said.startsWith(u"Renamed"));
        desk.waitForClangd();
        QCOMPARE(desk.errors(), QStringList());
    }

    void coloursByMeaning_data() { addSides(); }
    void coloursByMeaning()
    {
        QFETCH(bool, isPane);
        const ClangdDesk desk(u"a.py"_s, QByteArray(Extension).replace("// here", "__syncthread(); __syncthreads();"));
        CodeEditor &editor = desk.editor(isPane);
        QTRY_COMPARE_WITH_TIMEOUT(ClangdDesk::styleOf(editor, u"Pair pair"), Style::DataType, PatienceMs);
        QCOMPARE(ClangdDesk::styleOf(editor, u"count; ++i"), Style::Variable);
        QCOMPARE(ClangdDesk::styleOf(editor, u"AT(i)]"), Style::Preprocessor);
        QCOMPARE(ClangdDesk::styleOf(editor, u"half;"), Style::Normal);
        QCOMPARE(ClangdDesk::styleOf(editor, u"__syncthread("), Style::Normal);
        QVERIFY(ClangdDesk::styleOf(editor, u"__syncthreads(") != Style::Normal);
    }

    void theOutlineNestsAndFollowsTheCursor()
    {
        const ClangdDesk desk;
        Desk::press(Qt::ALT | Qt::Key_2);
        const auto *outline = desk.window->findChild<OutlinePanel *>();
        const auto rows = [outline] {
            QStringList names;
            for (int row = 0; row < outline->rowCount(); ++row) {
                const QModelIndex index = outline->model()->index(row, 0);
                names.append(QString(index.data(RowDelegate::DepthRole).toInt(), u'>') + index.data().toString());
            }
            return names.join(u'|');
        };
        QTRY_COMPARE_WITH_TIMEOUT(rows(), u"AT|kStride|Pair|>left|>right|twice_kernel|twice", PatienceMs);
        Desk::placeAt(desk.source(), u"half;");
        QCOMPARE(outline->selectedRow(), 5);
    }

    void aPlainFileGetsTheSame()
    {
        const ClangdDesk desk(u"a.CU"_s, "\xef\xbb\xbf__global__ void k(int* p) {\r\n\tp[0] = oops;\r\n}\r\n");
        QCOMPARE(desk.errors(), QStringList{u"oops"_s});
        QCOMPARE(desk.rename(u"p[0]", "q"), u"Renamed in 2 places.");
    }

    void theSettingTurnsItOff()
    {
        ClangdDesk desk(u"a.cu"_s, "int a = oops;");
        const auto *button = desk.window->findChild<QToolButton *>(u"clangd"_s);
        QVERIFY(button->isVisible() && button->text().startsWith(u"clangd"));
        desk.settings.set(&Preferences::usesClangd, false);
        QCOMPARE(desk.errors(), QStringList());
        QVERIFY(!button->isVisible());
    }

    void withoutItWordsAreCompleted()
    {
        const ScopedVariable searchPath("PATH", u"/dev/null"_s);
        const ClangdDesk desk(u"a.cu"_s, "int counter;\n");
        QVERIFY(desk.window->findChild<QToolButton *>(u"clangd"_s)->toolTip().contains(u"install it"));
        Desk::press(Qt::CTRL | Qt::Key_End);
        Desk::type("coun");
        QTRY_VERIFY(ClangdDesk::offered().contains(u"counter"));
        Desk::press(Qt::Key_Escape);
    }

    void templatesHaveNoErrors()
    {
        const ClangdDesk desk;
        for (const QString &title : {u"PyTorch &load_inline"_s, u"CuPy &RawKernel"_s, u"&HIP for PyTorch on ROCm"_s}) {
            const QList<QAction *> actions = desk.window->findChildren<QAction *>();
            (*std::ranges::find(actions, title, &QAction::text))->trigger();
            desk.waitForClangd();
            QVERIFY(Desk::textOf(desk.pane()).contains(u"__global__ void scale"));
            QCOMPARE(errorCountOf(desk.workspace().page()->checker()->problems()), 0);
        }
    }

    void formatsAsOneStep()
    {
        NEED_TOOL("clang-format", findLlvmProgram(u"clang-format"_s));
        const ClangdDesk desk;
        Desk::placeAt(desk.pane(), u"half;");
        Desk::press(Qt::CTRL | Qt::SHIFT | Qt::Key_I);
        QTRY_VERIFY_WITH_TIMEOUT(Desk::textOf(desk.source()).contains(u"count) {{\n    twice_kernel<<<"), PatienceMs);
        QTRY_COMPARE(Desk::ahead(desk.pane()), u"half;");
        Desk::press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(Desk::textOf(desk.source()).toUtf8(), Extension);
    }
};

QTEST_MAIN(AssistTest)
#include "assisttest.moc"
