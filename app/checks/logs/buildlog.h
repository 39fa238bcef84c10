#pragma once

#include "text/problem.h"

#include <QStringList>

namespace kernelpad {

struct LogPlace {
    QString file;
    int line = 0;
    int column = 0; ///< 0 if the compiler gave none.
};

/// One error or warning of a compiler.
struct Diagnostic {
    LogPlace place;
    Severity severity = Severity::Error;
    QString message;
    /// The places that led there, the most telling first: macro uses, instantiations, includes.
    std::vector<LogPlace> trail;
    /// The source line as the compiler quoted it, and where its caret pointed.
    QString excerpt;
    std::optional<int> caret;
    /// GCC counts a tab as up to eight columns; Clang counts bytes.
    bool countsBytes = false;
    /// The extension that was being built, if the log had said so by then.
    QString module;
    QString symbol = {}; ///< The function that it is about, if it names one in the place of a line or beside it.
    QString code = u"compiler"_s;
    bool isConsequence = false; ///< Of another error, if there is one.
};

/// Reads the output of ninja, nvcc, GCC, Clang, hipcc, NVRTC and mlir-opt, also where a traceback, a notebook or
/// a test runner has coloured, indented or escaped it. Each diagnostic comes once.
std::vector<Diagnostic> parseBuildLog(QString log);
/// The errors of all that builds, loads and runs kernels. Some have no place.
std::vector<Diagnostic> failuresIn(QString log);

struct TracebackFrame {
    Range range;
    LogPlace place;
};

std::optional<TracebackFrame> tracebackFrameIn(const QString &line);

} // namespace kernelpad
