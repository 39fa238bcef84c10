#include "document/kernelmodel.h"
#include "editing/clips.h"
#include "editing/linecommands.h"
#include "editing/search.h"
#include "editing/typing.h"
#include "ide/rename.h"
#include "support/cpython.h"
#include "support/randomedits.h"
#include "support/settling.h"
#include "text/characters.h"

#include <QTest>

using namespace kernelpad;

namespace {

Selections cursorsAt(Selections selections, Position Selection::*end)
{
    for (Selection &selection : selections)
        selection = Selection::at(selection.*end);
    return selections;
}

/// A script with its first kernel in the pane, and the commands that a user has there.
struct Pane {
    std::unique_ptr<Document> document;
    KernelModel model;
    Clip clipboard;

    explicit Pane(const QString &script)
        : document(Document::untitled({}, script, Language::Python))
    {
        waitUntilSettled(*document);
        model.setDocument(document.get());
    }

    QString source() const { return wholeTextOf(*document); }
    QString text() const { return wholeTextOf(model); }
    Range find(const QString &part) const
    {
        return Range::at(static_cast<Offset>(text().indexOf(part)), lengthOf(part));
    }
    /// A selection for each of the parts, which are separated by &.
    Selections select(const QString &parts) const
    {
        Selections selections;
        for (const QString &part : parts.split(u" & "_s))
            selections.push_back(Selection::of(find(part)));
        return selections;
    }
    EditContext at(const Selections &selections) const
    {
        return {model.text(), model.colouring(), Cursors(selections, 0), {}};
    }

    void copy(const Selections &selections)
    {
        model.noteCopied(extentsToCopy(at(selections)));
        clipboard = *copyClip(at(selections));
    }
    Change cut(const Selections &selections)
    {
        copy(selections);
        return cutClip(at(selections)).change;
    }
    Change paste(const Selections &selections) const { return pasteClip(at(selections), clipboard).change; }
    Change type(const Selections &selections, const QString &typed) const
    {
        return insertText(at(selections), typed).change;
    }
    Change replaceAll(const QString &pattern, const QString &replacement) const
    {
        return {*Search::compile({pattern, true, true})->replacements(model.text(), replacement)};
    }

    /// As the editor does it.
    Result<> apply(const Change &change)
    {
        while (model.mustWaitFor(change))
            waitUntilSettled(model);
        return model.apply(change);
    }

    /// Steps are separated by |. Each is a command, and the text that it selects.
    QString run(const QString &steps)
    {
        static const QHash<QString, EditCommand> commands{{u"up"_s, moveLinesUp},
                                                          {u"down"_s, moveLinesDown},
                                                          {u"duplicate"_s, duplicateLines},
                                                          {u"delete"_s, deleteLines}};
        for (const QString &step : steps.split(u'|')) {
            const QString name = step.section(u' ', 0, 0);
            const QString argument = step.section(u' ', 1).section(u" -> "_s, 0, 0);
            const QString result = step.section(u" -> "_s, 1);
            Change change;
            const Selections selected = name == u"replace" ? Selections() : select(argument);
            if (name == u"copy")
                copy(selected);
            else if (name == u"cut")
                change = cut(selected);
            else if (name == u"paste")
                change = paste(cursorsAt(selected, &Selection::anchor));
            else if (name == u"type")
                change = type(cursorsAt(selected, &Selection::caret), result);
            else if (name == u"replace")
                change = replaceAll(argument, result);
            else
                change = commands[name](at(selected)).change;
            if (const auto applied = apply(change); !applied)
                return applied.error().message;
        }
        return source();
    }
};

/// Each variable's value is a word that stands nowhere else, so the pane's text tells which field is where.
QString withValues(const QString &body, int base)
{
    return u"import string, textwrap\nA, B, T, E = %1, %2, 'type%1', ''\n"_s.arg(base).arg(base + 1) + body
           + u"\nload_inline('m', [], src)\n"_s;
}

/// One of the commands that a user has, with up to so many cursors at random places of the kernel's body.
Change randomChange(Pane &pane, RandomEdits &random, int shownValue, int mostCursors)
{
    const QString text = pane.text();
    const Range within{pane.model.kernel()->body.begin, lengthOf(text)};
    const TextEdit edit = random.next(text, within);
    // Half of a value is only text.
    const auto wordsIn = [&text](Range range) {
        return Selection{wordAt(text, range.begin).begin, wordAt(text, range.end).end};
    };
    Selections words{wordsIn(edit.range)};
    for (int more = random.below(mostCursors); more > 0; --more)
        words.push_back(wordsIn(random.next(text, within).range));
    const Selections starts = cursorsAt(words, &Selection::anchor);
    const EditContext context = pane.at(words);
    const std::array<std::function<Change()>, 9> commands{
        [&] {
            return words.size() > 1 ? pane.type(starts, edit.text) : Change{{widened(edit)}, true};
        },
        [&] { return pane.cut(words); },
        [&] { return pane.paste(starts); },
        [&] { return moveLinesUp(context).change; },
        [&] { return moveLinesDown(context).change; },
        [&] { return duplicateLines(context).change; },
        [&] { return deleteLines(context).change; },
        [&] { return pane.replaceAll(uR"(^(\w+) (\w+) = (.*);)"_s, uR"(\1 \3 = \2;)"_s); },
        [&] { return pane.replaceAll(u"= %1;"_s.arg(shownValue), u"= (%1);"_s.arg(shownValue)); }};
    return commands[random.below(countOf(commands))]();
}

const QStringList Snippets{u"%"_s, u"{"_s, u"}"_s, u"$"_s, u" x "_s, u"\n"_s};

} // namespace

class PaneTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void commands_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *string, const char *steps, const char *expected) {
            const QString start = u"N = M = 4\nE = ''\ncuda_s = "_s;
            const bool isRefusal = QChar::isUpper(expected[0]);
            QTest::newRow(name) << start + QString::fromUtf8(string) << steps
                                << (isRefusal ? QString() : start) + QString::fromUtf8(expected);
        };
        const char *const order = "Fields such as {} and %d take their values in order";
        const char *const shared = "This string is used again with other formatting";
        row("cut within a line", "f'a = {N}; b;'", "cut a = 4; |paste ;", "f'ba = {N}; ;'");
        row("cut a placeholder", "f'''\na = {size};\nb;'''", "cut a = {size};|paste b", "f'''\n\na = {size};b;'''");
        row("cut a host's only placeholder", "f'a = {size}; b;'\nRawKernel(cuda_s)\nRawKernel(cuda_s + ' c;')",
            "cut a = {size};|paste b", "f' a = {size};b;'\nRawKernel(cuda_s)\nRawKernel(cuda_s + ' c;')");
        row("the same through format", "'a = {n}; b;'.format(n=n)\nRawKernel(cuda_s)", "cut a = {n};|paste b",
            "' a = {n};b;'.format(n=n)\nRawKernel(cuda_s)");
        row("the same through dedent", "dedent(f'''\n  a = {n};\n  b;\n''')\nRawKernel(cuda_s)", "cut  = {n}|paste b",
            "dedent(f'''\n  a;\n   = {n}b;\n''')\nRawKernel(cuda_s)");
        row("copy of one of two alike", "f'a = {N}; a = 4; b;'", "copy a = 4;|paste b",
            "f'a = {N}; a = 4; a = {N};b;'");
        row("equal values keep their names", "f'''\na = {N};\na = {M};\nb;'''", "down a",
            "f'''\na = {M};\na = {N};\nb;'''");
        row("named field", "'a = {n};\\nb;'.format(n=N)", "duplicate a", "'a = {n};\\na = {n};\\nb;'.format(n=N)");
        row("field with no value", "f'''\na;\n{E}b;{E}\nc;'''", "down a", "f'''\n{E}b;{E}\na;\nc;'''");
        row("groups", "f'int a = {N}, b = {M};'", R"(replace int (.*), (.*); -> long \2, \1;)",
            "f'long b = {M}, a = {N};'");
        row("value in the replacement", "f'int a = {N};'", "replace a = 4 -> b = 4", "f'int b = {N};'");
        row("value replaced on purpose", "f'int a = {N};'", "replace a = 4 -> a = 44", "f'int a = 44;'");
        row("computed text", "'a = ' + str(N) + ';\\nb;'", "duplicate a", "Python computes part of this text");
        row("into a plain string", "f'a = {m};\\n' 'b;'", "copy a = {m};|paste b", "The field {m} would not mean");
        row("into the next f-string", "f'a = {m};' f' b;'", "copy a = {m};|paste b", "f'a = {m};' f' a = {m};b;'");
        row("into another format", "'a = {n};'.format(n=N) + ' b = {n};'.format(n=M)", "copy a = 4;|paste b",
            "The field {n} would not mean");
        row("positional deleted", "'a = {};\\nb = {};\\n'.format(x, y)", "delete a", order);
        row("positional swapped", "'a = {};\\nb = {};\\n'.format(N, M)", "down a", order);
        row("positional doubled", "'a = %d;\\nb = %d;\\n' % (x, y)", "duplicate a", order);
        row("past a positional", "'a;\\nb = {};\\n'.format(x)", "down a", "'b = {};\\na;\\n'.format(x)");
        row("shared with %", "'int a;'\nRawKernel(cuda_s)\nprint((cuda_s + '%d') % 3)", "type a ->  % 2", shared);
        row("shared with format", "'int a;'\nRawKernel(cuda_s)\nRawKernel(cuda_s.format())", "type a -> {}", shared);
        row("inside another use's field", "'int a[%d];'\nRawKernel(cuda_s)\nb = cuda_s % 3", "type % -> y", shared);
        row("harmless in both", "'int a;'\nRawKernel(cuda_s)\nb = cuda_s % ()", "type a -> {}",
            "'int a{};'\nRawKernel(cuda_s)\nb = cuda_s % ()");
        row("while dedent drops white space", "dedent(f'''\n  a = {N};\n\n  b = {M};\n  ''')",
            "type a = 4;\n ->   |duplicate b", "dedent(f'''\n  a = {N};\n    \n  b = {M};\n  b = {M};\n  ''')");
        row("typing at two cursors", "f'a = {N};' ' b;'", "type a & b -> {}", "f'a{{}} = {N};' ' b{};'");
        row("one cursor of two in a value", "f'a = {N}4; b;' + str(N * 11)", "type a & ;4 -> x",
            "Python computes this");
        row("a part for each cursor", "f'a = {N}; b = {M}; c; d;'", "copy a = 4; & b = 4;|paste c & d",
            "f'a = {N}; b = {M}; a = {N};c; b = {M};d;'");
        row("two parts at one cursor", "f'''a = {N}; b = {M}; c;'''", "cut a = 4; & b = 4;|paste c",
            "f'''  a = {N};\nb = {M};c;'''");
        row("a line for each cursor", "f'''a = {N};\nb = {M}; c; d;'''", "copy a = 4;\nb = 4;|paste c & d",
            "f'''a = {N};\nb = {M}; a = {N};c; b = {M};d;'''");
        row("one part at two cursors", "f'a = {N}; c; d;'", "copy a = 4;|paste c & d",
            "f'a = {N}; a = {N};c; a = {N};d;'");
        row("two new lines under dedent", "dedent('''\n  a;\n  b;\n  c;\n  ''')",
            "type a; & b; -> \n  |type a;\n   & b;\n   -> x", "dedent('''\n  a;\n    x\n  b;\n    x\n  c;\n  ''')");
    }

    void commands()
    {
        QFETCH(QString, script);
        QFETCH(QString, steps);
        QFETCH(QString, expected);
        const bool isRefusal = !expected.contains(u"cuda_s");
        // In a long script, the analysis lags behind, and what it takes is worked out on another thread.
        for (const QString &padding : {QString(), longComment()}) {
            Pane pane(padding + script);
            const QString result = pane.run(steps);
            QCOMPARE(isRefusal ? result.left(expected.size()) : result.mid(padding.size()), expected);
            QCOMPARE(pane.source() == padding + script, isRefusal);
        }
    }

    void aWholeKernelWithAGuessCanBeCutAndPastedBack()
    {
        const QString script = u"import os\nn = 1 if os.x else 2\ncupy.RawKernel(f'void f() {{ g({n}); }}', 'k')"_s;
        Pane pane(script);
        QVERIFY(pane.apply(pane.cut({Selection::of(pane.model.text().whole())})));
        QVERIFY(pane.apply(pane.paste({Selection::at(0)})));
        QCOMPARE(pane.source(), script);
    }

    void aFieldThatStartsAFormatLeavesItsVariableAlone()
    {
        Pane pane(u"T = 'long'\ncupy.RawKernel('{t} a; {t}'.format(t=T), 'k')"_s);
        QVERIFY(pane.apply(pane.type({Selection::at(0)}, u"const "_s)));
        QVERIFY(pane.apply(pane.type({Selection::at(pane.text().size())}, u" b;"_s)));
        QCOMPARE(pane.source(), u"T = 'long'\ncupy.RawKernel('const {t} a; {t} b;'.format(t=T), 'k')");
    }

    void severalCursorsAreOneStep()
    {
        const QString script = u"cuda_s = f'int a[{n}];' ' int b;'"_s;
        Pane pane(script);
        const Selections cursors = cursorsAt(pane.select(u"a & b"_s), &Selection::caret);
        QVERIFY(pane.apply(pane.type(cursors, u"{}"_s)));
        QVERIFY(pane.model.undo() == cursors);
        QCOMPARE(pane.source(), script);
        QVERIFY(!pane.document->history().canUndo());
        const Selections redone = pane.model.redo();
        QVERIFY(redone == cursorsAt(pane.select(u"a{} & b{}"_s), &Selection::caret));
    }

    void typingOverASelectionIsOneStep_data()
    {
        QTest::addColumn<QString>("selected");
        for (const char *selected : {"thread", "first", "other"})
            QTest::newRow(selected) << selected;
    }

    void typingOverASelectionIsOneStep()
    {
        QFETCH(QString, selected);
        const QString script = u"cuda_s = 'int thread, first, other;'"_s;
        Pane pane(script);
        Selections cursors = pane.select(selected);
        for (const QChar key : u"tin"_s) {
            const Outcome typed = typeText(pane.at(cursors), key);
            QVERIFY(pane.apply(typed.change));
            cursors = typed.cursors.all();
        }
        QCOMPARE(pane.source(), QString(script).replace(selected, u"tin"_s));
        pane.model.undo();
        QCOMPARE(pane.source(), script);
    }

    void selectingLeavesTheFieldsOfTheClipboard()
    {
        Pane pane(u"cuda_s = f'a = {n}; b = {m}; c;'"_s);
        pane.copy(pane.select(u"a = {n};"_s));
        pane.model.noteSelected(pane.find(u"c;"_s));
        QVERIFY(pane.apply(pane.paste(pane.select(u"c;"_s))));
        QCOMPARE(pane.source(), u"cuda_s = f'a = {n}; b = {m}; a = {n};'");
    }

    void typingInALongScriptDoesNotWait()
    {
        Pane pane(longComment() + u"cuda_s = f'int a[{n}]; int b;'"_s);
        for (const QString &names : {u"a & b"_s, u"ax & bx"_s}) {
            const Change change = pane.type(cursorsAt(pane.select(names), &Selection::caret), u"x"_s);
            QVERIFY(!pane.model.mustWaitFor(change));
            QVERIFY(pane.model.apply(change));
        }
        QVERIFY(!pane.model.isSettled());
        QVERIFY(pane.source().endsWith(u"f'int axx[{n}]; int bxx;'"));
    }

    void whatTakesTheEvaluatorWaitsWithoutBlocking()
    {
        Pane pane(longComment() + u"cuda_s = 'int a;'.replace('q', 'r')"_s);
        const Change change = pane.type(pane.select(u"a"_s), u"b"_s);
        QVERIFY(pane.model.mustWaitFor(change));
        QVERIFY(!pane.model.isSettled());
        QVERIFY(pane.apply(change));
        QCOMPARE(pane.text(), u"int b;");
        QVERIFY(!pane.model.apply(pane.type(pane.select(u"b"_s), u"c"_s))); // The analysis is on its way.
    }

    void aCopyFromAKernelThatWasChangingIsNotPasted()
    {
        Pane pane(longComment() + u"cuda_s = 'a = {n}; b;'.format(n=4)"_s);
        const Position value = pane.source().lastIndexOf(u'4');
        QVERIFY(pane.document->apply(Change::of({Extent::at(value, 1), u"5"_s})));
        QVERIFY(pane.run(u"copy a = 4;|paste b"_s).startsWith(u"The kernel was changing"));
    }

    void fieldsKeepTheirMeaningInCPython_data()
    {
        QTest::addColumn<QString>("body");
        const QString lines = u"\nint one = %1;\nint two = %2 + one;\nint three;\n%3 four = %1;\nint five;\n"_s;
        const auto quoted = [](const QString &text) { return u"'''"_s + text + u"'''"_s; };
        QTest::newRow("f-string") << u"src = f"_s + quoted(lines.arg(u"{A}", u"{E}{B}", u"{T}"));
        QTest::newRow("named") << u"src = "_s + quoted(lines.arg(u"{a}", u"{b}", u"{t}")) + u".format(a=A, b=B, t=T)"_s;
        QTest::newRow("positional") << u"src = "_s + quoted(lines.arg(u"{}", u"{}", u"{}")) + u".format(A, B, T, A)"_s;
        QTest::newRow("percent") << u"src = "_s + quoted(lines.arg(u"%d", u"%d", u"%s")) + u" % (A, B, T, A)"_s;
        QTest::newRow("template") << u"src = string.Template("_s + quoted(lines.arg(u"$a", u"${b}", u"$t"))
                                         + u").substitute(a=A, b=B, t=T)"_s;
        QTest::newRow("two strings") << u"one = f"_s + quoted(lines.arg(u"{A}", u"{B}", u"int")) + u"\nsrc = one + f"_s
                                            + quoted(lines.arg(u"{B}", u"{A}", u"{T}"));
        QTest::newRow("shared")
            << u"src = "_s + quoted(lines.arg(u"1", u"2", u"int"))
                   + u"\nb = (src + '%d') % 3\nc = src.format()\nd = string.Template(src).substitute()"_s;
        QTest::newRow("shared fields") << u"t = "_s + quoted(lines.arg(u"{a}", u"{b}", u"%(t)s"))
                                              + u"\nsrc = t.format(a=A, b=B)\nb = t % {'t': T}"_s;
    }

    /// After each command, the script is run with other values. The text must be the pane's, with those values.
    void fieldsKeepTheirMeaningInCPython()
    {
        QFETCH(QString, body);
        constexpr int Shown = 7000;
        constexpr int Other = 9000;
        constexpr int WalksOfEachKind = 25;
        RandomEdits random(static_cast<quint32>(body.size()), Snippets);
        QStringList programs;
        QStringList wanted;
        int madeWithSeveralCursors = 0;
        for (int walk = 0; walk < 2 * WalksOfEachKind; ++walk) {
            Pane pane(withValues(body, Shown));
            for (int step = 0; step < 10; ++step) {
                const Range within = pane.model.kernel()->body;
                const Change change = randomChange(pane, random, Shown, walk < WalksOfEachKind ? 1 : 3);
                QString expected = pane.text();
                if (change.edits.empty() || !pane.apply(change))
                    continue;
                madeWithSeveralCursors += change.isPerCursor && change.edits.size() > 1 ? 1 : 0;
                combined(expected, narrowed(change.edits)).applyTo(expected);
                waitUntilSettled(pane.model);
                QCOMPARE(pane.text(), expected);

                const Offset cursor =
                    pane.text().contains(u"one") ? pane.model.toSource(pane.find(u"one"_s).begin).value_or(-1) : -1;
                const auto scopes = step == 5 && cursor >= 0 ? *RenameQuery(*pane.document, cursor).scopes()
                                                             : std::vector<RenameScope>();
                if (!scopes.empty() && scopes.front().kind == RenameScope::Kind::Kernel) {
                    QVERIFY(pane.document->apply(scopes.front().renamedTo(u"uno"_s, cursor).change));
                    waitUntilSettled(pane.model);
                }
                programs.append(pane.source().replace(withValues({}, Shown).section(u'\n', 1, 1),
                                                      withValues({}, Other).section(u'\n', 1, 1)));
                wanted.append(
                    pane.text().sliced(within.begin).replace(u"7000"_s, u"9000"_s).replace(u"7001"_s, u"9001"_s));
            }
        }
        QVERIFY2(programs.size() > 100, QByteArray::number(programs.size()));
        QVERIFY2(madeWithSeveralCursors > 10, QByteArray::number(madeWithSeveralCursors));
        const QStringList values = valuesInCPython(programs, u"src"_s);
        QCOMPARE(values.size(), programs.size());
        for (int index = 0; index < values.size(); ++index)
            QVERIFY2(values[index] == wanted[index],
                     qPrintable(programs[index] + values[index] + u"\n-- wanted\n"_s + wanted[index]));
    }

    void aLongScriptTakesTheSameEdits_data() { fieldsKeepTheirMeaningInCPython_data(); }

    void aLongScriptTakesTheSameEdits()
    {
        QFETCH(QString, body);
        constexpr int Shown = 7000;
        for (quint32 seed = 0; seed < 4; ++seed) {
            Pane reference(withValues(body, Shown));
            Pane lagging(longComment() + withValues(body, Shown));
            RandomEdits first(seed, Snippets);
            RandomEdits second(seed, Snippets);
            for (int step = 0; step < 15; ++step) {
                const bool isTaken = bool(reference.apply(randomChange(reference, first, Shown, 3)));
                waitUntilSettled(reference.model);
                QCOMPARE(bool(lagging.apply(randomChange(lagging, second, Shown, 3))), isTaken);
                QCOMPARE(lagging.source().mid(longComment().size()), reference.source());
                QCOMPARE(lagging.text(), reference.text());
            }
        }
    }
};

QTEST_GUILESS_MAIN(PaneTest)
#include "panetest.moc"
