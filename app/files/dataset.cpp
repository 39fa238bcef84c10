#include "files/dataset.h"

#include "files/cellsource.h"
#include "files/inputstream.h"
#include "text/cells.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kernelpad {
namespace {

bool hasSuffixOf(const QString &path, std::initializer_list<QStringView> suffixes)
{
    const QString name = withoutGzipSuffix(path);
    return std::ranges::any_of(suffixes,
                               [&name](QStringView each) { return name.endsWith(each, Qt::CaseInsensitive); });
}

bool mayBeCodeString(const JsonNode &value)
{
    return value.isString() && (value.spelling.contains(QByteArrayView("\\n")) || value.spelling.contains(';'));
}

QString pointerTo(const JsonNode &child, const JsonNode &parent, const QString &parentPointer)
{
    const QString step = parent.isArray() ? QString::number(&child - parent.children.data())
                                          : child.name().replace(u'~', u"~0"_s).replace(u'/', u"~1"_s);
    return parentPointer + u'/' + step;
}

/// It stands on a bar's line.
QString titleFrom(QString pointer)
{
    std::ranges::replace_if(
        pointer, [](QChar c) { return c < u' ' || CellBar::isOpenedBy(c); }, QChar::ReplacementCharacter);
    return pointer;
}

void collectFields(const JsonNode &value, const QString &pointer, QStringList &fields, QStringList &others)
{
    constexpr qsizetype MostOthers = 200;
    constexpr qsizetype LongestOther = 300;
    if (mayBeCodeString(value)) {
        fields << CellBar{CellBar::Kind::Field}.text() + titleFrom(pointer) << shownTextOf(value);
    } else if (value.children.empty() && others.size() < MostOthers) {
        others << titleFrom(pointer + u": "_s
                            + QString::fromUtf8(value.spelling.first(std::min(LongestOther, value.spelling.size()))));
    }
    for (const JsonNode &child : value.children)
        collectFields(child, pointerTo(child, value, pointer), fields, others);
}

bool visitWithin(const JsonNode &value, const QString &pointer, const std::function<bool(Record)> &visit)
{
    const auto holdsMany = [](const JsonNode &child) {
        return child.children.size() > 1 && child.children.front().isObject() && child.isArray();
    };
    const bool isRecord = value.isObject()
                              ? std::ranges::any_of(value.children, mayBeCodeString)
                                    && (!pointer.isEmpty() || std::ranges::none_of(value.children, holdsMany))
                              : mayBeCodeString(value);
    if (isRecord)
        return visit({value.spelling.toByteArray(), 0, pointer});
    return std::ranges::all_of(value.children, [&](const JsonNode &child) {
        const bool isWorthALook = !child.children.empty() || mayBeCodeString(child);
        return !isWorthALook || visitWithin(child, pointerTo(child, value, pointer), visit);
    });
}

} // namespace

Result<QString> Record::text() const
{
    const bool isBare = json.startsWith('"');
    QByteArray bytes = isBare ? '[' + json + ']' : json;
    const auto root = JsonNode::parse(bytes, std::max(1, number));
    if (!root)
        return root.error();
    QStringList fields;
    QStringList others;
    collectFields(isBare ? root->children.front() : *root, pointer, fields, others);
    if (!others.empty())
        fields = QStringList{CellBar{CellBar::Kind::Output}.text(), others.join(u'\n')} + fields;
    return fields.join(u'\n');
}

bool isDataSetName(const QString &path)
{
    return hasSuffixOf(path, {u".json", u".jsonl", u".ndjson"});
}

bool seemsKernelDataSet(const QString &path)
{
    // Close after a line break, so in a text and not in a name.
    static const QRegularExpression sign(
        uR"(\\n(?:[^"\\]|\\.){0,80}?(?:__global__ |__kernel |load_inline\(|RawKernel\(|func\.func @))"_s);
    constexpr qint64 Sampled = Megabyte;
    const auto stream = isDataSetName(path) && QFileInfo(path).isFile() ? InputStream::open(path, Sampled) : Error();
    return stream && QString::fromLatin1(stream->start()).contains(sign);
}

Result<> visitRecords(const QString &path, const std::function<bool(Record)> &visit)
{
    constexpr qint64 LargestJson = 2000 * Megabyte;
    auto stream = InputStream::open(path);
    if (!stream)
        return stream.error();
    if (hasSuffixOf(path, {u".json"})) {
        auto bytes = stream->readAll(LargestJson);
        const auto root = bytes ? JsonNode::parse(*bytes) : bytes.error();
        if (!root)
            return root.error();
        visitWithin(*root, {}, visit);
        return {};
    }
    LineReader reader = stream->lines();
    for (int number = 1; const auto line = reader.next(); ++number) {
        if (!line->text.trimmed().isEmpty() && !visit({line->text.toByteArray(), number}))
            return {};
    }
    return reader.fault() ? *reader.fault() : Result<>();
}

} // namespace kernelpad
