#pragma once

#include "tools/toolrun.h"

namespace kernelpad {

struct PythonPaths {
    QString title;       ///< What to call this Python in a message.
    QStringList folders; ///< Its include folder and its search path.

    /// The first file or folder with this path within one of them; empty if there is none.
    QString find(QStringView relative) const;
    /// The same for each of a list that is separated by spaces, without those that are not there.
    QStringList findAll(QStringView relatives) const;
};

/// Where the packages are for a script in a folder: in the chosen Python or else, of the active environment, one beside
/// or above the folder and the Python on PATH, in the first that has PyTorch. An environment is only read, never run.
Result<PythonPaths> findPythonPaths(const QString &chosen, const QString &folder, const Supervision &supervision);

/// The program of that Python, for Run. Without PyTorch in any environment, the first of them counts.
Result<QString> findPythonToRun(const QString &chosen, const QString &folder);

struct TorchHeaders {
    QStringList folders; ///< With Python's own.
    QString standard;    ///< The -std flag that this version builds with.
    QString version;

    QStringList flags(bool isExtension) const;
};

Result<TorchHeaders> findTorchHeaders(const Result<PythonPaths> &python);

} // namespace kernelpad
