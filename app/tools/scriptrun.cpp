#include "tools/scriptrun.h"

#include "files/bytesource.h"
#include "text/language.h"
#include "tools/programs.h"
#include "tools/pythonpaths.h"

#include <QDir>

#include <csignal>
#include <unistd.h>

namespace kernelpad {
namespace {

constexpr int GraceMs = 1500;
constexpr qsizetype LogEndSize = 2 * Megabyte;

/// Keeps at least so much of the end, and at most twice that. Returns whether anything went.
bool keepEnd(QByteArray &bytes, qsizetype size)
{
    if (bytes.size() <= 2 * size)
        return false;
    bytes = bytes.last(size);
    return true;
}

} // namespace

ScriptRun::ScriptRun()
{
    constexpr int FlushMs = 40;
    m_flushing.setSingleShot(true);
    m_flushing.setInterval(FlushMs);
    m_grace.setSingleShot(true);
    m_grace.setInterval(GraceMs);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setChildProcessModifier([] {
        setsid();
        std::signal(SIGINT, SIG_DFL); // A shell has it ignored for what it starts in the background.
        std::signal(SIGXFSZ, SIG_DFL);
    });
    connect(&m_process, &QProcess::readyRead, this, &ScriptRun::read);
    connect(&m_process, &QProcess::finished, this, &ScriptRun::finish);
    connect(&m_flushing, &QTimer::timeout, this, &ScriptRun::flush);
    connect(&m_grace, &QTimer::timeout, this, [this] { signalSession(SIGKILL); });
}

ScriptRun::~ScriptRun()
{
    m_process.disconnect(this);
    signalSession(SIGINT);
    m_process.waitForFinished(GraceMs);
    signalSession(SIGKILL);
    m_process.waitForFinished();
}

Result<QString> ScriptRun::start(const Request &request)
{
    Q_ASSERT(!isRunning());
    const QFileInfo script(request.path);
    const auto python = findPythonToRun(request.python, script.absolutePath());
    if (!python)
        return python.error();
    QStringList command{*python};
    if (languageOfFileName(request.path) == Language::Notebook)
        command << u"-m"_s << u"IPython"_s;
    command << script.absoluteFilePath();
    if (request.isSanitized)
        command.prepend(findProgram(u"compute-sanitizer"_s));
    if (command.front().isEmpty())
        return Error{tr("compute-sanitizer was not found; it comes with the CUDA toolkit")};

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"PYTHONUNBUFFERED"_s, u"1"_s);
    // As if its environment were active: PyTorch looks for ninja there.
    environment.insert(u"PATH"_s, QFileInfo(*python).path() + QDir::listSeparator() + environment.value(u"PATH"_s));
    m_process.setProcessEnvironment(environment);
    m_process.setWorkingDirectory(script.absolutePath());
    m_process.start(command.front(), command.sliced(1));
    if (!m_process.waitForStarted())
        return Error{tr("%1 did not start: %2").arg(command.front(), m_process.errorString())};
    m_session = m_process.processId();
    m_decoder = QStringDecoder(QStringDecoder::Utf8);
    m_head.clear();
    m_tail.clear();
    m_isStopping = false;
    m_clock.start();
    command.back() = script.fileName();
    return command.join(u' ');
}

void ScriptRun::signalSession(int number) const
{
    if (!isRunning())
        return;
    kill(-static_cast<pid_t>(m_session), number);
    // Ninja puts each compiler into a process group of its own.
    for (const QString &name : QDir(u"/proc"_s).entryList({u"[0-9]*"_s}, QDir::Dirs, QDir::NoSort)) {
        if (const pid_t process = name.toInt(); getsid(process) == m_session && getpgid(process) != m_session)
            kill(process, number);
    }
}

void ScriptRun::stop()
{
    if (!isRunning() || std::exchange(m_isStopping, true))
        return;
    // This lets ninja end its compilers, and PyTorch take away the lock that the next build would wait for.
    signalSession(SIGINT);
    m_grace.start();
}

void ScriptRun::read()
{
    constexpr qsizetype MostShownAtOnce = 32LL * 1024;
    const QByteArray more = m_process.readAll();
    (m_head.size() < LogEndSize ? m_head : m_tail) += more;
    keepEnd(m_tail, LogEndSize);
    m_unshown += more;
    m_hasSkipped |= keepEnd(m_unshown, MostShownAtOnce);
    if (!m_flushing.isActive())
        m_flushing.start();
}

void ScriptRun::flush()
{
    m_flushing.stop();
    const QString gap =
        std::exchange(m_hasSkipped, false) ? tr("\n[Some output came too fast to be shown]\n") : QString();
    Q_EMIT printed(gap + QString(m_decoder.decode(std::exchange(m_unshown, {}))));
}

QString ScriptRun::log() const
{
    return QString::fromUtf8(m_head + m_tail);
}

void ScriptRun::finish()
{
    constexpr double MsPerSecond = 1000;
    read();
    flush();
    m_grace.stop();
    if (m_isStopping)
        signalSession(SIGKILL);
    m_session = 0;
    const bool hasCrashed = m_process.exitStatus() == QProcess::CrashExit;
    const bool hasSucceeded = !m_isStopping && !hasCrashed && m_process.exitCode() == 0;
    QString outcome = tr("Finished after %1 s");
    if (m_isStopping)
        outcome = tr("Stopped after %1 s");
    else if (hasCrashed)
        outcome = tr("Crashed after %1 s");
    else if (!hasSucceeded)
        outcome = tr("Failed after %1 s, with status ") + QString::number(m_process.exitCode());
    Q_EMIT ended(outcome.arg(double(m_clock.elapsed()) / MsPerSecond, 0, 'f', 1), hasSucceeded);
}

} // namespace kernelpad
