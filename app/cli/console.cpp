#include "cli/console.h"

#include "render/ansirenderer.h"
#include "render/controls.h"

#include <QJsonDocument>

#include <cerrno>
#include <cstdio>
#include <unistd.h>

namespace kernelpad::cli {
namespace {

QByteArray asOneLine(const QString &text)
{
    return forTerminal(text).replace(u'\n', u'␊').toUtf8() + '\n';
}

void complain(const QString &message)
{
    std::fputs(asOneLine(u"kernelpad: "_s + message).constData(), stderr);
}

} // namespace

Status worseOf(Status one, Status other)
{
    return one == Status::Failed || other == Status::Fine ? one : other;
}

Report Report::failure(const QString &path, const QString &message)
{
    return {{}, {path + u' ' + message}, Status::Failed};
}

void Report::addLine(const QString &line)
{
    output += asOneLine(line);
}

void Report::addJson(const QJsonObject &object)
{
    output += withEscapedControls(QJsonDocument(object).toJson(QJsonDocument::Compact)) + '\n';
}

void Console::print(const Report &report)
{
    if (!report.messages.empty() && std::fflush(stdout) != 0)
        noteWriteError();
    std::ranges::for_each(report.messages, complain);
    write(report.output);
    m_status = worseOf(m_status, report.status);
}

void Console::write(QByteArrayView bytes)
{
    if (!m_isClosed && !bytes.isEmpty() && std::fwrite(bytes.data(), bytes.size(), 1, stdout) != 1)
        noteWriteError();
}

void Console::noteWriteError()
{
    if (!std::exchange(m_isClosed, true) && errno != EPIPE)
        fail(u"cannot write the output: "_s + qt_error_string(errno));
}

void Console::fail(const QString &message)
{
    complain(message);
    m_status = Status::Failed;
}

bool Console::isTerminal()
{
    return isatty(STDOUT_FILENO) != 0;
}

int Console::finish()
{
    if (std::fflush(stdout) != 0)
        noteWriteError();
    return static_cast<int>(m_status);
}

} // namespace kernelpad::cli
