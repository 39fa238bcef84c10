#include "editing/typing.h"
#include "support/markedtext.h"

#include <QRegularExpression>
#include <QTest>

using namespace kernelpad;

Q_DECLARE_METATYPE(Language)

namespace {

Outcome outcomeOfKey(const EditContext &context, QChar key)
{
    switch (key.unicode()) {
    case u'\n': return breakLine(context);
    case u'\b': return eraseBackward(context);
    case u'\t': return insertTab(context);
    default: return typeText(context, key);
    }
}

QString unindented(QString text)
{
    static const QRegularExpression indentation(u"^[ \t]+"_s, QRegularExpression::MultilineOption);
    return text.remove(indentation);
}

/// In the rows, ` stands for a double quote.
QString withQuotes(const char *text)
{
    return QString::fromUtf8(text).replace(u'`', u'"');
}

void addColumns()
{
    QTest::addColumn<Language>("language");
    QTest::addColumn<QString>("before");
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QString>("after");
}

auto rowsIn(Language language, const char *frame = "%1")
{
    return [language, frame](const char *name, const char *before, const char *keys, const char *after) {
        QTest::newRow(name) << language << withQuotes(frame).arg(withQuotes(before)) << withQuotes(keys)
                            << withQuotes(frame).arg(withQuotes(after));
    };
}

const auto host = rowsIn(Language::Python);
const auto cuda = rowsIn(Language::Cuda);
const auto mlir = rowsIn(Language::Mlir);
const auto kernel = rowsIn(Language::Python, "cuda_s = ```\nint z;\n%1\n```");
const auto fKernel = rowsIn(Language::Python, "cuda_s = f```\nint z;\n%1\n```");

void checkKeys()
{
    QFETCH(Language, language);
    QFETCH(QString, before);
    QFETCH(QString, keys);
    MarkedText text(before, language);
    for (const QChar key : keys)
        QVERIFY(text.perform(outcomeOfKey(text.context(), key)));
    QTEST(text.marked(), "after");
}

const char *const CudaProgram = R"code(#include <cuda_runtime.h>
#include `common.h`
#define CHECK(x) do { \
    if (!(x)) printf(`failed: %s (line %d\n`, #x, __LINE__); \
} while (0)

/* It's a tile :) of [0, n)
   with `quotes and { */
template <int N>
__global__ void add(const float* a,
                    float* out, int n) { // don't (ever
    const int table[2][2] = {{1, 2}, {3, 1'000}};
    char c = '\'', d = '`', e = '{', f = L'x';
    for (int i = f(g(0)); i < n; ++i)
        if (a[idx[i]] > 0)
            out[i] = fmaxf(
                a[i], 0.f);
        else
        {
            asm volatile(
                `mov.u32 %0, \`x\`;` ``
                : `=r`(n)
            );
        }

    if (n) {
    } else if (c) {
        auto s = R`x(a ` ( b)x`;
    }
}
extern `C` void run() { add<4><<<dim3(1), 2>>>(0, 0, 0); })code";

const char *const PythonProgram = R"code(```A module's `doc` (unbalanced
with ``two`` quotes```
import torch  # it's :( here
def f(a, b=(1, [2, {3: '4'}]),
      c=``, d=''):
    '''One line'''
    s = rb'\'' + `it's (` + f`{a!r:>{b}} {{ {c['k']} }}` + f'{{' + `\\` + f`{a:#x}`
    t = g(h(
        a,
    ), [
        x[0] for x in b])
    if a and \
            b:
        return {
            'k': f`{d[`k`]}`,
        }
    return ``````, `a` `b`, 1 if`x`else 2
)code";

const char *const MlirProgram = R"code(#map = affine_map<(d0)[s0] -> (d0 + s0)>
module attributes {`a.b` = [1, 2]} {
  // It's a function (one
  func.func @`f g`(%a: memref<4xf32>,
                   %i: index) -> (f32) {
    %0 = `my.op`(%a) ({
    ^bb0(%x: f32):
      `my.yield`() {s = `}\`(`} : () -> ()
    }) : (memref<4xf32>) -> f32
    return %0 : f32
  }
}
)code";

} // namespace

class TypingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void brackets_data()
    {
        addColumns();
        host("close", "f|", "([{", "f([{|}])");
        host("type over", "f|", "([a])", "f([a])|");
        host("not before a word", "|a", "(", "(|a");
        host("not in a comment", "# |", "(", "# (|");
        host("not in a string", "'|'", "(", "'(|'");
        host("no typing over in a comment", "f(  # a|)", ")", "f(  # a)|)");
        host("one is missing", "f(g(a|)\nb", ")", "f(g(a)|)\nb");
        host("none is missing", "f(g(a|),\n  b)", ")", "f(g(a)|,\n  b)");
        host("wrap", "‹a| + |b›", "(", "(‹a|) + (|b›)");
        host("blanks are replaced", "a‹  |", "(", "a(|");
        host("backspace", "f|", "([\b", "f(|)");
        host("backspace in a comment", "# (|)", "\b", "# |)");
        host("by each cursor's place", "a|\n# b|\n|c", "(", "a(|)\n# b(|\n(|c");
        cuda("over a closer that Enter moved", "f() |", "{\na;\n}", "f() {\n    a;\n}|");
        cuda("which comes back up", "f|", "(\na)", "f(\n    a)|");
        cuda("not over that of an outer block", "{\n  {\n    |\n}", "}", "{\n  {\n  }|\n}");
        kernel("closing brace", "  f() {\n      a;\n      |", "}", "  f() {\n      a;\n  }|");
        kernel("under a long signature", "f(a,\n  b) {\n    |", "}", "f(a,\n  b) {\n}|");
        kernel("brace under its if", "if (a)\n    |", "{", "if (a)\n{|}");
        host("before the closing quotes", "cuda_s = 'int a; f|'", "(", "cuda_s = 'int a; f(|)'");
    }
    void brackets() { checkKeys(); }

    void quotes_data()
    {
        addColumns();
        host("close", "a = |", "'", "a = '|'");
        host("type over", "a = |", "`b`", "a = `b`|");
        host("escaped", "a = |", "'\\'", "a = '\\'|'");
        host("prefix", "a = rf|", "'", "a = rf'|'");
        host("after a name", "a = xr|", "'", "a = xr'|");
        host("in a comment", "# a |", "'", "# a '|");
        host("in another string", "`a |`", "'", "`a '|`");
        host("triple", "a = r|", "```", "a = r```|```");
        host("over a triple", "a = |", "'''b'''", "a = '''b'''|");
        host("a passed quote was content", "```a |```", "`b", "```a `b|```");
        host("and before Enter", "```a |```", "``\n", "```a ``\n|```");
        host("backspace takes back the passing", "```a|```", "`\b", "```a|```");
        host("backspace", "a = |", "'\b", "a = |");
        host("backspace in a triple", "a = |", "'''\b", "a = |");
        host("backspace between strings", "'a'|'b'", "\b", "'a|'b'");
        host("wrap", "‹a|", "'", "'‹a|'");
        host("swap", "‹'|a", "`", "`|a");
        cuda("character", "c = |", "'", "c = '|'");
        cuda("digit separator", "1|", "'000 + (", "1'000 + (|)");
        cuda("in a block comment", "/* a\n |\n*/", "'", "/* a\n '|\n*/");
        mlir("no apostrophes", "|", "'", "'|");
        kernel("in a kernel", "f(|)", "`", "f(`|`)");
        kernel("by its comments", "// a |", "'", "// a '|");
        kernel("no third from a partner", "f(`a`|)", "`", "f(`a``|)");
        host("no partner that ends the literal", "cuda_s = 'int a = |;'", "'", "cuda_s = 'int a = '|;'");
        host("the other kind", "cuda_s = 'int a; f(|)'", "`", "cuda_s = 'int a; f(`|`)'");
        host("wrap within the same quotes", "cuda_s = `int a; f(‹b|);`", "`", "cuda_s = `int a; f(\\`‹b|\\`);`");
        host("wrap at the end", "cuda_s = r```int a;\n#include ‹b|```", "`", "cuda_s = r```int a;\n#include `‹b|` ```");
    }
    void quotes() { checkKeys(); }

    void formattedKernels_data()
    {
        addColumns();
        fKernel("field", "a[|];", "{N}", "a[{N}|];");
        fKernel("block", "f() |", "{{", "f() {{|}}");
        fKernel("whole block", "f() |", "{{\na;\n}}", "f() {{\n    a;\n}}|");
        fKernel("Enter doubles", "f() |", "{\n", "f() {{\n    |\n}}");
        fKernel("as in plain C++", "f() |", "{\na;\n}\n", "f() {{\n    a;\n}}\n|");
        fKernel("field in a block", "a = |;", "{{{N}}}", "a = {{{N}}}|;");
        fKernel("under its if", "if (a)\n    |", "{{", "if (a)\n{{|}}");
        fKernel("field in a string", "f(`|`);", "{N", "f(`{N|}`);");
        fKernel("brace in a string", "f(`|`);", "{{", "f(`{{|`);");
        fKernel("Python in a field", "a = |;", "{d['", "a = {d['|']};");
        fKernel("backspace in a block", "f() |", "{{\b", "f() |");
        fKernel("backspace in a field", "f() |", "{\b", "f() |");
        fKernel("wrap a name", "a[‹N|];", "{", "a[{‹N|}];");
        fKernel("wrap a statement", "‹a();|", "{", "{{‹a();|}}");
        kernel("not without the f", "f() |", "{\n", "f() {\n    |\n}");
    }
    void formattedKernels() { checkKeys(); }

    void indenting_data()
    {
        addColumns();
        host("block", "if a:  # why|", "\n", "if a:  # why\n    |");
        host("after return", "def f():\n  return 1|", "\n", "def f():\n  return 1\n|");
        host("after a long return", "if a:\n  return f(1,\n    2)|", "\n", "if a:\n  return f(1,\n    2)\n|");
        host("open bracket", "f(a,|)", "\nb,\n", "f(a,\n    b,\n    |)");
        host("back after it", "f(a,\n    b)|", "\n", "f(a,\n    b)\n|");
        host("long signature", "def f(a,\n      b):\n    c\ndef g(a,\n    b):|", "\n",
             "def f(a,\n      b):\n    c\ndef g(a,\n    b):\n    |");
        host("backslash", "a = |", "\\\nb + \\\nc\n", "a = \\\n    b + \\\n    c\n|");
        host("colon in a string", "'''\nArgs:|\n'''", "\n", "'''\nArgs:\n|\n'''");
        host("after a literal", "if a:\n  s = '''\nb\n'''|", "\n", "if a:\n  s = '''\nb\n'''\n  |");
        host("empty line in Python", "if a:\n  b\n|\n", "\n", "if a:\n  b\n\n|\n");
        host("no trailing blanks", "if a:\n    |", "\n", "if a:\n\n    |");
        host("backspace", "if a:\n    if b:\n        |", "\b", "if a:\n    if b:\n    |");
        host("tab stop", "a|", "\t", "a   |");
        host("tab after a wide character", "漢|", "\t", "漢  |");
        host("tab on lines", "‹a\n\nb\n|c", "\t", "‹    a\n\n    b\n|c");
        host("kernel has its own tabs", "if a:|\n  b\ncuda_s = '''\nf() {\n\tif (a) {|\n'''", "\n",
             "if a:\n  |\n  b\ncuda_s = '''\nf() {\n\tif (a) {\n\t\t|\n'''");
        kernel("between braces", "void f() {|}", "\n", "void f() {\n    |\n}");
        kernel("label is no block", "case 1:|", "\n", "case 1:\n|");
        kernel("brace in a comment", "int a; // {|", "\n", "int a; // {\n|");
        kernel("body without braces", "if (f(a)) // why|", "\n", "if (f(a)) // why\n    |");
        kernel("after a body behind a pragma", "for (;;)\n  #pragma unroll\n  for (;;)\n    b;|", "\n",
               "for (;;)\n  #pragma unroll\n  for (;;)\n    b;\n|");
        kernel("after such a body", "for (;;)\n  if (a)\n    b;|", "\n", "for (;;)\n  if (a)\n    b;\n|");
        kernel("empty line in a block", "f() {\n  a;\n|\n}", "\n", "f() {\n  a;\n\n  |\n}");
        cuda("else", "if (a) {\n} else|", "\n", "if (a) {\n} else\n    |");
        cuda("long condition", "|", "if (a &&\nb)\nc;\n", "if (a &&\n    b)\n    c;\n|");
        cuda("macro", "|", "#define A \\\nb \\\nc\n", "#define A \\\n    b \\\n    c\n|");
        mlir("region", "module {|}", "\n", "module {\n    |\n}");
        mlir("block label", "^bb0(%a: i32):|", "\n", "^bb0(%a: i32):\n    |");
        mlir("operands", "call @f(%a,|)", "\n", "call @f(%a,\n    |)");
    }
    void indenting() { checkKeys(); }

    void knowsAKernelFarFromItsQuotes()
    {
        MarkedText text(u"cuda_s = f'''\n%1void f() |\n'''"_s.arg(u"int a; // it's long\n"_s.repeated(4000)));
        for (const QChar key : u"{\n"_s)
            QVERIFY(text.perform(outcomeOfKey(text.context(), key)));
        QCOMPARE(text.marked().section(u"void"_s, 1), u" f() {{\n    |\n}}\n'''");
    }

    void programsComeOutAsTyped_data()
    {
        QTest::addColumn<Language>("language");
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("keysPerAnalysis");
        const QString code = withQuotes(CudaProgram);
        QString doubled = QString(code).replace(u'{', u"{{"_s).replace(u'}', u"}}"_s);
        doubled.replace(u"1, 2"_s, u"{N}, {sizes['n']:d}"_s).replace(u"a tile"_s, u"a {TILE}"_s);
        QTest::newRow("CUDA") << Language::Cuda << code << 1;
        QTest::newRow("MLIR") << Language::Mlir << withQuotes(MlirProgram) << 1;
        for (const int keys : {1, 7, 10'000}) {
            const auto row = [keys](const char *name, const QString &program) {
                QTest::addRow("%s, analysed every %d", name, keys) << Language::Python << program << keys;
            };
            row("Python", withQuotes(PythonProgram));
            row("raw kernel", withQuotes("cuda_src = r```\n%1\n```\nf(cuda_src)").arg(code));
            row("apostrophes", withQuotes("load_inline('m', cuda_sources=[r'''%1'''])").arg(code));
            row("f-string kernel", withQuotes("cuda_src = rf```\n%1\n```\n").arg(doubled));
            row("one-line kernel", withQuotes(R"(cuda_src = `void f() { g(\`a)\`, 'b'); }\n`)"));
        }
    }

    void programsComeOutAsTyped()
    {
        QFETCH(Language, language);
        QFETCH(QString, program);
        QFETCH(int, keysPerAnalysis);
        program = unindented(program);
        MarkedText text(QString(), language);
        for (int count = 1; const QChar key : program) {
            QVERIFY(text.perform(outcomeOfKey(text.context(), key)));
            if (language == Language::Python && count % keysPerAnalysis == 0)
                text.analyseAgain();
            QCOMPARE(unindented(text.plain().first(text.cursors.main().caret)).right(60),
                     program.first(count).right(60));
            ++count;
        }
        QCOMPARE(text.plain().sliced(text.cursors.main().caret), QString());
        QCOMPARE(unindented(text.plain()), program);
    }

    void quotesOfAKernelLeaveItsLiteralWhole()
    {
        MarkedText text(withQuotes("cuda_src = r```int a;\n|```"));
        for (const QChar key : withQuotes("#include `a.h`\nextern `C` void f() { g(``, `b`); }")) {
            QVERIFY(text.perform(outcomeOfKey(text.context(), key)));
            text.analyseAgain();
            QCOMPARE(text.model.colouring().analysis()->literals.at(0).range.end, text.plain().size());
        }
    }

    void oneUndoTakesAWordAtEveryCursor()
    {
        MarkedText text(u"a|\nb|\nc|"_s);
        for (const QChar key : u"xy("_s) {
            const Outcome outcome = typeText(text.context(), key);
            QVERIFY(outcome.change.isTyping && outcome.change.isPerCursor && !outcome.change.isPaste);
            QVERIFY(text.perform(outcome));
        }
        QCOMPARE(text.model.undo().size(), std::size_t(3));
        QCOMPARE(text.plain(), u"a\nb\nc");
    }
};

QTEST_GUILESS_MAIN(TypingTest)
#include "typingtest.moc"
