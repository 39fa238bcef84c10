#include "ide/changecounts.h"

#include "ir/irdiff.h"

#include <QTimer>

namespace kernelpad {

ChangeCounts::ChangeCounts()
    : m_job([this](const Counts &counts) {
        for (const auto &[pass, text] : counts)
            m_counts[pass] = text;
        countWanted();
        Q_EMIT counted();
    })
{
}

void ChangeCounts::setDump(SharedBytes source, std::shared_ptr<const ir::PassDump> dump, bool hasOnlyGrown)
{
    if (dump == m_dump)
        return;
    m_source = std::move(source);
    m_dump = std::move(dump);
    if (hasOnlyGrown)
        return;
    m_job.cancel();
    m_counts.clear();
    m_wanted.clear();
}

QString ChangeCounts::of(int pass)
{
    constexpr qint64 MostLines = 200'000;
    const ir::Pass &listed = m_dump->passes()[pass];
    if (listed.hasChanged != true || listed.banner.hasFailed || listed.lines > MostLines)
        return listed.effect();
    const auto [entry, isNew] = m_counts.try_emplace(pass);
    if (isNew && m_wanted.empty())
        QTimer::singleShot(0, this, &ChangeCounts::countWanted);
    if (isNew)
        m_wanted.push_back(pass);
    return entry->second.isEmpty() ? listed.effect() : entry->second;
}

void ChangeCounts::countWanted()
{
    // The latest first: the list may have scrolled on from the others.
    constexpr std::size_t Batch = 16;
    if (m_job.isBusy() || m_wanted.empty())
        return;
    const std::vector<int> batch(m_wanted.end() - std::ptrdiff_t(std::min(Batch, m_wanted.size())), m_wanted.end());
    m_wanted.resize(m_wanted.size() - batch.size());
    m_job.start([source = m_source, dump = m_dump, batch](Progress &progress) {
        Counts counts;
        for (const int pass : batch) {
            if (const auto rows = progress.isCancelled() ? Error() : ir::diffOf(*source, *dump, pass))
                counts[pass] = ir::countsOf(*rows);
        }
        return counts;
    });
}

} // namespace kernelpad
