#pragma once

#include "text/problem.h"
#include "text/result.h"

#include <QStringList>

#include <functional>

namespace kernelpad {

/// How a long job keeps in touch with whoever waits for it. Each may be called from any thread.
struct Supervision {
    static constexpr int DefaultSeconds = 300;

    std::function<bool()> isCancelled = [] { return false; };
    std::function<void(const QString &)> report = [](const QString &) {};
    std::function<void(const Problems &)> found = [](const Problems &) {}; ///< All so far.
    int secondsPerTool = DefaultSeconds;
};

struct ToolOutput {
    bool hasSucceeded = false;
    QString text;       ///< Both channels.
    bool isCut = false; ///< It printed more than is kept.
};

/// Runs a program, with no shell, and blocks. On cancel or at the time limit it is killed with all its children.
Result<ToolOutput> runTool(const QString &program, const QStringList &arguments, const QString &folder,
                           const Supervision &supervision, const QByteArray &input = {});

} // namespace kernelpad
