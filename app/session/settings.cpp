#include "session/settings.h"

#include "files/folders.h"
#include "text/characters.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace kernelpad {
namespace {

template <typename Visit>
void forEachPreference(Visit visit)
{
    visit(u"editor/fontFamily"_s, &Preferences::fontFamily);
    visit(u"editor/fontSize"_s, &Preferences::fontSize);
    visit(u"editor/zoom"_s, &Preferences::zoom);
    visit(u"window/showsKernelPane"_s, &Preferences::showsKernelPane);
    visit(u"window/hasPaneBelow"_s, &Preferences::hasPaneBelow);
    visit(u"editor/theme"_s, &Preferences::theme);
    visit(u"editor/tabWidth"_s, &Preferences::tabWidth);
    visit(u"editor/indentsWithTabs"_s, &Preferences::indentsWithTabs);
    visit(u"editor/wrapsLines"_s, &Preferences::wrapsLines);
    visit(u"editor/showsWhitespace"_s, &Preferences::showsWhitespace);
    visit(u"editor/hidesLocations"_s, &Preferences::hidesLocations);
    visit(u"copy/theme"_s, &Preferences::copyTheme);
    visit(u"copy/lineNumbers"_s, &Preferences::copiesLineNumbers);
    visit(u"compile/architecture"_s, &Preferences::architecture);
    visit(u"compile/amdArchitecture"_s, &Preferences::amdArchitecture);
    visit(u"view/unifiesDiffs"_s, &Preferences::unifiesDiffs);
    visit(u"editor/usesClangd"_s, &Preferences::usesClangd);
    visit(u"compile/python"_s, &Preferences::python);
}

Preferences withinBounds(Preferences preferences)
{
    const auto within = [](int value, Range limits) { return std::clamp(value, limits.begin, limits.end); };
    preferences.fontSize = within(preferences.fontSize, Preferences::FontSizes);
    preferences.zoom = within(preferences.zoom, Preferences::FontSizes.shifted(-preferences.fontSize));
    preferences.tabWidth = within(preferences.tabWidth, Preferences::TabWidths);
    return preferences;
}

const QString RecentKey = u"files/recent"_s;
const QString MappingsKey = u"files/mappedPaths"_s;

QString keyOf(const QString &folder, FolderSetting setting)
{
    const QString group = u"folders/"_s + QString::fromLatin1(QUrl::toPercentEncoding(folder));
    switch (setting) {
    case FolderSetting::OptTool: return group + u"/optTool"_s;
    case FolderSetting::MlirServer: return group + u"/mlirServer"_s;
    case FolderSetting::Pipeline: break;
    }
    return group + u"/pipeline"_s;
}

} // namespace

FilePlace FilePlace::parse(const QString &argument)
{
    static const QRegularExpression part(
        uR"(^(.+):(?:cell (\d{1,9})(?::(\d{1,9}))?(?::(\d{1,9}))?:?|record (\d{1,9})(?::.*)?)$)"_s);
    enum Group { File = 1, Cell, Line, Column, Record };
    if (const auto match = argument.contains(u' ') ? part.match(argument) : QRegularExpressionMatch();
        match.hasMatch() && !QFileInfo::exists(argument)) {
        const auto numberOr1 = [&match](int group) { return std::max(1, match.capturedView(group).toInt()); };
        return {match.captured(File), Location{numberOr1(match.hasCaptured(Cell) ? Line : Record), numberOr1(Column)},
                match.capturedView(Cell).toInt()};
    }
    QString path = argument;
    QList<int> numbers;
    // Compilers end a place with a colon, and it gets copied along.
    if (!QFileInfo::exists(path) && path.endsWith(u':'))
        path.chop(1);
    while (numbers.size() < 2 && !QFileInfo::exists(path)) {
        const Offset digits = skipBackWhile(path, lengthOf(path), isDigit);
        if (digits == path.size() || digits < 2 || path[digits - 1] != u':')
            break;
        numbers.prepend(static_cast<int>(
            std::min<qint64>(path.sliced(digits).left(18).toLongLong(), std::numeric_limits<int>::max())));
        path.truncate(digits - 1);
    }
    return {path, numbers.empty() ? std::nullopt : std::optional(Location{numbers[0], numbers.value(1, 1)})};
}

Settings::Settings(const QString &file)
    : m_store(file, QSettings::IniFormat)
{
    forEachPreference([this]<typename T>(const QString &key, T Preferences::*field) {
        m_preferences.*field = m_store.value(key, m_preferences.*field).template value<T>();
    });
    m_preferences = withinBounds(m_preferences);
}

void Settings::store(const QString &key, const QVariant &value)
{
    if (!m_store.contains(u"version"_s))
        m_store.setValue(u"version"_s, FormatVersion);
    m_store.setValue(key, value);
}

