#include "checks/lints/lints.h"

#include <QTest>

using namespace kernelpad;

class PythonLintTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void reports_data()
    {
        // The @ in a program stands for an f-string that holds a kernel with the body.
        for (const char *column : {"program", "body", "codes"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char *name, const char *program, const char *body, const char *codes) {
            QTest::newRow(name) << program << body << codes;
        };
        row("misspelt", "TILE = 1\n@", "p[0] = {TILEE};", "undefined-name");
        row("bound", "TILE = 1\n@", "p[0] = {TILE + len('a')};", "");
        row("macro of the same name", "@", "int N = {N};", "undefined-name");
        row("argument", "@", "g({TILEE}, 1);", "undefined-name");
        row("in a spec", "n = 1\n@", "g({n:{w}});", "undefined-name");
        row("another function's", "def f(n): pass\ndef g(): @", "p[0] = {n};", "undefined-name");
        row("class attribute in a method", "class A:\n n = 1\n def f(s): @", "p[0] = {n};", "undefined-name");
        row("class attribute", "class A:\n n = 1\n @", "p[0] = {n};", "");
        row("comprehension's", "[n for n in a]\n@", "p[0] = {n};", "undefined-name");
        row("own comprehension", "@", "p[0] = {[n for n in range(2)][0]};", "");
        row("walrus", "[n := i for i in a]\n@", "p[0] = {n};", "");
        row("closure", "def f(n):\n def g(): @", "p[0] = {n};", "");
        row("global", "def f():\n global n\n n = 1\n@", "p[0] = {n};", "");
        row("every statement",
            "import a.z\nfor b, *c in z: pass\nwith z as d: pass\ntry: pass\nexcept E as e: pass\nmatch z:\n case [f]: "
            "pass\ntype g = int\ndef h[T](): @",
            "p[0] = {a}{b}{c}{d}{e}{f}{g}{h}{T};", "");
        row("star import", "from config import *\n@", "p[0] = {n};", "");
        row("globals", "globals().update(c)\n@", "p[0] = {n};", "");
        row("exec", "exec(c)\n@", "p[0] = {n};", "");
        row("a host's argument", "@\nload_inline('m', '', cuda_sources=cuda_sorce, functions=[])", "",
            "undefined-name fix");
        row("in a host's list", "@\nload_inline('m', '', [cuda_sources], functions=[])", "", "undefined-name fix");
        row("a parameter that is nearly the same",
            "@\ndef f(cuda_sources): load_inline('m', '', cuda_sources, functions=[])", "", "");
        row("C++ list", "@", "int n = 1; g({n});", "single-brace fix");
        row("C++ pair", "@", "g({a, b});", "single-brace fix");
        row("stray brace is told once", "@", "if (p) { p[0] = 1; }", "single-brace fix");
        row("with a syntax error", "@\ndef f(a)\n pass", "p[0] = {n};", "undefined-name syntax-error");
        row("binding in broken code", "def f(a n): @", "p[0] = {n};", "syntax-error");
    }
    void reports()
    {
        QFETCH(QString, program);
        QFETCH(QString, body);
        QFETCH(QString, codes);
        program.replace(u'@', u"cuda_source = f'''__global__ void k(int* p) {{ %1 }}'''"_s.arg(body));
        const Analysis analysis = analyse(program);
        QCOMPARE(analysis.regions.size(), 1U);
        QStringList found;
        for (const Problem &problem : lint(analysis))
            found.append(problem.fix ? problem.code + u" fix"_s : problem.code);
        QCOMPARE(found.join(u' '), codes);
    }
};

QTEST_GUILESS_MAIN(PythonLintTest)
#include "pythonlinttest.moc"
