#include "support/colouredsample.h"
#include "syntax/colourscheme.h"

#include <KSyntaxHighlighting/Format>

#include <QFile>
#include <QMetaEnum>
#include <QTest>

using namespace kernelpad;

namespace {

/// "language Style" if the token's first occurrence has one look throughout, else all of its looks.
QString lookOf(const QString &code, Language language, const QString &token)
{
    ColouredSample sample(code, language);
    const auto begin = static_cast<Offset>(code.indexOf(token));
    QStringList looks;
    for (Offset at = begin; begin >= 0 && at < begin + token.size(); ++at) {
        const Span span = sample.spanAt(at);
        looks.append(infoOf(span.language).id.toString() + u' '
                     + QLatin1StringView(QMetaEnum::fromType<Style>().valueToKey(span.style)));
    }
    looks.removeDuplicates();
    return looks.join(u", ");
}

double contrastOf(const QColor &first, const QColor &second)
{
    const auto luminance = [](const QColor &colour) {
        const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF())
               + 0.05;
    };
    return std::max(luminance(first), luminance(second)) / std::min(luminance(first), luminance(second));
}

/// The spans of one line after another, by the definition that KSyntaxHighlighting ships.
class StockPython : KSyntaxHighlighting::AbstractHighlighter
{
public:
    StockPython() { setDefinition(Lexer::forThisThread().repository().definitionForName(u"Python"_s)); }

    Spans lex(QStringView line)
    {
        m_state = highlightLine(line, m_state);
        return std::exchange(m_spans, {});
    }

private:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format) override
    {
        appendSpan(m_spans, {Range::at(offset, length), Language::Python, format.textStyle()});
    }

    LexerState m_state;
    Spans m_spans;
};

} // namespace

class ColouringTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void definitions_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QStringList>("row");
        for (const QString &language :
             {u"cuda"_s, u"hip"_s, u"mlir"_s, u"metal"_s, u"ptx"_s, u"sass"_s, u"amdgcn"_s, u"llvm"_s}) {
            QFile file(QStringLiteral(SOURCE_DIR "/tests/cases/syntax/%1.tsv").arg(language));
            QVERIFY(file.open(QIODevice::ReadOnly));
            int line = 0;
            for (const QString &row : QString::fromUtf8(file.readAll()).split(u'\n', Qt::SkipEmptyParts))
                QTest::addRow("%s.tsv:%d", qPrintable(language), ++line)
                    << language << QString(row).replace(u'⏎', u'\n').split(u'\t');
        }
    }

    void definitions()
    {
        QFETCH(QString, language);
        QFETCH(QStringList, row);
        QCOMPARE(lookOf(row[0], languageNamed(language).value(), row[1]), language + u' ' + row[2]);
    }

    void everyLanguageHasADefinition()
    {
        const auto &repository = Lexer::forThisThread().repository();
        for (const LanguageInfo &info : allLanguages().subspan(1))
            QVERIFY2(repository.definitionForName(info.definition.toString()).isValid(),
                     qPrintable(info.id.toString()));
        QCOMPARE(repository.definitionForFileName(u"a.cu"_s).name(), u"CUDA");
    }

    void pythonLooksAsInTheStockDefinition_data()
    {
        QTest::addColumn<QString>("code");
        QTest::newRow("words") << "from a import b as f\nclass A(B):\n def __init__(self, r): raise KeyError(len(r))";
        QTest::newRow("soft keywords") << "match x:\n case [1, _]: yield from match\nmatch = case";
        QTest::newRow("operators") << "@a.b\nif (n := a @ b) >= ~c: d[1:] //= {e: f}; g = \\\n 'h' $ é";
        QTest::newRow("numbers") << "0 00 07 10 1_0 1. .5 1.5 1.5e3 1e-3 2j 1.j 0xf 0b1 1x 1.5x 1..real a1 a.b2";
        QTest::newRow("prefixes") << "x = f'{a!r}', Rb'[', r'(a)+', u'%s', fr'{b}', bf'c', xr'd'";
        QTest::newRow("strings that start lines") << "'a'\nr'b'\nf'c'\n(\n'd',\nr'e')\n[\n'''f''']\n{\n'g': 1}";
        QTest::newRow("comments") << "# A GPU: {x} TODO y # noqa: E1\n#### {{{\n#\n# kate: tab-width 4;";
        QTest::newRow("licence") << "# SPDX-License-Identifier: MIT";
        QTest::newRow("docstring") << "\"\"\"One \"two\"\n\n  NOTE three\\n four\n  five\"\"\" + x";
    }

    void pythonLooksAsInTheStockDefinition()
    {
        QFETCH(QString, code);
        StockPython stock;
        LexerState state;
        Spans spans;
        for (const QString &line : code.split(u'\n')) {
            state = Lexer::forThisThread().lex(Language::Python, line, state, spans);
            QVERIFY2(spans == stock.lex(line), qPrintable(line));
        }
    }

    void embedded_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("token");
        QTest::addColumn<QString>("look");
        const auto row = [](const char *name, const char *code, const char *token, const char *look) {
            QTest::newRow(name) << code << token << look;
        };
        row("kernel", "s = '__global__ void k() {}'", "__global__", "cuda Keyword");
        row("quotes stay Python", "s = '__global__ void k() {}'", "'", "python String");
        row("call below", "s = '''\nint a;\n'''\nload_inline('m', [], s)", "int", "cuda DataType");
        row("open comment ends at the quote", "cuda_s = '''int a; /* open\n'''\nreturn", "return",
            "python ControlFlow");
        row("open string ends at the quote", "cuda_s = 'int a;\\nf(\"open'; import x", "import", "python Import");
        row("field", "cuda_s = f'int a = {len(b)};'", "len", "python BuiltIn");
        row("after a field", "cuda_s = f'int a = {b // 2}; float c;'", "float", "cuda DataType");
        row("field in a comment", "cuda_s = f'int a; // {b} more'", "more", "cuda Comment");
        row("doubled braces", "cuda_s = f'void f() {{ return; }}'", "{{", "cuda Normal");
        row("escaped quotes", R"(cuda_s = "f(\"text\"); int a;")", "text", "cuda String");
        row("after escaped quotes", R"(cuda_s = "f(\"a\\n\"); int a;")", "int", "cuda DataType");
        row("escaped line break ends a comment", R"(cuda_s = "// a\nint b;")", "int", "cuda DataType");
        row("state crosses literals", "cuda_s = ('int a; /* one;'\n  'two(); */ int b;')", "two", "cuda Comment");
        row("statement split by +", "cuda_s = '''int a; // x = ''' + f'{n}' + ''' rest;\nint b;'''", "rest",
            "cuda Comment");
        row("format field", "cuda_s = 'int a = {n};'.format(n=1)", "{n}", "python SpecialChar");
        row("continued single quotes", "cuda_s = 'int a;\\\nint b;\\\nint c;'\nimport x", "import", "python Import");
        row("mlir", "s = f'%0 = arith.addi %a, %b : tensor<{n}xi32>'", "arith.addi", "mlir Function");
        row("nested f-string", "cuda_s = f\"int a = {f\"{b}\"}; float c;\"\nimport x", "float", "cuda DataType");
    }

    void embedded()
    {
        QFETCH(QString, code);
        QFETCH(QString, token);
        QTEST(lookOf(code, Language::Python, token), "look");
    }

    void giantLineKeepsItsEnds()
    {
        const QString code =
            u"%0 = arith.constant dense<\"0x%1\"> : tensor<4xf32>"_s.replace(u"%1"_s, QString(500'000, u'A'));
        QCOMPARE(lookOf(code, Language::Mlir, u"tensor"_s), u"mlir DataType");
        QCOMPARE(ColouredSample(code, Language::Mlir).spanAt(250'000).style, Style::String);
    }

    void recurringLineFollowsItsStateAndLanguage()
    {
        Lexer &lexer = Lexer::forThisThread();
        Spans spans;
        const LexerState inComment = lexer.lex(Language::Cuda, u"/*", {}, spans);
        const auto lookOf = [&](Language language, const LexerState &state) {
            const bool staysInComment = lexer.lex(language, u"threadIdx", state, spans) == inComment;
            return std::tuple(spans.at(0).language, spans.at(0).style, staysInComment);
        };
        constexpr int Repeats = 4;
        for (int round = 0; round < Repeats; ++round)
            QCOMPARE(lookOf(Language::Cuda, inComment), std::tuple(Language::Cuda, Style::Comment, true));
        for (int round = 0; round < Repeats; ++round)
            QCOMPARE(lookOf(Language::Cuda, {}), std::tuple(Language::Cuda, Style::BuiltIn, false));
        for (int round = 0; round < Repeats; ++round)
            QCOMPARE(lookOf(Language::Python, {}), std::tuple(Language::Python, Style::Normal, false));
    }

    void themesAreReadable()
    {
        for (const bool isDark : {false, true}) {
            const ColourScheme scheme = ColourScheme::standard(isDark);
            QCOMPARE(scheme.isDark(), isDark);
            for (const ColourScheme::Look &look : scheme.looks)
                QVERIFY2(contrastOf(look.colour, scheme.currentLine) >= 4.5, qPrintable(look.colour.name()));
        }
    }
};

QTEST_GUILESS_MAIN(ColouringTest)
#include "colouringtest.moc"
