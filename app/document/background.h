#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>

namespace kernelpad {

/// Runs one job at a time on the thread pool, and delivers only the result of the latest.
/// A job must own all that it uses: it may outlive this object.
template <typename T>
class Background
{
public:
    explicit Background(std::function<void(T)> deliver)
        : m_deliver(std::move(deliver))
    {
        QObject::connect(&m_watcher, &QFutureWatcherBase::finished, &m_watcher, [this] { finish(); });
    }

    void start(std::function<T()> job)
    {
        m_next = std::move(job);
        m_isWanted = false;
        if (!m_isRunning)
            startNext();
    }

    void cancel()
    {
        m_next = nullptr;
        m_isWanted = false;
    }

    bool isBusy() const { return m_isWanted || m_next; }

    /// Blocks until the latest job's result has been delivered.
    void wait()
    {
        while (isBusy()) {
            m_watcher.waitForFinished();
            finish();
        }
    }

private:
    void startNext()
    {
        m_isRunning = m_isWanted = true;
        m_watcher.setFuture(QtConcurrent::run(std::exchange(m_next, nullptr)));
    }

    void finish()
    {
        if (!std::exchange(m_isRunning, false))
            return;
        if (m_next)
            startNext();
        else if (std::exchange(m_isWanted, false))
            m_deliver(m_watcher.future().takeResult());
    }

    std::function<void(T)> m_deliver;
    std::function<T()> m_next;
    QFutureWatcher<T> m_watcher;
    bool m_isRunning = false;
    bool m_isWanted = false;
};

} // namespace kernelpad
