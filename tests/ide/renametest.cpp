#include "ide/rename.h"
#include "document/document.h"
#include "support/settling.h"

#include <QTest>

using namespace kernelpad;

namespace {

/// In both texts, | is the cursor.
QString renamed(QString text, Language language, const QString &name)
{
    const Position cursor = text.indexOf(u'|');
    const auto document = Document::untitled({}, text.remove(cursor, 1), language);
    const Outcome outcome = RenameQuery(*document, cursor).scopes()->at(0).renamedTo(name, cursor);
    if (const auto applied = document->apply(outcome.change); !applied)
        return applied.error().message;
    return wholeTextOf(*document).insert(outcome.cursors.main().caret, u'|');
}

} // namespace

class RenameTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void renames_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const QString call = u"\nm = load_inline('m', 'int a;\\nvoid %1();', s, functions=['%1'])\nm.%1(a, fa)"_s;
        QTest::newRow("a function, everywhere")
            << u"s = 'void f|() { int a; }'"_s + call.arg(u"f") << u"s = 'void |new() { int a; }'"_s + call.arg(u"new");
        QTest::newRow("a variable, in its kernel") << u"s = 'void f() { int a;\\na| = 1; }'"_s + call.arg(u"f")
                                                   << u"s = 'void f() { int new;\\n|new = 1; }'"_s + call.arg(u"f");
        QTest::newRow("not a member or a format")
            << u"cuda_s = r'void f(int* x|) { x[threadIdx.x] = p->x; g(\"%x\", x); }'"_s
            << u"cuda_s = r'void f(int* |new) { new[threadIdx.x] = p->x; g(\"%x\", new); }'"_s;
        QTest::newRow("not an escape") << u"cuda_s = 'int n|;\\n g(\"\\\\n\", n);'"_s
                                       << u"cuda_s = 'int |new;\\n g(\"\\\\n\", new);'"_s;
        QTest::newRow("a method and its callers")
            << u"class A:\n def |run(s): s.run()"_s << u"class A:\n def |new(s): s.new()"_s;
        QTest::newRow("not a prefix") << u"def f|(): f'{f}'"_s << u"def |new(): f'{new}'"_s;
        QTest::newRow("a field") << u"N = 1\ncuda_s = f'int a[{N|}];'"_s << u"new = 1\ncuda_s = f'int a[{|new}];'"_s;
        // In these, OLD stays as it is, and NEW marks the places to rename.
        const auto row = [](const char *name, const QString &text) {
            QTest::newRow(name) << QString(text).replace(u"OLD"_s, u"relu"_s).replace(u"NEW"_s, u"relu"_s)
                                << QString(text).replace(u"OLD"_s, u"relu"_s).replace(u"NEW"_s, u"new"_s);
        };
        const QString extension = uR"(import torch
cpp = "torch::Tensor %1NEW(torch::Tensor x) { /* OLD */ return torch::OLD(x.OLD()); }"
OLD = load_inline("OLD", cpp, functions=["%2NEW"])
class M:
    def __init__(self): self.ext = OLD; self.OLD = torch.nn.functional.OLD
    def run(self, x): return self.ext.%3NEW(x), self.OLD(x), x.OLD(), getattr(OLD, "NEW"), f(kind="OLD")
