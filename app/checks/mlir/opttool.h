#pragma once

#include "tools/toolrun.h"

namespace kernelpad {

/// The most that is kept of what an opt tool or a test's command prints.
constexpr qsizetype MostOptOutput = 256LL * 1024 * 1024;

/// The chosen program or, if none is chosen, the installed mlir-opt. Nothing is run to find it.
Result<QString> optToolOf(const QString &chosen);
/// The programs on PATH with names like mlir-opt-19 or triton-opt.
QStringList installedOptTools();

/// The text of a bytecode file, with its locations.
Result<QString> textOfBytecode(const QString &tool, const QString &path, const Supervision &supervision);

struct OfferedPass {
    QString name;
    QString summary;
};
/// The passes and pipelines that a tool's --help lists.
std::vector<OfferedPass> passesOfTool(const QString &tool, const Supervision &supervision);

/// The first error in a tool's messages, or else their first line.
QString gistOfMessages(const QString &messages);

} // namespace kernelpad
