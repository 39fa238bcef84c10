#pragma once

#include "text/result.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QStringDecoder>
#include <QTimer>

namespace kernelpad {

/// Runs a user's script or notebook in its folder, with no shell. Nothing else in kernelpad executes their code.
class ScriptRun : public QObject
{
    Q_OBJECT

public:
    struct Request {
        QString path;
        QString python; ///< Empty for that of an environment, or the one on PATH.
        bool isSanitized = false;
    };

    ScriptRun();
    ~ScriptRun() override;

    /// Gives the command, as a person would type it. It must not be running.
    Result<QString> start(const Request &request);
    /// Interrupts all of its processes, and kills those that are left a little later.
    void stop();
    bool isRunning() const { return m_session != 0; }
    /// What it has printed; of very much, the start and the end.
    QString log() const;

Q_SIGNALS:
    /// A few times a second at most. What comes faster than anyone could read is left out, with a line that says so.
    void printed(const QString &text);
    void ended(const QString &outcome, bool hasSucceeded);

private:
    void read();
    void flush();
    void finish();
    void signalSession(int number) const;

    QProcess m_process;
    qint64 m_session = 0;
    QStringDecoder m_decoder;
    QByteArray m_head;
    QByteArray m_tail;
    QByteArray m_unshown;
    bool m_hasSkipped = false;
    bool m_isStopping = false;
    QElapsedTimer m_clock;
    QTimer m_flushing;
    QTimer m_grace;
};

} // namespace kernelpad
