#include "checks/compile/compilation.h"
#include "checks/compilers.h"
#include "checks/places.h"
#include "support/scratch.h"

#include <QElapsedTimer>
#include <QScopeGuard>
#include <QTest>

using namespace kernelpad;

namespace {

/// A call that needs no PyTorch. Its kernel starts on line 2.
QString extension(const QString &parameter, const QString &code, const QString &more = {})
{
    return u"load_inline('m', %1='''\n%2\n''', no_implicit_headers=True%3)"_s.arg(parameter, code, more);
}

QString cpp(const QString &code, const QString &more = {})
{
    return extension(u"cpp_sources"_s, code, more);
}

QString device(const QString &code)
{
    return extension(u"'', cuda_sources"_s, code);
}

QString messagesOf(const CompileOutcome &outcome)
{
    QStringList messages;
    for (const Problem &problem : outcome.problems)
        messages.append(problem.message);
    return messages.join(u'\n');
}

} // namespace

class CompileTest : public QObject
{
    Q_OBJECT

    CompileRequest requestFor(const QString &source) const
    {
        return {std::make_shared<const Analysis>(analyse(source)), m_folder->path(u"model.py"_s), m_python,
                m_folder->path(u"cache"_s)};
    }

    CompileOutcome compile(const QString &source, const Supervision &supervision = {}) const
    {
        return Compilation(requestFor(source), supervision).run();
    }

    QString script(const QString &name, const QString &commands) const
    {
        QString path = m_folder->write(name, "#!/bin/sh\n" + commands.toUtf8());
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return path;
    }

    /// It notes the arguments of each run in the file "runs".
    void mockCompiler(const QString &commands) const
    {
        qputenv("CXX",
                script(u"cxx"_s, u"echo \"$*\" >>'%1'\n%2\n"_s.arg(m_folder->path(u"runs"_s), commands)).toUtf8());
    }

    void mockTorch(const QString &headers)
    {
        for (const QString &name :
             {QString(headers + u"/torch/extension.h"_s), u"lib/torch/version.py"_s, u"include/python/Python.h"_s})
            m_folder->write(name, {});
        m_python = script(u"python"_s, u"echo '%1/include/python'; echo '%1/lib'"_s.arg(m_folder->path()));
    }

    std::optional<Scratch> m_folder;
    QString m_python;

private Q_SLOTS:
    void init()
    {
        m_folder.emplace();
        m_python.clear();
        qunsetenv("CXX");
        qunsetenv("TORCH_CUDA_ARCH_LIST");
    }

