#include "files/filewatcher.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSet>

namespace kernelpad {

QByteArray stampOf(const QString &path)
{
    const QFileInfo file(path);
    return QByteArray::number(file.size()) + ' ' + QByteArray::number(file.lastModified().toMSecsSinceEpoch()) + ' '
           + QByteArray::number(file.metadataChangeTime().toMSecsSinceEpoch());
}

FileWatcher::FileWatcher(QObject *parent)
    : QObject(parent)
{
    constexpr int SettleMs = 80;
    m_settle.setSingleShot(true);
    m_settle.setInterval(SettleMs);
    const auto schedule = [this] {
        if (!m_settle.isActive()) // Not restarted, or a file that keeps growing would never be reported.
            m_settle.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, schedule);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this, schedule](const QString &path) {
        if (m_stamps.contains(path))
            m_stamps[path].clear();
        schedule();
    });
    connect(&m_settle, &QTimer::timeout, this, &FileWatcher::report);
}

void FileWatcher::setPaths(const QStringList &paths)
{
    QHash<QString, QByteArray> stamps;
    for (const QString &path : paths)
        stamps.insert(path, m_stamps.contains(path) ? m_stamps.value(path) : stampOf(path));
    m_stamps = std::move(stamps);
    rearm();
}

void FileWatcher::rearm()
{
    QSet<QString> wanted;
    for (const QString &path : m_stamps.keys()) {
        const QFileInfo file(path);
        wanted << path << file.absolutePath();
        if (file.isSymLink())
            wanted << QFileInfo(file.symLinkTarget()).absolutePath();
    }
    for (const QString &path : m_watcher.files() + m_watcher.directories()) {
        if (!wanted.remove(path))
            m_watcher.removePath(path);
    }
    for (const QString &path : std::as_const(wanted)) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

void FileWatcher::report()
{
    QStringList paths;
    for (auto entry = m_stamps.begin(); entry != m_stamps.end(); ++entry) {
        if (const QByteArray stamp = stampOf(entry.key()); std::exchange(entry.value(), stamp) != stamp) {
            paths.append(entry.key());
            m_watcher.removePath(entry.key()); // The watch may be on a file that was renamed away.
        }
    }
    rearm();
    for (const QString &path : std::as_const(paths))
        Q_EMIT changed(path);
}

} // namespace kernelpad
