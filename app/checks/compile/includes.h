#pragma once

#include "text/range.h"

#include <QSet>
#include <QStringList>

#include <optional>

namespace kernelpad {

/// The folders of the -I flags.
QStringList includeFoldersIn(const QStringList &arguments);

/// What the #include lines of a text name.
QStringList includedNamesIn(const QString &source);

/// The #include of the source that brings in a header, directly or through headers in the folders.
/// nvcc and NVRTC do not say.
std::optional<Range> includeLeadingTo(const QString &header, const QString &source, const QStringList &folders);

/// A digest of the headers that are in the folders. It changes when one appears that a compiler could find instead of
/// one that it read, whose paths have these parts, but not when an editor saves a script there.
QByteArray digestOfHeadersIn(const QStringList &folders, const QSet<QString> &pathParts);

} // namespace kernelpad
