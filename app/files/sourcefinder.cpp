#include "files/sourcefinder.h"

#include "files/textfile.h"

#include <QDir>

namespace kernelpad {
namespace {

QStringList partsOfPath(QString path)
{
    return path.replace(u'\\', u'/').split(u'/');
}

qsizetype commonEndOf(const QStringList &first, const QStringList &second)
{
    return std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first - first.rbegin();
}

} // namespace

QString SourceFinder::find(const QString &name, const QString &irPath) const
{
    const QStringList parts = partsOfPath(name);
    QStringList candidates{pathFromScript(irPath, name)};
    for (qsizetype kept = parts.size(); kept >= 0; --kept) {
        if (const auto mapped = mappings.find(parts.first(kept).join(u'/')); mapped != mappings.end())
            candidates.append((QStringList{*mapped} + parts.sliced(kept)).join(u'/'));
    }
    qsizetype longest = 1;
    QStringList best;
    for (const QString &file : folderFiles) {
        const qsizetype common = file.endsWith(parts.back()) ? commonEndOf(parts, partsOfPath(file)) : 0;
        if (common > longest)
            best.clear();
        longest = std::max(longest, common);
        if (common == longest)
            best.append(file);
    }
    if (best.size() == 1)
        candidates += best;
    if (!irPath.isEmpty())
        candidates.append(pathFromScript(irPath, parts.back()));
    const auto found = std::ranges::find_if(candidates, [](const QString &path) { return QFileInfo(path).isFile(); });
    return found == candidates.end() ? QString() : *found;
}

std::pair<QString, QString> SourceFinder::mappingBetween(const QString &foreign, const QString &local)
{
    const QStringList there = partsOfPath(foreign);
    const QStringList here = partsOfPath(local);
    const qsizetype common = commonEndOf(there, here);
    return {there.first(there.size() - common).join(u'/'), here.first(here.size() - common).join(u'/')};
}

} // namespace kernelpad
