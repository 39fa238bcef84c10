#include "checks/logs/logmatching.h"
#include "checks/places.h"
#include "files/textfile.h"

#include <QTest>

using namespace kernelpad;

namespace {

/// The logs were recorded from the real compilers, on the kernels of planted.py.
QString recorded(const QString &name)
{
    return readTextFile(QStringLiteral(SOURCE_DIR "/tests/cases/logs/") + name)->text;
}

QString placesOf(const QString &log, const QString &source = recorded(u"planted.py"_s))
{
    const MatchedLog matched = matchLog(analyse(source), errorsIn(log));
    const bool isComplete = std::ranges::all_of(matched.isPlaced, std::identity());
    return errorPlaces(matched.problems, source) + (isComplete ? QString() : u"(unplaced)"_s);
}

std::vector<std::pair<const char *, QString>> disguisesOf(const QString &log)
{
    const auto with = [](QString text, const QString &before, const QString &after) {
        return text.replace(before, after);
    };
    const QString escaped = with(with(with(log, u"\\"_s, u"\\\\"_s), u"'"_s, u"\\'"_s), u"\x1b"_s, u"\\x1b"_s);
    return {{"plain", log},
            {"coloured", with(log, u" error: "_s, u" \x1b[01;31m\x1b[Kerror: \x1b[m\x1b[K"_s)},
            {"CRLF", with(log, u"\n"_s, u"\r\n"_s)},
            {"web page", with(log, u" "_s, QChar(QChar::Nbsp))},
            {"repr", u"RuntimeError('%1')"_s.arg(with(escaped, u"\n"_s, u"\\n"_s))},
            {"pytest", with(u'\n' + log, u"\n"_s, u"\nE           "_s)},
            {"timestamps", with(u'\n' + log, u"\n"_s, u"\n2027-01-04T21:00:00.1234567Z "_s)},
            {"pytest in CI", with(u'\n' + log, u"\n"_s, u"\n2027-01-04T21:00:00.1234567Z E           "_s)},
            {"rank", with(u'\n' + log, u"\n"_s, u"\n[rank0]: "_s)},
            {"Docker", with(u'\n' + log, u"\n"_s, u"\n#12 3.456 "_s)},
            {"Ray", with(u'\n' + log, u"\n"_s, u"\n\x1b[36m(Worker pid=71)\x1b[0m "_s)},
            {"twice", log + log}};
}

} // namespace

class LogTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void placesErrors_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("places");
        // Clang says three different things about the one call of std::sort.
        const std::vector<std::pair<const char *, const char *>> logs{
            {"nvcc", "9:33"},       {"nvcc-template", "25:12"},
            {"gcc", "14:40 19:14"}, {"clang", "14:40 19:10 19:10 19:10"},
            {"hipcc", "32:40"},     {"nvrtc", "57:23"},
            {"mlir-opt", "66:25"}};
        for (const auto &[name, places] : logs) {
            for (const auto &[disguise, log] : disguisesOf(recorded(QString::fromLatin1(name) + u".log"_s)))
                QTest::addRow("%s, %s", name, disguise) << log << places;
        }
    }

    void placesErrors()
    {
        QFETCH(QString, log);
        QTEST(placesOf(log), "places");
    }

    void tellsCallsApart()
    {
        QCOMPARE(placesOf(recorded(u"nvcc-template.log"_s) + recorded(u"nvcc.log"_s)), u"9:33 25:12"_s);
        const QString twins = u"load_inline('a', 'int x = y;')\nload_inline('b', 'int x = y;')\n"_s;
        const QString error = u"main.cpp:2:9: error: no y\n"_s;
        QCOMPARE(placesOf(u"/torch_extensions/py312_cpu/b/"_s + error, twins), u"2:27"_s);
        QCOMPARE(placesOf(error, twins), u"(unplaced)"_s);
    }

    void followsAnErrorIntoNestedHeaders()
    {
        const QString log =
            u"In file included from main.cpp:2:\nIn file included from /a.h:1:\n/b.h:3:1: error: no\n"_s;
        QCOMPARE(placesOf(log, u"load_inline('a', '#include <a.h>')"_s), u"1:19"_s);
    }

    void readsPlaces_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("error");
        QTest::newRow("Windows") << R"(C:\Program Files (x86)\a.h(8,2): fatal error C1083: no)"
                                 << "C:/Program Files (x86)/a.h:8: no";
        QTest::newRow("after a colon") << "Error building: /my files/a.cu(3): error: no"
                                       << "/my files/a.cu:3: no";
        QTest::newRow("after a command") << "/bin/cc -c a.cpp:3:1: error: no"
                                         << "a.cpp:3: no";
        QTest::newRow("split") << "within split at a.mlir:5 offset :4:23: error: no"
                               << "a.mlir:8: no";
    }

    void aQuotedLineKeepsWhatLooksLikeAPrefix()
    {
        const std::vector<Diagnostic> errors = errorsIn(u"a.mlir:6:5: error: no\n    45: ^bb2(%a : i32)\n    ^\n"_s);
        QCOMPARE(errors.at(0).excerpt, u"    45: ^bb2(%a : i32)"_s);
    }

    void readsPlaces()
    {
        QFETCH(QString, log);
        const std::vector<Diagnostic> errors = errorsIn(log);
        QCOMPARE(countOf(errors), 1);
        QTEST(describe(errors.front()), "error");
    }

    void picksOneOfManyCalls()
    {
        QString source;
        for (int index = 0; index < 100; ++index)
            source += u"load_inline('m%1', 'int value%1 = y;')\n"_s.arg(index);
        QCOMPARE(placesOf(u"/b/m70/main.cpp:2:5: error: no\n"_s, source), u"71:25"_s);
        QCOMPARE(placesOf(u"main.cpp:2:5: error: no\nint value70 = y;\n    ^\n"_s, source), u"71:25"_s);
        QCOMPARE(placesOf(u"main.cpp:2:5: error: no\n"_s, source), u"(unplaced)"_s);
    }

    void placesAnErrorAboutANoBreakSpace()
    {
        const QString log = u"main.cpp:2:1: error: no\n    2 | int\u00A0x;\n      | ^\n"_s;
        QCOMPARE(placesOf(log, u"load_inline('a', 'int\u00A0x;')"_s), u"1:19"_s);
    }

    void followsALineThatHasMoved()
    {
        const QString edited = recorded(u"planted.py"_s).replace(u"constexpr int"_s, u"\n\nconstexpr int"_s);
        QCOMPARE(placesOf(recorded(u"nvcc.log"_s), edited), u"11:33"_s);
    }

    void refusesTheLogOfOtherCode()
    {
        const QString log = recorded(u"nvcc.log"_s);
        QCOMPARE(placesOf(QString(log).replace(u"/device/"_s, u"/other/"_s)), u"(unplaced)"_s);
        QCOMPARE(placesOf(log, u"load_inline('device', '', 'int x;')"_s), u"(unplaced)"_s);
    }
};

QTEST_GUILESS_MAIN(LogTest)
#include "logtest.moc"
