#include "ir/dumpscanner.h"

namespace kernelpad::ir {

void DumpScanner::open(const Header &header, const LineReader::Line &line, int indent)
{
    if (!m_open.empty()) {
        std::size_t &hash = m_dump.m_sightings[m_open.back().sighting].hash;
        hash = qHash(header.key(), hash);
    }
    m_seen.push_back({header.key(), m_open.empty() ? -1 : m_open.back().sighting});
    m_open.push_back({countOf(m_dump.m_sightings)});
    m_dump.m_sightings.push_back({.range = line.range, .indent = indent, .pass = countOf(m_dump.m_passes) - 1});
}

void DumpScanner::close()
{
    PassDump::Sighting &closed = m_dump.m_sightings[m_open.back().sighting];
    closed.end = countOf(m_dump.m_sightings);
    m_open.pop_back();
    if (!m_open.empty())
        m_dump.m_sightings[m_open.back().sighting].range.end = closed.range.end;
}

void DumpScanner::addLine(const LineReader::Line &line)
{
    Open &unit = m_open.back();
    PassDump::Sighting &sighting = m_dump.m_sightings[unit.sighting];
    m_normal.read(line.text, m_aliases);
    sighting.range.end = line.range.end;
    if (m_normal.shape.empty())
        return;
    const std::hash<std::string_view> hashOf;
    sighting.hash = qHash(hashOf(m_normal.shape), sighting.hash);
    ++sighting.lines;
    for (const auto &[text, isDefinition] : m_normal.names) {
        const auto [entry, isNew] = unit.numbers.try_emplace(hashOf({text.data(), std::size_t(text.size())}));
        if (isNew || isDefinition)
            entry->second = ++unit.definitions;
        sighting.hash = qHash(entry->second, sighting.hash);
    }
}

void DumpScanner::read(const LineReader::Line &line, qint64 number)
{
    constexpr std::size_t DeepestNesting = 32;
    if (const auto banner = Banner::parse(line.text)) {
        endDump();
        m_dump.m_passes.push_back({*banner, number, line.range, {line.range.end, line.range.end}});
        if (banner->isAssembly) // One compilation is over; what follows is another's.
            forgetIdentities();
        return;
    }
    if (m_dump.m_passes.empty())
        return;
    Pass &pass = m_dump.m_passes.back();
    pass.whole.end = line.range.end;
    const int indent = static_cast<int>(std::min<qsizetype>(indentOf(line.text), 10'000));
    if (pass.banner.isAssembly || indent >= line.text.size())
        return;

    const bool continues = line.text[indent] == '}' || line.text[indent] == '^' || line.text[indent] == ')';
    while (!m_open.empty() && indent < m_dump.m_sightings[m_open.back().sighting].indent + (continues ? 0 : 1))
        close();
    // After the one operation that a dump holds come diagnostics, or the tool's final output.
    if (m_open.empty() && pass.root >= 0)
        return;
    if (m_open.empty() && m_aliases.read(line.text))
        pass.aliases.end = line.range.end;
    if (const auto header = m_open.empty()                   ? Header::ofAny(line.text)
                            : m_open.size() < DeepestNesting ? Header::ofNested(line.text)
                                                             : std::nullopt) {
        if (m_open.empty()) {
            pass.root = countOf(m_dump.m_sightings);
            pass.isOfModule = header->isModule();
        }
        open(*header, line, indent);
    }
    if (m_open.empty())
        return;
    addLine(line);
    const PassDump::Sighting &root = m_dump.m_sightings[pass.root];
    const bool endsRoot = indent == root.indent && !line.text.trimmed().endsWith('{')
                          && (line.text[indent] == '}' || line.range.begin == root.range.begin);
    pass.isCutShort = !endsRoot;
}

void DumpScanner::forgetIdentities()
{
    m_byKey.clear();
    m_byParent.clear();
}

void DumpScanner::pairBanners()
{
    Pass &pass = m_dump.m_passes.back();
    const int index = countOf(m_dump.m_passes) - 1;
    const QString run = pass.banner.pass + u' ' + pass.banner.scope;
    if (pass.banner.isBefore) {
        m_unpaired.insert(run, index);
    } else if (m_unpaired.contains(run)) {
        pass.partner = m_unpaired.take(run);
        m_dump.m_passes[pass.partner].partner = index;
    }
}

int DumpScanner::newIdentity(const QByteArray &key, int parent)
{
    m_identities.push_back({parent});
    m_byKey[key].push_back(countOf(m_identities) - 1);
    return countOf(m_identities) - 1;
}

/// Whether this dump's module has nothing in common with the last one, as with --split-input-file.
bool DumpScanner::isAnotherInput(int identity) const
{
    const int last = m_identities[identity].latest;
    const auto isKnown = [&](const Seen &child) { return m_byParent.contains({identity, child.key}); };
    return m_seen.size() > 1 && m_dump.m_sightings[last].end > last + 1
           && std::none_of(m_seen.begin() + 1, m_seen.end(), isKnown);
}

/// Several things may have the name of the operation that was printed: nested modules often have none.
int DumpScanner::identityOfRoot(int root)
{
    const QByteArray key = m_seen.front().key;
    const std::vector<int> candidates = m_byKey.value(key);
    const bool isOnlyModule = key == "module" && candidates.size() == 1 && m_identities[candidates.front()].parent < 0;
    if (isOnlyModule && isAnotherInput(candidates.front())) {
        forgetIdentities();
        return newIdentity(key, -1);
    }
    const bool isNamed = key.contains('@');
    if (isOnlyModule || (isNamed && candidates.size() == 1))
        return candidates.front();
    const auto only = [&](auto test) {
        return std::ranges::count_if(candidates, test) == 1 ? *std::ranges::find_if(candidates, test) : -1;
    };
    const auto hasSameChild = [&](int identity) {
        return m_seen.size() > 1 && m_byParent.contains({identity, m_seen[1].key});
    };
    const auto isUnchanged = [&](int identity) {
        return m_dump.m_sightings[m_identities[identity].latest].hash == m_dump.m_sightings[root].hash;
    };
    const auto isOutermost = [&](int identity) { return key == "module" && m_identities[identity].parent < 0; };
    for (const int found : {only(hasSameChild), only(isUnchanged), only(isOutermost)}) {
        if (found >= 0)
            return found;
    }
    // Better no answer than a comparison with something else of the same name.
    m_strangers += candidates.empty() && (isNamed || key == "module") ? 0 : 1;
    return newIdentity(candidates.empty() ? key : QByteArray(), -1);
}

int DumpScanner::identityOfNested(const QByteArray &key, int parent)
{
    if (const int known = m_byParent.value({parent, key}, -1); known >= 0)
        return known;
    const std::vector<int> &candidates = m_byKey[key];
    const bool wasSeenAlone = candidates.size() == 1 && m_identities[candidates.front()].parent < 0 && key != "module"
                              && candidates.front() != parent;
    const int identity = wasSeenAlone ? candidates.front() : newIdentity(key, parent);
    m_identities[identity].parent = parent;
    m_byParent.insert({parent, key}, identity);
    return identity;
}

void DumpScanner::endDump()
{
    while (!m_open.empty())
        close();
    m_aliases.clear();
    if (m_seen.empty())
        return;
    Pass &pass = m_dump.m_passes.back();
    if (pass.banner.scope.isEmpty())
        pass.banner.scope = QString::fromUtf8(m_seen.front().key);
    pairBanners();
    std::vector<int> identities;
    for (const Seen &seen : m_seen) {
        const int index = pass.root + countOf(identities);
        int identity =
            seen.parent < 0 ? identityOfRoot(index) : identityOfNested(seen.key, identities[seen.parent - pass.root]);
        for (int twin = 2; m_identities[identity].latest >= pass.root;
             ++twin) // Siblings of one name go by their order.
            identity = identityOfNested(seen.key + QByteArray::number(twin > 8 ? index - pass.root : twin).prepend(' '),
                                        identities[seen.parent - pass.root]);
        identities.push_back(identity);
        if (const int previous = std::exchange(m_identities[identity].latest, index); previous >= 0) {
            m_dump.m_sightings[index].previous = previous;
            m_dump.m_sightings[previous].next = index;
        }
    }
    pass.strangers = m_strangers;
    m_seen.clear();
}

} // namespace kernelpad::ir