    void filtersFlags_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("kept");
        QTest::newRow("plain") << "-O3|-DN=4|-std=c++20|--use_fast_math"
                               << "-O3|-DN=4|-std=c++20|--use_fast_math";
        QTest::newRow("two words") << "-D|N|-arch sm_80|-I|inc"
                                   << "-DN|-arch=sm_80|-I/project/inc";
        QTest::newRow("long forms") << "--define-macro=M=4|--undefine-macro|N|--include-path=inc"
                                    << "-DM=4|-UN|-I/project/inc";
        QTest::newRow("forwarded") << "-Xcompiler|-O2,-fplugin=a.so,-wrapper,a,@a"
                                   << "-Xcompiler=-O2";
        for (const char *flags :
             {"-ccbin|a", "-ccbin=a", "--compiler-bindir a", "-wrapper|a", "-fplugin=a.so", "@file", "-optf|a",
              "-Xcompiler=@a", "--compiler-options|-B a", "-Xcompiler|-Xcompiler|-fplugin=a", "-DA=$(a)", "-DA=`a`",
              "-DA=1;a", "-DA=1,-wrapper", "-I$(a)", "-Ia;b", "-Ia,b", "-I\"a -wrapper b\"", "-arch=a&b"})
            QTest::newRow(flags) << flags << "";
    }

    void filtersFlags()
    {
        QFETCH(QString, flags);
        const FilteredFlags filtered = filterFlags(flags.split(u'|'), Compiler::Nvcc, u"/project"_s);
        QTEST(filtered.kept.join(u'|'), "kept");
        QVERIFY(!filtered.kept.empty() || !filtered.dropped.empty());
    }

    void namesDroppedFlags()
    {
        mockCompiler({});
        const auto outcome = compile(cpp(u"int x;"_s, u", extra_cflags=['-O2', '-fplugin=a.so']"_s));
        QCOMPARE(messagesOf(outcome), u"Not passed to the compiler: -fplugin=a.so"_s);
        QVERIFY(m_folder->read(u"runs"_s).contains("-O2"));
        QVERIFY(!m_folder->read(u"runs"_s).contains("plugin"));
    }

    void placesAnError_data()
    {
        QTest::addColumn<Compiler>("compiler");
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("place");
        const QString kernel = u"__global__ void k(int* p) {\n\tp[0] = wrong;\n}"_s;
        QTest::newRow("C++") << Compiler::Cpp << cpp(u"int f() {\n\treturn wrong;\n}"_s) << "3:9";
        QTest::newRow("nvcc") << Compiler::Nvcc << device(kernel) << "3:9";
        QTest::newRow("ptxas") << Compiler::Nvcc << device(u"__global__ void k() {\n\tasm(\"bogus.op;\");\n}"_s)
                               << "3:12";
        QTest::newRow("hipcc") << Compiler::Hipcc << device(u"#include <hip/hip_runtime.h>\n"_s + kernel) << "4:9";
        QTest::newRow("mlir-opt")
            << Compiler::MlirOpt
            << "from mlir.ir import Module\nModule.parse('''func.func @f() -> i32 {\n  return %x : i32\n}''')"
            << "3:10";
    }

    void placesAnError()
    {
        QFETCH(Compiler, compiler);
        QFETCH(QString, source);
        NEED_COMPILER(compiler);
        QTEST(errorPlaces(compile(source).problems, source), "place");
    }

    void excusesAnUnknownDialect()
    {
        NEED_COMPILER(Compiler::MlirOpt);
        const auto outcome = compile(u"from mlir.ir import Module\nModule.parse('tt.func @f() { tt.return }')"_s);
        QCOMPARE(outcome.summary(), u"Nothing could be checked in full."_s);
    }

    void excusesAMacroFromAnUnknownFlag()
    {
        NEED_COMPILER(Compiler::Cpp);
        const auto outcome = compile(cpp(u"int x = BLOCK;"_s, u", extra_cflags=[f'-DBLOCK={n}']"_s));
        QCOMPARE(outcome.summary(), u"Nothing could be checked in full."_s);
        QVERIFY(!outcome.isBlocked);
        QCOMPARE(compile(cpp(u"int x = wrong;"_s, u", extra_cflags=[f'-DBLOCK={n}']"_s)).summary(),
                 u"The compiler found 1 error."_s);
        QCOMPARE(compile(cpp(u"int x = BLOCK;"_s)).summary(), u"The compiler found 1 error."_s);
    }

    void takesTheArchitectureFromTheScript()
    {
        const QString setting = u"os.environ['TORCH_CUDA_ARCH_LIST'] = '%1'\n"_s;
        NEED_COMPILER(Compiler::Nvcc);
        const QString source = device(u"__global__ void k() { asm volatile(\"wgmma.fence.sync.aligned;\"); }"_s);
        QCOMPARE(compile(setting.arg(u"9.0a") + source).summary(), u"Compiled without errors."_s);
        QCOMPARE(compile(source).summary(), u"Only 1 of 2 files could be checked."_s);
    }

    void doesNotPassWhatItCannotSee()
    {
        mockCompiler({});
        QCOMPARE(compile(cpp(u"int x;"_s)).summary(), u"Compiled without errors."_s);
        QCOMPARE(compile(cpp(u"int x;"_s) + u"\nload_inline('n', 'int y = ' + input())"_s).summary(),
                 u"Only 1 of 2 files could be checked."_s);
        mockCompiler(u"exit 3"_s);
        QVERIFY(compile(cpp(u"int z;"_s)).isBlocked);
    }

    void importsNoTorchBesideTheFile()
    {
        NEED_TOOL("python3", !findProgram(u"python3"_s).isEmpty());
        mockCompiler({});
        for (const QString &name : {u"torch.py"_s, u"sysconfig.py"_s})
            m_folder->write(name, u"open('%1', 'w')"_s.arg(m_folder->path(u"imported"_s)).toUtf8());
        const QString before = QDir::currentPath();
        QDir::setCurrent(m_folder->path());
        compile(u"load_inline('m', 'int x;')"_s);
        QDir::setCurrent(before);
        QVERIFY(!QFile::exists(m_folder->path(u"imported"_s)));
    }

    void saysWhatIsMissing()
    {
        m_python = script(u"python"_s, {});
        mockCompiler({});
        const auto outcome = compile(u"load_inline('m', 'int x;')"_s);
        QVERIFY(outcome.isBlocked);
        QVERIFY(messagesOf(outcome).contains(u"install PyTorch"));
    }

    void findsTheHeadersOfConda()
    {
        mockTorch(u"include"_s);
        m_folder->write(u"conda-meta/history"_s, {});
        mockCompiler({});
        QCOMPARE(compile(u"load_inline('m', 'int x;')"_s).summary(), u"Compiled without errors."_s);
    }

    void givesHostCodeTheToolkit()
    {
        NEED_COMPILER(Compiler::Nvcc);
        QCOMPARE(messagesOf(compile(cpp(u"#include <cuda_runtime.h>"_s, u", cuda_sources='int x;'"_s))), QString());
    }

    void findsTheToolkitBehindAWrapper()
    {
        m_folder->write(u"far away/include/toolkit.h"_s, "int fromTheToolkit;");
        script(u"bin/nvcc"_s, u"echo '#$ INCLUDES=\"-I%1\"'"_s.arg(m_folder->path(u"far away/include"_s)));
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        qputenv("PATH", m_folder->path(u"bin:"_s).toUtf8() + path);
        QCOMPARE(messagesOf(compile(cpp(u"#include <toolkit.h>"_s, u", cuda_sources='int x;'"_s))), QString());
    }

    void reportsADeviceErrorBeforeReadingPyTorch()
    {
        NEED_COMPILER(Compiler::Nvcc);
        mockTorch(u"lib/torch/include"_s);
        mockCompiler({});
        const QString source = u"load_inline('m', '', '''\n__global__ void k(int* p) { p[0] = wrong; }''')"_s;
        const auto outcome = compile(source);
        QCOMPARE(errorPlaces(outcome.problems, source), u"2:36"_s);
        QCOMPARE(outcome.skipped, 2);
        QVERIFY(!QFile::exists(m_folder->path(u"runs"_s)));
    }

    void checksDeviceCodeWithoutPyTorch()
    {
        NEED_COMPILER(Compiler::Nvcc);
        m_python = script(u"python"_s, {});
        const QString source = u"load_inline('m', '', '#define CHECK(x) \\\\\\n TORCH_CHECK(x)\\n"
                               u"__global__ void k(int* p) { p[0] = %1; }')"_s;
        QCOMPARE(compile(source.arg(u"wrong")).summary(), u"The compiler found 1 error."_s);
        QCOMPARE(compile(source.arg(1)).summary(), u"Nothing could be checked in full."_s);
    }

    void stopsAtTheTimeLimit()
    {
        mockCompiler(u"sleep 60"_s);
        const auto outcome = compile(cpp(u"int x;"_s), {.secondsPerTool = 1});
        QVERIFY(outcome.isBlocked);
        QVERIFY(messagesOf(outcome).contains(u"stopped after 1 s"));
    }

    void stopsWhenCancelled()
    {
        mockCompiler(u"sleep 60"_s);
        QElapsedTimer timer;
        timer.start();
        const auto outcome = compile(cpp(u"int x;"_s) + u'\n' + cpp(u"int y;"_s),
                                     {.isCancelled = [this] { return QFile::exists(m_folder->path(u"runs"_s)); }});
        QVERIFY(timer.elapsed() < 30'000);
        QCOMPARE(outcome.summary(), u"Nothing could be checked in full."_s);
    }

    void remembersUntilAHeaderChanges()
    {
        const auto real = findTool(Language::Cpp);
        NEED_TOOL("c++", real);
        mockCompiler(u"exec '%1' \"$@\""_s.arg(real->path));
        const QString source = cpp(u"#include <mine.h>\nint x = size;"_s, u", extra_include_paths=['inc']"_s);
        m_folder->write(u"inc/mine.h"_s, "const int size = 1;");
        for (int round = 0; round < 2; ++round)
            QCOMPARE(compile(source).summary(), u"Compiled without errors."_s);
        QCOMPARE(m_folder->read(u"runs"_s).count('\n'), 1);
        m_folder->write(u"inc/mine.h"_s, "const int renamed = 1;");
        QCOMPARE(errorPlaces(compile(source).problems, source), u"3:9"_s);
    }
};

QTEST_GUILESS_MAIN(CompileTest)
#include "compiletest.moc"
