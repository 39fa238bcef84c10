#pragma once

#include "text/language.h"

#include <QStringList>

#include <functional>

namespace kernelpad {

/// What a walk through a folder came across but could not visit.
struct PassedOver {
    QStringList unreadableFolders;
    /// Folders and source files whose names are not UTF-8, which Qt cannot open.
    QStringList undecodableFolders;
    QStringList undecodableFiles;
    /// Hidden files and folders, virtual environments, links to folders, and what is neither a file nor a folder.
    QStringList leftOut;
};

/// Whether the name survives being made a QString.
bool isDecodableName(const QByteArray &name);

/// Visits the regular files of known languages below a folder, in natural order, until the visitor returns false.
/// Hidden folders, virtual environments and links to folders are left out.
PassedOver visitSourceFiles(const QString &folder, const std::function<bool(const QString &path, Language)> &visit);
/// The same for the files of any language or none.
PassedOver visitAllFiles(const QString &folder, const std::function<bool(const QString &path, Language)> &visit);

/// A folder and each one above it, the nearest first. An empty name gives none.
QStringList foldersUpFrom(const QString &folder);

/// The same for every link or relative path that leads to a file.
QString fileAt(const QString &path);

} // namespace kernelpad
