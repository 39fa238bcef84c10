#pragma once

#include "text/range.h"

#include <QJsonObject>

namespace kernelpad::cli {

enum class Status : int { Fine = 0, FoundErrors = 1, Failed = 2 };

/// A failure outweighs errors that were found, and they outweigh a pass.
Status worseOf(Status one, Status other);

/// What a command has to say about one input. Reports are made on any thread and printed in order.
struct Report {
    QByteArray output;
    QStringList messages; ///< For standard error.
    Status status = Status::Fine;

    static Report failure(const QString &path, const QString &message);
    /// Control characters are made harmless.
    void addLine(const QString &line);
    void addJson(const QJsonObject &object);
};

/// Standard output and standard error, and the exit status so far.
class Console
{
public:
    void print(const Report &report);
    void write(QByteArrayView bytes);
    void fail(const QString &message);
    static bool isTerminal();

    /// Once the reader has gone, there is no point in going on.
    bool isClosed() const { return m_isClosed; }
    int finish();

private:
    void noteWriteError();

    Status m_status = Status::Fine;
    bool m_isClosed = false;
};

} // namespace kernelpad::cli
