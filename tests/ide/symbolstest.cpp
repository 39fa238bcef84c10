#include "document/document.h"
#include "ide/definitionsearch.h"
#include "ide/symbolindex.h"
#include "ir/navigation.h"
#include "support/randomedits.h"
#include "text/characters.h"

#include <QTest>

using namespace kernelpad;

namespace {

const QString Extension = uR"(cuda = """
template <int N> __device__ int helper(int a = g(1, 2)) { return a; }
__global__ void __launch_bounds__(256) add_kernel(float* p) { if (p) { helper<1>(); } }
torch::Tensor add(torch::Tensor x) { add_kernel<<<1, 1>>>(0); return x; }
"""
m = load_inline("m", "torch::Tensor add(torch::Tensor x);", cuda, functions=["add"])
class Model:
    def add(self, x):
        return m.add(x)
)"_s;

const QString Dump = uR"(// -----// IR Dump After CSE (cse) //----- //
#loc1 = loc("k.py":3:4)
#loc2 = loc(callsite(#loc1 at #loc1))
!vec = vector<4xf32>
!pair = tuple<!vec, !vec>
module {
  func.func @f(%arg0: !pair,
      %late : i32) {
    %c-1, %0 = my.two %late : i32
    scf.if %arg0 {
      %1 = my.first %0
      cf.br ^next
    ^next:
      my.use %1, %c-1
    } else {
      %1 = my.second %0
      cf.br ^next
    ^next:
      my.other %1 loc(#loc2)
    }
    func.call @g() : !pair
    gpu.launch_func @b::@k
  }
  func.func private @declared(i32)
  gpu.module @a {
    gpu.func @k() {
      call @k, @generic
    }
  }
  gpu.module @b {
    gpu.func @k() {
      call @k
    }
  }
  "x.global"() <{sym_name = "generic"}> : () -> ()
  func.func private @g() {
    %0 = my.again
    my.last %0, %missing
  }
}
// -----
func.func @g() {}
call @f, @g
)"_s;

template <typename Condition>
void waitFor(Condition condition)
{
    constexpr int PatienceMs = 120'000;
    if (!QTest::qWaitFor(condition, PatienceMs))
        qFatal("no answer came");
}

const SymbolIndex &completeIndexOf(TextModel &model)
{
    bool isComplete = false;
    SymbolIndex::of(model).whenComplete(&model, [&isComplete] { isComplete = true; });
    waitFor([&isComplete] { return isComplete; });
    return SymbolIndex::of(model);
}

DefinitionSearch::Answer definitionAt(TextModel &model, Position cursor)
{
    std::optional<DefinitionSearch::Answer> answer;
    QObject owner;
    DefinitionSearch::start(model, model, cursor, nullptr, &owner, [&answer](const auto &found) { answer = found; });
    waitFor([&answer] { return answer.has_value(); });
    return answer.value();
}

QString listed(const SymbolTable &table)
{
    QStringList entries;
    for (const Symbol &symbol : table.symbols.toVector())
        entries.append(QString(symbol.depth, u'>') + symbol.kindName() + u' ' + symbol.name);
    return entries.join(u", ");
}

bool areSame(const Symbol &a, const Symbol &b)
{
    return std::tie(a.name, a.target.source, a.end, a.line, a.parent, a.depth, a.kind)
           == std::tie(b.name, b.target.source, b.end, b.line, b.parent, b.depth, b.kind);
}

/// Counts how often it is read, and can be made to fail.
class WatchedChunk final : public Chunk
{
public:
    struct Watch {
        std::atomic_int reads = 0;
        std::atomic_bool fails = false;
    };

    WatchedChunk(SharedChunk chunk, std::shared_ptr<Watch> watch)
        : Chunk(chunk->measure())
        , m_chunk(std::move(chunk))
        , m_watch(std::move(watch))
    {
    }

    static Buffer bufferOf(const QString &text, const std::shared_ptr<Watch> &watch)
    {
        Chunks chunks = Buffer(text).chunks();
        for (SharedChunk &chunk : chunks)
            chunk = std::make_shared<WatchedChunk>(chunk, watch);
        return Buffer(chunks);
    }

    Result<Passage> read() const override
    {
        ++m_watch->reads;
        if (m_watch->fails)
            return Error{u"It is gone."_s};
        return m_chunk->read();
    }
    Result<QByteArray> stored() const override { return m_chunk->stored(); }

private:
    SharedChunk m_chunk;
    std::shared_ptr<Watch> m_watch;
};

void addLongTexts(int length)
{
    QTest::addColumn<Language>("language");
    QTest::addColumn<QString>("text");
    const auto row = [length](const char *name, Language language, const QString &unit) {
        QTest::newRow(name) << language << unit.repeated(length / unit.size());
    };
    const QString comments = u"// é😀 and some more words\n"_s.repeated(100);
    row("MLIR", Language::Mlir, Dump + comments);
    row("C++", Language::Cuda, u"int g(int);\nnamespace n {\n__global__ void k() {\n%1}\n}\n"_s.arg(comments));
    row("Python, by its lines", Language::Python, u"class A:\n  def f(a):\n"_s + u"    b = 'é😀'\n"_s.repeated(300));
}

} // namespace

class SymbolsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void outline_data()
    {
        QTest::addColumn<Language>("language");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("outline");
        const auto row = [](const char *name, Language language, const QString &text, const char *outline) {
            QTest::newRow(name) << language << text << outline;
        };
        row("Python", Language::Python, Extension,
            "device helper, kernel add_kernel, host add, class Model, >function add");
        row("HIP", Language::Hip, u"void d();\n__global__ void k() {}\nvoid d() {}"_s, "kernel k, host d");
        row("dump", Language::Mlir, Dump,
            "pass CSE, >module module, >>function @f, >>function @declared, >>module @a, "
            ">>>function @k, >>module @b, >>>function @k, >>function @g, function @g");
        row("comments after headers", Language::Mlir,
            u"module @a { // }\n  module { // @b\n    func.func @f() { // x }\n    }\n  }\n}\n"_s,
            "module @a, >module module, >>function @f");
        row("giant header", Language::Mlir, u"func.func @f(%1) {\n}"_s.arg(u"%a: i1, "_s.repeated(9000)),
            "function @f");
        row("plain text", Language::Text, u"void f() {}"_s, "");
    }

    void outline()
    {
        QFETCH(Language, language);
        QFETCH(QString, text);
        const auto document = Document::untitled(u"a"_s, text, language);
        const SymbolTable &table = *completeIndexOf(*document).table();
        QTEST(listed(table), "outline");
        for (const Symbol &symbol : table.symbols.toVector())
            QCOMPARE(symbol.line, document->text().lineAt(symbol.target.source));
    }

    void symbolsOfADumpAreMatchedFromTheCursorsPass()
    {
        const QString dump = u"// -----// IR Dump After %1 //----- //\nfunc.func @f() {\n}\n"_s;
        const QString text = dump.arg(u"A") + dump.arg(u"B") + dump.arg(u"C");
        const auto document = Document::untitled(u"a"_s, text, Language::Mlir);
        const SymbolTable &table = *completeIndexOf(*document).table();
        QString passes;
        for (const int index : table.bestMatches(u"@f", 10, text.indexOf(u"func", text.indexOf(u'B'))))
            passes += table.describe(index);
        QCOMPARE(passes, u"BCA"_s);
        QCOMPARE(table.bestMatches(u"@", 10, 0).size(), 3);
    }

    void definitions_data()
    {
        QTest::addColumn<QString>("use");
        QTest::addColumn<QString>("definition");
        const auto row = [](const char *name, const char *use, const char *definition) {
            QTest::newRow(name) << use << definition;
        };
        row("functions entry", "add\"]", "add(torch::Tensor x) {");
        row("module call", "add(x)", "add(torch::Tensor x) {");
        row("launch", "add_kernel<<<", "add_kernel(float");
        row("declaration", "add(torch::Tensor x);", "add(torch::Tensor x) {");
        row("back to the declaration", "add(torch::Tensor x) {", "add(torch::Tensor x);");
    }

    void definitions()
    {
        QFETCH(QString, use);
        QFETCH(QString, definition);
        const auto document = Document::untitled(u"a"_s, Extension, Language::Python);
        QCOMPARE(std::get<Target>(definitionAt(*document, Extension.indexOf(use))).source,
                 Extension.indexOf(definition));
    }

    void mlirInAStringIsNavigated()
    {
        const QString script = u"mlir_source = '''\nfunc.func @f(%a: i1) {\n  x.y %a\n}\n'''\n"_s;
        const auto document = Document::untitled(u"a"_s, script, Language::Python);
        QCOMPARE(std::get<Position>(definitionAt(*document, script.lastIndexOf(u"%a"))), script.indexOf(u"%a"));
    }

    void headers_data()
    {
        QTest::addColumn<Language>("language");
        QTest::addColumn<QString>("marked"); // The lines that end in ‹ are over the one that ends in |.
        const auto row = [](const char *name, Language language, const char *marked) {
            QTest::newRow(name) << language << QString::fromUtf8(marked);
        };
        row("method", Language::Python, "class A:‹\n  def e(): pass\n  def f():‹\n    a\n    b|\n");
        row("after a method", Language::Python, "class A:‹\n  def f():\n    a\n  b = 1|\n");
        row("kernel in a string", Language::Python,
            "def f():‹\n  cuda_s = '''\n__global__ void k() {‹\n  a;|\n}\n'''\n");
        row("own first line", Language::Cpp, "void f() {|\n}\n");
        row("closing brace", Language::Cpp, "void f() {‹\n}|\n");
        row("between functions", Language::Cpp, "void f() {\n}\nint a;|\nvoid g() {}\n");
        row("dump", Language::Mlir,
            "// -----// IR Dump After A //----- //\nmodule {\n}\n// -----// IR Dump After B //----- //‹\nmodule {\n"
            "  func.func @f() {‹\n    scf.for {\n    }\n  ^bb1:\n    a.b|\n  }\n}\n");
        row("after a declaration", Language::Mlir, "module {\n  func.func private @f(i1)\n  a.b|\n}\n");
        row("after a function", Language::Mlir, "func.func @f() {\n} loc(#a)\n#a = loc(unknown)|\n");
    }

    void headers()
    {
        QFETCH(Language, language);
        QFETCH(QString, marked);
        std::vector<int> expected;
        const QStringList lines = marked.split(u'\n');
        for (int line = 0; line < countOf(lines); ++line) {
            if (lines[line].endsWith(u'‹'))
                expected.push_back(line);
        }
        const auto line = static_cast<int>(marked.first(marked.indexOf(u'|')).count(u'\n'));
        const auto document = Document::untitled(u"a"_s, marked.remove(u'‹').remove(u'|'), language);
        const SymbolIndex &index = completeIndexOf(*document);
        QCOMPARE(index.headerLines(line), expected);

        // They move with an edit before the index has caught up.
        QVERIFY(document->apply(Change::of({Extent::at(0), u"\n\n"_s})));
        for (int &each : expected)
            each += 2;
        QCOMPARE(index.headerLines(line + 2), expected);
    }

    void editedIndexEqualsAFreshOne_data() { addLongTexts(900'000); }

    void editedIndexEqualsAFreshOne()
    {
        QFETCH(Language, language);
        QFETCH(QString, text);
        TextBuffer model(Buffer(text), language);
        RandomEdits edits(11, {u"\n"_s, u"\n}\n"_s, u"\nfunc.func @n() {\n}\n"_s, u"\nvoid n() {}\n"_s,
                               u"\ndef n():\n"_s, u"\n#loc9 = loc(unknown)\n"_s, u"\n// -----\n"_s});
        completeIndexOf(model);
        for (int round = 0; round < 12; ++round) {
            for (int count = 1 + edits.below(2); count > 0; --count) {
                const TextEdit edit = edits.next(text);
                edit.applyTo(text);
                QVERIFY(model.apply(Change::of(widened(edit))));
            }
            TextBuffer fresh(Buffer(text), language);
            const SymbolTable &expected = *completeIndexOf(fresh).table();
            const SymbolTable &actual = *completeIndexOf(model).table();
            QVERIFY(expected.symbols.size() > 100);
            QVERIFY(std::ranges::equal(actual.symbols.toVector(), expected.symbols.toVector(), areSame));
            QVERIFY(actual.locationTables == expected.locationTables);
        }
    }

    void anEditIsFollowedByLittleReading_data() { addLongTexts(6'000'000); }

    void anEditIsFollowedByLittleReading()
    {
        QFETCH(Language, language);
        QFETCH(QString, text);
        const auto watch = std::make_shared<WatchedChunk::Watch>();
        TextBuffer model(WatchedChunk::bufferOf(text, watch), language);
        completeIndexOf(model);
        const int forAll = watch->reads.exchange(0);
        const Change atBothEnds{{{Extent::at(0), u"\n"_s}, {Extent::at(text.size()), u"\n"_s}}};
        QVERIFY(model.apply(atBothEnds));
        completeIndexOf(model);
        QCOMPARE_LT(watch->reads.load(), forAll / 5);
    }

    void unreadTextIsNeverSaidToHaveNoDefinition_data() { addLongTexts(1'000'000); }

    void unreadTextIsNeverSaidToHaveNoDefinition()
    {
        QFETCH(Language, language);
        QFETCH(QString, text);
        const auto watch = std::make_shared<WatchedChunk::Watch>();
        text.replace(u"// -----"_s, u"//"_s);
        TextBuffer model(WatchedChunk::bufferOf(u"@nowhere\n"_s + text, watch), language);
        QCOMPARE(model.text().at(0), u'@');
        watch->fails = true;
        QVERIFY(std::get<Error>(definitionAt(model, 2)).message.endsWith(u"It is gone."));
    }

    /// A digest is to make no difference.
    void answersAreThoseOfTheWholeText()
    {
        QString text = Dump;
        RandomEdits edits(5, {u"\n"_s, u"}"_s, u"{"_s, u" %0 "_s, u"\n    %1 = a.b\n"_s, u"\n// -----\n"_s, u" @k "_s});
        for (int round = 0; round < 25; ++round) {
            const TextBuffer model(Buffer(text), Language::Mlir);
            for (Offset cursor = 1; cursor < text.size(); ++cursor) {
                if (!isOneOf(text[cursor - 1], u"%^@#!"))
                    continue;
                const MlirContext context = MlirContext::at(model, cursor).value();
                const Range name = mlirNameAt(text, cursor);
                const std::vector<Range> uses = ir::usesOf(text, name, {0, lengthOf(text)});
                const bool isSame =
                    context.definition()->value_or(-1) == ir::definitionOf(text, name).value_or(Range::at(-1)).begin
                    && *context.uses(model.text().whole()) == std::vector<Extent>(uses.begin(), uses.end())
                    && *context.description() == ir::descriptionOf(text, name)
                    && *context.sourceLocation() == ir::sourceLocationAt(text, cursor);
                QVERIFY2(isSame, qPrintable(QString(text).insert(cursor, u'|')));
            }
            edits.next(text).applyTo(text);
        }
    }

    void definitionsInGiantLines()
    {
        const QString filler = u"%other: i1, "_s.repeated(20'000);
        const QString text = u"func.func @f(%1%needle: i1, %1) {\n  a.b [%1%needle, %1]\n}\n"_s.arg(filler);
        const TextBuffer model(Buffer(text), Language::Mlir);
        const MlirContext context = MlirContext::at(model, text.lastIndexOf(u"needle")).value();
        QCOMPARE(context.definition()->value(), text.indexOf(u"%needle"));
        QCOMPARE(context.uses(model.text().whole())->size(), 2);
    }
};

QTEST_GUILESS_MAIN(SymbolsTest)
#include "symbolstest.moc"
