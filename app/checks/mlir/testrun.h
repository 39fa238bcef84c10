#pragma once

#include "checks/mlir/runlines.h"
#include "tools/toolrun.h"

namespace kernelpad {

/// What a file's RUN lines came to. As in lit, the first that fails ends the run.
struct TestRun {
    /// A place in the output that FileCheck points at.
    struct Pointer {
        Location location;
        QString remark;
    };
    /// A directive that the output does not satisfy, or an error of another program.
    struct Miss {
        Problem problem;
        std::vector<Pointer> pointers; ///< The most telling last.
    };
    struct Step {
        bool hasPassed = false;
        QString output; ///< What FileCheck read, or else what the last program printed.
        QString report; ///< What the programs said.
        std::vector<Miss> misses;
    };

    std::vector<Step> steps; ///< For each line that was reached.

    /// The text is the one that was saved at the setting's path.
    static Result<TestRun> of(const TestPlan &plan, const QString &text, const TestPlan::Setting &setting,
                              const Supervision &supervision);
    bool hasPassed() const { return !steps.empty() && steps.back().hasPassed; }
};

} // namespace kernelpad
