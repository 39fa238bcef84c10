#pragma once

#include "checks/toolrun.h"

namespace kernelpad {

/// One run of a compiler on one text.
struct Invocation {
    QString program;
    QStringList arguments; ///< Without the input file.
    QString fileName;
    QString source;
    bool listsDependencies = true; ///< It takes -MD.
    QString product = {};          ///< A file that it writes, to be kept.
};

struct BuildResult {
    ToolOutput output;
    QString productPath; ///< In the cache; empty if there is none.
};

/// Runs compilers in private temporary folders, and remembers what they said for as long as the text, the
/// arguments, the compiler and every header that it read stay the same.
class BuildCache
{
public:
    explicit BuildCache(QString folder);

    Result<BuildResult> run(const Invocation &invocation, const Supervision &supervision) const;

private:
    QString entryOf(const Invocation &invocation) const;
    void prune() const;

    QString m_folder;
};

} // namespace kernelpad
