#include "session/folderresults.h"

#include <QDir>

namespace kernelpad {

void FolderResults::begin(const QString &folder, const Search &search, bool ticksLines)
{
    beginResetModel();
    m_folder = folder;
    m_search = search;
    m_ticksLines = ticksLines;
    m_files.clear();
    m_skipped.clear();
    m_matchCount = 0;
    endResetModel();
}

void FolderResults::addLines(const FileFinding &finding)
{
    beginInsertRows({}, fileCount(), fileCount());
    m_files.push_back({finding, std::vector<bool>(finding.lines.size(), m_ticksLines)});
    for (const MatchingLine &line : finding.lines)
        m_matchCount += countOf(line.matches);
    endInsertRows();
}

void FolderResults::addSkipped(const QString &path, const QString &why)
{
    if (m_skipped.empty())
        beginInsertRows({}, fileCount(), fileCount());
    else
        beginInsertRows(index(fileCount()), countOf(m_skipped), countOf(m_skipped));
    m_skipped.append(u"%1 %2."_s.arg(nameOf(path), why));
    endInsertRows();
    Q_EMIT dataChanged(index(fileCount()), index(fileCount()));
}

void FolderResults::setReplacement(std::optional<QString> replacement)
{
    Q_EMIT layoutAboutToBeChanged();
    m_replacement = std::move(replacement);
    Q_EMIT layoutChanged();
}

std::vector<Edit> FolderResults::editsFor(const MatchingLine &line) const
{
    std::vector<Edit> edits;
    edits.reserve(line.matches.size());
    for (const KeptMatch &match : line.matches)
        edits.push_back(m_search.replacementOf(match.found(), m_replacement.value_or(QString())));
    return edits;
}

std::vector<FolderReplacer::Task> FolderResults::tasks() const
{
    std::vector<FolderReplacer::Task> tasks;
    if (!isReplacing())
        return tasks;
    for (const auto &[finding, ticks] : m_files) {
        FolderReplacer::Task task{finding.path, finding.text};
        for (std::size_t line = 0; line < ticks.size(); ++line) {
            if (ticks[line] && finding.lines[line].isEditable)
                std::ranges::move(editsFor(finding.lines[line]), std::back_inserter(task.edits));
        }
        if (!task.edits.empty())
            tasks.push_back(std::move(task));
    }
    return tasks;
}

std::optional<int> FolderResults::fileOf(const QModelIndex &index) const
{
    if (!index.isValid() || index.internalId() == AmongSkipped)
        return std::nullopt;
    const int row = index.internalId() == AtTop ? index.row() : static_cast<int>(index.internalId());
    return row < fileCount() ? std::optional(row) : std::nullopt;
}

QString FolderResults::pathAt(const QModelIndex &index) const
{
    const auto file = fileOf(index);
    return file ? m_files[*file].finding.path : QString();
}

const MatchingLine *FolderResults::lineAt(const QModelIndex &index) const
{
    const auto file = fileOf(index);
    return file && index.internalId() != AtTop ? &m_files[*file].finding.lines[index.row()] : nullptr;
}

QModelIndex FolderResults::index(int row, int column, const QModelIndex &parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    if (!parent.isValid())
        return createIndex(row, column, AtTop);
    return createIndex(row, column, fileOf(parent) ? quintptr(parent.row()) : AmongSkipped);
}

QModelIndex FolderResults::parent(const QModelIndex &index) const
{
    if (!index.isValid() || index.internalId() == AtTop)
        return {};
    return createIndex(fileOf(index).value_or(fileCount()), 0, AtTop);
}

int FolderResults::rowCount(const QModelIndex &parent) const
{
    if (!parent.isValid())
        return fileCount() + (m_skipped.empty() ? 0 : 1);
    if (parent.internalId() != AtTop)
        return 0;
    const auto file = fileOf(parent);
    return file ? countOf(m_files[*file].ticks) : countOf(m_skipped);
}

Qt::ItemFlags FolderResults::flags(const QModelIndex &index) const
{
    return QAbstractItemModel::flags(index).setFlag(Qt::ItemIsUserCheckable, isReplacing() && fileOf(index));
}

QString FolderResults::nameOf(const QString &path) const
{
    return QDir(m_folder).relativeFilePath(path);
}

QString FolderResults::textAt(const QModelIndex &index) const
{
    if (const MatchingLine *line = lineAt(index)) {
        const QString found = u"%1: %2"_s.arg(line->name, line->snippet().text);
        return isReplacing() ? u"%1\n→ %2"_s.arg(found, previewOf(*line).text) : found;
    }
    if (fileOf(index))
        return nameOf(pathAt(index));
    return index.internalId() == AtTop ? tr("Skipped (%1)").arg(m_skipped.size()) : m_skipped[index.row()];
}

Qt::CheckState FolderResults::tickAt(const QModelIndex &index, const File &file) const
{
    if (lineAt(index))
        return file.ticks[index.row()] ? Qt::Checked : Qt::Unchecked;
    const auto ticked = std::count(file.ticks.begin(), file.ticks.end(), true);
    if (ticked == 0)
        return Qt::Unchecked;
    return ticked == std::ssize(file.ticks) ? Qt::Checked : Qt::PartiallyChecked;
}

QVariant FolderResults::data(const QModelIndex &index, int role) const
{
    if (index.isValid() && role == Qt::DisplayRole)
        return textAt(index);
    if (const auto file = fileOf(index); file && role == Qt::CheckStateRole && isReplacing())
        return tickAt(index, m_files[*file]);
    return {};
}

bool FolderResults::setData(const QModelIndex &index, const QVariant &value, int role)
{
    const auto file = fileOf(index);
    if (!file || role != Qt::CheckStateRole)
        return false;
    std::vector<bool> &ticks = m_files[*file].ticks;
    const bool isTicked = value.toInt() != Qt::Unchecked;
    if (lineAt(index))
        ticks[index.row()] = isTicked;
    else
        ticks.assign(ticks.size(), isTicked);
    const QModelIndex heading = this->index(*file);
    Q_EMIT dataChanged(heading, heading, {role});
    Q_EMIT dataChanged(this->index(0, 0, heading), this->index(countOf(ticks) - 1, 0, heading), {role});
    return true;
}

} // namespace kernelpad
