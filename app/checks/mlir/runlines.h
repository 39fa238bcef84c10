#pragma once

#include "text/range.h"
#include "text/result.h"

#include <QStringList>

namespace kernelpad {

/// One program of a RUN line.
struct TestCommand {
    struct Sink {
        enum class Kind : quint8 { Pipe, Report, File, EndOfFile };

        Kind kind;
        QString path = {};

        friend bool operator==(const Sink &, const Sink &) = default;
    };
    enum class Expectation : quint8 { Success, Failure, Crash };
    /// How it follows the one before.
    enum class Joint : quint8 { Always, Pipe, IfPassed, IfFailed };

    Joint joint = Joint::Always;
    QString program; ///< A path.
    QStringList arguments;
    QStringList environment;
    QString inputFile;
    Sink output{Sink::Kind::Pipe};
    Sink errors{Sink::Kind::Report};
    Expectation expectation = Expectation::Success;
};

struct RunLine {
    Range range; ///< Of its first line.
    /// With the paths of its programs and files, as it will be run.
    QString shown;
    Result<std::vector<TestCommand>> commands;
};

/// What a file's RUN lines ask for. Nothing is run to find that out.
struct TestPlan {
    struct Setting {
        QString path;
        QString scratchFolder;
        QString optTool; ///< The chosen one, if any. Programs are looked for beside it first.
    };

    std::vector<RunLine> lines;
    QStringList conditions; ///< The REQUIRES, UNSUPPORTED and XFAIL lines, which only lit's configuration can decide.

    static TestPlan of(const QString &text, const Setting &setting);
    QStringList shown() const;
};

} // namespace kernelpad
