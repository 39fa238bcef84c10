#include "files/jsontree.h"

#include "text/range.h"
#include "text/translation.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <simdjson.h>

namespace kernelpad {
namespace {

namespace ondemand = simdjson::ondemand;

static_assert(JsonNode::Padding >= simdjson::SIMDJSON_PADDING);

bool isJsonSpace(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/// Reads values that lie before one end. It throws what simdjson does.
class JsonWalker
{
public:
    explicit JsonWalker(const char *end)
        : m_end(end)
    {
    }

    JsonNode read(ondemand::value value, int depth) const
    {
        constexpr int Deepest = 200;
        const std::string_view token = value.raw_json_token();
        JsonNode node{QByteArrayView(token.data(), std::ssize(token)).trimmed()};
        if (!node.isObject() && !node.isArray()) {
            checkScalar(value, node);
            return node;
        }
        if (depth > Deepest)
            throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
        if (node.isArray()) {
            for (ondemand::value item : value.get_array())
                node.children.push_back(read(item, depth + 1));
        } else {
            for (ondemand::field member : value.get_object()) {
                const char *key = member.key().raw() - 1;
                JsonNode &child = node.children.emplace_back(read(member.value(), depth + 1));
                child.key = QByteArrayView(key, child.spelling.data()).trimmed().chopped(1).trimmed();
            }
        }
        const char *last = (node.children.empty() ? node.spelling : node.children.back().spelling).end();
        node.spelling = {node.spelling.data(), std::min(m_end, std::find_if_not(last, m_end, isJsonSpace) + 1)};
        return node;
    }

private:
    static void checkScalar(ondemand::value value, const JsonNode &node)
    {
        static constexpr auto Words =
            std::to_array<QByteArrayView>({"true", "false", "null", "NaN", "Infinity", "-Infinity"});
        if (!node.isString() && std::ranges::find(Words, node.spelling) == Words.end())
            std::ignore = value.get_double().value();
    }

    const char *m_end;
};

/// simdjson does not say where a text goes wrong, and Qt does.
Error faultIn(const QByteArray &bytes, int firstLine)
{
    QJsonParseError fault;
    std::ignore = QJsonDocument::fromJson(bytes, &fault);
    if (fault.error == QJsonParseError::NoError)
        return {tr("is JSON that is nested too deeply")};
    const QByteArray before = bytes.left(fault.offset);
    const qsizetype column = QString::fromUtf8(before.sliced(before.lastIndexOf('\n') + 1)).size();
    return {tr("is not valid JSON at line %1, column %2: %3")
                .arg(firstLine + before.count('\n'))
                .arg(std::max<qsizetype>(1, column))
                .arg(fault.errorString())};
}

QString decodedJson(QByteArrayView spelling)
{
    const QByteArray array = spelling.startsWith('[') ? spelling.toByteArray() : '[' + spelling.toByteArray() + ']';
    QString text;
    for (const auto &part : QJsonDocument::fromJson(array).array())
        text += part.toString();
    return text;
}

} // namespace

Result<JsonNode> JsonNode::parse(QByteArray &bytes, int firstLine)
{
    constexpr QByteArrayView ByteOrderMark = "\xef\xbb\xbf";
    if (bytes.capacity() < bytes.size() + Padding)
        bytes.reserve(bytes.size() + Padding);
    const QByteArrayView text =
        QByteArrayView(bytes).sliced(bytes.startsWith(ByteOrderMark) ? ByteOrderMark.size() : 0).trimmed();
    try {
        ondemand::parser parser;
        ondemand::document document =
            parser.iterate(text.data(), std::size_t(text.size()), std::size_t(text.size() + Padding));
        JsonNode root = JsonWalker(text.end()).read(document.get_value(), 0);
        if (root.spelling.size() == text.size())
            return root;
    } catch (const simdjson::simdjson_error &) {
        return faultIn(bytes, firstLine);
    }
    return faultIn(bytes, firstLine);
}

const JsonNode &JsonNode::operator[](QByteArrayView name) const
{
    static const JsonNode absent;
    const auto isNamed = [name](const JsonNode &child) {
        return child.key.size() == name.size() + 2 && child.key.sliced(1).startsWith(name);
    };
    const auto found = std::find_if(children.rbegin(), children.rend(), isNamed);
    return found == children.rend() ? absent : *found;
}

QString JsonNode::name() const
{
    return decodedJson(key);
}

QString JsonNode::text() const
{
    return decodedJson(spelling);
}

} // namespace kernelpad
