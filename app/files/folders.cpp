#include "files/folders.h"

#include "text/characters.h"

#include <QFileInfo>

#include <filesystem>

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

bool isSkipped(const std::filesystem::directory_entry &folder)
{
    std::error_code ignored;
    const std::filesystem::path name = folder.path().filename();
    return folder.is_symlink(ignored) || name == "__pycache__" || name == "node_modules"
           || std::filesystem::exists(folder.path() / "pyvenv.cfg", ignored);
}

struct FolderEntry {
    QString key;
    QString path;
    bool isFolder;
    bool isDecodable;
};

/// QDir would leave out, without a word, each name that is not UTF-8.
std::vector<FolderEntry> entriesOf(const QString &folder, PassedOver &passedOver)
{
    const QString prefix = folder.endsWith(u'/') ? folder : folder + u'/';
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(QFile::encodeName(folder).toStdString(), error), end;
         !error && entry != end; entry.increment(error)) {
        const QByteArray bytes = QByteArray::fromStdString(entry->path().filename());
        std::error_code ignored; // A link that leads nowhere is neither a file nor a folder.
        const bool isFolder = entry->is_directory(ignored);
        const QString name = QFile::decodeName(bytes);
        if (bytes.startsWith('.') || (isFolder ? isSkipped(*entry) : !entry->is_regular_file(ignored)))
            passedOver.leftOut.append(prefix + name);
        else
            entries.push_back({sortKey(name), prefix + name, isFolder, isDecodableName(bytes)});
    }
    if (error)
        passedOver.unreadableFolders.append(folder);
    std::ranges::sort(entries, {}, &FolderEntry::key);
    return entries;
}

enum class FileChoice : quint8 { Sources, All };

bool visitFolder(const QString &path, FileChoice choice, const std::function<bool(const QString &, Language)> &visit,
                 PassedOver &passedOver)
{
    return std::ranges::all_of(entriesOf(path, passedOver), [&](const FolderEntry &entry) {
        const Language language = languageOfFileName(entry.path);
        const bool isWanted = choice == FileChoice::All || language != Language::Text;
        if (entry.isDecodable && entry.isFolder)
            return visitFolder(entry.path, choice, visit, passedOver);
        if (entry.isDecodable && isWanted)
            return visit(entry.path, language);
        if (entry.isFolder)
            passedOver.undecodableFolders.append(entry.path);
        else if (isWanted)
            passedOver.undecodableFiles.append(entry.path);
        return true;
    });
}

} // namespace

bool isDecodableName(const QByteArray &name)
{
    return QFile::encodeName(QFile::decodeName(name)) == name;
}

PassedOver visitSourceFiles(const QString &folder, const std::function<bool(const QString &, Language)> &visit)
{
    PassedOver passedOver;
    visitFolder(folder, FileChoice::Sources, visit, passedOver);
    return passedOver;
}

PassedOver visitAllFiles(const QString &folder, const std::function<bool(const QString &, Language)> &visit)
{
    PassedOver passedOver;
    visitFolder(folder, FileChoice::All, visit, passedOver);
    return passedOver;
}

QStringList foldersUpFrom(const QString &folder)
{
    if (folder.isEmpty())
        return {};
    QStringList folders{QDir::cleanPath(QDir(folder).absolutePath())};
    while (folders.back() != QFileInfo(folders.back()).path())
        folders.append(QFileInfo(folders.back()).path());
    return folders;
}

QString fileAt(const QString &path)
{
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath() : file.absoluteFilePath();
}

} // namespace kernelpad
