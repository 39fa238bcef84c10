#include "checks/compilers.h"
#include "checks/machine/instances.h"
#include "checks/machine/machinecode.h"
#include "kernels/trials.h"
#include "support/celltext.h"
#include "support/scratch.h"
#include "tools/nvrtc.h"

#include <QRegularExpression>

using namespace kernelpad;

namespace {

const QString Turn = u"__global__ void turn(int* p) {\n__shared__ int s[64];\n"
                     u"s[threadIdx.x] = *p;\n__syncthreads();\np[1] = s[p[2]];\n}\n"_s;

const Listing::Line *lineWith(const Listing &listing, QStringView text)
{
    const auto found = std::ranges::find_if(listing.lines, [text](auto &line) { return line.text.contains(text); });
    return found == listing.lines.end() ? nullptr : &*found;
}

} // namespace

#define VERIFY_RESULT(result) QVERIFY2(result, (result) ? "" : qPrintable((result).error().message))

// NOLINTBEGIN(modernize-raw-string-literal)
class MachineTest : public QObject
{
    Q_OBJECT

    Scratch m_folder;

    CompileRequest requestFor(const QString &source, Language language = Language::Python,
                              const TrialValues &trials = {}) const
    {
        const SharedAnalysis analysis =
            holdsKernels(language)
                ? std::make_shared<Analysis>(analyse(source, {.language = language, .trials = trials}))
                : CompileRequest::analysisOfWholeFile(source, language, trials);
        return {analysis, m_folder.path(u"a.py"_s), {}, m_folder.path(u"cache"_s)};
    }

    static Result<MachineCode> build(const CompileRequest &request, const QString &architecture)
    {
        return buildMachineCode(request, deviceKernelsOf(*request.analysis).at(0), architecture, {});
    }

private Q_SLOTS:
    void linksInstructionsToLines_data()
    {
        QTest::addColumn<QString>("architecture");
        QTest::addColumn<bool>("isSass");
        QTest::addColumn<QString>("barrier");
        QTest::newRow("PTX") << "sm_80" << false << "bar.sync";
        QTest::newRow("SASS") << "sm_80" << true << "BAR.SYNC";
        QTest::newRow("AMD") << "gfx90a" << false << "s_barrier";
    }

    void linksInstructionsToLines()
    {
        QFETCH(QString, architecture);
        QFETCH(bool, isSass);
        QFETCH(QString, barrier);
        NEED_COMPILER(architecture.startsWith(u"gfx") ? Compiler::Hipcc : Compiler::Nvcc);
        if (isSass)
            NEED_TOOL("nvdisasm", !findProgram(u"nvdisasm"_s).isEmpty());
        const auto request = requestFor(Turn, Language::Cuda);
        const auto code = build(request, architecture);
        VERIFY_RESULT(code);
        QCOMPARE(countOf(code->kernels), 1);
        QCOMPARE(code->kernels[0].name, u"turn"_s);
        QCOMPARE(code->kernels[0].sharedBytes, 256);
        QCOMPARE(code->kernels[0].source, Turn.indexOf(u"turn"));
        QVERIFY(code->kernels[0].registers > 0);
        QVERIFY(!code->occupancyOf(code->kernels[0]));

        const auto listing = isSass ? disassemble(*code, request.cacheFolder, {}) : code->listing;
        VERIFY_RESULT(listing);
        QVERIFY(listing->text().contains(architecture, Qt::CaseInsensitive) || listing->text().contains(u"SM80"));
        const Listing tidy = listing->tidied();
        QVERIFY(tidy.lines.front().text.endsWith(u" turn"));
        QVERIFY(!tidy.text().contains(u"_Z") && !tidy.text().contains(architecture));
        QVERIFY(lineWith(tidy, barrier));
        QCOMPARE(lineWith(tidy, barrier)->sourceLine.value_or(-1), 3);
        QVERIFY2(tidy.summaryOf(0).endsWith(u" global, 2 shared, 1 barrier"), qPrintable(tidy.summaryOf(0)));
        QVERIFY(tidy.instructionCounts(0).at(4) > 1);
    }

