#include "ir/passdump.h"

#include "ir/dumpscanner.h"
#include "text/translation.h"

namespace kernelpad::ir {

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
