#pragma once

#include "document/background.h"
#include "ir/passdump.h"

#include <map>

namespace kernelpad {

/// How many lines each pass of a dump added and removed. That takes its diff, so only those that are asked about are
/// counted, in the background.
class ChangeCounts : public QObject
{
    Q_OBJECT

public:
    ChangeCounts();

    /// The counts so far are kept if it has only grown.
    void setDump(SharedBytes source, std::shared_ptr<const ir::PassDump> dump, bool hasOnlyGrown = false);
    /// Such as "+12 −3". Until that is known, and for a pass without a diff, it is the pass's effect.
    QString of(int pass);

Q_SIGNALS:
    void counted();

private:
    using Counts = std::map<int, QString>;

    void countWanted();

    SharedBytes m_source;
    std::shared_ptr<const ir::PassDump> m_dump;
    Counts m_counts; ///< Empty for one that is being counted.
    std::vector<int> m_wanted;
    Background<Counts> m_job;
};

} // namespace kernelpad
