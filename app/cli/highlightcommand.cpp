#include "cli/commands.h"

#include "cli/inputs.h"
#include "render/ansirenderer.h"
#include "render/htmlrenderer.h"
#include "render/jsonrenderer.h"

namespace kernelpad::cli {
namespace {

struct Options {
    QString format;
    ColourScheme scheme;
    std::optional<Language> language;
    bool numbersLines;
};

std::unique_ptr<Renderer> rendererFor(const Options &options, const Input &input)
{
    if (options.format == u"json")
        return std::make_unique<JsonRenderer>(input.path);
    if (options.format == u"html")
        return std::make_unique<HtmlRenderer>(
            options.scheme, options.numbersLines ? std::optional(input.text.lineCount()) : std::nullopt);
    return std::make_unique<AnsiRenderer>(options.scheme);
}

void highlight(const Input &input, const Options &options, Console &console)
{
    constexpr int LinesPerWrite = 1000;
    const IndexedText &text = input.text;
    Colouring colouring(text, input.language);
    if (input.language == Language::Python)
        colouring.setAnalysis(std::make_shared<Analysis>(input.analyse()));
    const auto renderer = rendererFor(options, input);
    console.write(renderer->header().toUtf8());
    for (int line = 0; line < text.lineCount() && !console.isClosed(); line += LinesPerWrite) {
        QString output;
        const bool isLast = line + LinesPerWrite >= text.lineCount();
        renderer->appendRange(output, colouring,
                              {text.lineStart(line), isLast ? text.length() : text.lineStart(line + LinesPerWrite)});
        console.write(output.toUtf8());
    }
    if (const QString footer = renderer->footer(); !footer.isEmpty())
        console.write(footer.toUtf8() + '\n');
}

QString languageIds()
{
    QStringList ids;
    for (const LanguageInfo &info : allLanguages())
        ids.append(info.id.toString());
    return ids.join(u", ");
}

std::optional<Options> optionsOf(const QCommandLineParser &arguments, Console &console)
{
    const QString format = arguments.value(u"format"_s).toLower();
    const QString theme = arguments.isSet(u"theme"_s) ? arguments.value(u"theme"_s)
                          : format == u"ansi"         ? u"dark"_s
                                                      : u"light"_s;
    const auto scheme = ColourScheme::named(theme);
    const auto language = languageNamed(arguments.value(u"language"_s));
    if (format != u"ansi" && format != u"html" && format != u"json")
        console.fail(u"Unknown format '%1'. Choose from ansi, html, json."_s.arg(format));
    else if (!scheme)
        console.fail(u"Unknown theme '%1'. Choose from %2."_s.arg(theme, ColourScheme::names().join(u", ")));
    else if (!language && arguments.isSet(u"language"_s))
        console.fail(u"Unknown language '%1'. Choose from %2."_s.arg(arguments.value(u"language"_s), languageIds()));
    else
        return Options{format, *scheme, language, arguments.isSet(u"line-numbers"_s)};
    return std::nullopt;
}

void run(const QCommandLineParser &arguments, Console &console)
{
    const auto options = optionsOf(arguments, console);
    for (const QString &path : options ? arguments.positionalArguments() : QStringList()) {
        Report report;
        auto input = readInput(path, report);
        console.print(report);
        if (!input)
            continue;
        input->language = options->language.value_or(input->language);
        highlight(*input, *options, console);
    }
}

} // namespace

Command highlightCommand()
{
    return {u"highlight",
            u"[--format ansi|html|json] [--theme T] [--language L] [--line-numbers] FILE...",
            u"Print files in colour, with their embedded kernels.",
            {{u"format"_s, u"ansi (the default), html or json."_s, u"FORMAT"_s, u"ansi"_s},
             {u"theme"_s, u"light (the default for html), dark (for ansi), or a Kate theme."_s, u"T"_s},
             {u"language"_s, u"One of %1."_s.arg(languageIds()), u"L"_s},
             {u"line-numbers"_s, u"Number the lines of html."_s}},
            run};
}

} // namespace kernelpad::cli
