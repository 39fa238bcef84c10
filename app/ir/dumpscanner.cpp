#include "ir/dumpscanner.h"

#include "ir/llvmlines.h"
#include "ir/prettylocations.h"

namespace kernelpad::ir {

void DumpScanner::startDump(const Banner &banner, const Capture &capture, ByteRange range, qint64 lineNumber)
{
    endDump();
    m_printed.printings.push_back(
        {.banner = banner, .capture = capture, .line = lineNumber, .whole = range, .aliases = {range.end, range.end}});
}

void DumpScanner::open(const Header &header, ByteRange range, int indent)
{
    const QByteArray key = header.key();
    const int index = countOf(m_printed.sightings);
    const int parent = m_open.empty() ? -1 : m_open.back().sighting;
    Printing &printing = m_printed.printings.back();
    if (parent >= 0) {
        std::size_t &hash = m_printed.sightings[parent].hash;
        hash = qHash(key, hash);
    } else {
        printing.root = index;
        printing.isOfModule = header.isModule();
        m_rootKey = key;
    }
    const QString &scope = printing.banner.scope;
    const bool isNamedInBanner = printing.target == printing.root && !header.symbol.isEmpty() && !scope.isEmpty()
                                 && scope == QString::fromUtf8(header.operation + ' ' + header.symbol);
    if (parent < 0 || isNamedInBanner) {
        printing.target = index;
        printing.runsOnModule = header.isModule();
    }
    if (!m_printed.keys.contains(key))
        m_printed.keys.insert(key, countOf(m_printed.keys));
    m_open.push_back({index});
    m_printed.sightings.push_back({.range = range,
                                   .operation = qHash(header.operation),
                                   .key = m_printed.keys.value(key),
                                   .indent = indent,
                                   .printing = countOf(m_printed.printings) - 1,
                                   .parent = parent});
}

void DumpScanner::close()
{
    Sighting &closed = m_printed.sightings[m_open.back().sighting];
    closed.end = countOf(m_printed.sightings);
    m_open.pop_back();
    if (!m_open.empty())
        m_printed.sightings[m_open.back().sighting].range.end = closed.range.end;
}

void DumpScanner::addLine(QByteArrayView text, ByteRange range)
{
    Open &unit = m_open.back();
    Sighting &sighting = m_printed.sightings[unit.sighting];
    m_normal.read(m_locations == Locations::Pretty ? withoutPrettyLocations(text, m_storage) : text, m_aliases);
    sighting.range.end = range.end;
    if (m_normal.shape.empty())
        return;
    const std::size_t shape = std::hash<std::string_view>()(m_normal.shape);
    if (sighting.lines++ == 0)
        sighting.signature = shape;
    sighting.hash = qHash(shape, sighting.hash);
    for (const NormalLine::Name &name : m_normal.names)
        sighting.hash = qHash(unit.numbers.mention(name).value, sighting.hash);
}

bool DumpScanner::hasPrettyLocation(QByteArrayView text)
{
    return withoutPrettyLocations(text, m_storage).size() < text.size();
}

void DumpScanner::readOperation(QByteArrayView text, ByteRange range, int indent)
{
    Printing &printing = m_printed.printings.back();
    const bool opensRegion = text.trimmed().endsWith('{') || text[indent] == '^';
    if (m_locations == Locations::Unknown && hasPrettyLocation(text))
        m_locations = Locations::Pretty;
    else if (m_locations == Locations::Unknown && !opensRegion)
        m_locations = Locations::Plain;
    addLine(text, range);

    const Sighting &root = m_printed.sightings[printing.root];
    const bool endsRoot =
        indent == root.indent && !opensRegion && (text[indent] == '}' || range.begin == root.range.begin);
    printing.isCutShort = !endsRoot;
    if (!endsRoot)
        return;
    // Only the last line tells for certain. Later dumps are read by what it says.
    printing.hasPrettyLocations = text.trimmed() != "}" && hasPrettyLocation(text);
    const Locations certain = printing.hasPrettyLocations ? Locations::Pretty : Locations::Plain;
    m_isMisread |= std::exchange(m_locations, certain) != certain;
}

/// After the one operation that a dump holds come its resources, and then diagnostics or the tool's final output.
void DumpScanner::readTrailer(QByteArrayView text, ByteRange range)
{
    Printing &printing = m_printed.printings.back();
    m_isPastAliases = m_isPastAliases || !text.startsWith('#');
    if (!m_isPastAliases || m_isInResources)
        printing.trailer = {m_printed.sightings[printing.root].range.end, range.end};
    if (text == "{-#" || text == "#-}") {
        m_isInResources = text == "{-#" && !printing.isFollowedByOutput;
    } else if (!m_isInResources) {
        const auto header = indentOf(text) == 0 ? Header::ofAny(text) : std::nullopt;
        printing.isFollowedByOutput |= text == "// -----" || (header && header->isModule());
    } else if (const qsizetype colon = text.indexOf(": \""); colon >= 0) {
        const QByteArrayView value = text.sliced(colon).chopped(text.endsWith(',') ? 1 : 0);
        printing.resources.push_back({qHash(text.first(colon)), qHash(value), range});
    }
}

void DumpScanner::read(QByteArrayView line, ByteRange range)
{
    constexpr std::size_t DeepestNesting = 32;
    constexpr qsizetype DeepestIndent = 10'000;
    Printing &printing = m_printed.printings.back();
    auto own = printing.capture.ownText(line);
    // A logger puts its prefix on only the first line of a message.
    if (!own && printing.whole.end == range.begin && printing.aliases.begin == range.begin
        && (Header::ofAny(line) || Aliases().read(line))) {
        printing.capture = {};
        own = line;
    }
    if (!own)
        return;
    const QByteArrayView text = *own;
    printing.whole.end = range.end;
    const int indent = static_cast<int>(std::min(indentOf(text), DeepestIndent));
    m_isPastAliases = m_isPastAliases || (indent >= text.size() && printing.isWhole());
    if (printing.banner.isAssembly || indent >= text.size())
        return;
    printing.banner.isLlvm = printing.banner.isLlvm || (printing.root < 0 && startsLlvmDump(text));
    if (printing.banner.isLlvm)
        return readLlvm(text, range);
    if (m_locations == Locations::Pretty && continuesPrettyLocation(text)) {
        m_isMisread |= withoutPrettyLocations(text, m_storage).trimmed() != "at"; // More arguments follow.
        return;
    }

    const bool continues = text[indent] == '}' || text[indent] == '^' || text[indent] == ')';
    while (!m_open.empty() && indent < m_printed.sightings[m_open.back().sighting].indent + (continues ? 0 : 1))
        close();
    if (m_open.empty() && printing.root >= 0)
        return readTrailer(text, range);
    if (m_open.empty() && m_aliases.read(text))
        printing.aliases.end = range.end;
    if (m_open.size() < DeepestNesting) {
        if (const auto header = m_open.empty() ? Header::ofAny(text) : Header::ofNested(text))
            open(*header, range, indent);
    }
    if (!m_open.empty())
        readOperation(text, range, indent);
}

void DumpScanner::endDump()
{
    if (m_printed.printings.empty())
        return;
    while (!m_open.empty())
        close();
    m_aliases.clear();
    Printing &printing = m_printed.printings.back();
    printing.isCutShort |= m_isMisread || m_isInResources;
    m_isMisread = false;
    m_isInResources = false;
    m_isPastAliases = false;
    m_attributes.reset();
    std::ranges::sort(printing.resources, {}, &ResourceEntry::name);
    if (printing.root >= 0 && printing.banner.scope.isEmpty())
        printing.banner.scope = QString::fromUtf8(m_rootKey);
}

PrintedIr DumpScanner::finish()
{
    endDump();
    return std::move(m_printed);
}

DumpScanner *LogScanner::scannerOf(QByteArrayView line)
{
    if (m_scanners.empty())
        return nullptr;
    DumpScanner *ofLatest = &m_scanners.at(m_latestWriter);
    if (m_scanners.size() == 1)
        return ofLatest;
    const LinePrefix &latest = ofLatest->capture().prefix();
    const auto alike = latest.isEmpty() ? std::nullopt : latest.alikeIn(line);
    auto found = m_scanners.find(alike ? alike->writer() : LinePrefix::of(line).writer());
    if (found == m_scanners.end())
        found = m_scanners.find(0);
    return found == m_scanners.end() ? ofLatest : &found->second;
}

void LogScanner::read(const LineReader::Line &line)
{
    ++m_lineNumber;
    const QByteArrayView text = withoutColourCodes(line.text, m_storage);
    if (Banner::mayBeIn(text)) {
        const Capture capture(text);
        if (const auto banner = Banner::parse(capture.afterPrefix(text))) {
            m_latestWriter = capture.prefix().writer();
            return m_scanners[m_latestWriter].startDump(*banner, capture, line.range, m_lineNumber);
        }
    }
    if (DumpScanner *scanner = scannerOf(text))
        scanner->read(text, line.range);
}

std::vector<PrintedIr> LogScanner::finish()
{
    std::vector<PrintedIr> all;
    all.reserve(m_scanners.size());
    for (auto &[writer, scanner] : m_scanners)
        all.push_back(scanner.finish());
    return all;
}

} // namespace kernelpad::ir
