#include "cli/commands.h"

#include <QCoreApplication>

#include <csignal>

namespace kernelpad::cli {
namespace {

std::vector<Command> allCommands()
{
    return {regionsCommand(), extractCommand(), highlightCommand(), checkCommand(), passesCommand()};
}

QString overview()
{
    QString text = u"View and edit GPU kernels and MLIR, in their own files and inside Python strings.\n\n"
                   u"Usage:\n  kernelpad [FILE[:LINE[:COLUMN]] | FOLDER]...\n      Open the window.\n"_s;
    for (const Command &command : allCommands())
        text += u"  kernelpad %1 %2\n      %3\n"_s.arg(command.name, command.synopsis, command.summary);
    return text
           + u"  kernelpad --help | --version | COMMAND --help\n\n"
             u"A PATH may be a folder; - is standard input.\n"
             u"Exit status: 0 fine, 1 check found an error, 2 bad usage or an unreadable file.\n"_s;
}

QString helpOf(const Command &command, const QCommandLineParser &parser)
{
    // The parser lays out the options; its own usage line would not show which ones go together.
    const QString options = parser.helpText();
    return u"%1\n\nUsage: kernelpad %2 %3\n%4"_s.arg(command.summary, command.name, command.synopsis,
                                                     options.sliced(options.indexOf(u'\n') + 1));
}

void run(const Command &command, const QStringList &arguments, Console &console)
{
    QCommandLineParser parser;
    parser.addOptions(command.options);
    parser.addOption({{u"h"_s, u"help"_s}, u"Show this help."_s});
    const QString hint = u" See kernelpad %1 --help."_s.arg(command.name);
    if (!parser.parse(arguments))
        console.fail(parser.errorText() + hint);
    else if (parser.isSet(u"help"_s))
        console.write(helpOf(command, parser).toUtf8());
    else if (parser.positionalArguments().empty())
        console.fail(u"No file was given."_s + hint);
    else
        command.run(parser, console);
}

} // namespace

std::optional<int> runWithoutWindow(int argc, char **argv)
{
    if (argc < 2)
        return std::nullopt;
    const QString first = QString::fromLocal8Bit(argv[1]);
    const std::vector<Command> commands = allCommands();
    const auto command = std::ranges::find(commands, QStringView(first), &Command::name);
    const bool wantsHelp = first == u"--help" || first == u"-h";
    const bool wantsVersion = first == u"--version" || first == u"-v";
    const bool isUnknownOption = first.startsWith(u"--") && first != u"--";
    if (command == commands.end() && !wantsHelp && !wantsVersion && !isUnknownOption)
        return std::nullopt;

    std::signal(SIGPIPE, SIG_IGN);
    // All text is UTF-8 whatever the locale, so Qt's complaint about a C locale would only be noise.
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(argc, argv);
    Console console;
    if (wantsHelp)
        console.write(overview().toUtf8());
    else if (wantsVersion)
        console.write(u"kernelpad %1\n"_s.arg(QCoreApplication::applicationVersion()).toUtf8());
    else if (isUnknownOption)
        console.fail(u"Unknown option '%1'. See kernelpad --help."_s.arg(first));
    else
        run(*command, QCoreApplication::arguments().sliced(1), console);
    return console.finish();
}

} // namespace kernelpad::cli
