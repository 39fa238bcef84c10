#pragma once

#include "text/language.h"

#include <QAbstractTableModel>
#include <QFutureWatcher>
#include <QThreadPool>

namespace kernelpad {

/// The source files below a folder, with the kernels in each. It fills in the background.
class FolderIndex : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column : quint8 { NameColumn, KernelsColumn, ColumnCount };
    static constexpr int PathRole = Qt::UserRole;
    static constexpr int MostFiles = 100'000;

    explicit FolderIndex(QObject *parent = nullptr);
    ~FolderIndex() override;

    void open(const QString &folder);
    /// Looks at one file again.
    void refresh(const QString &path);
    const QString &folder() const { return m_folder; }
    bool isScanning() const { return m_listing.isRunning() || m_scan.isRunning(); }
    /// In words: how many files there are, and how far the scan is.
    QString status() const;

    QString pathAt(int row) const { return m_paths[row]; }
    int rowOf(const QString &path) const { return static_cast<int>(m_paths.indexOf(path)); }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    void listed();
    void statusChanged();

private:
    void takeListing();
    void takeSummaries(int first, int last);

    QString m_folder;
    QStringList m_paths;
    QStringList m_summaries;
    QFutureWatcher<QStringList> m_listing;
    QFutureWatcher<QString> m_scan;
    QThreadPool m_pool; ///< Its own, so that a long scan does not hold up the open documents.
};

} // namespace kernelpad
