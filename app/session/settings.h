#pragma once

#include "files/sourcefinder.h"
#include "text/range.h"

#include <QSettings>

namespace kernelpad {

struct Preferences {
    // Both ends are allowed.
    static constexpr Range FontSizes{5, 72};
    static constexpr Range TabWidths{1, 16};

    QString fontFamily; ///< Empty for the system's fixed-width font.
    int fontSize = 10;
    int zoom = 0;  ///< Points added to the font size.
    QString theme; ///< Empty to follow the system.
    QString copyTheme = u"light"_s;
    bool copiesLineNumbers = false;
    int tabWidth = 4;
    bool indentsWithTabs = false; ///< Where the text has no indentation to go by.
    bool showsKernelPane = true;
    bool hasPaneBelow = false;
    bool wrapsLines = false;
    bool showsWhitespace = false;
    bool hidesLocations = false;
    bool usesClangd = true;
    QString architecture = u"sm_90"_s; ///< For CUDA's machine code.
    QString amdArchitecture = u"gfx90a"_s;
    bool unifiesDiffs = false;
    QString python; ///< Empty for that of an environment, or the one on PATH.

    friend bool operator==(const Preferences &, const Preferences &) = default;
};

/// A file, and perhaps a place in it.
struct FilePlace {
    QString path;
    std::optional<Location> location;
    int cell = 0; ///< If it is given, the line counts within it.

    /// Reads FILE[:cell N][:LINE[:COLUMN]], or FILE:record N. A file that really has such a name wins.
    static FilePlace parse(const QString &argument);
    friend bool operator==(const FilePlace &, const FilePlace &) = default;
};

/// What the window looked like when it was closed.
struct Session {
    struct Side {
        std::vector<FilePlace> tabs;
        int currentTab = 0;

        Side withoutMissingFiles() const;
    };

    Side first;
    Side second; ///< Empty unless the window was split.
    bool isSecondActive = false;
    QString folder;
    QByteArray geometry;
    QByteArray layout;
    QByteArray splitter; ///< Between the source and the kernel pane.
    QByteArray split;    ///< Between the two sides.
    int sideWidth = 0;   ///< Of the panels; 0 unless the user has dragged it.
};

/// What is remembered for a folder and those below it.
enum class FolderSetting : quint8 { OptTool, MlirServer, Pipeline };

/// Everything that is remembered between runs, in one INI file.
class Settings : public QObject
{
    Q_OBJECT

public:
    static constexpr int FormatVersion = 1;

    explicit Settings(const QString &file);

    const Preferences &preferences() const { return m_preferences; }
    void setPreferences(const Preferences &preferences);
    /// Sets one of them.
    template <typename T>
    void set(T Preferences::*field, T value)
    {
        Preferences changed = m_preferences;
        changed.*field = std::move(value);
        setPreferences(changed);
    }

    /// That of the folder or of the nearest one above it.
    std::optional<QString> valueIn(const QString &folder, FolderSetting setting) const;
    void setValueIn(const QString &folder, FolderSetting setting, const QString &value);
    SourceFinder::Mappings pathMappings() const;
    void addPathMapping(const QString &foreign, const QString &local);

    QStringList recentFiles() const;
    void addRecentFile(const QString &path);
    void clearRecentFiles();

    Session session();
    void setSession(const Session &session);

Q_SIGNALS:
    void preferencesChanged();
    void recentFilesChanged();
    void folderSettingsChanged();

private:
    Session::Side readSide(const QString &array, const QString &currentKey);
    void writeSide(const QString &array, const QString &currentKey, const Session::Side &side);
    void store(const QString &key, const QVariant &value);

    QSettings m_store;
    Preferences m_preferences;
};

} // namespace kernelpad
