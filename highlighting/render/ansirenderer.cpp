#include "render/ansirenderer.h"

namespace kernelpad {
namespace {

void appendForTerminal(QString &output, QStringView text)
{
    constexpr char16_t ControlPictures = 0x2400;
    const qsizetype begin = output.size();
    output += text;
    for (QChar &c : std::span(output.data() + begin, text.size())) {
        if (c < u' ' && c != u'\t' && c != u'\n')
            c = QChar(ControlPictures + c.unicode());
        else if (c >= QChar(0x7f) && c <= QChar(0x9f))
            c = QChar::ReplacementCharacter;
    }
}

} // namespace

QString forTerminal(QStringView text)
{
    QString output;
    appendForTerminal(output, text);
    return output;
}

AnsiRenderer::AnsiRenderer(const ColourScheme &scheme)
{
    for (std::size_t style = 0; style < StyleCount; ++style) {
        const auto &[colour, isBold, isItalic] = scheme.looks[style];
        if (scheme.looks[style] != scheme.look(Style::Normal)) {
            m_escapes[style] = QString::asprintf("\x1b[%s%s38;2;%d;%d;%dm", isBold ? "1;" : "", isItalic ? "3;" : "",
                                                 colour.red(), colour.green(), colour.blue());
        }
    }
}

void AnsiRenderer::append(QString &output, const Line &line) const
{
    constexpr QStringView Reset = u"\x1b[0m";
    for (const Span &span : line.spans) {
        const QString &escape = m_escapes[span.style];
        if (!escape.isEmpty())
            output += escape;
        appendForTerminal(output, span.range.of(line.text));
        if (!escape.isEmpty())
            output += Reset;
    }
    if (line.hasLineBreak)
        output += u'\n';
}

} // namespace kernelpad
