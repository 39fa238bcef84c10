#pragma once

#include "text/range.h"

#include <QSet>

#include <vector>

namespace kernelpad {

struct CppFunction {
    enum class Kind : quint8 { Host, Device, Kernel };

    QString name;
    Range nameRange;
    Range signature;  ///< From its first token to the parenthesis that closes the parameters.
    Range whole;      ///< With its body or semicolon.
    Range parameters; ///< Between the parentheses.
    Kind kind = Kind::Host;
    bool isDefinition = false;
    bool isTemplate = false;
    bool isScoped = false;      ///< In a class or a namespace, or qualified with one.
    bool isConditional = false; ///< Inside #if.
    bool hasCLinkage = false;
    bool isLocal = false; ///< static or inline: another file cannot link to it.
    /// The tokens of each parameter, without its default value.
    std::vector<QStringList> parameterTokens;
};

/// What a C++, CUDA, HIP, OpenCL or Metal text declares outside function bodies.
struct CppDeclarations {
    std::vector<CppFunction> functions;
    QStringList includes; ///< With their quotes or angle brackets.

    struct MacroCall {
        QString name;
        Range range;
        Range whole; ///< With its arguments, and the braces that follow them.
        bool isConditional;
    };
    std::vector<MacroCall> macroCalls; ///< Where a declaration could stand.
    /// The words of macros, and of declarations that are not functions.
    QSet<QString> otherNames;
    /// A brace is never closed, so what follows it was not read.
    bool endsInBody = false;
};

/// Needs no preprocessor and accepts broken code; what it cannot read it leaves out.
CppDeclarations scanDeclarations(QStringView text);

} // namespace kernelpad
