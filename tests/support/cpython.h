#pragma once

#include "text/range.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

namespace kernelpad {

/// Runs programs of the tests' own in one CPython. For each, gives the value that the variable ends up with,
/// or "error: ..." if the program fails. Empty if there is no python3.
inline QStringList valuesInCPython(const QStringList &programs, const QString &variable)
{
    const QString driver = uR"(
import json, sys, warnings
warnings.simplefilter("ignore")
def value_of(program):
    names = {"load_inline": lambda *args, **keywords: None}
    try:
        exec(program, names)
        value = names[sys.argv[1]]
        return value.decode() if isinstance(value, bytes) else value
    except Exception as error:
        return "error: " + repr(error)
json.dump([value_of(program) for program in json.load(sys.stdin.buffer)], sys.stdout)
)"_s;
    QProcess python;
    python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    python.start(u"python3"_s, {u"-I"_s, u"-c"_s, driver, variable});
    python.write(QJsonDocument(QJsonArray::fromStringList(programs)).toJson());
    python.closeWriteChannel();
    python.waitForFinished(-1);
    QStringList values;
    for (const auto &value : QJsonDocument::fromJson(python.readAllStandardOutput()).array())
        values.append(value.toString());
    return values;
}

} // namespace kernelpad
