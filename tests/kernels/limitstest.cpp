#include "kernels/analysis.h"

#include <QTest>

using namespace kernelpad;

namespace {

/// Lines in which %1 counts from 0, and %2 is one more.
QString numbered(const QString &line, int count)
{
    QString text;
    for (int index = 0; index < count; ++index)
        text += QString(line).replace(u"%1"_s, QString::number(index)).replace(u"%2"_s, QString::number(index + 1));
    return text;
}

QString nested(const QString &head, int depth, const QString &innermost)
{
    QString text;
    for (int level = 0; level < depth; ++level)
        text += QString(level, u' ') + head + u'\n';
    return text + QString(depth, u' ') + innermost;
}

QString sourceOf(const Kernel &kernel)
{
    return kernel.body.of(kernel.text.string()).toString();
}

} // namespace

class LimitsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void stopsWhenAsked()
    {
        constexpr int Calls = 10;
        const QString program = numbered(u"load_inline('m', open('%1.cpp').read())\n"_s, Calls);
        std::stop_source stopper;
        int reads = 0;
        int stoppingRead = 0;
        const auto readFile = [&](const QString &) {
            if (++reads == stoppingRead)
                stopper.request_stop();
            return std::optional(u"int x;"_s);
        };
        const Surroundings surroundings{u"/a.py"_s, readFile, Language::Python, stopper.get_token()};
        QCOMPARE(countOf(analyse(program, surroundings).calls), Calls);

        reads = 0;
        stoppingRead = Calls / 2;
        analyse(program, surroundings);
        QCOMPARE(reads, stoppingRead);
        analyse(program, surroundings);
        QCOMPARE(reads, stoppingRead);

        python::Lexemes lexemes;
        QVERIFY_THROWS_EXCEPTION(python::Stopped, python::tokenize(program, {0, 1}, lexemes, stopper.get_token()));
    }

    void hostileProgram_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("value"); // Of s. Empty if it must not be exact.
        QTest::addColumn<bool>("mustBeExact");
        const auto row = [](const char *name, const QString &program, const QString &value = {}, bool exact = false) {
            QTest::newRow(name) << program << value << exact;
        };
        constexpr qsizetype Many = 100'000;
        const QString x = u"x"_s;
        const QString many = x.repeated(Many);
        const QString start = u"s = 'x'\n"_s;
        row("repeat", u"s = 'x' * 10**12"_s);
        row("negative repeat", u"s = 'x' + 'x' * -9000000000000000000 + ''.join(['x', 'y'] * -9000000000000000000)"_s,
            x, true);
        row("doublings", start + u"s = s + s\n"_s.repeated(80));
        row("empty doublings", u"s = ''\n"_s + u"s += s\n"_s.repeated(80) + u"s += 'x'"_s, x);
        row("list doublings", u"p = ['x']\n"_s + u"p += p\n"_s.repeated(80) + u"s = ''.join(p)"_s);
        row("replacements", u"s = 'xx'\n"_s + u"s = s.replace('x', s)\n"_s.repeated(80));
        row("formats", u"s = '{0}{0}'\n"_s + u"s = s.format(s)\n"_s.repeated(80));
        row("width", u"s = f'{1:999999999999}' + '%999999999d' % 1"_s);
        row("power", u"s = str(9 ** 9 ** 9 ** 9) + str(1 << 10**12)"_s);
        row("recursion", u"def f(n): return f(n) + f(n)\ns = f(1)"_s);
        row("call tree", numbered(u"def f%1(): return f%2() + f%2() + f%2() + f%2()\n"_s, 50) + u"s = f0()"_s);
        row("cycle", u"p = []\np.append(p)\nrun(p)\ns = str(p)"_s);
        row("parentheses", u"s = "_s + u"("_s.repeated(2 * Many) + u"'x'"_s + u")"_s.repeated(2 * Many), x);
        row("unclosed", u"s = "_s + u"(["_s.repeated(Many) + u"\npass"_s);
        row("signs", u"s = "_s + u"-"_s.repeated(Many) + u"1"_s);
        row("lambdas", u"s = "_s + u"lambda: "_s.repeated(Many) + u"1"_s);
        row("conditionals", u"s = "_s + u"'x' if c else "_s.repeated(Many) + u"'y'"_s);
        row("methods", u"s = 'x'"_s + u".strip()"_s.repeated(Many), x);
        row("adjacent", u"n = 'x'\ns = "_s + u"f'{n}' "_s.repeated(Many), many, true);
        row("sum", u"s = ''"_s + u" + 'x'"_s.repeated(Many), many, true);
        row("additions", u"s = ''\n"_s + u"s += 'x'\n"_s.repeated(Many), many, true);
        row("appends", u"p = []\n"_s + u"p.append('x')\n"_s.repeated(Many) + u"s = ''.join(p)"_s, many, true);
        row("unknown appends", u"p = []\n"_s + u"if c: p.append('x')\n"_s.repeated(Many) + u"s = ''.join(p)"_s);
        row("strips", u"s = ''\n"_s + u"s = (s + 'x').strip()\n"_s.repeated(Many), many);
        row("open braces", u"s = f'''"_s + u"{ ("_s.repeated(Many) + u"'''"_s);
        row("nested fields", u"s = "_s + u"f'{"_s.repeated(Many) + u"1"_s + u"}'"_s.repeated(Many), u"1"_s);
        row("deep blocks", start + nested(u"if c:"_s, 1000, u"s = 'y'"_s));
        row("deep functions", start + nested(u"def f():"_s, 1000, u"pass"_s), x, true);
        row("deep tries", start + nested(u"with suppress(E):"_s, 90, u"s += 'y'"_s));
        row("elif", u"if c: s = 'x'\n"_s + numbered(u"elif c == %1: s = 'y%1'\n"_s, Many));
        row("dict", u"d = {"_s + numbered(u"'k%1': 'x', "_s, Many) + u"}\ns = d['k7']"_s, x);
        row("known loops", start + nested(u"for i in range(9999):"_s, 20, u"s += 'x'"_s));
        row("unknown loops", start + nested(u"while c:"_s, 90, u"s += 'x'"_s));
        row("comprehensions", u"s = ''.join('x'"_s + u" for i in range(9999)"_s.repeated(100) + u")"_s);
        row("unknown comprehensions", u"s = ''.join('x'"_s + u" for i in c"_s.repeated(150) + u")"_s);
        row("many loops", start + u"for i in range(9999): t = f'{i}' + s\n"_s.repeated(5000), x, true);
        row("calls", u"def f(t): return t + 'x'\ns = ''\n"_s + u"s = f(s)\n"_s.repeated(Many), many, true);
        row("arguments", u"def f(*a): return 'x'\ns = f("_s + u"1, "_s.repeated(Many) + u")"_s, x, true);
        row("ancestors", u"class C0: s = 'x'\n"_s + numbered(u"class C%2(C%1): pass\n"_s, 20'000) + u"s = C20000.s"_s,
            x);
        row("callbacks", start + numbered(u"def f%1(): f%2()\n"_s, 20'000) + u"run(f0)"_s, x, true);
        row("host calls", start + u"load_inline('m', s)\n"_s.repeated(20'000), x, true);
        row("nested iterators", u"p = ['x']\n"_s + u"p = zip(p, p)\n"_s.repeated(5000) + u"s = str([c for c in p])"_s);
        row("nested loop targets", start + u"[1 for "_s.repeated(Many / 10) + u"a"_s + u" in b]"_s.repeated(Many / 10),
            x);
        row("starred targets", start + u"for "_s + u"*("_s.repeated(Many) + u")"_s.repeated(Many) + u" in b: pass"_s,
            x);
        row("nested patterns",
            start + u"match a:\n case "_s + u"["_s.repeated(Many) + u"]"_s.repeated(Many) + u": pass"_s, x);
        row("positional parameters", start + u"def f("_s + u"a, /, "_s.repeated(Many) + u"): pass"_s, x, true);
        row("keywords", start + u"f("_s + numbered(u"k%1=1, "_s, Many) + u")"_s, x, true);
        row("large host calls", u"s = 'x' * 99999\n"_s + u"load_inline('m', s)\n"_s.repeated(5000));
    }
    void hostileProgram()
    {
        QFETCH(QString, program);
        QFETCH(QString, value);
        QFETCH(bool, mustBeExact);
        const Analysis analysis = analyse(program + u"\nload_inline('m', s)\n"_s);
        QVERIFY(!analysis.calls.empty());
        const Kernel &kernel = analysis.kernels[analysis.calls.back().kernels.front()];
        QVERIFY(kernel.isExact || !mustBeExact);
        QVERIFY(!kernel.isExact || (!value.isEmpty() && sourceOf(kernel) == value));
    }

    void manyCallsAreAllSeen_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("count");
        constexpr int Many = 16'000;
        QTest::newRow("plain") << numbered(u"load_inline('m', 'x%1', functions=['f'])\n"_s, Many) << Many;
        QTest::newRow("through a wrapper") << u"def build(s):\n    return load_inline('m', s, functions=['f'])\n"_s
                                                  + numbered(u"build('x%1')\n"_s, Many)
                                           << Many;
        constexpr int Listed = 40;
        QTest::newRow("from a list") << u"for s in ["_s + numbered(u"'x%1', "_s, Listed)
                                            + u"]: load_inline(name, s, functions=[name])"_s
                                     << Listed;
    }
    void manyCallsAreAllSeen()
    {
        QFETCH(QString, program);
        QFETCH(int, count);
        const Analysis analysis = analyse(program);
        QVERIFY(!analysis.hiddenCall);
        QCOMPARE(std::ranges::count_if(analysis.kernels, &Kernel::isExact), count);
        QCOMPARE(countOf(analysis.calls.back().argument(u"functions")->items), 1);
    }

    void hiddenCallIsNoted_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("start"); // Of the place. Empty if nothing is hidden.
        const QString host = u"load_inline("_s;
        QTest::newRow("long loop") << u"for i in range(9999): load_inline('m', f'x{i}')"_s << host;
        QTest::newRow("long comprehension") << u"[load_inline('m', f'x{i}') for i in range(9999)]"_s << host;
        QTest::newRow("long list, often")
            << u"p = ['f'] * 4000\n"_s + u"load_inline('m', 'x', functions=p)\n"_s.repeated(100) << host;
        QTest::newRow("deep wrappers") << numbered(u"def f%1(s): f%2(s)\n"_s, 20)
                                              + u"def f20(s): load_inline('m', s)\nf0('x')"_s
                                       << u"f0("_s;
        QTest::newRow("long chain") << u"a"_s + u".b()"_s.repeated(300) + u".c(load_inline('m', 'x'))"_s << u"."_s;
        QTest::newRow("too much text") << u"s = 'x' * 99999\n"_s + u"load_inline('m', s)\n"_s.repeated(600) << host;
        QTest::newRow("long loop elsewhere")
            << u"for i in range(9999):\n for j in range(9999): log('a')\nload_inline('m', s)"_s << QString();
        QTest::newRow("one call, repeated") << u"for i in range(9999): load_inline('m', 'x')"_s << QString();
    }
    void hiddenCallIsNoted()
    {
        QFETCH(QString, program);
        QFETCH(QString, start);
        const Analysis analysis = analyse(program);
        QCOMPARE(analysis.hiddenCall.has_value(), !start.isEmpty());
        if (analysis.hiddenCall)
            QCOMPARE(analysis.hiddenCall->of(program).left(start.size()), start);
    }

    void guessFollowsGuessedConditions()
    {
        const Analysis analysis =
            analyse(u"@unknown\ndef build(op):\n"
                    u"    if op == 'a': s = 'A'\n    elif op in ('b',): s = 'B'\n    else: s = 'C'\n"
                    u"    load_inline('m', s + ('1' if op == 'a' else '2'))\n"
                    u"build('a')\nbuild('b')\nbuild('c')\n"_s);
        QStringList sources;
        for (const HostCall &call : analysis.calls) {
            const Kernel &kernel = analysis.kernels[call.kernels.front()];
            QVERIFY(!kernel.isExact);
            sources.append(sourceOf(kernel));
        }
        QCOMPARE(sources, (QStringList{u"A1"_s, u"B2"_s, u"C2"_s}));
    }

    void unreadableFileIsAPlaceholder()
    {
        const auto refuse = [](const QString &) { return std::optional<QString>(); };
        const Analysis analysis = analyse(u"load_inline('m', 'a' + open('z').read())"_s, {u"/s.py"_s, refuse});
        QCOMPARE(sourceOf(analysis.kernels.front()), u"a{open('z').read()}"_s);
    }

    void largeFileIsExactToTheEnd()
    {
        constexpr int Count = 10'000;
        const QString body = u"x[i] += 1;\n"_s.repeated(40);
        const Analysis analysis =
            analyse(numbered(u"def make(n):\n    return f'''// {n}\n"_s + body
                                 + u"'''.strip()\nfor i in range(500): log('step', i)\nload_inline('m', make(%1))\n"_s,
                             Count));
        QCOMPARE(std::ranges::count_if(analysis.kernels, &Kernel::isExact), Count);
        QCOMPARE(sourceOf(analysis.kernels[analysis.calls.back().kernels.front()]), u"// 9999\n"_s + body.trimmed());
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limitstest.moc"
