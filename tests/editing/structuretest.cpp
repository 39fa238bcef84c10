#include "editing/brackets.h"
#include "editing/folding.h"
#include "editing/folds.h"
#include "editing/guides.h"
#include "editing/linecommands.h"
#include "editing/marks.h"
#include "editing/typing.h"
#include "editing/words.h"
#include "support/markedtext.h"

#include <QRandomGenerator>
#include <QTest>

using namespace kernelpad;

Q_DECLARE_METATYPE(EditCommand)

namespace {

QString linesInSight(const Folds &folds, const Buffer &text)
{
    QStringList lines;
    for (int row = 0; row < folds.rowCount(); ++row)
        lines.append(text.slice(text.lineExtent(folds.lineOfRow(row))));
    return lines.join(u'\n');
}

EditCommand inserting(const QString &text)
{
    return [text](const EditContext &context) { return insertText(context, text); };
}

Edit replacement(Extent extent, const QString &text)
{
    return {extent, text, {}};
}

} // namespace

class StructureTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void bracketsMatchWithinTheirLanguage()
    {
        for (const QString &marked :
             {u"f‹(cuda_s='g(\")\" /* ) */, a; int b;'|)"_s, u"cuda_s = f'''void f() ‹{{\n a[{i}] = '}}';\n}|}'''"_s,
              u"a = ‹[%1|]"_s.arg(u"[1], ']',\n"_s.repeated(1000))}) {
            const MarkedText text(marked);
            const auto [opener, closer] = text.cursors.main();
            QCOMPARE(matchingBracket(text.model.colouring(), opener), closer);
            QCOMPARE(matchingBracket(text.model.colouring(), closer), opener);
        }
    }

    void endsOfFolds_data()
    {
        QTest::addColumn<int>("line");
        QTest::addColumn<int>("last");
        QTest::addColumn<int>("header");
        QTest::newRow("block with a kernel at column 0") << 0 << 8 << 0;
        QTest::newRow("region") << 1 << 5 << 1;
        QTest::newRow("braces") << 2 << 4 << 2;
        QTest::newRow("nothing") << 3 << -1 << 2;
        QTest::newRow("outside") << 10 << -1 << -1;
    }

    void endsOfFolds()
    {
        QFETCH(int, line);
        const MarkedText text(
            u"def f():\n    cuda_s = '''\nvoid k() {\n  a;\n  b;\n}\n'''\n# note\n    return 1\n\nx = 2\n"_s);
        QTEST(endOfFold(text.model.colouring(), line).value_or(-1), "last");
        QTEST(enclosingFold(text.model.colouring(), line).value_or(-1), "header");
    }

    void rowsAreTheLinesInSight()
    {
        constexpr int Lines = 60;
        const TextModel model(Buffer(QString(Lines - 1, u'\n')));
        Folds folds(model);
        std::vector<bool> isHidden(Lines);
        QRandomGenerator random(1);
        for (int round = 0; round < 200; ++round) {
            const Range lines = Range::at(random.bounded(Lines), random.bounded(4));
            folds.hide({lines});
            for (int line = 1; line < Lines; ++line)
                isHidden[line] = isHidden[line] || lines.contains(line);
            const int opened = random.bounded(Lines);
            folds.reveal(opened);
            for (int line = opened - 1; isHidden[opened] && isHidden[line]; --line)
                isHidden[line] = false;
            for (int line = opened; line < Lines && isHidden[line]; ++line)
                isHidden[line] = false;

            int row = -1;
            for (int line = 0; line < Lines; ++line) {
                QCOMPARE(folds.isHidden(line), bool(isHidden[line]));
                if (!isHidden[line])
                    QCOMPARE(folds.lineOfRow(++row), line);
                QCOMPARE(folds.rowOf(line), row);
            }
            QCOMPARE(folds.rowCount(), row + 1);
        }
    }

    void foldsFollowEdits_data()
    {
        QTest::addColumn<EditCommand>("command");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("inSight");
        // The digits are hidden.
        const auto row = [](const char *name, const EditCommand &command, const char *before, const char *inSight) {
            QTest::newRow(name) << command << before << inSight;
        };
        row("lines above", inserting(u"\n"_s), "a|\nb\n1\nc|\nd\n2\ne\n3", "a\n\nb\nc\n\nd\ne");
        row("typing on the header", inserting(u"x"_s), "|a|\n1\nb", "xax\nb");
        row("a line above the header", inserting(u"x\n"_s), "|a\n1\nb", "x\na\nb");
        row("the line above goes", deleteLines, "a|\nb\n1\nc", "b\nc");
        row("header split", breakLine, "a|\n1\nb", "a\n\n1\nb");
        row("header joined from above", eraseBackward, "a\n|b\n1\nc", "ab\n1\nc");
        row("header joined to its block", eraseForward, "a|\n1\n2\nb", "a1\n2\nb");
        row("next line joined", eraseBackward, "a\n1\n|b\n2", "a\n1b\n2");
        row("within", inserting(u"x"_s), "a\n|1\nb\n2", "a\nx1\nb");
        row("at its end", inserting(u"x"_s), "a\n1|\nb", "a\n1x\nb");
        row("moved down", moveLinesDown, "‹a\n1\n|b\nc", "b\na\nc");
        row("moved up", moveLinesUp, "a\n‹b\n1\n|c", "b\na\nc");
        row("deleted", deleteLines, "‹a\n1\n|b\n2", "b");
    }

    void foldsFollowEdits()
    {
        QFETCH(EditCommand, command);
        QFETCH(QString, before);
        MarkedText text(before, Language::Text);
        const Buffer &buffer = text.model.text();
        Folds folds(text.model);
        for (int line = 0; line < buffer.lineCount(); ++line) {
            if (buffer.at(buffer.lineStart(line)).isDigit())
                folds.hide({Range::at(line, 1)});
        }
        QVERIFY(text.perform(command(text.context())));
        QTEST(linesInSight(folds, buffer), "inSight");
    }

    void foldedBlockCountsAsOneLine()
    {
        MarkedText text(u"if (a) {|\n  b;\n} else {\n  c;\n}\nd;|"_s, Language::Cpp);
        Folds folds(text.model);
        folds.hide({{1, 2}, {3, 4}});
        text.cursors = folds.withFoldedBlocks(text.cursors);
        QCOMPARE(text.marked(), u"‹if (a) {\n  b;\n} else {\n  c;\n}\n|d;|");
    }

    void marksBetweenReplacementsStayOnTheirText()
    {
        TextBuffer model(Buffer(u"a mark a"));
        Marks marks(model);
        marks.set(Marks::Layer::Problems, {Mark{.extent = {2, 6}, .message = {}}});
        QVERIFY(model.apply({.edits = {replacement({0, 1}, u"long"_s), replacement({7, 8}, u"long"_s)}}));
        QCOMPARE(model.text().slice(marks.in({0, 99}).at(0).extent), u"mark");
        model.undo();
        QCOMPARE(marks.in({0, 99}).at(0).extent, (Extent{2, 6}));
        QVERIFY(model.apply(Change::of(replacement({0, 8}, u"something else"_s))));
        QVERIFY(marks.in({0, 99}).empty());
    }

    void marksMoveOnceWhoeverHearsFirst()
    {
        TextBuffer model(Buffer(u"abc"));
        std::optional<Marks> marks;
        const Mark placedAnew{.extent = {2, 3}, .message = {}};
        connect(&model, &TextModel::edited, this, [&] { marks->set(Marks::Layer::Problems, {placedAnew}); });
        marks.emplace(model).set(Marks::Layer::Matches, {Mark{.extent = {1, 2}, .message = {}}});
        QVERIFY(model.apply(Change::of(replacement({}, u"x"_s))));
        QCOMPARE(marks->in({0, 4}).at(0).extent, (Extent{2, 3}));
        QCOMPARE(marks->in({0, 4}).at(1).extent, (Extent{2, 3}));
    }

    void marksAreFoundHoweverTheyOverlap()
    {
        constexpr int Count = 200;
        const TextModel model;
        QRandomGenerator random(1);
        std::vector<Mark> all(Count);
        for (Position begin = 0; Mark & mark : all)
            mark.extent = Extent::at(begin++, random.bounded(random.bounded(10) == 0 ? Count : 3));
        Marks marks(model);
        marks.set(Marks::Layer::Problems, all);
        for (Position begin = 0; begin < Count; ++begin) {
            const auto touches = [begin](const Mark &mark) {
                return mark.extent.end >= begin && mark.extent.begin <= begin + 2;
            };
            const std::vector<Mark> found = marks.in(Extent::at(begin, 2));
            QCOMPARE(std::ssize(found), std::ranges::count_if(all, touches));
            QVERIFY(std::ranges::all_of(found, touches));
        }
    }

    void guidesRunThroughGaps()
    {
        const Buffer text(u"a\n\n  b\n    c\n\n    d\n\n  e\n\tf\n");
        std::vector<int> depths;
        depths.reserve(text.lineCount());
        for (int line = 0; line < text.lineCount(); ++line)
            depths.push_back(guideDepthOf(text, line, 8));
        QCOMPARE(depths, (std::vector{0, 2, 2, 4, 4, 4, 2, 2, 8, 0}));
        QCOMPARE(guideStepAround(text, 0, 8), 2);
        QCOMPARE(guideStepAround(Buffer(u"a\n\tb"), 0, 8), 8);
    }

    void completionKnowsTheLanguageAtTheCursor()
    {
        const auto wordsAt = [](const QString &marked) {
            const MarkedText text(marked);
            return completionsAt(text.model.colouring(), text.cursors.main().caret).words;
        };
        const QStringList words = wordsAt(u"threads = 1\ncuda_s = 'int a; thre|'"_s);
        QCOMPARE(words.first(), u"threads");
        QVERIFY(words.contains(u"threadIdx"));
        QVERIFY(!wordsAt(u"thre|"_s).contains(u"threadIdx"));
    }

    void occurrencesAreWholeWords()
    {
        const MarkedText text(u"ab abc ab cab"_s);
        const Colouring &colouring = text.model.colouring();
        QCOMPARE(occurrencesOf(colouring, nameAt(colouring, 1), {0, 13}), (std::vector<Extent>{{0, 2}, {7, 9}}));
    }

    void fuzzyMatching()
    {
        QVERIFY(fuzzyScore(u"soft", u"a/softmax.py") > fuzzyScore(u"soft", u"some/of/that.py"));
        QVERIFY(!fuzzyScore(u"xz", u"zx"));
        QVERIFY(!fuzzyScore(u"c", QStringView(u"abc").first(2)));
        QVERIFY(fuzzyScore(u"b", u"a/b") > fuzzyScore(u"b", u"aab"));
    }
};

QTEST_GUILESS_MAIN(StructureTest)
#include "structuretest.moc"
