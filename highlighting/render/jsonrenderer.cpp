#include "render/jsonrenderer.h"

#include "text/characters.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QMetaEnum>

namespace kernelpad {

QString nameOf(Style style)
{
    return QString::fromLatin1(QMetaEnum::fromType<Style>().valueToKey(style));
}

// Only the file name needs escaping. A QJsonObject per span would take longer than the colouring.
JsonRenderer::JsonRenderer(const QString &file)
    : m_opening(
        QString::fromUtf8(QJsonDocument(QJsonObject{{u"file"_s, file}}).toJson(QJsonDocument::Compact)).chopped(1))
{
    for (std::size_t style = 0; style < StyleCount; ++style)
        m_styleNames[style] = nameOf(static_cast<Style>(style));
}

void JsonRenderer::append(QString &output, const Line &line) const
{
    const auto add = [&output](const auto &...parts) { (output.append(QStringView(parts)), ...); };
    add(m_opening, u",\"line\":", QString::number(line.number), u",\"spans\":[");
    int column = 1;
    for (const Span &span : line.spans) {
        const int length = characterCount(span.range.of(line.text));
        add(&span == line.spans.data() ? u"" : u",", u"{\"column\":", QString::number(column), u",\"length\":",
            QString::number(length), u",\"language\":\"", infoOf(span.language).id, u"\",\"style\":\"",
            m_styleNames[span.style], u"\"}");
        column += length;
    }
    add(u"]}\n");
}

} // namespace kernelpad
