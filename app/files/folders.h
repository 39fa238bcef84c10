#pragma once

#include "text/language.h"

#include <QStringList>

#include <functional>

namespace kernelpad {

/// Visits the regular files of known languages below a folder, in natural order, until the visitor returns false.
/// Hidden folders, virtual environments and links to folders are left out.
/// Returns the folders that could not be read.
QStringList visitSourceFiles(const QString &folder, const std::function<bool(const QString &path, Language)> &visit);

} // namespace kernelpad
