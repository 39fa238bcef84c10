#pragma once

#include "ir/passdump.h"
#include "kernels/analysis.h"
#include "tools/toolrun.h"

namespace kernelpad {

/// An opt tool's arguments for what the user has typed: its flags, the names of passes, or a nested pipeline.
Result<QStringList> argumentsOfPipeline(const QString &typed);

/// One run of an opt tool on one text.
struct PipelineRun {
    struct Request {
        QString tool;
        QString pipeline;
        QString folder; ///< Where relative paths in its options start.
    };

    QString output;
    QString failure; ///< Empty if the tool succeeded.
    Problems problems;
    SharedBytes messages; ///< They hold the dumps.
    std::shared_ptr<const ir::PassDump> dump;
    std::vector<int> passes; ///< Those of the dump that end the run of a pass.

    static Result<PipelineRun> of(const Kernel &kernel, const Request &request, const Supervision &supervision);
};

} // namespace kernelpad
