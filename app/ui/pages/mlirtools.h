#pragma once

#include "document/background.h"
#include "session/settings.h"
#include "text/result.h"

class QMenu;

namespace kernelpad {

class Workspace;

/// Which MLIR programs the user has chosen for each folder, and the reading of bytecode with them.
class MlirTools : public QObject
{
    Q_OBJECT

public:
    explicit MlirTools(Workspace &workspace);

    // The path is a file's. It is empty for an untitled one.
    std::optional<QString> valueFor(const QString &path, FolderSetting setting) const;
    /// For the file's repository, or else its folder.
    void remember(const QString &path, FolderSetting setting, const QString &value);
    /// Empty unless one is chosen.
    QString optToolFor(const QString &path) const { return valueFor(path, FolderSetting::OptTool).value_or(QString()); }
    QString nameOfOptToolFor(const QString &path) const;
    /// Makes the menu offer the opt tools and the language servers for the file in front, whenever it opens.
    void offerIn(QMenu &menu);

    /// Asks before it runs anything.
    void offerToOpenBytecode(const QString &path);

private:
    void fill(QMenu &menu, const QString &path);
    /// Returns whether the user chose one.
    bool browse(const QString &path, FolderSetting setting);
    void openBytecode(const QString &path);

    Workspace &m_workspace;
    Background<std::pair<QString, Result<QString>>> m_reading;
};

} // namespace kernelpad
