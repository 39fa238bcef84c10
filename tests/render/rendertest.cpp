#include "render/ansirenderer.h"
#include "render/htmlrenderer.h"
#include "render/jsonrenderer.h"
#include "render/parallel.h"
#include "support/colouredsample.h"

#include <QMetaEnum>
#include <QTest>
#include <QThreadPool>
#include <QXmlStreamReader>

using namespace kernelpad;

namespace {

QString rendered(const Renderer &renderer, const QString &code, Language language, std::optional<Range> range = {})
{
    ColouredSample sample(code, language);
    return renderer.render(sample.colouring, range.value_or(Range{0, lengthOf(code)}));
}

QString textOfHtml(const QString &html)
{
    QXmlStreamReader reader(html);
    reader.readNextStartElement();
    return reader.readElementText(QXmlStreamReader::IncludeChildElements)
           + (reader.hasError() ? reader.errorString() : QString());
}

} // namespace

class RenderTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void htmlKeepsTheText_data()
    {
        QTest::addColumn<QString>("code");
        QTest::newRow("markup") << "s = '</pre><script>alert(\"x\")</script>&amp;'";
        QTest::newRow("blank lines") << "\n\n  a\n\n\tb  \n";
        QTest::newRow("kernel") << "s = '''\n__global__ void k() { f<<<1, 2>>>(a && b); }\n'''";
        QTest::newRow("accents") << "# é 😀 \u00a0";
    }

    void htmlKeepsTheText()
    {
        QFETCH(QString, code);
        const QString html = rendered(HtmlRenderer(ColourScheme::standard(false)), code, Language::Python);
        QCOMPARE(textOfHtml(html), code);
        QCOMPARE(html.count(u"<pre"_s), 1);
        QVERIFY(!html.contains(u"&nbsp;") && !html.contains(u"class="));
    }

    void selectionInsideARegionKeepsItsColours()
    {
        const ColourScheme scheme = ColourScheme::standard(false);
        const QString code = u"cuda_s = '''\nint a; /* one\ntwo three */\n'''"_s;
        const QString html = rendered(HtmlRenderer(scheme), code, Language::Python,
                                      Range::at(static_cast<Offset>(code.indexOf(u"three")), 5));
        QVERIFY2(
            html.contains(u"<span style=\"color:%1\">three</span>"_s.arg(scheme.look(Style::Comment).colour.name())),
            qPrintable(html));
        QCOMPARE(textOfHtml(html), u"three");
    }

    void lineNumbers()
    {
        QCOMPARE(textOfHtml(rendered(HtmlRenderer(ColourScheme::standard(true), 10), u"a\nb\nc\n"_s, Language::Text,
                                     Range{2, 6})),
                 u" 2  b\n 3  c\n");
    }

    void terminalObeysNothingInTheText()
    {
        QCOMPARE(rendered(AnsiRenderer(ColourScheme::standard(true)), u"a\x1b[2J\t\u009b\n"_s, Language::Text),
                 u"a␛[2J\t\ufffd\n");
    }

    void everyStyleCanBeRendered()
    {
        QCOMPARE(StyleCount, std::size_t(QMetaEnum::fromType<Style>().keyCount()));
        QVERIFY(rendered(JsonRenderer(u"a.py"_s), u"1j"_s, Language::Python).contains(u"\"Others\""));
    }

    void parallelRenderingEqualsOnePass_data()
    {
        QTest::addColumn<QString>("unit");
        QTest::newRow("kernels") << "def f(x):\n    '''Doc\n    '''\n    s = '''\n__global__ void k() {}\n'''\n\n";
        QTest::newRow("kernel within a line") << "def f(x):\n    g(x,\n      '__global__ void k() {}')\n\n";
        QTest::newRow("cuts within a string") << u"s = '''%1'''\n"_s.arg(u"\n\ndef f(): 'a'"_s.repeated(6000));
        QTest::newRow("misleading quotes") << "def f():\n    q = \"'''\"\n    s = '''\n'a' # b\n'''\n\n";
        QTest::newRow("lines after a string") << "def f():\n    g('''\n''',\n    'a',\n    )\n\n";
    }

    void parallelRenderingEqualsOnePass()
    {
        QFETCH(QString, unit);
        const IndexedText text(unit.repeated(300'000 / unit.size()));
        const JsonRenderer renderer(u"a.py"_s);
        const auto analyseOncePrerendered = [&text] {
            for (QThreadPool *helpers : QCoreApplication::instance()->findChildren<QThreadPool *>())
                helpers->waitForDone();
            return analyse(text.string());
        };
        QByteArray output;
        renderInParallel(renderer, text, Language::Python, analyseOncePrerendered, [&output](QByteArrayView bytes) {
            output.append(bytes);
            return true;
        });
        QVERIFY(output == rendered(renderer, text.string(), Language::Python).toUtf8());
    }

    void jsonCountsCharacters()
    {
        QCOMPARE(rendered(JsonRenderer(u"a\".cu"_s), u"/*😀*/int\n\n"_s, Language::Cuda),
                 u"{\"file\":\"a\\\".cu\",\"line\":1,\"spans\":[{\"column\":1,\"length\":5,\"language\":\"cuda\","
                 u"\"style\":\"Comment\"},"
                 u"{\"column\":6,\"length\":3,\"language\":\"cuda\",\"style\":\"DataType\"}]}"
                 u"\n"
                 u"{\"file\":\"a\\\".cu\",\"line\":2,\"spans\":[]}"
                 u"\n");
    }
};

QTEST_GUILESS_MAIN(RenderTest)
#include "rendertest.moc"
