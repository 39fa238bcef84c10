#include "checks/lints/filechecklints.h"

#include <QTest>

using namespace kernelpad;

class FileCheckTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void lints_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *options, const char *lines, const char *expected) {
            QTest::addRow("%s %s", options, lines) << options << lines << expected;
        };
        row("", "// CHECK-NXET: a", "misspelt-check CHECK-NXET");
        row("", "// CHECK_SAME: a", "misspelt-check CHECK_SAME");
        row("", "// CHECK return %[[A]]", "check-without-colon CHECK, undefined-capture A");
        row("", "// CHECK-NEXT : a", "check-without-colon CHECK-NEXT");
        row("", "// CHECK that all is well", "");
        row("", "// CHECK: [[A:.*]] [[A]] [[B]] {{[[x]]}} [[@LINE]]", "undefined-capture B");
        row("-DB=1", "// CHECK: [[B]]\n// CHECK{LITERAL}: [[c]]", "");
        row("--check-prefix=A", "// A-DAG: a\n// CHECK: a\n// CHECK-NEXT: b", "unused-check-prefix CHECK");
        row("\\\n// RUN: --check-prefixes=CHECK-A,B", "// CHECK-A-COUNT-2: a\n// B: a\n// NOTE: a", "");
        row("", "// CHECK: [[#N:]] [[#N+1]] [[#M+1]]\n// check-next: a\n// check: a",
            "undefined-capture M, misspelt-check check-next");
        row("--check-prefix=INNER-LOOP", "// INNER_LOOP: a\n// INNER-LOP: a\n// OUTER-LOOP: a",
            "misspelt-check INNER_LOOP, misspelt-check INNER-LOP");
        row("--check-prefix=A\n// RUN: FileCheck %s --check-prefixes=A,B", "// B: [[V:.*]] [[V]]\n// A: [[V]]",
            "undefined-capture V");
        row("\n// RUN FileCheck %s < %t", "// RUN the pass twice", "check-without-colon RUN");
        row("--check-prefix=%{p}", "// OTHER-NEXT: a", "");
    }

    void lints()
    {
        QFETCH(QString, options);
        QFETCH(QString, lines);
        QFETCH(QString, expected);
        const QString text = u"// RUN: opt %s | FileCheck %s "_s + options + u'\n' + lines;
        QStringList found;
        for (const Problem &problem : lintCheckLines(text))
            found << u"%1 %2"_s.arg(problem.code, problem.range.of(text));
        QCOMPARE(found.join(u", "), expected);
        QVERIFY(lintCheckLines(lines).empty());
    }
};

QTEST_GUILESS_MAIN(FileCheckTest)
#include "filechecktest.moc"
