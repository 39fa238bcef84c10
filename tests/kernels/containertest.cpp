#include "kernels/writeback.h"
#include "support/celltext.h"

#include <QTest>

using namespace kernelpad;

namespace {

/// "language:body" for each kernel that has any, with ? after one that is not exact.
QString kernelsOf(const Analysis &analysis)
{
    QStringList found;
    for (const Kernel &kernel : analysis.kernels) {
        if (!kernel.body.isEmpty())
            found.append(u"%1:%2%3"_s.arg(infoOf(kernel.language).id, kernel.body.of(kernel.text.string()),
                                          kernel.isExact ? u"" : u"?"));
    }
    return found.join(u" | ");
}

} // namespace

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads raw literals that hold quotes.
class ContainerTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void readsCells_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("kernels");
        QTest::addColumn<int>("errors");
        const auto row = [](const char *name, const char *cells, const char *kernels, int errors = 0) {
            QTest::newRow(name) << QString::fromUtf8(cells) << QString::fromUtf8(kernels) << errors;
        };
        row("across cells", "s = 'int a;'\n--\ndef f(x):\n  load_inline('m', x)\n--\nf(s)", "cpp:int a;");
        row("magics", "!ls 'x\n%cd \"y\nif x:\n  !rm a \\\n (b\nv = !ls\nf?\nload_inline('m', 'int a;')", "cpp:int a;");
        row("no magic in a string", "load_inline('m', '''a\n% b;\n!c;''')", "cpp:a\n% b;\n!c;");
        row("no magic in brackets", "load_inline('m', ('int %s;'\n  % 'a'))", "cpp:int a;");
        row("timed", "%time s = 'int a;'\n--\n%%time\nload_inline('m', s)", "cpp:int a;");
        row("bare magic", "pip install ninja\n--\nls = 1", "");
        row("indented cell", "  s = 'int a;'\n  t = s\n--\nload_inline('m', t)", "cpp:int a;");
        row("broken cells", "x = '''\n--\ny = (\n--\nload_inline('m', 'int a;')", "cpp:int a;", 2);
        row("another language", "%%bash\necho 'x\n--\n>load_inline('m', 'int a;')", "");
        row("written file", "%%writefile a.cu\nint a;", "cuda:int a;");
        row("title first", "#@title A\n%%cuda\nint a;", "cuda:int a;");
        row("appended", "%%writefile a.cpp\nint a;\n--\n%%writefile -a a.cpp\nint b;", "cpp:int a;\nint b;");
        row("named group", "%%cuda_group_save -g x -n \"a.h\"\nint a;", "cuda:int a;");
        row("read back", "%%file a.txt\nint a;\n--\nload_inline('m', open('a.txt').read())", "cpp:int a;\n");
        row("a written script is apart", "s = 'x'\n--\n%%writefile a.py\nload_inline('m', s)", "cpp:{s}?");
    }

    void readsCells()
    {
        QFETCH(QString, cells);
        const Analysis analysis = analyse(cellText(cells), {.language = Language::Notebook});
        QTEST(kernelsOf(analysis), "kernels");
        QTEST(countOf(analysis.otherSyntaxErrors) + int(analysis.syntaxError.has_value()), "errors");
    }

    void readsMarkdown_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("kernels");
        QTest::newRow("fence") << "It's\n```cuda\nint a;\n```\n"
                               << "cuda:int a;";
        QTest::newRow("CUDA as C++") << "```cpp\n__global__ void k() {}\n```"
                                     << "cuda:__global__ void k() {}";
        QTest::newRow("unlabelled") << "~~~\n__global__ void k(int* a) { *a = 1; }\n~~~"
                                    << "cuda:__global__ void k(int* a) { *a = 1; }";
        QTest::newRow("in a list") << "1. a\n   ```py\n   load_inline('m', 'int a;')\n   ```"
                                   << "cpp:int a;";
        QTest::newRow("longer fence") << "````c++\n```\n````\n```sh\nls\n```"
                                      << "cpp:```";
        QTest::newRow("cut off") << "```hip\nint a;"
                                 << "hip:int a;";
        QTest::newRow("prose is not Python") << "load_inline('m', 'int a;')\n```python\n>>> x\n```\n```\n```"
                                             << "";
    }

    void readsMarkdown()
    {
        QFETCH(QString, text);
        const Analysis analysis = analyse(text, {.language = Language::Markdown});
        QTEST(kernelsOf(analysis), "kernels");
        QVERIFY(!analysis.syntaxError && analysis.otherSyntaxErrors.empty());
        const Analysis field = analyse(cellText(text, CellBar::Kind::Field), {.language = Language::Notebook});
        if (!text.startsWith(u"load_inline"))
            QTEST(kernelsOf(field), "kernels");
    }

    void writesIntoACellWithoutEscapes()
    {
        QString text = cellText(u"%%cuda\nf();"_s);
        const KernelEdit edit{{Range::at(2), u"\"\\n{'''\""_s}};
        const auto written = writeBack(analyse(text, {.language = Language::Notebook}), 0, {&edit, 1});
        QVERIFY(written);
        combined(text, written->edits).applyTo(text);
        QVERIFY(text.endsWith(u"%%cuda\nf(\"\\n{'''\");"));
    }

    void followsImports_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("kernels");
        const QString whole = u"cuda:#define N 4\n__global__ void k() {}"_s;
        QTest::newRow("helper") << "from util import build\nbuild('__global__ void k() {}')" << whole;
        QTest::newRow("module") << "import util as u\nu.build('__global__ void k() {}')" << whole;
        QTest::newRow("star") << "from .util import *\nbuild('__global__ void k() {}')" << whole;
        QTest::newRow("string") << "from util import HEAD\nload_inline('m', '', HEAD + '__global__ void k() {}')"
                                << whole;
        QTest::newRow("absent") << "from other import HEAD\nload_inline('m', HEAD)"
                                << "cpp:{HEAD}?";
        QTest::newRow("not what it builds itself") << "import util\nx = 1"
                                                   << "";
    }

    void followsImports()
    {
        QFETCH(QString, script);
        const auto readFile = [](const QString &path) -> std::optional<QString> {
            if (path != u"util.py")
                return std::nullopt;
            return u"from torch.utils.cpp_extension import load_inline\nHEAD = '#define N 4\\n'\n"
                   u"def build(code):\n    return load_inline('m', '', HEAD + code)\nbuild('int own;')\n"_s;
        };
        const Analysis analysis = analyse(script, {.readFile = readFile});
        QTEST(kernelsOf(analysis), "kernels");
        for (const Kernel &kernel : analysis.kernels) {
            for (const Piece &piece : kernel.text.pieces())
                QVERIFY(piece.source.end <= script.size());
        }
        for (const HostCall &call : analysis.calls)
            QVERIFY(call.source.end <= script.size());
    }

    void knowsMoreHosts_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("kernels");
        const auto row = [](const char *script, const char *kernels) {
            QTest::newRow(script) << QString::fromUtf8(script) << QString::fromUtf8(kernels);
        };
        row("tl.inline_asm_elementwise('a;', '=r', [x])", "ptx:a;");
        row("llvm.inline_asm(None, [x], 'a;', '=f')", "ptx:a;");
        row("import tilelang.language as T; T.import_source('a;')", "cuda:a;");
        row("cuda.CUSource('a;')", "cuda:a;");
        row("kernel_tuner.tune_kernel('k', 'a;', 1)", "cuda:a;");
        row("kernel_tuner.tune_kernel('k', 'src/k.cu', 1)", "");
        row("cppyy.cppdef('a;')", "cpp:a;");
        row("cffi.FFI().set_source('m', 'a;')", "cpp:a;");
        row("context.set_source('m', 'a;')", "");
        row("from pycuda.compiler import compile as c; c('a;')", "cuda:a;");
        row("re.compile('a;')", "");
        row("cupy.cuda.compile_with_cache('a;')", "cuda:a;");
        row("Operation.parse(source='a')", "mlir:a");
    }

    void knowsMoreHosts()
    {
        QFETCH(QString, script);
        QTEST(kernelsOf(analyse(script)), "kernels");
    }
};
// NOLINTEND(modernize-raw-string-literal)

QTEST_GUILESS_MAIN(ContainerTest)
#include "containertest.moc"