assert OLD.NEW(x) == torch.OLD(x)
)"_s;
        row("not the library's", extension.arg(u"|", u"", u""));
        row("from functions", extension.arg(u"", u"|", u""));
        row("from a caller", extension.arg(u"", u"", u"|"));
        row("not another extension's", u"a = load_inline('a', 'void |NEW() {}', functions='NEW')\n"
                                       u"b = load_inline('b', 'void OLD() {}', functions='OLD')\na.NEW(); b.OLD()"_s);
        const QString own = u"m = load_inline('a', 'void |NEW() {}', functions='NEW')\n"_s;
        const QString other = u"m = load_inline('b', 'void OLD() {}', functions='OLD')\n"_s;
        row("until the variable is used again", own + u"m.NEW()\n"_s + other + u"m.OLD()\nif x:\n m.OLD()"_s);
        row("once the variable is used again", other + u"m.OLD()\nn = m\n"_s + own + u"m.NEW(); n.OLD()"_s);
        row("in its own function", u"def f():\n "_s + own + u" m.NEW()\ndef g():\n "_s + other + u" m.OLD()"_s);
        row("in a function that is called", u"def main():\n "_s + own + u" m.NEW()\nmain()"_s);
        row("through a wrapper",
            u"def load(s, f): return load_inline('a', s, functions=f)\n"
            u"m = load('void |NEW() {}', 'NEW')\nm.NEW()\nm = load('void OLD() {;}', 'OLD')\nm.OLD()"_s);
        row("after a branch", own + u"if x:\n "_s + other + u" m.OLD()\nm.NEW()"_s);
        row("in the next round", other + u"for x in y:\n m.NEW()\n "_s + own);
        row("in a function that runs later", other + u"def f(): m.NEW()\n"_s + own);
        row("in a field", own + u"f'{m.NEW()}'\n"_s + other);
        row("as a global", u"def f():\n global m\n "_s + own + other + u"f()\nm.NEW()"_s);
        row("through a shared string",
            u"h = '__device__ int |NEW();'\nRawKernel(h + 'int a = NEW();', 'k')\nRawKernel(h + 'int b = NEW();', 'k')"_s);
        row("a kernel's name", u"RawKernel('__global__ void |NEW() {}', 'NEW')\nprint('OLD')"_s);
        row("a lookup", u"m = SourceModule('__global__ void |NEW() {}')\nm.get_function('NEW')"_s);
        row("a handwritten binding",
            u"m = load_inline('m', 'void |NEW() {} PYBIND11_MODULE(m, m) { m.def(\"NEW\", &NEW); }')\nm.NEW()"_s);
        row("not a field", u"OLD = 4\ncuda_s = f'int |NEW = {OLD}; int a[NEW];'"_s);
        row("not a named field", u"cuda_s = 'int |NEW = {OLD}; int a[NEW];'.format(OLD=4)"_s);
        row("a Python function alone", u"import torch\ndef |NEW(x): return torch.OLD(x, OLD=1)\nNEW('OLD')"_s);
        QTest::newRow("Python") << u"a| = aa + a"_s << u"|new = aa + new"_s;
    }

    void renames()
    {
        QFETCH(QString, before);
        QTEST(renamed(before, Language::Python, u"new"_s), "after");
    }

    void renamesInAKernelFile()
    {
        QCOMPARE(renamed(u"int |x = threadIdx.x; // x\nf(x);"_s, Language::Cuda, u"y"_s),
                 u"int |y = threadIdx.x; // x\nf(y);"_s);
        const QString function = u"func.func @f(NAME: i32) {\n  return NAME : i32\n}\n"_s;
        const auto with = [&function](const QString &name) { return QString(function).replace(u"NAME"_s, name); };
        const qsizetype cursor = function.indexOf(u"NAME");
        QCOMPARE(renamed(with(u"%a"_s).insert(cursor, u'|') + with(u"%a"_s), Language::Mlir, u"%b"_s),
                 with(u"%b"_s).insert(cursor, u'|') + with(u"%a"_s));
    }

    void reachesCodeThatTheKernelOnlyMayHave()
    {
        const QString branches =
            u"def f(a):\n  if a: s = 'int NAME = 1;'\n  else: s = 'int NAME = 2;'\n"
            u"  return cupy.ElementwiseKernel('T x, int32 SIZE', 'T y', s + 'y = NAME * SIZE;', 'k')"_s;
        const auto with = [&](const QString &name, const QString &size, QStringView cursor) {
            QString text = branches;
            return text.insert(text.lastIndexOf(cursor), u'|').replace(u"NAME"_s, name).replace(u"SIZE"_s, size);
        };
        QCOMPARE(renamed(with(u"v"_s, u"n"_s, u"NAME"), Language::Python, u"w"_s), with(u"w"_s, u"n"_s, u"NAME"));
        QCOMPARE(renamed(with(u"v"_s, u"n"_s, u"SIZE"), Language::Python, u"m"_s), with(u"v"_s, u"m"_s, u"SIZE"));
        const QString helper = u"cuda_s = '__global__ void |%1() {}'\nload_kernel('%1', cuda_s)"_s;
        QCOMPARE(renamed(helper.arg(u"k"), Language::Python, u"fwd"_s), helper.arg(u"fwd"));
    }

    void knowsWhichNamesAreTaken()
    {
        const QString text = u"def f(a, b): return a.c\ndef g(d): pass"_s;
        const auto document = Document::untitled({}, text, Language::Python);
        QCOMPARE(RenameQuery(*document, text.indexOf(u'a')).scopes()->at(0).takenNames, (QSet{u"f"_s, u"a"_s, u"b"_s}));
        QVERIFY(isReservedWord(u"for"_s, Language::Python) && isReservedWord(u"float"_s, Language::Cuda));
        QVERIFY(!isReservedWord(u"float"_s, Language::Python) && !isReservedWord(u"max"_s, Language::Cuda));
    }

    void renamesOnlyToAName()
    {
        QVERIFY(RenameScope().takes(u"new_2"_s));
        QVERIFY(RenameScope{.isMlir = true}.takes(u"%c-1"_s));
        for (const QString &name : {u"my func!"_s, u"2nd"_s, u"%a"_s, QString()})
            QVERIFY(!RenameScope().takes(name));
    }

    void refusesAHugeFile()
    {
        const TextModel model(Buffer(QString(RenameQuery::Longest + 1, u'a')), Language::Cuda);
        QVERIFY(RenameQuery(model, 0).scopes().error().message.contains(u"32 million"));
    }
};

QTEST_GUILESS_MAIN(RenameTest)
#include "renametest.moc"
