#include "render/ansirenderer.h"

namespace kernelpad {
namespace {

QChar shownInTerminal(QChar c)
{
    constexpr char16_t ControlPictures = 0x2400;
    if (c < u' ' && c != u'\t' && c != u'\n')
        return QChar(ControlPictures + c.unicode());
    return c >= QChar(0x7f) && c <= QChar(0x9f) ? QChar(QChar::ReplacementCharacter) : c;
}

} // namespace

QString forTerminal(QStringView text)
{
    QString output(text.size(), Qt::Uninitialized);
    std::ranges::transform(text, output.begin(), shownInTerminal);
    return output;
}

AnsiRenderer::AnsiRenderer(const ColourScheme &scheme)
    : m_escapes([](QChar c) { return shownInTerminal(c) == c ? QString() : QString(shownInTerminal(c)); })
{
    for (std::size_t style = 0; style < StyleCount; ++style) {
        const auto &[colour, isBold, isItalic] = scheme.looks[style];
        if (scheme.looks[style] != scheme.look(Style::Normal)) {
            m_styles[style] = QString::asprintf("\x1b[%s%s38;2;%d;%d;%dm", isBold ? "1;" : "", isItalic ? "3;" : "",
                                                colour.red(), colour.green(), colour.blue())
                                  .toUtf8();
        }
    }
}

void AnsiRenderer::append(Utf8Output &output, const Line &line) const
{
    for (const Span &span : line.spans) {
        const QByteArray &style = m_styles[span.style];
        output.append(style);
        output.append(span.range.of(line.text), m_escapes);
        if (!style.isEmpty())
            output.append("\x1b[0m");
    }
    if (line.hasLineBreak)
        output.append("\n");
}

} // namespace kernelpad
