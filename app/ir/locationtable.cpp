#include "ir/locationtable.h"

#include "text/characters.h"

namespace kernelpad::ir {

void LocationTable::read(QStringView line)
{
    if (isLocationAlias(line)) {
        const qsizetype nameEnd = line.indexOf(u' ');
        m_definitions.insert(line.first(nameEnd).toString(), line.sliced(nameEnd).toString());
    }
}

std::vector<SourceLocation> LocationTable::placesOf(QStringView location) const
{
    // Aliases that are made of aliases could double with every line, or lead round in a circle.
    constexpr int MostAliases = 200;
    std::vector<SourceLocation> places;
    int expansionsLeft = MostAliases;
    collect(location, places, expansionsLeft);
    return places;
}

QString LocationTable::labelOf(QStringView location) const
{
    const std::vector<SourceLocation> places = placesOf(location);
    return places.empty() ? QString()
                          : u"%1:%2"_s.arg(places[0].first.section(u'/', -1), QString::number(places[0].second.line));
}

void LocationTable::collect(QStringView location, std::vector<SourceLocation> &places, int &expansionsLeft) const
{
    for (Offset at = 0; at < location.size(); ++at) {
        const auto takeNumber = [&] {
            if (characterAt(location, at + 1) != u':')
                return 0;
            const Range digits{at + 2, skipWhile(location, at + 2, isDigit)};
            at = digits.end - 1;
            return digits.of(location).toInt();
        };
        if (location[at] == u'#') {
            const Range name{at, skipWhile(location, at + 1, isWordCharacter)};
            if (expansionsLeft-- > 0)
                collect(m_definitions.value(name.of(location).toString()), places, expansionsLeft);
            at = name.end - 1;
        } else if (location[at] == u'"') {
            const Range file{at + 1, findOrEnd(location, u'"', at + 1)};
            at = file.end;
            if (const int line = takeNumber(); line > 0)
                places.emplace_back(file.of(location).toString(), Location{line, std::max(1, takeNumber())});
        }
    }
}

std::vector<QStringView> locationsOfLines(std::span<const QStringView> lines)
{
    std::vector<QStringView> locations(lines.size());
    std::vector<int> openers;
    for (int index = 0; index < countOf(lines); ++index) {
        const QStringView code = lines[index].trimmed();
        const qsizetype start = code.endsWith(u')') && !code.startsWith(u'#') ? code.lastIndexOf(u" loc(") : -1;
        if (start >= 0)
            locations[index] = code.sliced(start + 1);
        const bool closes = code.startsWith(u'}');
        const bool opens = opensRegion(code);
        if (opens && !closes) {
            openers.push_back(index);
        } else if (closes && !opens && !openers.empty()) {
            locations[openers.back()] = locations[index];
            openers.pop_back();
        }
    }
    return locations;
}

} // namespace kernelpad::ir
