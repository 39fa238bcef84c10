#include "cli/commands.h"

#include "cli/inputs.h"
#include "files/folders.h"
#include "text/characters.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <csignal>

namespace kernelpad::cli {
namespace {

std::vector<Command> allCommands()
{
    return {regionsCommand(), extractCommand(),   highlightCommand(), checkCommand(),
            formatCommand(),  resourcesCommand(), diffCommand(),      passesCommand()};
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
             u"Exit status: 0 fine, 1 a check failed, 2 bad usage or a file that was not looked at.\n"_s;
}

QString helpOf(const Command &command, const QCommandLineParser &parser)
{
    // The parser lays out the options; its own usage line would not show which ones go together.
    const QString options = parser.helpText();
    return u"%1\n\nUsage: kernelpad %2 %3\n%4"_s.arg(command.summary, command.name, command.synopsis,
                                                     options.sliced(options.indexOf(u'\n') + 1));
}

void printVersion(Console &console)
{
    console.write(u"kernelpad %1\n"_s.arg(QCoreApplication::applicationVersion()).toUtf8());
}

/// Reports the files that the command would pass without a look, because their names give them another language.
QStringList refuseOtherLanguages(const Command &command, const QCommandLineParser &parser, Console &console)
{
    const bool isCheck = command.name == u"check";
    const bool wantsPython = isCheck ? !parser.isSet(u"compile"_s) && !parser.isSet(u"log"_s)
                                     : isOneOf(command.name, {u"regions", u"extract"});
    const bool takesCpp = isCheck && parser.isSet(u"clangd"_s);
    QStringList refused;
    for (const QString &path : wantsPython ? parser.positionalArguments() : QStringList()) {
        const Language language = languageOfFileName(path);
        if (holdsKernels(language) || language == Language::Text || !QFileInfo::exists(path) || QFileInfo(path).isDir()
            || (takesCpp && isCFamily(language) && canCompile(language)))
            continue;
        console.fail(u"%1 was not looked at: it is %2, and %3 reads only Python, notebooks, Markdown and JSON%4"_s.arg(
            path, infoOf(language).title, isCheck ? u"check without --compile" : command.name,
            takesCpp ? u", and C++, CUDA and HIP"_s : QString()));
        refused.append(path);
    }
    return refused;
}

/// `undecodable` are those of the arguments that were not UTF-8.
void run(const Command &command, QStringList arguments, const QStringList &undecodable, Console &console)
{
    QCommandLineParser parser;
    parser.addOptions(command.options);
    parser.addOption({{u"h"_s, u"help"_s}, u"Show this help."_s});
    QCommandLineOption version(QStringList{u"v"_s, u"version"_s});
    version.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOption(version);
    const QString hint = u" See kernelpad %1 --help."_s.arg(command.name);
    if (!parser.parse(arguments))
        return console.fail(parser.errorText() + hint);
    if (parser.isSet(u"help"_s))
        return console.write(helpOf(command, parser).toUtf8());
    if (parser.isSet(version))
        return printVersion(console);
    const QStringList paths = parser.positionalArguments();
    if (paths.empty())
        return console.fail(u"No file was given."_s + hint);

    for (const QString &name : undecodable) {
        reportUndecodableName(name, console);
        if (!paths.contains(name)) // It is the value of an option, without which nothing can be done.
            return;
    }
    const QStringList refused = undecodable + refuseOtherLanguages(command, parser, console);
    arguments.removeIf(
        [set = QSet(refused.begin(), refused.end())](const QString &each) { return set.contains(each); });
    if (!parser.parse(arguments))
        console.fail(parser.errorText() + hint);
    else if (!parser.positionalArguments().empty())
        command.run(parser, console);
}

/// The first option that is not one of those that QApplication takes for itself, with one dash or two.
std::optional<QString> firstOwnOption(const QStringList &arguments)
{
    for (qsizetype index = 0; index < arguments.size() && arguments[index] != u"--"; ++index) {
        const QString &argument = arguments[index];
        if (!argument.startsWith(u'-') || argument == u"-")
            continue;
        const QStringView name = QStringView(argument).sliced(argument.startsWith(u"--") ? 2 : 1);
        const bool takesValue =
            isOneOf(name, {u"platform", u"platformpluginpath", u"platformtheme", u"plugin", u"qwindowgeometry",
                           u"qwindowicon", u"qwindowtitle", u"geometry", u"icon", u"title", u"session", u"style",
                           u"stylesheet", u"display", u"name", u"visual"});
        const bool standsAlone = isOneOf(name, {u"reverse", u"widgetcount", u"testability", u"nograb", u"dograb"})
                                 || name.startsWith(u"style=") || name.startsWith(u"stylesheet=")
                                 || name.startsWith(u"qmljsdebugger=");
        if (takesValue && index + 1 < arguments.size())
            ++index;
        else if (!standsAlone)
            return argument;
    }
    return std::nullopt;
}

void answerOption(const QString &option, Console &console)
{
    if (option == u"--help" || option == u"-h")
        console.write(overview().toUtf8());
    else if (option == u"--version" || option == u"-v")
        printVersion(console);
    else
        console.fail(u"Unknown option '%1'. See kernelpad --help."_s.arg(option));
}

} // namespace

std::optional<int> runWithoutWindow(int argc, char **argv)
{
    if (argc < 2)
        return std::nullopt;
    QStringList arguments;
    QStringList undecodable;
    for (const char *argument : std::span(argv, argc).subspan(1)) {
        arguments.append(QFile::decodeName(argument));
        if (!isDecodableName(argument))
            undecodable.append(arguments.back());
    }
    const std::vector<Command> commands = allCommands();
    const auto command = std::ranges::find(commands, QStringView(arguments.front()), &Command::name);
    const std::optional<QString> option = firstOwnOption(arguments);
    if (command == commands.end() && !option && undecodable.empty())
        return std::nullopt;

    std::signal(SIGPIPE, SIG_IGN);
    // All text is UTF-8 whatever the locale, so Qt's complaint about a C locale would only be noise.
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(argc, argv);
    Console console;
    if (command != commands.end())
        run(*command, arguments, undecodable, console);
    else if (option)
        answerOption(*option, console);
    else
        reportUndecodableName(undecodable.front(), console);
    return console.finish();
}

} // namespace kernelpad::cli
