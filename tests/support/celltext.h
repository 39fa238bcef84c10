#pragma once

#include "text/cells.h"

#include <QStringList>

namespace kernelpad {

/// The text of a notebook from cells that are parted by lines of "--". One that starts with ">" is an output.
inline QString cellText(const QString &cells, CellBar::Kind kind = CellBar::Kind::Code)
{
    QStringList parts;
    for (const QString &cell : cells.split(u"\n--\n"_s)) {
        const bool isOutput = cell.startsWith(u'>');
        parts << CellBar{isOutput ? CellBar::Kind::Output : kind}.text() << cell.sliced(isOutput ? 1 : 0);
    }
    return parts.join(u'\n');
}

} // namespace kernelpad
