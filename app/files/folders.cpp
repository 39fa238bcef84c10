#include "files/folders.h"

#include "text/characters.h"

#include <QDir>

namespace kernelpad {
namespace {

/// Sorts kernel_2 before kernel_10, the same in every locale.
QString sortKey(const QString &name)
{
    constexpr int NumberWidth = 20;
    QString key;
    for (Offset at = 0; at < name.size();) {
        const Offset end = std::max(at + 1, skipWhile(name, at, isDigit));
        const QString part = name.sliced(at, end - at);
        key += isDigit(name[at]) ? part.rightJustified(NumberWidth, u'0') : part.toLower();
        at = end;
    }
    return key + QChar() + name;
}

bool isSkipped(const QFileInfo &folder)
{
    return folder.isSymLink() || folder.fileName() == u"__pycache__" || folder.fileName() == u"node_modules"
           || QFileInfo::exists(folder.filePath() + u"/pyvenv.cfg"_s);
}

bool visitFolder(const QString &path, const std::function<bool(const QString &, Language)> &visit,
                 QStringList &unreadable)
{
    const QDir folder(path);
    if (!folder.isReadable())
        unreadable.append(path);
    std::vector<std::pair<QString, QFileInfo>> entries;
    for (const QFileInfo &entry : folder.entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot, QDir::Unsorted))
        entries.emplace_back(sortKey(entry.fileName()), entry);
    std::ranges::sort(entries, {}, &decltype(entries)::value_type::first);
    return std::ranges::all_of(entries, [&](const auto &keyed) {
        const QFileInfo &entry = keyed.second;
        const QString child = (path.endsWith(u'/') ? path : path + u'/') + entry.fileName();
        if (entry.isDir())
            return isSkipped(entry) || visitFolder(child, visit, unreadable);
        const Language language = languageOfFileName(entry.fileName());
        return language == Language::Text || visit(child, language);
    });
}

} // namespace

QStringList visitSourceFiles(const QString &folder, const std::function<bool(const QString &, Language)> &visit)
{
    QStringList unreadable;
    visitFolder(folder, visit, unreadable);
    return unreadable;
}

} // namespace kernelpad
