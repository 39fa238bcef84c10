#pragma once

#include "syntax/span.h"

#include <QColor>

#include <array>

namespace kernelpad {

/// A theme as plain values, which any thread can use.
struct ColourScheme {
    struct Look {
        QColor colour;
        bool isBold = false;
        bool isItalic = false;

        friend bool operator==(const Look &, const Look &) = default;
    };

    std::array<Look, StyleCount> looks;
    QColor background;
    QColor selection;
    QColor currentLine;
    QColor lineNumber;
    QColor currentLineNumber;
    QColor separator;
    QColor searchMatch;
    QColor bracketMatch;
    QColor whitespace;

    const Look &look(Style style) const { return looks[style]; }
    QColor text() const { return look(Style::Normal).colour; }
    bool isDark() const { return background.lightness() < 128; }

    /// "light", "dark", or the name of any KSyntaxHighlighting theme, in any case.
    static std::optional<ColourScheme> named(QStringView name);
    static ColourScheme standard(bool isDark);
    static QStringList names();
};

/// The first colour with a share, from 0 to 1, of the second.
QColor mixed(const QColor &base, const QColor &other, float share);

} // namespace kernelpad
