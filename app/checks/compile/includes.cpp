#include "checks/compile/includes.h"

#include "files/textfile.h"
#include "text/language.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace kernelpad {
namespace {

const QRegularExpression &includeDirective()
{
    static const QRegularExpression directive(uR"(^[ \t]*\K#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"])"_s,
                                              QRegularExpression::MultilineOption);
    return directive;
}

/// Whether including a name brings in the header.
bool leadsTo(const QString &header, const QString &name, const QStringList &folders, QSet<QString> &visited)
{
    struct Include {
        QString name;
        QString from; ///< The folder of the file that has it.
    };
    for (std::vector<Include> pending{{name, {}}}; !pending.empty();) {
        const Include include = pending.back();
        pending.pop_back();
        QStringList paths = include.from.isEmpty() ? folders : QStringList(include.from) + folders;
        for (QString &path : paths)
            path = QDir::cleanPath(QDir(path).filePath(include.name));
        const auto found = std::ranges::find_if(paths, [](const QString &path) { return QFileInfo(path).isFile(); });
        if (found == paths.end() ? header.endsWith(u'/' + include.name) : *found == header)
            return true;
        if (found == paths.end() || visited.contains(*found))
            continue;
        visited.insert(*found);
        const auto file = readTextFile(*found);
        for (const QString &included : includedNamesIn(file ? file->text : QString()))
            pending.push_back({included, QFileInfo(*found).path()});
    }
    return false;
}

} // namespace

QStringList includeFoldersIn(const QStringList &arguments)
{
    QStringList folders;
    for (const QString &argument : arguments) {
        if (argument.startsWith(u"-I"))
            folders.append(argument.sliced(2));
    }
    return folders;
}

QStringList includedNamesIn(const QString &source)
{
    QStringList names;
    for (const auto &match : includeDirective().globalMatch(source))
        names.append(match.captured(1));
    return names;
}

std::optional<Range> includeLeadingTo(const QString &header, const QString &source, const QStringList &folders)
{
    QSet<QString> visited;
    for (const auto &match : includeDirective().globalMatch(source)) {
        if (leadsTo(QDir::cleanPath(header), match.captured(1), folders, visited))
            return Range{static_cast<Offset>(match.capturedStart()), static_cast<Offset>(match.capturedEnd())};
    }
    return std::nullopt;
}

QByteArray digestOfHeadersIn(const QStringList &folders, const QSet<QString> &pathParts)
{
    QCryptographicHash digest(QCryptographicHash::Sha256);
    QSet<QString> visited;
    for (QStringList pending = folders; !pending.empty();) {
        const QDir folder(pending.takeLast());
        const QString canonical = folder.canonicalPath();
        if (canonical.isEmpty() || visited.contains(canonical))
            continue;
        visited.insert(canonical);
        for (const QString &name : folder.entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)) {
            const QString path = folder.filePath(name);
            const bool wasRead = pathParts.contains(name);
            // Any other header may be one that __has_include asks for.
            if (wasRead || isCFamily(languageOfFileName(name)))
                digest.addData(QString(path + QChar()).toUtf8());
            if (wasRead && QFileInfo(path).isDir())
                pending.append(path);
        }
    }
    return digest.result();
}

} // namespace kernelpad
