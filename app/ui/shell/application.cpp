#include "ui/shell/application.h"

#include "syntax/lexer.h"
#include "ui/shell/endsignals.h"
#include "ui/shell/mainwindow.h"
#include "ui/theme/flatstyle.h"

#include <QApplication>
#include <QStandardPaths>

#include <csignal>
#include <cstdio>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace kernelpad {
namespace {

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               std::not_fn(qEnvironmentVariableIsEmpty));
#else
    return true;
#endif
}

/// Gets the first file, and the definitions that it is likely to need, while Qt starts.
void prepareFirstScreen(int argc, char **argv)
{
    const QString path = argc > 1 ? FilePlace::parse(QString::fromLocal8Bit(argv[1])).path : QString();
    const Language language = languageOfFileName(path);
    Lexer::prepare(holdsKernels(language) ? std::vector{Language::Python, Language::Cuda} : std::vector{language});
    Document::prepare(path);
}

} // namespace

int runWindow(int argc, char **argv)
{
    if (!hasDisplay()) {
        std::fputs(
            "kernelpad: there is no display for the window. See kernelpad --help for the commands that need none.\n",
            stderr);
        return 2;
    }
    std::signal(SIGXFSZ, SIG_IGN); // A save beyond the size limit is to fail, not to end the program.
#ifdef __GLIBC__
    // Left to itself, glibc raises this limit and then keeps the blocks that a large file was read through.
    constexpr int OwnMappingFrom = 1024 * 1024;
    mallopt(M_MMAP_THRESHOLD, OwnMappingFrom);
#endif
    prepareFirstScreen(argc, argv);
    const QApplication application(argc, argv);
    QApplication::setStyle(new FlatStyle);
    QApplication::setApplicationDisplayName(u"kernelpad"_s);
    QApplication::setDesktopFileName(u"kernelpad"_s);
    QApplication::setWindowIcon(QPixmap::fromImage(QImage(u":/icons/kernelpad.png"_s, "png")));

    std::vector<FilePlace> places;
    for (const QString &argument : QApplication::arguments().sliced(1)) {
        if (argument != u"--")
            places.push_back(FilePlace::parse(argument));
    }
    Settings settings(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) + u"/settings.ini"_s);
    Autosave autosave(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + u"/recovery"_s);
    Appearance appearance(settings);
    MainWindow window(appearance, autosave);
    const EndSignals endSignals;
    QObject::connect(&endSignals, &EndSignals::ending, &window, &MainWindow::keepForNextRun);
    window.start(places);
    return QApplication::exec();
}

} // namespace kernelpad
