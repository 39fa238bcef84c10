#include "render/htmlrenderer.h"

namespace kernelpad {
namespace {

/// QString::toHtmlEscaped() would allocate once per span, and it lets carriage returns turn into line breaks.
void appendEscaped(QString &output, QStringView text)
{
    qsizetype copied = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        QStringView entity;
        switch (text[at].unicode()) {
        case u'<': entity = u"&lt;"; break;
        case u'>': entity = u"&gt;"; break;
        case u'&': entity = u"&amp;"; break;
        case u'"': entity = u"&quot;"; break;
        case u'\r': entity = u"&#13;"; break;
        default: continue;
        }
        output += text.sliced(copied, at - copied);
        output += entity;
        copied = at + 1;
    }
    output += text.sliced(copied);
}

} // namespace

HtmlRenderer::HtmlRenderer(const ColourScheme &scheme, std::optional<int> lastLineNumber)
    : m_scheme(scheme)
    , m_numberTag(u"<span style=\"color:%1;user-select:none\">"_s.arg(scheme.lineNumber.name()))
    , m_numberWidth(lastLineNumber ? lengthOf(QString::number(*lastLineNumber)) : 0)
{
    for (std::size_t style = 0; style < StyleCount; ++style) {
        const ColourScheme::Look &look = scheme.looks[style];
        if (look != scheme.look(Style::Normal)) {
            m_openingTags[style] = u"<span style=\"color:%1%2%3\">"_s.arg(
                look.colour.name(), look.isBold ? u";font-weight:bold"_s : QString(),
                look.isItalic ? u";font-style:italic"_s : QString());
        }
    }
}

QString HtmlRenderer::pageHeader(const QString &title)
{
    return u"<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>%1</title>\n"_s.arg(title.toHtmlEscaped());
}

QString HtmlRenderer::header() const
{
    // Parsers drop a line break that directly follows <pre>; the span keeps a blank first line.
    return u"<pre style=\"color:%1;background-color:%2;font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',"
           u"monospace;white-space:pre;tab-size:4;padding:8px;overflow:auto\"><span>"_s.arg(m_scheme.text().name(),
                                                                                            m_scheme.background.name());
}

void HtmlRenderer::append(QString &output, const Line &line) const
{
    constexpr QStringView ClosingTag = u"</span>";
    if (m_numberWidth > 0)
        output += m_numberTag + QString::number(line.number).rightJustified(m_numberWidth) + u"  </span>"_s;
    for (const Span &span : line.spans) {
        const QString &tag = m_openingTags[span.style];
        if (!tag.isEmpty())
            output += tag;
        appendEscaped(output, span.range.of(line.text));
        if (!tag.isEmpty())
            output += ClosingTag;
    }
    if (line.hasLineBreak)
        output += u'\n';
}

QString HtmlRenderer::footer() const
{
    return u"</span></pre>"_s;
}

} // namespace kernelpad
