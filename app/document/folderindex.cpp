#include "document/folderindex.h"

#include "document/document.h"
#include "files/folders.h"

#include <QDir>
#include <QtConcurrentMap>

#include <map>

namespace kernelpad {
namespace {

/// Such as "2 CUDA, 1 C++".
QString summaryOf(const QString &path)
{
    const Language language = languageOfFileName(path);
    if (language != Language::Python)
        return infoOf(language).title.toString();
    const auto file = readTextFile(path, Document::LargestFile);
    if (!file)
        return FolderIndex::tr("not read");
    std::map<Language, int, std::greater<>> counts;
    for (const Kernel &kernel : analyse(file->text, surroundingsOf(path)).kernels) {
        const auto &pieces = kernel.text.pieces();
        if (std::ranges::any_of(
                pieces, [](auto &p) { return !p.range.isEmpty() && (p.isWritten() || p.origin == Origin::File); }))
            ++counts[kernel.language];
    }
    QStringList parts;
    for (const auto &[found, count] : counts)
        parts.append(u"%1 %2"_s.arg(QString::number(count), infoOf(found).title));
    return parts.join(u", ");
}

void listFiles(QPromise<QStringList> &promise, const QString &folder)
{
    QStringList paths;
    visitSourceFiles(folder, [&](const QString &path, Language) {
        paths.append(path);
        return !promise.isCanceled() && paths.size() < FolderIndex::MostFiles;
    });
    promise.addResult(paths);
}

} // namespace

FolderIndex::FolderIndex(QObject *parent)
    : QAbstractTableModel(parent)
{
    m_pool.setThreadPriority(QThread::IdlePriority);
    connect(&m_listing, &QFutureWatcherBase::resultReadyAt, this, &FolderIndex::takeListing);
    connect(&m_scan, &QFutureWatcherBase::resultsReadyAt, this, &FolderIndex::takeSummaries);
    connect(&m_scan, &QFutureWatcherBase::progressValueChanged, this, &FolderIndex::statusChanged);
    connect(&m_scan, &QFutureWatcherBase::finished, this, &FolderIndex::statusChanged);
}

FolderIndex::~FolderIndex()
{
    m_listing.cancel();
    m_scan.cancel();
}

void FolderIndex::open(const QString &folder)
{
    m_listing.cancel();
    m_scan.cancel();
    beginResetModel();
    m_folder = folder.isEmpty() ? QString() : QDir(folder).absolutePath();
    m_paths.clear();
    m_summaries.clear();
    endResetModel();
    if (!m_folder.isEmpty())
        m_listing.setFuture(QtConcurrent::run(&m_pool, listFiles, m_folder));
    Q_EMIT statusChanged();
}

void FolderIndex::takeListing()
{
    beginResetModel();
    m_paths = m_listing.result();
    m_summaries = QStringList(m_paths.size());
    endResetModel();
    m_scan.setFuture(QtConcurrent::mapped(&m_pool, m_paths, summaryOf));
    Q_EMIT listed();
    Q_EMIT statusChanged();
}

void FolderIndex::takeSummaries(int first, int last)
{
    for (int row = first; row < last; ++row)
        m_summaries[row] = m_scan.resultAt(row);
    Q_EMIT dataChanged(index(first, KernelsColumn), index(last - 1, KernelsColumn));
}

void FolderIndex::refresh(const QString &path)
{
    if (rowOf(path) < 0)
        return;
    QtConcurrent::run(&m_pool, summaryOf, path).then(this, [this, path](const QString &summary) {
        if (const int row = rowOf(path); row >= 0) {
            m_summaries[row] = summary;
            Q_EMIT dataChanged(index(row, KernelsColumn), index(row, KernelsColumn));
        }
    });
}

QString FolderIndex::status() const
{
    if (m_paths.empty())
        return m_listing.isRunning() ? tr("Looking for files…") : tr("No Python, kernel or MLIR files");
    if (m_scan.isRunning())
        return tr("Read %1 of %2 files").arg(m_scan.progressValue()).arg(m_paths.size());
    if (m_paths.size() == MostFiles)
        return tr("The first %1 files").arg(MostFiles);
    return m_paths.size() == 1 ? tr("1 file") : tr("%1 files").arg(m_paths.size());
}

int FolderIndex::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : countOf(m_paths);
}

int FolderIndex::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FolderIndex::data(const QModelIndex &index, int role) const
{
    const QString &path = m_paths[index.row()];
    if (role == PathRole)
        return path;
    if (role != Qt::DisplayRole)
        return {};
    return index.column() == NameColumn ? path.sliced(m_folder.size() + (m_folder.endsWith(u'/') ? 0 : 1))
                                        : m_summaries[index.row()];
}

QVariant FolderIndex::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == NameColumn ? tr("File") : tr("Kernels");
}

} // namespace kernelpad
