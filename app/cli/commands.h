#pragma once

#include "cli/console.h"

#include <QCommandLineParser>

namespace kernelpad::cli {

struct Command {
    QStringView name;
    QStringView synopsis;
    QStringView summary;
    QList<QCommandLineOption> options;
    /// Called with at least one path.
    void (*run)(const QCommandLineParser &arguments, Console &console);
};

Command regionsCommand();
Command extractCommand();
Command highlightCommand();
Command checkCommand();
Command formatCommand();
Command resourcesCommand();
Command diffCommand();
Command passesCommand();

inline QCommandLineOption jsonOption()
{
    return {u"json"_s, u"Print one JSON object per line."_s};
}

/// Runs a subcommand, --help or --version and returns the exit status; nothing if the arguments ask for the window.
std::optional<int> runWithoutWindow(int argc, char **argv);

} // namespace kernelpad::cli
