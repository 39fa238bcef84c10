#include "document/recordbrowser.h"
#include "editing/cellcommands.h"
#include "support/documents.h"
#include "support/livetools.h"
#include "support/randomedits.h"
#include "support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace kernelpad;

namespace {

QByteArray sample()
{
    QFile file(QStringLiteral(SOURCE_DIR "/tests/cases/notebooks/course.ipynb"));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString textOf(const TextModel &model)
{
    return model.text().slice(model.text().whole());
}

Extent extentOf(const TextModel &model, QStringView text)
{
    return Extent::at(textOf(model).indexOf(text), text.size());
}

/// Through Qt's own reader.
QStringList sourcesIn(const QByteArray &json)
{
    QStringList sources;
    const QJsonArray cells = QJsonDocument::fromJson(json)[u"cells"].toArray();
    for (const auto &cell : cells)
        sources.append(cell[u"source"].toVariant().toStringList().join(QString()).replace(u"\r\n"_s, u"\n"_s));
    return sources;
}

QStringList sourcesOf(const TextModel &model)
{
    QStringList sources;
    for (const Cells::Block &block : model.colouring().cells().blocks()) {
        if (!block.isOutput())
            sources.append(model.text().slice(block.body));
    }
    return sources;
}

bool runAt(Document &document, Position caret, const EditCommand &command)
{
    const Outcome outcome = command({document.text(), document.colouring(), Selection::at(caret), {}});
    return outcome.change.edits.empty() || document.apply(outcome.change);
}

bool passesNbformat(const QString &path)
{
    const QString script = u"import json, nbformat, sys; nbformat.validate(json.load(open(sys.argv[1])))"_s;
    return QProcess::execute(u"/usr/bin/python3"_s, {u"-W"_s, u"error"_s, u"-c"_s, script, path}) == 0;
}

} // namespace

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads raw literals that hold quotes.
class NotebookTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void changesOnlyTheEditedSource_data()
    {
        for (const char *column : {"source", "old", "typed", "saved"})
            QTest::addColumn<QString>(column);
        QTest::newRow("a word") << "[\"a = 1\\n\", \"b\"]"
                                << "1"
                                << "22"
                                << "[\"a = 22\\n\", \"b\"]";
        QTest::newRow("a new line") << "[\"a\\n\", \"b\"]"
                                    << "a"
                                    << "a\nc"
                                    << "[\"a\\n\", \"c\\n\", \"b\"]";
        QTest::newRow("a last break") << "[\"a\"]"
                                      << "a"
                                      << "a\n"
                                      << "[\"a\\n\"]";
        QTest::newRow("after the last break") << "[\"a\\n\"]"
                                              << "a\n"
                                              << "a\nb"
                                              << "[\"a\\n\", \"b\"]";
        QTest::newRow("joined lines") << "[\"a\\n\", \"b\"]"
                                      << "a\nb"
                                      << "ab"
                                      << "[\"ab\"]";
        QTest::newRow("one string") << "\"a\\nb\""
                                    << "b"
                                    << "c\nd"
                                    << "\"a\\nc\\nd\"";
        QTest::newRow("emptied") << "[\"a\"]"
                                 << "a"
                                 << ""
                                 << "[]";
        QTest::newRow("escapes stay") << "[\"\\u003ca\\/\\u00E9\"]"
                                      << "a"
                                      << "b<"
                                      << "[\"\\u003cb\\u003c\\/\\u00E9\"]";
        QTest::newRow("ASCII stays ASCII") << "[\"\\u00e9a\"]"
                                           << "a"
                                           << "ü😀"
                                           << "[\"\\u00e9\\u00fc\\ud83d\\ude00\"]";
        QTest::newRow("UTF-8 stays UTF-8") << "[\"😀a\"]"
                                           << "a"
                                           << "ü\"\\"
                                           << "[\"😀ü\\\"\\\\\"]";
        QTest::newRow("CRLF") << "[\"a\\r\\n\", \"b\"]"
                              << "b"
                              << "b\nc"
                              << "[\"a\\r\\n\", \"b\\r\\n\", \"c\"]";
    }

    void changesOnlyTheEditedSource()
    {
        QFETCH(QString, source);
        QFETCH(QString, old);
        QFETCH(QString, typed);
        QFETCH(QString, saved);
        const QString frame = u"{\"z\": 1.50, \"cells\": [{\"source\": %1, \"cell_type\": \"raw\", \"x\": NaN}]}\r\n"_s;
        const Scratch scratch;
        const auto document = loaded(scratch.write(u"a.IPYNB"_s, "\xef\xbb\xbf" + frame.arg(source).toUtf8()));
        QVERIFY(replaceIn(*document, extentOf(*document, old), typed));
        QVERIFY(document->save());
        QCOMPARE(scratch.read(u"a.IPYNB"_s), "\xef\xbb\xbf" + frame.arg(saved).toUtf8());
    }

