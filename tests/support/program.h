#pragma once

#include "support/scratch.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace kernelpad {

/// One finished run of the real program, with no display.
struct Run {
    int status;
    QString output;
    QString errors;

    Run(const Scratch &folder, const QStringList &arguments, const QByteArray &input = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString &name : {u"DISPLAY"_s, u"WAYLAND_DISPLAY"_s, u"QT_QPA_PLATFORM"_s})
            environment.remove(name);
        environment.insert(u"XDG_CACHE_HOME"_s, folder.path(u".cache"_s));
        environment.insert(u"XDG_CONFIG_HOME"_s, folder.path(u".config"_s));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder.path());
        process.start(QStringLiteral(PROGRAM), arguments);
        process.write(input);
        process.closeWriteChannel();
        process.waitForFinished(-1);
        status = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
        output = QString::fromUtf8(process.readAllStandardOutput());
        errors = QString::fromUtf8(process.readAllStandardError());
    }

    /// One string per JSON line: the values of the space-separated fields, joined by |.
    QStringList fields(QStringView names) const
    {
        QStringList rows;
        for (const QString &line : output.split(u'\n', Qt::SkipEmptyParts)) {
            const QJsonObject object = QJsonDocument::fromJson(line.toUtf8()).object();
            QStringList values;
            for (const QStringView name : names.split(u' '))
                values.append(object[name].isNull() ? u"null"_s : object[name].toVariant().toString());
            rows.append(values.join(u'|'));
        }
        return rows;
    }
};

inline QStringList words(QStringView line)
{
    return line.toString().split(u' ', Qt::SkipEmptyParts);
}

} // namespace kernelpad
