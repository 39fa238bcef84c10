#include "cli/commands.h"

#include "cli/inputs.h"
#include "kernels/classifier.h"
#include "render/ansirenderer.h"
#include "render/htmlrenderer.h"
#include "render/jsonrenderer.h"
#include "render/parallel.h"

#include <QStringDecoder>

namespace kernelpad::cli {
namespace {

struct Options {
    QString format;
    ColourScheme scheme;
    std::optional<Language> language;
    bool numbersLines;
};

std::unique_ptr<Renderer> rendererFor(const Options &options, const QString &path, int lineCount)
{
    if (options.format == u"json")
        return std::make_unique<JsonRenderer>(path);
    if (options.format == u"html")
        return std::make_unique<HtmlRenderer>(options.scheme,
                                              options.numbersLines ? std::optional(lineCount) : std::nullopt);
    return std::make_unique<AnsiRenderer>(options.scheme);
}

void writeFooter(const Renderer &renderer, Console &console)
{
    if (const QString footer = renderer.footer(); !footer.isEmpty())
        console.write(footer.toUtf8() + '\n');
}

void highlightWhole(const Input &input, const Options &options, Console &console)
{
    const auto renderer = rendererFor(options, input.path, input.text.lineCount());
    console.write(renderer->header().toUtf8());
    const auto analyse = [&input] { return input.analyse(); };
    renderInParallel(*renderer, input.text, input.language, analyse, [&console](QByteArrayView output) {
        console.write(output);
        return !console.isClosed();
    });
    writeFooter(*renderer, console);
}

/// For a text too large to hold, in a language that can be coloured a line at a time.
void highlightStream(InputStream &stream, Language language, const Options &options, Console &console)
{
    constexpr int ManyLines = 9'999'999;
    const auto renderer = rendererFor(options, stream.path, ManyLines);
    console.write(renderer->header().toUtf8());
    LineReader reader = stream.lines();
    LexerState state;
    Spans spans;
    Utf8Output output;
    bool hasWarned = false;
    for (int number = 1; const auto line = console.isClosed() ? std::nullopt : reader.next(); ++number) {
        QStringDecoder decoder(QStringDecoder::Utf8,
                               QStringDecoder::Flag::Stateless | QStringDecoder::Flag::ConvertInitialBom);
        const QString text = decoder.decode(line->text);
        if (decoder.hasError() && !std::exchange(hasWarned, true))
            console.print({.messages = {u"warning: %1: %2"_s.arg(
                               stream.path, DecodedText{.firstBadLine = number}.describeBadLine())}});
        state = Lexer::forThisThread().lex(language, text, state, spans);
        output.truncate(0);
        renderer->append(output, {number, text, spans, line->range.size() > line->text.size()});
        console.write(output.bytes());
    }
    writeFooter(*renderer, console);
    if (reader.hasMetTooLongLine())
        console.fail(InputStream::tooLongLine(stream.path));
}

void highlight(const QString &path, const Options &options, Console &console)
{
    auto stream = InputStream::open(path);
    if (!stream)
        return console.fail(path + u' ' + stream.error().message);
    if (!stream->isWhole) {
        constexpr qsizetype SampleSize = 64LL * 1024;
        const auto sample = decodeText(stream->start.left(SampleSize));
        const Language language =
            options.language.value_or(sample ? languageOfFile(path, sample->text) : Language::Text);
        // Python is coloured by what comes later in it, and LineReader knows only UTF-8 with LF or CRLF.
        if (sample && language != Language::Python && sample->format.encoding == TextFormat().encoding
            && sample->format.lineEnding != LineEnding::Cr)
            return highlightStream(*stream, language, options, console);
    }
    Report report;
    const auto read = stream->readAll(LargestTextFile);
    auto input = decodeInput(path, read ? Result<QByteArray>(std::move(stream->start)) : read.error(), report);
    console.print(report);
    if (!input)
        return;
    input->language = options.language.value_or(input->language);
    highlightWhole(*input, options, console);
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
    for (const QString &path : options ? arguments.positionalArguments() : QStringList())
        highlight(path, *options, console);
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
