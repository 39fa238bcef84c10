#pragma once

#include <QMap>
#include <QStringList>

namespace kernelpad {

/// Finds the file that a location names, also where that is a path of another machine.
struct SourceFinder {
    /// From a folder there to the same one here.
    using Mappings = QMap<QString, QString>;

    Mappings mappings;
    QStringList folderFiles; ///< Of the open folder.

    /// Empty if there is no such regular file, or several fit alike. The other path is the IR's.
    QString find(const QString &name, const QString &irPath) const;
    /// What is left of two paths of one file without their common end.
    static std::pair<QString, QString> mappingBetween(const QString &foreign, const QString &local);
};

} // namespace kernelpad
