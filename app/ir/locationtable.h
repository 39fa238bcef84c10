#pragma once

#include "ir/locations.h"

#include <QHash>

#include <span>

namespace kernelpad::ir {

/// What the #loc aliases of one text stand for.
class LocationTable
{
public:
    /// Takes the line in if it defines one.
    void read(QStringView line);
    /// The places that a loc(...) names, with the innermost call first.
    std::vector<SourceLocation> placesOf(QStringView location) const;
    /// Such as "file.py:67"; empty if it names no place.
    QString labelOf(QStringView location) const;

private:
    void collect(QStringView location, std::vector<SourceLocation> &places, int &expansionsLeft) const;

    QHash<QString, QString> m_definitions;
};

inline bool opensRegion(QStringView line)
{
    return line.trimmed().endsWith(u'{');
}

/// For each line, the loc(...) of its operation, which may stand after the operation's regions; empty if it has none.
std::vector<QStringView> locationsOfLines(std::span<const QStringView> lines);

} // namespace kernelpad::ir
