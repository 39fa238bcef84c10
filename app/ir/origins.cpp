#include "ir/origins.h"

#include "ir/locationtable.h"
#include "text/characters.h"

#include <QDir>

namespace kernelpad::ir {
namespace {

/// The numbered metadata of an LLVM module.
class DebugNodes
{
public:
    explicit DebugNodes(std::span<const QStringView> lines)
    {
        for (const QStringView line : lines) {
            if (line.startsWith(u'!') && line.contains(u" = "))
                m_nodes.insert(line.first(line.indexOf(u' ')), line);
        }
    }

    std::vector<SourceLocation> placesOf(QStringView name) const
    {
        constexpr std::size_t DeepestCall = 100;
        std::vector<SourceLocation> places;
        for (QStringView node = m_nodes.value(name); places.size() < DeepestCall && !node.isEmpty();
             node = nodeIn(node, u"inlinedAt: ")) {
            const QStringView file =
                nodeIn(node.contains(u"!DILocation(") ? nodeIn(node, u"scope: ") : node, u"file: ");
            const QString path =
                QDir(fieldOf(file, u"directory: ").toString()).filePath(fieldOf(file, u"filename: ").toString());
            places.emplace_back(
                path, Location{fieldOf(node, u"line: ").toInt(), std::max(1, fieldOf(node, u"column: ").toInt())});
        }
        std::erase_if(places, [](const SourceLocation &place) { return place.second.line == 0; });
        return places;
    }

    static QStringView fieldOf(QStringView node, QStringView key)
    {
        const Offset begin = std::min(findOrEnd(node, key, 0) + lengthOf(key), lengthOf(node));
        if (characterAt(node, begin) == u'"')
            return Range{begin + 1, findOrEnd(node, u'"', begin + 1)}.of(node);
        return Range{begin, skipWhile(node, begin, [](QChar c) { return c == u'!' || isDigit(c); })}.of(node);
    }

private:
    QStringView nodeIn(QStringView node, QStringView key) const { return m_nodes.value(fieldOf(node, key)); }

    QHash<QStringView, QStringView> m_nodes;
};

} // namespace

Origins originsInMlir(QStringView text)
{
    const QList<QStringView> lines = text.split(u'\n');
    LocationTable table;
    for (const QStringView line : lines)
        table.read(line);
    Origins origins;
    for (const QStringView location : locationsOfLines(lines))
        origins.push_back(table.placesOf(location));
    return origins;
}

Origins originsInLlvm(QStringView text)
{
    const QList<QStringView> lines = text.split(u'\n');
    const DebugNodes nodes(lines);
    Origins origins;
    for (const QStringView line : lines)
        origins.push_back(nodes.placesOf(DebugNodes::fieldOf(line, u"!dbg ")));
    return origins;
}

} // namespace kernelpad::ir
