#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <atomic>
#include <functional>

namespace kernelpad {

/// What a long job and its owner tell each other. Any thread may use it.
class Progress
{
public:
    /// Notes the share that is done, and returns whether to go on.
    bool report(double share)
    {
        m_share = share;
        return !isCancelled();
    }
    int percent() const { return static_cast<int>(100 * m_share); }
    void cancel() { m_isCancelled = true; }
    bool isCancelled() const { return m_isCancelled; }

private:
    std::atomic<double> m_share = 0;
    std::atomic_bool m_isCancelled = false;
};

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
    Q_DISABLE_COPY_MOVE(Background)
    ~Background() { m_progress->cancel(); }

    void start(std::function<T(Progress &)> job)
    {
        cancel();
        m_next = [job = std::move(job), progress = m_progress] { return job(*progress); };
        if (!m_isRunning)
            startNext();
    }

    /// For a job that is too short to be worth stopping.
    void start(std::function<T()> job)
    {
        start([job = std::move(job)](Progress &) { return job(); });
    }

    void cancel()
    {
        std::exchange(m_progress, std::make_shared<Progress>())->cancel();
        m_next = nullptr;
        m_isWanted = false;
    }

    bool isBusy() const { return m_isWanted || m_next; }
    int percent() const { return m_progress->percent(); }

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
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    QFutureWatcher<T> m_watcher;
    bool m_isRunning = false;
    bool m_isWanted = false;
};

} // namespace kernelpad
