#pragma once

#include "text/range.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace kernelpad {

/// What one kernel, or one instance of a template, takes of a GPU.
struct KernelResources {
    static constexpr int NvidiaWarpSize = 32;

    QString symbol;
    QString name;      ///< Demangled. It has its parameters only if they alone tell it from another.
    int registers = 0; ///< Of each thread; AMD's VGPRs.
    std::optional<int> scalarRegisters;
    int sharedBytes = 0; ///< Static.
    int spillBytes = 0;  ///< Stored by each thread.
    int localBytes = 0;  ///< The stack of each thread, with its spills.
    int barriers = 0;
    int warpSize = NvidiaWarpSize;
    std::optional<int> mostThreads; ///< From __launch_bounds__.

    // The source tells these.
    Offset source = 0; ///< Of the name in its definition.
    std::optional<int> threads;
    bool isSizedByBounds = false; ///< No launch tells the threads.
    std::optional<int> dynamicSharedBytes = 0;
};

/// Without return type and parameters.
QString readableName(const QString &symbol);
/// Without scopes and template arguments too.
QString bareName(const QString &name);

// Each gives them in the order of their names.
std::vector<KernelResources> resourcesFromPtxas(const QString &log, const QString &ptx);
std::vector<KernelResources> resourcesFromAmdAssembly(const QString &assembly);

} // namespace kernelpad
