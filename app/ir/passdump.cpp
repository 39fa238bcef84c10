#include "ir/passdump.h"

#include "ir/irline.h"
#include "text/translation.h"

#include <unordered_map>

namespace kernelpad::ir {

/// Splits dumps into modules and functions by their indentation, and links each to its previous printing.
class DumpScanner
{
public:
    explicit DumpScanner(PassDump &dump)
        : m_dump(dump)
    {
    }

    void read(const LineReader::Line &line, qint64 number);
    void endDump();

private:
    /// One module or function, through all of its printings.
    struct Identity {
        int parent = -1;
        int latest = -1;
    };
    struct Open {
        int sighting;
        std::unordered_map<std::size_t, int> numbers; ///< Of its values, in the order of their definition.
        int definitions = 0;
    };
    struct Seen {
        QByteArray key;
        int parent; ///< A sighting.
    };

    void open(const Header &header, const LineReader::Line &line, int indent);
    void close();
    void addLine(const LineReader::Line &line);
    bool isAnotherInput(int identity) const;
    void pairBanners();
    void forgetIdentities();
    int identityOfRoot(int root);
    int identityOfNested(const QByteArray &key, int parent);
    int newIdentity(const QByteArray &key, int parent);

    PassDump &m_dump;
    Aliases m_aliases;
    NormalLine m_normal;
    bool m_isWhole = false; ///< Whether the last line that was added ends the operation of this dump.
    std::vector<Open> m_open;
    std::vector<Seen> m_seen; ///< For the sightings of this dump.
    std::vector<Identity> m_identities;
    QHash<QByteArray, std::vector<int>> m_byKey;
    QHash<std::pair<int, QByteArray>, int> m_byParent;
    QHash<QString, int> m_unpaired; ///< Before banners, by their pass and what it runs on.
    int m_strangers = 0;
};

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
    m_isWhole = indent == m_dump.m_sightings[pass.root].indent && !line.text.trimmed().endsWith('{')
                && (line.text[indent] == '}' || line.range.begin == m_dump.m_sightings[pass.root].range.begin);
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
    pass.isCutShort = !m_isWhole;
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

QString Pass::effect() const
{
    if (banner.hasFailed || banner.isAssembly)
        return banner.hasFailed ? tr("failed") : tr("assembly");
    if (hasChanged != true)
        return hasChanged ? tr("unchanged") : tr("unknown");
    const qint64 added = addedLines.value_or(0);
    return added == 0 ? tr("changed")
                      : (std::abs(added) == 1 ? tr("%1 line") : tr("%1 lines")).arg(QString::asprintf("%+lld", added));
}

PassDump PassDump::scan(LineReader &reader, const std::function<bool(ByteOffset)> &isWanted)
{
    PassDump dump;
    DumpScanner scanner(dump);
    qint64 number = 0;
    ByteOffset reported{};
    while (const auto line = reader.next()) {
        scanner.read(*line, ++number);
        if (isWanted && line->range.end - reported > Megabyte && !isWanted(reported = line->range.end))
            break;
    }
    scanner.endDump();
    for (int pass = 0; pass < countOf(dump.m_passes); ++pass)
        dump.judge(pass);
    return dump;
}

/// The printing of the same operation that is closest to a pass on one side; -1 if there is none.
int PassDump::nearest(int sighting, int pass, bool isLater) const
{
    const auto isOnThatSide = [&](int each) {
        return isLater ? m_sightings[each].pass > pass : m_sightings[each].pass < pass;
    };
    const auto away = isLater ? &Sighting::next : &Sighting::previous;
    const auto towards = isLater ? &Sighting::previous : &Sighting::next;
    if (!isOnThatSide(sighting))
        return m_sightings[sighting].*away;
    while (m_sightings[sighting].*towards >= 0 && isOnThatSide(m_sightings[sighting].*towards))
        sighting = m_sightings[sighting].*towards;
    return sighting;
}

/// Gathers a sighting as it was printed or, with besidePass, as it was on the other side of that pass.
void PassDump::collect(int index, std::optional<int> besidePass, int indent, Summary &summary, IrState *state) const
{
    const int other = besidePass ? nearest(index, *besidePass, m_passes[*besidePass].banner.isBefore) : index;
    summary.isComplete &= other >= 0;
    index = other >= 0 ? other : index;
    const Sighting &sighting = m_sightings[index];
    summary.isCutShort |= m_passes[sighting.pass].isCutShort;
    summary.spansStranger |= besidePass && m_passes[sighting.pass].strangers != m_passes[*besidePass].strangers;
    summary.hash = qHash(sighting.hash, summary.hash);
    summary.lines += sighting.lines;
    ByteOffset copied = sighting.range.begin;
    const auto copyUpTo = [&](ByteOffset end) {
        if (state && end > copied)
            state->push_back({{copied, end}, m_passes[sighting.pass].aliases, indent - sighting.indent});
    };
    for (int child = index + 1; child < sighting.end; child = m_sightings[child].end) {
        copyUpTo(m_sightings[child].range.begin);
        collect(child, besidePass, indent + m_sightings[child].indent - sighting.indent, summary, state);
        copied = m_sightings[child].range.end;
    }
    copyUpTo(sighting.range.end);
}

void PassDump::collectOtherSide(int index, Summary &summary, IrState *state) const
{
    const Pass &pass = m_passes[index];
    if (pass.partner >= 0)
        collect(m_passes[pass.partner].root, std::nullopt, 0, summary, state);
    else
        collect(pass.root, index, 0, summary, state);
}

/// The inliner runs a pipeline of its own, whose banners cannot be told from those of the passes beside it.
bool PassDump::mayHaveNestedPasses(int index) const
{
    const Pass &pass = m_passes[index];
    const int neighbour = index + (pass.banner.isBefore ? 1 : -1);
    return pass.partner < 0 && pass.banner.pass.startsWith(u"Inliner") && neighbour >= 0
           && neighbour < countOf(m_passes) && m_passes[neighbour].banner.pass.startsWith(u"Canonicalizer")
           && m_passes[neighbour].banner.scope != pass.banner.scope;
}

void PassDump::judge(int index)
{
    Pass &pass = m_passes[index];
    if (pass.root < 0)
        return;
    Summary own;
    Summary other;
    collect(pass.root, std::nullopt, 0, own, nullptr);
    collectOtherSide(index, other, nullptr);
    pass.lines = own.lines;
    const bool isInDoubt = own.hash == other.hash ? !other.isComplete || mayHaveNestedPasses(index)
                                                  : pass.isOfModule && other.spansStranger;
    if (own.isCutShort || other.isCutShort || isInDoubt)
        return;
    pass.hasChanged = own.hash != other.hash;
    pass.addedLines = pass.banner.isBefore ? other.lines - own.lines : own.lines - other.lines;
}

std::optional<std::pair<IrState, IrState>> PassDump::statesAround(int index) const
{
    const Pass &pass = m_passes[index];
    if (!pass.hasChanged)
        return std::nullopt;
    IrState own;
    IrState other;
    Summary unused;
    collect(pass.root, std::nullopt, 0, unused, &own);
    collectOtherSide(index, unused, &other);
    return pass.banner.isBefore ? std::pair(own, other) : std::pair(other, own);
}

} // namespace kernelpad::ir
