#pragma once

#include "text/range.h"

#include <optional>
#include <vector>

namespace kernelpad {

/// How a view shows one line: some parts are left out, with one marker character in the place of each.
/// QTextDocument lays out whole lines, so this is what keeps a giant one from stalling the editor.
class ElidedLine
{
public:
    static constexpr int LongestWhole = 10'000;
    static constexpr QChar Marker = u'…';

    /// The text around the focus, a column, is shown whatever else applies.
    ElidedLine(QStringView line, std::vector<Range> unwanted, std::optional<int> focus);

    const std::vector<Range> &hidden() const { return m_hidden; }
    bool hides(int column) const;
    /// A hidden column gives the place before its marker or, with roundUp, after it.
    int toShown(int column, bool roundUp = false) const;
    int toColumn(int shown) const;

    /// Appends the line as shown. Characters that QTextDocument would take for line breaks get visible stand-ins.
    void appendShown(QString &output, QStringView line) const;

private:
    std::vector<Range> m_hidden;
};

} // namespace kernelpad
