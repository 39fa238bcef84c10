#pragma once

#include "tools/toolrun.h"

namespace kernelpad {

/// Those of PATH and of the CUDA and ROCm installations; never the current folder.
QStringList programFolders();
QString findProgram(const QString &name);
/// The plain name, or else the newest of name-19, name-20 and so on.
QString findVersionedProgram(const QString &name);

/// Whether a program came with the files of a folder. The home folder and those above it hold the user's own.
bool isSuppliedBy(const QString &folder, const QString &program);

struct LlvmProgram {
    QString path;
    int version = 0; ///< 0 if it does not say.
};

/// The newest of NAME, NAME-19, NAME-20 and so on that the folder does not supply. It blocks while it asks.
std::optional<LlvmProgram> findLlvmProgram(const QString &name, const QString &folder = {});

} // namespace kernelpad
