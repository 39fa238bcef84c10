#include "cli/commands.h"
#include "ui/application.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName(QStringLiteral("kernelpad"));
    QCoreApplication::setApplicationVersion(QStringLiteral(KERNELPAD_VERSION));
    const auto status = kernelpad::cli::runWithoutWindow(argc, argv);
    return status ? *status : kernelpad::runWindow(argc, argv);
}
