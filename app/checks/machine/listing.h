#pragma once

#include "text/language.h"

#include <QStringList>

#include <map>

namespace kernelpad {

/// PTX, SASS or AMD ISA, with the line of the source that each instruction was made from.
struct Listing {
    enum class Role : quint8 {
        Heading, ///< The readable name of a function, which kernelpad adds.
        Label,
        Instruction,
        Continuation,
        Directive, ///< Or a comment, a declaration or padding.
    };
    enum class Kind : quint8 { Other, Global, Shared, Local, Tensor, Barrier };

    struct Line {
        QString text;
        Role role = Role::Directive;
        Kind kind = Kind::Other;
        int function = -1;
        std::optional<int> sourceLine = {}; ///< From 0. Code from a header has the line that called it.
        QList<int> calls = {}; ///< All the lines of the source that its own place names, the innermost first.
        int lineInOutput = 0;
    };

    Language language = Language::Ptx;
    std::vector<Line> lines;
    QStringList symbols; ///< Of the functions.

    /// Takes the line table out of a tool's output. The name is that of the file that was compiled.
    static Listing of(const QString &output, Language language, const QString &fileName);
    /// The first of its line table; empty if it has none.
    static QString firstFileIn(const QString &output, Language language);

    /// With readable names, and without what is no instruction, label or heading.
    Listing tidied() const;
    QString text() const;
    /// Such as "412 instructions: 9 global, 34 shared, 2 barrier".
    QString summaryOf(int function) const;
    /// By line of the source. A line that is in several functions has the count of the given one, or else the first.
    std::map<int, int> instructionCounts(int function) const;
};

} // namespace kernelpad