    void usesNvrtcAndItsInstances()
    {
        NEED_COMPILER(Compiler::Nvrtc);
        const QString source = u"cp.RawModule(code='''template <class T> __global__ void k(T* p) {\n*p = %1; }''',\n"
                               u"name_expressions=['k<int>'])"_s;
        const auto request = requestFor(source.arg(1));
        const auto code = build(request, u"sm_80"_s);
        VERIFY_RESULT(code);
        QCOMPARE(lineWith(code->listing, u"st.global")->sourceLine.value_or(-1), 1);
        QCOMPARE(code->kernels.at(0).name, u"k<int>"_s);
        const auto failed = build(requestFor(source.arg(u"wrong")), u"sm_80"_s);
        QVERIFY(!failed);
        QCOMPARE(failed.error().message, u"line 2: identifier \"wrong\" is undefined"_s);
        NEED_TOOL("nvdisasm", !findProgram(u"nvdisasm"_s).isEmpty());
        const auto sass = disassemble(*code, request.cacheFolder, {});
        VERIFY_RESULT(sass);
        QCOMPARE(lineWith(*sass, u"STG")->sourceLine.value_or(-1), 1);
    }

    void takesTheBlockSize_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QString &code, const char *expected) {
            QTest::newRow(name) << u"load_inline('m', '', cuda_sources='''#include <torch/extension.h>\n%1''')"_s.arg(
                code) << expected;
        };
        row("dim3", Turn + u"void f() { dim3 b(16, 8); turn<<<1, b, 8 * sizeof(float)>>>(0); }"_s, "turn 128 32");
        row("uint", Turn + u"const unsigned int A = 4;\nvoid f() { const uint b = 8; turn<<<1, A * b>>>(0); }"_s,
            "turn 32 0");
        row("unknown", Turn + u"void f(int n) { turn<<<1, n, n>>>(0); }"_s, "turn ? ?");
        row("bounds", u"__global__ void __launch_bounds__(96) k() {}"_s, "k 96 0");
        row("instances",
            u"template <int N> __global__ void k() {}\nvoid f() { k<64><<<1, 64>>>(); k<256><<<1, 256>>>(); }"_s,
            "k<64> 64 0, k<256> 256 0");
        row("overloads", u"__global__ void k(int) {}\n__global__ void k(float) {}"_s, "k(int) ? 0, k(float) ? 0");
        QTest::newRow("Python") << u"import pycuda.compiler\nm = pycuda.compiler.SourceModule('''%1''')\n"
                                   u"m.get_function('turn')(x, block=(32, 2, 1), shared=12)"_s.arg(Turn)
                                << "turn 64 12";
    }

    void takesTheBlockSize()
    {
        QFETCH(QString, source);
        QFETCH(QString, expected);
        NEED_COMPILER(Compiler::Nvcc);
        const auto code = build(requestFor(source), {});
        VERIFY_RESULT(code);
        const auto spelt = [](std::optional<int> value) { return value ? QString::number(*value) : u"?"_s; };
        QStringList rows;
        for (const KernelResources &each : code->kernels)
            rows << u"%1 %2 %3"_s.arg(each.name, spelt(each.threads), spelt(each.dynamicSharedBytes));
        QCOMPARE(rows.join(u", "), expected);
    }

    void passesTheFlagsThatChangeFigures()
    {
        NEED_COMPILER(Compiler::Nvcc);
        const QString source = u"SourceModule('''__global__ void k(float* p) { float a[60];\n"
                               u"for (int i = 0; i < 60; ++i) a[i] = p[i * threadIdx.x];\n__syncthreads();\n"
                               u"for (int i = 0; i < 60; ++i) p[i] = a[i] * a[59 - i]; }''', options=[%1])"_s;
        const auto loose = build(requestFor(source.arg(u"'-ccbin=x'")), {});
        const auto held = build(requestFor(source.arg(u"'-Xptxas', '--maxrregcount=24'")), {});
        VERIFY_RESULT(loose);
        VERIFY_RESULT(held);
        QCOMPARE(loose->kernels.at(0).spillBytes, 0);
        QCOMPARE(loose->omittedFlags, QStringList{u"-ccbin=x"_s});
        QCOMPARE(held->kernels.at(0).registers, 24);
        QVERIFY(held->kernels.at(0).spillBytes > 0);
    }

    void findsInstancesOrNeedsTheFullBuild_data()
    {
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *host, const char *expected) { QTest::newRow(host) << host << expected; };
        row("void f() { constexpr int n = 2 * 4; k<float, n><<<1, 1>>>(); }", "k<float, 8>");
        row("void f() { AT_DISPATCH_FLOATING_TYPES_AND(at::kHalf, t, \"k\", [&] { k<scalar_t, 1><<<1, 1>>>(); }); }",
            "k<float, 1>, k<double, 1>, k<c10::Half, 1>");
        row("void f() { hipLaunchKernelGGL((k<int, 2>), 1, 1, 0, 0); } // k", "k<int, 2>");
        row("void f() { AT_DISPATCH_COMPLEX_TYPES(t, \"k\", [&] { k<scalar_t, 1><<<1, 1>>>(); }); }", "full");
        row("void f() { using T = int; k<T, 1><<<1, 1>>>(); }", "full");
        row("void f() { k<int, 2><<<1, 1>>>(); }\nPYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {\nm.def(\"f\", f);\n}",
            "k<int, 2>");
        row("void f() { k<int, 2><<<1, 1>>>(); }\nTORCH_LIBRARY_IMPL(a, CUDA, m) { m.impl(\"f\", f); }", "k<int, 2>");
        row("PYBIND11_MODULE(a, m) { m.def(\"f\", [] { k<int, 2><<<1, 1>>>(); }); }", "full");
        row("void f() { k<<<1, 1>>>(); }", "full");
        row("template <int N> void f() { k<int, N><<<1, 1>>>(); }", "full");
        row("#define GO(N) k<int, N><<<1, 1>>>()\nvoid f() { GO(1); }", "full");
        row("void f() { of_a_header<<<1, 1>>>(); }", "full");
    }

    void findsInstancesOrNeedsTheFullBuild()
    {
        QFETCH(QString, host);
        QFETCH(QString, expected);
        BuildPlan plan{.tool = {Compiler::Nvcc, {}}, .usesTorch = true};
        plan.invocation.source =
            u"#include <torch/types.h>\ntemplate <class T, int N> __global__ void k() {}\n"_s + host;
        const auto quick = quickInvocationOf(plan);
        QCOMPARE(quick ? quick->source.section(u"= {"_s, 1).section(u"};"_s, 0, 0).remove(u"(void *)"_s) : u"full"_s,
                 expected);
    }

    void occupancyIsThatOfNvidiasCalculator()
    {
        NEED_COMPILER(Compiler::Nvcc);
        const QStringList arguments = toolkitFlags(Language::Cuda, {})
                                      << u"-xc++"_s
                                      << QStringLiteral(SOURCE_DIR "/tests/cases/occupancy/calculator.txt");
        const auto made = runTool(findTool(Language::Cpp)->path, arguments, m_folder.path(), {});
        QVERIFY2(made && made->hasSucceeded, made ? qPrintable(made->text) : "");
        QStringList cases;
        QStringList ours;
        for (const QString &architecture : installedArchitectures(Language::Cuda, {})) {
            const int number = QString(architecture).remove(QRegularExpression(uR"(\D)"_s)).toInt();
            if (!hasKnownLimits(architecture) && number < 75)
                continue;
            for (const int threads : {1, 32, 64, 100, 256, 320, 768, 1024}) {
                for (const int registers : {8, 33, 64, 65, 129, 255}) {
                    for (const auto &[shared, barriers] :
                         {std::pair(0, 0), {1, 1}, {4100, 3}, {49152, 1}, {70000, 1}}) {
                        cases << u"%1 %2 %3 %4 %5"_s.arg(number).arg(threads).arg(registers).arg(shared).arg(barriers);
                        const auto occupancy =
                            occupancyOf({.registers = registers, .sharedBytes = shared, .barriers = barriers},
                                        architecture, threads);
                        ours << (occupancy ? QString::number(occupancy->blocks) : architecture);
                    }
                }
            }
        }
        QVERIFY(!cases.empty());
        const auto answer = runTool(m_folder.path(u"a.out"_s), {}, m_folder.path(), {}, cases.join(u'\n').toUtf8());
        const QStringList theirs = answer->text.split(u'\n');
        for (int index = 0; index < cases.size(); ++index)
            QCOMPARE(cases[index] + u": "_s + ours[index], cases[index] + u": "_s + theirs.value(index));
    }

    void occupancyIsThatOfLlvm_data()
    {
        QTest::addColumn<QString>("architecture");
        QTest::addColumn<int>("mostWarpsInPart");
        QTest::newRow("gfx906") << "gfx906" << 10;
        QTest::newRow("gfx90a") << "gfx90a" << 8;
        QTest::newRow("gfx1010") << "gfx1010" << 20;
        QTest::newRow("gfx1030") << "gfx1030" << 16;
    }

    void occupancyIsThatOfLlvm()
    {
        QFETCH(QString, architecture);
        QFETCH(int, mostWarpsInPart);
        NEED_COMPILER(Compiler::Hipcc);
        QVERIFY(installedArchitectures(Language::Hip, {}).contains(architecture));
        QString source;
        for (const int last : {10, 44, 70, 100, 200})
            source +=
                u"extern \"C\" __global__ void __launch_bounds__(64) k%1() { asm volatile(\"\" ::: \"v%1\"); }\n"_s.arg(
                    last);
        const auto code = build(requestFor(source, Language::Hip), architecture);
        VERIFY_RESULT(code);
        QCOMPARE(countOf(code->kernels), 5);
        const QStringList reports = code->listing.text().split(u"; Occupancy: "_s).mid(1);
        for (int index = 0; index < countOf(code->kernels); ++index) {
            const KernelResources &kernel = code->kernels[index];
            QCOMPARE(qRound(code->occupancyOf(kernel, kernel.warpSize).value().share * mostWarpsInPart),
                     reports.at(index).section(u'\n', 0, 0).toInt());
        }
    }

    void triesValues_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *text, const char *settings, const char *expected) {
            QTest::newRow(text) << text << settings << expected;
        };
        row("{dtype} s[{tile * 2}];", "dtype=half;tile=8", "half s[16];");
        row("{self.kind} x = {eps:.3f};", "self.kind=int;eps=0.5", "int x = 0.5;");
        row("#define TILE {TILE * 2}", "TILE=3", "#define TILE 6");
        row("const int A = 1, B = 2; int C = 3;", "B=50", "const int A = 1, B = 50; int C = 3;");
        row("#define T float // kind", "T=pair<int, int>", "#define T pair<int, int> // kind");
        row("{dtype} x, {other};", "dtype=int", "int x, {other};");
    }

    void triesValues()
    {
        QFETCH(QString, text);
        QFETCH(QString, settings);
        QFETCH(QString, expected);
        Trials trials;
        for (const QString &setting : settings.split(u';'))
            trials.insert(setting.section(u'=', 0, 0), trialValuesIn(setting.section(u'=', 1)));
        const auto request =
            requestFor(u"TILE = 1\ndef f(self, dtype, tile, eps, other):\n    cp.RawKernel(f'''%1''', 'k')"_s.arg(text),
                       Language::Python, firstOf(trials));
        const Kernel &kernel = request.analysis->kernels.at(0);
        QCOMPARE(kernel.text.string(), expected);
        QCOMPARE(kernel.body.length(), lengthOf(expected));
        QCOMPARE(request.analysis->trials, firstOf(trials));
    }

    void sweepsEveryCombinationUpToALimit()
    {
        const auto all = combinationsOf({{u"a"_s, trialValuesIn(u"1, 2")}, {u"b"_s, trialValuesIn(u"x,f(y, z)")}});
        QStringList described;
        std::ranges::transform(*all, std::back_inserter(described),
                               [](const TrialValues &each) { return describe(each); });
        QCOMPARE(described.join(u'|'), u"a=1, b=x|a=1, b=f(y, z)|a=2, b=x|a=2, b=f(y, z)"_s);
        const QStringList five = trialValuesIn(u"1,2,3,4,5");
        QVERIFY(!combinationsOf({{u"a"_s, five}, {u"b"_s, five}, {u"c"_s, five}}));
    }

    void buildsCellsAsTheNotebookDoes()
    {
        const auto analysisOf = [this](const QString &cells) {
            return requestFor(cellText(cells), Language::Notebook).analysis;
        };
        const auto written = analysisOf(u"%%writefile n.cu\n__global__ void k() {}\n--\n%%bash\nls\nnvcc -DN=4 n.cu"_s);
        QVERIFY(hostFlagsOf(*written, written->kernels.at(0), Compiler::Nvcc, {}).arguments.contains(u"-DN=4"));
        QCOMPARE(written->kernelAt(static_cast<Offset>(written->source.indexOf(u"writefile"))).value_or(-1), 0);
        QVERIFY(!analysisOf(u"def cpp(line, cell): pass\n--\n%%cpp\nf();"_s)->kernels.at(0).isFile);
        const auto fenced = requestFor(u"```c++\n%%cuda\nint a;\n```\n"_s, Language::Markdown).analysis;
        QCOMPARE(fenced->kernels.at(0).text.string(), u"int a;"_s);
    }
};
// NOLINTEND(modernize-raw-string-literal)

int main(int argc, char **argv)
{
    if (const auto status = nvrtc::runIfChild(argc, argv))
        return *status;
    const QCoreApplication application(argc, argv);
    MachineTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "machinetest.moc"
