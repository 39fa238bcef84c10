#include "cli/commands.h"

#include "cli/inputs.h"
#include "ir/capture.h"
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

std::unique_ptr<Renderer> rendererFor(const Options &options, const QString &path, int lineCount, int record = 0)
{
    if (options.format == u"json")
        return std::make_unique<JsonRenderer>(path, record);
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
    const auto renderer = rendererFor(options, input.path, input.text.lineCount(), input.record);
    console.write(renderer->header().toUtf8());
    const auto analyse = [&input] { return input.analyseRegions(); };
    renderInParallel(*renderer, input.text, input.language, analyse, [&console](QByteArrayView output) {
        console.write(output);
        return !console.isClosed();
    });
    writeFooter(*renderer, console);
}

/// Colours the lines of a text one at a time. In a captured dump, what stands before the IR is a comment.
class LineHighlighter
{
public:
    LineHighlighter(Language language, const std::optional<ir::Capture> &capture, bool keepsColourCodes)
        : m_language(language)
        , m_capture(capture)
        , m_keepsColourCodes(keepsColourCodes)
    {
    }

    void read(QByteArrayView line);
    const QString &text() const { return m_text; }
    const Spans &spans() const { return m_spans; }
    bool isValidUtf8() const { return m_isValidUtf8; }

private:
    Language m_language;
    std::optional<ir::Capture> m_capture;
    bool m_keepsColourCodes;
    LexerState m_state;
    QByteArray m_storage;
    QString m_text;
    Spans m_spans;
    bool m_isValidUtf8 = true;
};

void LineHighlighter::read(QByteArrayView line)
{
    Offset prefixLength = 0;
    if (m_capture) {
        const QByteArrayView plain = withoutColourCodes(line, m_storage);
        const QByteArrayView code = m_capture->afterPrefix(plain);
        line = m_keepsColourCodes ? line : plain;
        if (line.endsWith(code))
            prefixLength = lengthOf(QString::fromUtf8(line.chopped(code.size())));
    }
    QStringDecoder decoder(QStringDecoder::Utf8,
                           QStringDecoder::Flag::Stateless | QStringDecoder::Flag::ConvertInitialBom);
    m_text = decoder.decode(line);
    m_isValidUtf8 = !decoder.hasError();
    prefixLength = std::min(prefixLength, lengthOf(m_text));
    m_state = Lexer::forThisThread().lex(m_language, QStringView(m_text).sliced(prefixLength), m_state, m_spans);
    if (prefixLength == 0)
        return;
    for (Span &span : m_spans)
        span.range = span.range.shifted(prefixLength);
    m_spans.insert(m_spans.begin(), {.range = {0, prefixLength}, .language = m_language, .style = Style::Comment});
}

struct LineInput {
    QString path;
    Language language;
    std::optional<ir::Capture> capture;
    int lineCount = 9'999'999; ///< It sets the width of the numbers, before a stream's end is known.
};

void highlightLines(LineReader reader, const LineInput &input, const Options &options, Console &console)
{
    const auto renderer = rendererFor(options, input.path, input.lineCount);
    console.write(renderer->header().toUtf8());
    // The columns in JSON are those of the file.
    LineHighlighter highlighter(input.language, input.capture, options.format == u"json");
    Utf8Output output;
    bool hasWarned = false;
    for (int number = 1; const auto line = console.isClosed() ? std::nullopt : reader.next(); ++number) {
        highlighter.read(line->text);
        if (!highlighter.isValidUtf8() && !std::exchange(hasWarned, true))
            console.print({.messages = {u"warning: %1: %2"_s.arg(
                               input.path, DecodedText{.firstBadLine = number}.describeBadLine())}});
        output.truncate(0);
        renderer->append(output,
                         {number, highlighter.text(), highlighter.spans(), line->range.size() > line->text.size()});
        console.write(output.bytes());
    }
    writeFooter(*renderer, console);
    if (const auto &fault = reader.fault())
        console.fail(input.path + u' ' + fault->message);
}

std::optional<ir::Capture> captureOf(const QString &text, Language language)
{
    return language == Language::Mlir ? ir::Capture::ofFirstBanner(text) : std::nullopt;
}

void highlightCells(const QString &path, const Options &options, Console &console)
{
    visitSources({path}, console, [&](const QList<Source> &sources) {
        for (const Source &source : sources) {
            Report report;
            if (const auto input = readInput(source, report)) {
                highlightWhole(*input, options, console);
                console.write(options.format == u"ansi" ? "\n" : "");
            }
            console.print(report);
        }
    });
}

void highlight(const QString &path, const Options &options, Console &console)
{
    const bool isNamedNotebook = languageOfFileName(path) == Language::Notebook;
    if (options.language ? options.language == Language::Notebook : isNamedNotebook || seemsKernelDataSet(path))
        return highlightCells(path, options, console);
    auto stream = InputStream::open(path);
    const auto sample = stream && !stream->isWhole() ? stream->sample() : Result<DecodedText>();
    if (!stream || !sample)
        return console.fail(path + u' ' + (stream ? sample.error() : stream.error()).message);
    const auto languageOf = [&](const QString &text) {
        return options.language.value_or(languageOfFile(withoutGzipSuffix(path), text));
    };
    // Python is coloured by what comes later in it, so it is held whole at any size.
    if (const Language language = languageOf(sample->text); !stream->isWhole() && !holdsKernels(language))
        return highlightLines(stream->lines(), {path, language, captureOf(sample->text, language)}, options, console);

    Report report;
    auto input = decodeInput(path, stream->readAll(LargestTextFile), report);
    console.print(report);
    if (!input)
        return;
    const QString &text = input->text.string();
    input->language = languageOf(text);
    const auto capture = captureOf(text, input->language);
    if (!capture)
        return highlightWhole(*input, options, console);
    const ByteSource bytes(text.toUtf8());
    highlightLines({bytes, {{}, bytes.end()}}, {path, input->language, capture, input->text.lineCount()}, options,
                   console);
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
