#include "render/htmlrenderer.h"

#include "render/controls.h"

namespace kernelpad {
namespace {

/// A carriage return would turn into a line break.
QString entityOf(QChar c)
{
    const QString entity = c == u'\r' ? u"&#13;"_s : QString(visibleFormOf(c)).toHtmlEscaped();
    return entity == c ? QString() : entity;
}

} // namespace

HtmlRenderer::HtmlRenderer(const ColourScheme &scheme, std::optional<int> lastLineNumber)
    : m_scheme(scheme)
    , m_escapes(entityOf)
    , m_numberTag(u"<span style=\"color:%1;user-select:none\">"_s.arg(scheme.lineNumber.name()).toUtf8())
    , m_numberWidth(lastLineNumber ? lengthOf(QString::number(*lastLineNumber)) : 0)
{
    for (std::size_t style = 0; style < StyleCount; ++style) {
        const ColourScheme::Look &look = scheme.looks[style];
        if (look != scheme.look(Style::Normal)) {
            m_openingTags[style] = u"<span style=\"color:%1%2%3\">"_s
                                       .arg(look.colour.name(), look.isBold ? u";font-weight:bold"_s : QString(),
                                            look.isItalic ? u";font-style:italic"_s : QString())
                                       .toUtf8();
        }
    }
}

QString HtmlRenderer::pageHeader(const QString &title)
{
    QString shown = title;
    std::ranges::transform(shown, shown.begin(), visibleFormOf);
    return u"<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>%1</title>\n"_s.arg(shown.toHtmlEscaped());
}

QString HtmlRenderer::header() const
{
    // Parsers drop a line break that directly follows <pre>; the span keeps a blank first line.
    return u"<pre style=\"color:%1;background-color:%2;font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',"
           u"monospace;white-space:pre;tab-size:4;padding:8px;overflow:auto\"><span>"_s.arg(m_scheme.text().name(),
                                                                                            m_scheme.background.name());
}

void HtmlRenderer::append(Utf8Output &output, const Line &line) const
{
    if (m_numberWidth > 0) {
        output.append(m_numberTag);
        output.append((line.number > 0 ? QByteArray::number(line.number) : QByteArray()).rightJustified(m_numberWidth));
        output.append("  </span>");
    }
    for (const Span &span : line.spans) {
        const QByteArray &tag = m_openingTags[span.style];
        output.append(tag);
        output.append(span.range.of(line.text), m_escapes);
        if (!tag.isEmpty())
            output.append("</span>");
    }
    if (line.hasLineBreak)
        output.append("\n");
}

QString HtmlRenderer::footer() const
{
    return u"</span></pre>"_s;
}

} // namespace kernelpad