void Settings::setPreferences(const Preferences &preferences)
{
    const Preferences old = std::exchange(m_preferences, withinBounds(preferences));
    // Only what changed is written, so that another running instance keeps its own changes.
    forEachPreference([&](const QString &key, auto field) {
        if (m_preferences.*field != old.*field)
            store(key, m_preferences.*field);
    });
    if (m_preferences != old)
        Q_EMIT preferencesChanged();
}

std::optional<QString> Settings::valueIn(const QString &folder, FolderSetting setting) const
{
    for (const QString &each : foldersUpFrom(folder)) {
        if (const QString key = keyOf(each, setting); m_store.contains(key))
            return m_store.value(key).toString();
    }
    return std::nullopt;
}

void Settings::setValueIn(const QString &folder, FolderSetting setting, const QString &value)
{
    store(keyOf(folder, setting), value);
    Q_EMIT folderSettingsChanged();
}

SourceFinder::Mappings Settings::pathMappings() const
{
    const QStringList stored = m_store.value(MappingsKey).toStringList();
    SourceFinder::Mappings mappings;
    for (qsizetype index = 0; index + 1 < stored.size(); index += 2)
        mappings.insert(stored[index], stored[index + 1]);
    return mappings;
}

void Settings::addPathMapping(const QString &foreign, const QString &local)
{
    const auto [there, here] = SourceFinder::mappingBetween(foreign, local);
    store(MappingsKey, m_store.value(MappingsKey).toStringList() << there << here);
}

QStringList Settings::recentFiles() const
{
    return m_store.value(RecentKey).toStringList();
}

void Settings::addRecentFile(const QString &path)
{
    constexpr int MostRecent = 15;
    QStringList paths = recentFiles();
    if (paths.value(0) == path)
        return;
    paths.removeAll(path);
    paths.prepend(path);
    store(RecentKey, paths.mid(0, MostRecent));
    Q_EMIT recentFilesChanged();
}

void Settings::clearRecentFiles()
{
    m_store.remove(RecentKey);
    Q_EMIT recentFilesChanged();
}

Session::Side Session::Side::withoutMissingFiles() const
{
    Side left;
    for (int index = 0; index < countOf(tabs); ++index) {
        if (!QFileInfo(tabs[index].path).isFile())
            continue;
        left.tabs.push_back(tabs[index]);
        left.currentTab += index < currentTab ? 1 : 0;
    }
    return left;
}

Session::Side Settings::readSide(const QString &array, const QString &currentKey)
{
    Session::Side side{.currentTab = m_store.value(currentKey).toInt()};
    const int count = m_store.beginReadArray(array);
    for (int index = 0; index < count; ++index) {
        m_store.setArrayIndex(index);
        const Location location{m_store.value("line", 1).toInt(), m_store.value("column", 1).toInt()};
        side.tabs.push_back({m_store.value("path").toString(), location});
    }
    m_store.endArray();
    return side;
}

void Settings::writeSide(const QString &array, const QString &currentKey, const Session::Side &side)
{
    store(currentKey, side.currentTab);
    m_store.remove(array);
    m_store.beginWriteArray(array);
    for (int index = 0; index < countOf(side.tabs); ++index) {
        const Location location = side.tabs[index].location.value_or(Location());
        m_store.setArrayIndex(index);
        m_store.setValue("path", side.tabs[index].path);
        m_store.setValue("line", location.line);
        m_store.setValue("column", location.column);
    }
    m_store.endArray();
}

Session Settings::session()
{
    return {.first = readSide(u"tabs"_s, u"session/currentTab"_s),
            .second = readSide(u"secondTabs"_s, u"session/secondCurrentTab"_s),
            .isSecondActive = m_store.value("session/isSecondActive").toBool(),
            .folder = m_store.value("session/folder").toString(),
            .geometry = m_store.value("window/geometry").toByteArray(),
            .layout = m_store.value("window/layout").toByteArray(),
            .splitter = m_store.value("window/splitter").toByteArray(),
            .split = m_store.value("window/split").toByteArray(),
            .sideWidth = m_store.value("window/sideWidth").toInt()};
}

void Settings::setSession(const Session &session)
{
    writeSide(u"tabs"_s, u"session/currentTab"_s, session.first);
    writeSide(u"secondTabs"_s, u"session/secondCurrentTab"_s, session.second);
    store(u"session/isSecondActive"_s, session.isSecondActive);
    store(u"session/folder"_s, session.folder);
    store(u"window/geometry"_s, session.geometry);
    store(u"window/layout"_s, session.layout);
    store(u"window/splitter"_s, session.splitter);
    store(u"window/split"_s, session.split);
    store(u"window/sideWidth"_s, session.sideWidth);
    m_store.sync();
}

} // namespace kernelpad
