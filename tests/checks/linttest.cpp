#include "checks/lints.h"

#include <QTest>

using namespace kernelpad;

namespace {

const QString Import = u"from torch.utils.cpp_extension import load_inline\n"_s;

QString codesIn(const QString &source)
{
    QStringList codes;
    for (const Problem &problem : lint(analyse(source)))
        codes.append(problem.code);
    return codes.join(u' ');
}

} // namespace

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads raw literals that hold quotes.
class LintTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void findsAndFixes_data()
    {
        // "fixed" is part of the text after the fix; it is empty where no fix is certain.
        for (const char *column : {"python", "code", "underlined", "fixed"})
            QTest::addColumn<QString>(column);
        QTest::newRow("newline in a string")
            << "cuda_source = \"\"\"\n__global__ void k(int* p) { printf(\"a\\n\"); }\n\"\"\""
            << "broken-escape"
            << "\\n"
            << "printf(\"a\\\\n\")";
        QTest::newRow("two newlines")
            << "cuda_source = \"\"\"\n__global__ void k(int* p) { printf(\"a\\nb\\n\"); }\n\"\"\""
            << "broken-escape"
            << "\\n"
            << "\"a\\\\nb\\\\n\"";
        QTest::newRow("newline as a character")
            << "cuda_source = \"\"\"\n__global__ void k(int* p) { p[0] = '\\n'; }\n\"\"\""
            << "broken-escape"
            << "\\n"
            << "'\\\\n'";
        QTest::newRow("backslash as a character")
            << "cuda_source = \"\"\"\n__global__ void k(int* p) { p[0] = '\\\\'; }\n\"\"\""
            << "broken-escape"
            << "\\\\"
            << "'\\\\\\\\'";
        QTest::newRow("quotes in a string")
            << "cuda_source = \"\"\"\n__global__ void k(int* p) { printf(\"a \\\"b\\\" c\"); }\n\"\"\""
            << "broken-escape"
            << "\\\""
            << "b\\\\";
        QTest::newRow("undeclared") << "load_inline(\"m\", \"\", \"int f(int a) { return a; }\", functions=[\"f\"])"
                                    << "undeclared-function"
                                    << "f"
                                    << "\"int f(int a);\"";
        QTest::newRow("misspelt") << "load_inline(\"m\", \"int f(int a) { return a; }\", functions=[\"g\"])"
                                  << "undeclared-function"
                                  << "g"
                                  << "";
        QTest::newRow("undefined")
            << "load_inline(\"m\", \"int f(int a);\", \"int g(int a) { return 0; }\", functions=[\"f\"])"
            << "undefined-function"
            << "f"
            << "";
        QTest::newRow("other type")
            << "load_inline(\"m\", \"int f(int a);\", \"int f(float a) { return 0; }\", functions=[\"f\"])"
            << "signature-mismatch"
            << "f"
            << "\"int f(float a);\"";
        QTest::newRow("other count")
            << "load_inline(\"m\", \"int f(int a);\", \"int f(int a, int b) { return 0; }\", functions=[\"f\"])"
            << "signature-mismatch"
            << "f"
            << "\"int f(int a, int b);\"";
        QTest::newRow("reference") << "load_inline(\"m\", \"int f(torch::Tensor a);\", \"int f(const torch::Tensor& a) "
                                      "{ return 0; }\", functions=[\"f\"])"
                                   << "signature-mismatch"
                                   << "f"
                                   << "& a);";
        QTest::newRow("mismatch with a default")
            << "load_inline(\"m\", \"int f(int a = 1);\", \"int f(float a) { return 0; }\", functions=[\"f\"])"
            << "signature-mismatch"
            << "f"
            << "";
        QTest::newRow("two modules")
            << "load_inline(\"m\", \"PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {}\", functions=[])"
            << "duplicate-module"
            << "PYBIND11_MODULE"
            << "functions=None";
        QTest::newRow("two modules with functions")
            << "load_inline(\"m\", \"void f() {} PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {}\", functions=[\"f\"])"
            << "duplicate-module"
            << "PYBIND11_MODULE"
            << "";
        QTest::newRow("no module") << "load_inline(\"m\", \"int f(int a) { return a; }\")"
                                   << "missing-module"
                                   << "load_inline"
                                   << "";
        QTest::newRow("hip_sources")
            << "load_inline(\"m\", \"int f(int a);\", hip_sources=\"int f(int a) { return a; }\", functions=[\"f\"])"
            << "unknown-argument"
            << "hip_sources"
            << "cuda_sources=\"int";
        QTest::newRow("with_rocm")
            << "load_inline(\"m\", \"int f(int a) { return a; }\", with_rocm=True, functions=[\"f\"])"
            << "unknown-argument"
            << "with_rocm"
            << "with_cuda=True";
        QTest::newRow("tuple of functions") << "load_inline(\"m\", \"int f(int a) { return a; }\", functions=(\"f\",))"
                                            << "not-a-list"
                                            << "(\"f\",)"
                                            << "[\"f\",]";
        QTest::newRow("tuple of sources") << "load_inline(\"m\", (\"void f() {}\",), functions=\"f\")"
                                          << "not-a-list"
                                          << "(\"void f() {}\",)"
                                          << "[\"void f() {}\",]";
        QTest::newRow("None for sources") << "load_inline(\"m\", None, \"int f(int a) { return a; }\", functions=[])"
                                          << "not-a-list"
                                          << "None"
                                          << "\"m\", []";
        QTest::newRow("fourth argument") << "load_inline(\"m\", \"int f(int a) { return a; }\", \"\", [\"f\"])"
                                         << "positional-functions"
                                         << "[\"f\"]"
                                         << "functions=[\"f\"]";
        QTest::newRow("initialiser") << "cuda_source = f\"\"\"\n__global__ void k(int* p) {{ int a[2] = {0}; }}\n\"\"\""
                                     << "single-brace"
                                     << "{0}"
                                     << "{{0}}";
        QTest::newRow("block")
            << "n = 4\ncuda_source = f\"\"\"\n__global__ void k(int* p) {{ if (*p < {n}) { p[0] = 1; } }}\n\"\"\""
            << "single-brace"
            << "{"
            << "{n}) {{ p[0] = 1; }}";
        QTest::newRow("nested blocks")
            << "n = 4\ncuda_source = f\"\"\"\n__global__ void k(int* p) {\n  if (*p < {n}) { p[0] = 1; }\n}\n\"\"\""
            << "single-brace"
            << "{"
            << "{{\n  if (*p < {n}) {{ p[0] = 1; }}\n}}";
        QTest::newRow("unbound names")
            << "cuda_source = f\"\"\"\n__global__ void k(int* p) {{ g({rows, columns}); }}\n\"\"\""
            << "single-brace"
            << "{rows, columns}"
            << "{{rows, columns}}";
        const auto defined = [](const char *name, const char *cpp, const char *cuda, const char *code) {
            QTest::newRow(name) << QString::asprintf("load_inline('m', '%s', '%s', functions=['f'])", cpp, cuda) << code
                                << "g"
                                << "";
        };
        defined("static", "void g(); void f() { g(); }", "static void g() {}", "undefined-function");
        defined("C linkage", "void g(); void f() { g(); }", "extern \"C\" void g() {}", "signature-mismatch");
        defined("return type", "at::Tensor g(); void f() { g(); }", "void g() {}", "signature-mismatch");
        defined("launcher", "void g(); void f() { g(); }", "void h() {}", "undefined-function");
        QTest::newRow("another code silenced")
            << "load_inline(\"m\", \"int f(int a) { return a; }\")  # kernelpad: ignore[not-a-list]"
            << "missing-module"
            << "load_inline"
            << "";
    }

    void findsAndFixes()
    {
        QFETCH(QString, python);
        QFETCH(QString, fixed);
        QString source = Import + python;
        QTEST(codesIn(source), "code");
        const Problem problem = lint(analyse(source)).front();
        QTEST(problem.range.of(source).toString(), "underlined");
        QCOMPARE(problem.fix.has_value(), !fixed.isEmpty());
        if (!problem.fix)
            return;
        std::for_each(problem.fix->edits.rbegin(), problem.fix->edits.rend(),
                      [&source](const TextEdit &edit) { edit.applyTo(source); });
        QVERIFY2(source.contains(fixed), qPrintable(source));
        QCOMPARE(codesIn(source), QString());
    }

    void staysSilent_data()
    {
        QTest::addColumn<QString>("python");
        QTest::newRow("declared, and only namesakes are called")
            << "load_inline('m', 'void g(); void f() { /* g(); */ at::g(); a.g(); }', functions=['f'])";
        QTest::newRow("raw string") << "cuda_source = r\"\"\"\n__global__ void k(int* p) { printf(\"a\\n\"); }\n\"\"\"";
        QTest::newRow("escaped newline")
            << "cuda_source = \"\"\"\n__global__ void k(int* p) { printf(\"a\\\\n\"); }\n\"\"\"";
        QTest::newRow("tab") << "cuda_source = \"\"\"\n__global__ void k(int* p) { printf(\"a\\t\"); }\n\"\"\"";
        QTest::newRow("newline between statements")
            << "cuda_source = \"\"\"\n__global__ void k(int* p) { p[0] = 1;\\n p[1] = 2; }\n\"\"\"";
        QTest::newRow("names, defaults and spacing") << "load_inline(\"m\", \"int f( int  x = 3, float*p );\", \"int "
                                                        "f(int a, float *q) { return 0; }\", functions=[\"f\"])";
        QTest::newRow("aliases") << "load_inline(\"m\", \"int f(at::Tensor a, int64_t b, const int c);\", \"int "
                                    "f(torch::Tensor a, long b, int c) { return 0; }\", functions=[\"f\"])";
        QTest::newRow("brace still being typed")
            << "load_inline('m', 'int f();', 'void g() { if (a) { } int f() { return 0; }', functions=['f'])";
        QTest::newRow("unknown type")
            << "load_inline(\"m\", \"int f(index a);\", \"int f(int a) { return 0; }\", functions=[\"f\"])";
        QTest::newRow("overload") << "load_inline(\"m\", \"int f(int a);\", \"int f(float a) { return 1; } int f(int "
                                     "a) { return 0; }\", functions=[\"f\"])";
        QTest::newRow("own header") << "load_inline(\"m\", '#include \"mine.h\"', functions=[\"f\"])";
        QTest::newRow("macro") << "load_inline(\"m\", \"DECLARE(f)\", functions=[\"f\"])";
        QTest::newRow("placeholder") << "load_inline(\"m\", read_it(), functions=[\"f\"])";
        QTest::newRow("placeholder for the definition")
            << "load_inline(\"m\", \"int f();\", read_it(), functions=[\"f\"])";
        QTest::newRow("library") << "load_inline(\"m\", \"int f();\", functions=[\"f\"], extra_ldflags=[\"-lmine\"])";
        QTest::newRow("handwritten module") << "load_inline(\"m\", \"PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {}\")";
        QTest::newRow("no module wanted")
            << "load_inline(\"m\", \"int f(int a) { return a; }\", is_python_module=False)";
        QTest::newRow("unknown arguments") << "load_inline(\"m\", \"int f(int a) { return a; }\", **options())";
        QTest::newRow("bound field")
            << "n = 4\ncuda_source = f\"\"\"\n__global__ void k(int* p) {{ p[0] = {n}; }}\n\"\"\"";
        QTest::newRow("silenced")
            << "load_inline(\"m\", \"int f(int a) { return a; }\")  # kernelpad: ignore[not-a-list, missing-module]";
        QTest::newRow("silenced from above")
            << "# kernelpad: ignore\nload_inline(\"m\", \"int f(int a) { return a; }\")";
        QTest::newRow("silenced in the kernel") << "cuda_source = \"\"\"\n__global__ void k(int* p) { "
                                                   "printf(\"a\\n\"); /* kernelpad: ignore[broken-escape] */ }\n\"\"\"";
    }

    void staysSilent()
    {
        QFETCH(QString, python);
        QVERIFY(!analyse(Import + python).kernels.empty());
        QCOMPARE(codesIn(Import + python), QString());
    }
};
// NOLINTEND(modernize-raw-string-literal)

QTEST_GUILESS_MAIN(LintTest)
#include "linttest.moc"
