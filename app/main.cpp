#include "cli/commands.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName(QStringLiteral("kernelpad"));
    QCoreApplication::setApplicationVersion(QStringLiteral(KERNELPAD_VERSION));
    return kernelpad::cli::runWithoutWindow(argc, argv).value_or(2);
}
