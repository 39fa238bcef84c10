#include "support/program.h"

#include <QRegularExpression>
#include <QTest>

using namespace kernelpad;

namespace {

QString contentOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// The first group of every match, where ^ and $ stand for the ends of a line.
QStringList captures(const QString &pattern, const QString &text)
{
    QStringList found;
    for (const auto &match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found.append(match.captured(1));
    return found;
}

/// Sorted, and without --help, which each file gives once for all commands.
QStringList longOptionsIn(const QString &text)
{
    QStringList options = captures(u"--(?!help)([a-z][a-z-]*)"_s, text);
    options.sort();
    options.removeDuplicates();
    return options;
}

} // namespace

class PackagingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void optionsMatchHelp_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("partOfCommand");
        QTest::newRow("manual page") << "kernelpad.1"
                                     << "^\\.SS %1 ([\\s\\S]*?)^\\.S[SH] ";
        QTest::newRow("bash") << "completion/kernelpad.bash"
                              << "^ *%1\\)(.*)";
        QTest::newRow("zsh") << "completion/kernelpad.zsh"
                             << "^%1\\)([\\s\\S]*?);;";
        QTest::newRow("fish") << "completion/kernelpad.fish"
                              << "__kernelpad_runs [a-z ]*\\b%1\\b(.*)";
    }

    void optionsMatchHelp()
    {
        QFETCH(QString, file);
        QFETCH(QString, partOfCommand);
        const QString text = contentOf(QStringLiteral(SOURCE_DIR "/packaging/") + file)
                                 .replace(u"\\-"_s, u"-"_s)
                                 .replace(u" -l "_s, u" --"_s)
                                 .replace(u"$json"_s, u"--json"_s);
        const Scratch scratch;
        const QStringList commands = captures(u"^  kernelpad ([a-z]+) "_s, Run(scratch, {u"--help"_s}).output);
        QVERIFY(commands.contains(u"check"_s));
        for (const QString &command : commands) {
            const QStringList parts = captures(partOfCommand.arg(command), text);
            QVERIFY2(!parts.empty(), qPrintable(command));
            QCOMPARE(longOptionsIn(parts.join(u' ')).join(u' '),
                     longOptionsIn(Run(scratch, {command, u"--help"_s}).output).join(u' '));
        }
    }

    void installsEveryPart()
    {
        const Scratch prefix;
        // Naming the component keeps CMake from replacing the manifest of a real installation.
        QProcess cmake;
        cmake.start(u"cmake"_s, {u"--install"_s, QFileInfo(QStringLiteral(PROGRAM)).path(), u"--prefix"_s,
                                 prefix.path(), u"--component"_s, u"Unspecified"_s});
        QVERIFY(cmake.waitForFinished());
        QVERIFY2(cmake.exitCode() == 0, cmake.readAllStandardError().constData());

        QVERIFY(QFileInfo(prefix.path(u"bin/kernelpad"_s)).isExecutable());
        const QDir share(prefix.path(u"share"_s));
        for (const QString &path :
             words(u"applications/kernelpad.desktop metainfo/invalid.kernelpad.kernelpad.metainfo.xml "
                   u"mime/packages/kernelpad.xml icons/hicolor/scalable/apps/kernelpad.svg man/man1/kernelpad.1 "
                   u"bash-completion/completions/kernelpad zsh/site-functions/_kernelpad "
                   u"fish/vendor_completions.d/kernelpad.fish org.kde.syntax-highlighting/syntax/gpu-common.xml "
                   u"doc/kernelpad/docs/usage.md doc/kernelpad/examples/softmax_cuda.py doc/kernelpad/LICENSE"))
            QVERIFY2(share.exists(path), qPrintable(path));
        QVERIFY(contentOf(share.filePath(u"doc/kernelpad/third-party/dtl.txt"_s)).contains(u"SUCH DAMAGE"));
    }
};

QTEST_GUILESS_MAIN(PackagingTest)
#include "packagingtest.moc"
