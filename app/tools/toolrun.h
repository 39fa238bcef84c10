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

struct ToolCommand {
    static constexpr qsizetype UsualMostOutput = 32LL * 1024 * 1024;

    QString program;
    QStringList arguments;
    QString folder;
    QByteArray input = {};
    QStringList environment = {}; ///< Each is NAME=VALUE.
    bool mergesChannels = false;
    qsizetype mostOutput = UsualMostOutput; ///< Of each channel.
};

struct ToolEnd {
    int status = 0;
    bool hasCrashed = false;
    QByteArray output;
    QByteArray errors;
    bool isCut = false;

    bool hasSucceeded() const { return status == 0 && !hasCrashed; }
};

/// Runs a program, with no shell, and blocks. On cancel or at the time limit it is killed with all its children.
Result<ToolEnd> runCommand(const ToolCommand &command, const Supervision &supervision);
/// The same for a compiler in a folder of its own, for which a crash is an error.
Result<ToolOutput> runTool(const QString &program, const QStringList &arguments, const QString &folder,
                           const Supervision &supervision, const QByteArray &input = {});

} // namespace kernelpad
