#include "session/folderindex.h"

#include "document/document.h"
#include "files/folders.h"

#include <QDir>
#include <QtConcurrentMap>

#include <map>

namespace kernelpad {
namespace {

Result<QString> readShownText(const QString &path)
{
    if (languageOfFileName(path) == Language::Notebook) {
        const auto notebook = Notebook::read(path);
        return notebook ? Result<QString>((*notebook)->text()) : notebook.error();
    }
    const auto file = readTextFile(path, Document::LargestInMemory);
    return file ? Result<QString>(file->text) : file.error();
}

FolderIndex::Summary summaryOf(const QString &path, FolderIndex::ProblemCounter countProblems)
{
    const Language language = languageOfFileName(path);
    if (!holdsKernels(language))
        return {infoOf(language).title.toString()};
    const auto text = readShownText(path);
    if (!text)
        return {FolderIndex::tr("Not read")};
    const Analysis analysis = analyse(*text, surroundingsOf(path, language));
    std::map<Language, int, std::greater<>> counts;
    for (const Kernel &kernel : analysis.kernels) {
        const auto &pieces = kernel.text.pieces();
        if (std::ranges::any_of(
                pieces, [](auto &p) { return !p.range.isEmpty() && (p.isWritten() || p.origin == Origin::File); }))
            ++counts[kernel.language];
    }
    QStringList parts;
    for (const auto &[found, count] : counts)
        parts.append(u"%1 %2"_s.arg(QString::number(count), infoOf(found).title));
    const int problems = countProblems(analysis);
    return {parts.empty() ? FolderIndex::tr("No code in strings") : parts.join(u", "),
            problems == 0 ? QString() : FolderIndex::tr("%n problem(s)", nullptr, problems)};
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

FolderIndex::FolderIndex(ProblemCounter countProblems)
    : m_summarise([countProblems](const QString &path) { return summaryOf(path, countProblems); })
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
    m_summaries = QList<Summary>(m_paths.size());
    endResetModel();
    m_scan.setFuture(QtConcurrent::mapped(&m_pool, m_paths, m_summarise));
    Q_EMIT listed();
    Q_EMIT statusChanged();
}

void FolderIndex::takeSummaries(int first, int last)
{
    for (int row = first; row < last; ++row)
        m_summaries[row] = m_scan.resultAt(row);
    Q_EMIT dataChanged(index(first), index(last - 1));
}

void FolderIndex::refresh(const QString &path)
{
    if (rowOf(path) < 0)
        return;
    QtConcurrent::run(&m_pool, m_summarise, path).then(this, [this, path](const Summary &summary) {
        if (const int row = rowOf(path); row >= 0) {
            m_summaries[row] = summary;
            Q_EMIT dataChanged(index(row), index(row));
        }
    });
}

QString FolderIndex::status() const
{
    if (m_paths.empty())
        return m_listing.isRunning() ? tr("looking for files…") : tr("no Python, kernel or MLIR files");
    if (m_scan.isRunning())
        return tr("%2 files, %1 read").arg(m_scan.progressValue()).arg(m_paths.size());
    if (m_paths.size() == MostFiles)
        return tr("the first %1 files").arg(MostFiles);
    return tr("%n file(s)", nullptr, countOf(m_paths));
}

int FolderIndex::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : countOf(m_paths);
}

QVariant FolderIndex::data(const QModelIndex &index, int role) const
{
    const QString &path = m_paths[index.row()];
    const Summary &summary = m_summaries[index.row()];
    switch (role) {
    case Qt::DisplayRole: return path.sliced(m_folder.size() + (m_folder.endsWith(u'/') ? 0 : 1));
    case Qt::AccessibleDescriptionRole: return u"%1 %2"_s.arg(summary.kernels, summary.problems);
    case PathRole: return path;
    case KernelsRole: return summary.kernels;
    case ProblemsRole: return summary.problems;
    default: return {};
    }
}

} // namespace kernelpad
