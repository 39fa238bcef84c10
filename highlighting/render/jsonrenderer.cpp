#include "render/jsonrenderer.h"

#include "render/controls.h"
#include "text/characters.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QMetaEnum>

namespace kernelpad {

QString nameOf(Style style)
{
    return QString::fromLatin1(QMetaEnum::fromType<Style>().valueToKey(style));
}

namespace {

/// Without the braces.
QByteArray memberOf(const QString &name, const QJsonValue &value)
{
    return withEscapedControls(QJsonDocument(QJsonObject{{name, value}}).toJson(QJsonDocument::Compact))
        .sliced(1)
        .chopped(1);
}

} // namespace

// Only names need escaping. A QJsonObject per span would take longer than the colouring.
JsonRenderer::JsonRenderer(const QString &file, int record)
    : m_opening('{' + memberOf(u"file"_s, file))
{
    if (record > 0)
        m_opening += ',' + memberOf(u"record"_s, record);
    for (const LanguageInfo &info : allLanguages())
        m_languageIds.push_back(info.id.toUtf8());
    for (std::size_t style = 0; style < StyleCount; ++style)
        m_styleNames[style] = nameOf(static_cast<Style>(style)).toUtf8();
}

void JsonRenderer::append(Utf8Output &output, const Line &line) const
{
    if (line.cell && (line.number == 0 || line.cell->isOutput()))
        return;
    output.append(m_opening);
    if (line.cell) {
        const bool isField = line.cell->bar.kind == CellBar::Kind::Field;
        output.append(
            QByteArray(',' + (isField ? memberOf(u"pointer"_s, line.field) : memberOf(u"cell"_s, line.cell->number))));
    }
    output.append(",\"line\":");
    output.appendNumber(line.number);
    output.append(",\"spans\":[");
    int column = 1;
    for (const Span &span : line.spans) {
        const int length = characterCount(span.range.of(line.text));
        if (&span != line.spans.data())
            output.append(",");
        output.append("{\"column\":");
        output.appendNumber(column);
        output.append(",\"length\":");
        output.appendNumber(length);
        output.append(",\"language\":\"");
        output.append(m_languageIds[std::size_t(span.language)]);
        output.append("\",\"style\":\"");
        output.append(m_styleNames[span.style]);
        output.append("\"}");
        column += length;
    }
    output.append("]}\n");
}

} // namespace kernelpad
