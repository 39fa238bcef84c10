#include "files/dumptree.h"

#include "files/folders.h"
#include "files/inputstream.h"
#include "text/translation.h"

#include <QDir>
#include <QRegularExpression>

#include <map>

namespace kernelpad {

QStringList filesOfDumpTree(const QString &folder)
{
    // A name starts with a count of the dumps of each operation that it lies in, the outermost first, and has its own
    // last.
    static const QRegularExpression name(uR"(^((?:\d{1,9}_)+)[^/]*\.mlir$)"_s);
    static const QRegularExpression ofOperation(uR"(^[a-z]\w*_.)"_s);
    using Step = std::pair<QString, int>;
    std::multimap<std::vector<Step>, QString> ordered;
    bool isTree = true;
    const PassedOver passedOver = visitAllFiles(QDir(folder).absolutePath(), [&](const QString &path, Language) {
        const QStringList parts = path.split(u'/');
        const QStringList counts = name.match(parts.back()).captured(1).split(u'_', Qt::SkipEmptyParts);
        isTree = !counts.empty() && counts.size() < parts.size() && parts[parts.size() - 2].contains(ofOperation);
        std::vector<Step> steps;
        for (qsizetype level = 0; isTree && level < counts.size(); ++level)
            steps.emplace_back(parts[parts.size() - 1 - counts.size() + level], counts[level].toInt());
        ordered.emplace(steps, path);
        return isTree;
    });
    QStringList files;
    for (const auto &[steps, path] : ordered)
        files.append(path);
    return isTree && passedOver.unreadableFolders.empty() ? files : QStringList();
}

ByteSupply supplyOfDumps(QStringList files)
{
    return [files = std::move(files), current = ByteSupply()]() mutable -> Result<QByteArray> {
        while (!files.empty()) {
            if (!current) {
                auto stream = InputStream::openRaw(files.front());
                if (!stream)
                    return Error{tr("has %1, which %2").arg(files.front(), stream.error().message)};
                current = stream->supply();
            }
            if (auto part = current(); !part || !part->isEmpty())
                return part;
            current = nullptr;
            files.removeFirst();
            if (!files.empty())
                return "\n"_ba;
        }
        return QByteArray();
    };
}

} // namespace kernelpad