    void keepsEditsWithinACell()
    {
        const Scratch scratch;
        const auto document = loaded(scratch.write(u"a.ipynb"_s, sample()));
        const QString before = textOf(*document);
        const Extent source = document->colouring().cells().cell(2)->body;
        QVERIFY(!replaceIn(*document, {source.begin - 1, source.begin}, {}));
        QVERIFY(!replaceIn(*document, {source.end, source.end + 1}, {}));
        QVERIFY(!replaceIn(*document, {source.begin, source.end + 1}, {}));
        QVERIFY(!replaceIn(*document, document->text().whole(), u"x"_s));
        QVERIFY(!replaceIn(*document, extentOf(*document, u"is undefined"), u"x"_s));
        QVERIFY(!replaceIn(*document, Extent::at(source.begin), CellBar().text() + u'\n'));
        QCOMPARE(textOf(*document), before);
        const Position lastLine = document->text().lineStart(document->text().lineAt(source.end));
        QVERIFY(replaceIn(*document, {lastLine, source.end + 1}, {}));
    }

    void survivesRandomEditsAndTheirUndoing()
    {
        NEED_TOOL("nbformat", passesNbformat(QStringLiteral(SOURCE_DIR "/tests/cases/notebooks/course.ipynb")));
        const Scratch scratch;
        const auto document = loaded(scratch.write(u"a.ipynb"_s, sample()));
        RandomEdits random(7, {u"x"_s, u"\n"_s, u"\"\\"_s, u"é😀\n\t"_s, u"\n\n"_s});
        const std::vector<EditCommand> commands{
            [](auto &context) { return addCell(context, CellBar::Kind::Code, false); },
            [](auto &context) { return addCell(context, CellBar::Kind::Markdown, true); }, deleteCell,
            [](auto &context) { return moveCell(context, true); },
            [](auto &context) { return moveCell(context, false); }};
        for (int step = 1; step <= 300; ++step) {
            const TextEdit edit = random.next(textOf(*document));
            if (step % 5 == 0)
                QVERIFY(runAt(*document, edit.range.begin, commands[random.below(countOf(commands))]));
            else
                replaceIn(*document, edit.range, edit.text);
            if (step % 10 == 0) {
                QVERIFY(document->save());
                QCOMPARE(sourcesIn(scratch.read(u"a.ipynb"_s)), sourcesOf(*document));
                QCOMPARE(sourcesOf(*loaded(document->path())), sourcesOf(*document));
            }
        }
        QVERIFY(passesNbformat(document->path()));
        while (document->history().canUndo())
            document->undo();
        QVERIFY(document->save());
        QCOMPARE(scratch.read(u"a.ipynb"_s), sample());
    }

    void aDraftFindsItsCellsAgain()
    {
        const Scratch scratch;
        const auto document = loaded(scratch.write(u"a.ipynb"_s, sample()));
        QVERIFY(runAt(*document, 0, [](auto &context) { return moveCell(context, false); }));
        QVERIFY(runAt(*document, 0, [](auto &context) { return addCell(context, CellBar::Kind::Code, true); }));
        QVERIFY(document->save());
        QVERIFY(replaceIn(*document, extentOf(*document, u"gain"), u"factor"_s));
        const auto recovered = Document::recovered(restored(*draftOf(document->unsaved())));
        QVERIFY(recovered->saveAs(scratch.path(u"b.ipynb"_s)));
        QVERIFY(document->save());
        QCOMPARE(scratch.read(u"b.ipynb"_s), scratch.read(u"a.ipynb"_s));
    }

    void opensBrokenJsonAsText()
    {
        const Scratch scratch;
        const auto document = loaded(scratch.write(u"a.ipynb"_s, "{\n \"cells\": [\n<<<<<<< HEAD\n]}"));
        QCOMPARE(document->language(), Language::Text);
        QVERIFY2(document->notebookFault().contains(u"line 3"), qPrintable(document->notebookFault()));
        scratch.write(u"a.ipynb"_s, sample());
        document->checkDisk();
        QCOMPARE(document->language(), Language::Notebook);
        QCOMPARE(sourcesOf(*document), sourcesIn(sample()));
    }

    void stepsThroughRecords()
    {
        const Scratch scratch;
        QByteArray rows;
        for (int row = 1; row <= 450; ++row)
            rows +=
                row == 3 ? "{broken\n" : "{\"code\": \"\\n__global__ void k" + QByteArray::number(row) + "() {}\"}\n";
        const QString path = scratch.write(u"rows.jsonl"_s, rows);
        QVERIFY(seemsKernelDataSet(path));
        QVERIFY(!seemsKernelDataSet(scratch.write(u"settings.json"_s, "{\"a\": \"__global__ \"}")));
        const auto document = RecordBrowser::open(path);
        RecordBrowser &records = *RecordBrowser::of(document.get());
        QTRY_VERIFY(textOf(*document).contains(u"k1("));
        QVERIFY(!replaceIn(*document, extentOf(*document, u"k1"), u"x"_s));
        QVERIFY(!document->save());
        records.show(3);
        QVERIFY(records.caption().contains(u"not valid JSON at line 3"));
        records.show(1000);
        QTRY_COMPARE(records.caption(), u"Record 450, the last."_s);
        for (int row = 449; row > 200; --row) {
            records.step(true);
            QTRY_VERIFY(textOf(*document).contains(u"k%1("_s.arg(row)));
        }
        QCOMPARE(document->analysis()->kernels.size(), 1U);
    }
};
// NOLINTEND(modernize-raw-string-literal)

QTEST_GUILESS_MAIN(NotebookTest)
#include "notebooktest.moc"
