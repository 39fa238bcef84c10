#include "ui/editor/tints.h"

namespace kernelpad {

QColor translucent(QColor colour, float opacity)
{
    colour.setAlphaF(opacity);
    return colour;
}

QColor colourOf(Mark::Kind kind, const ColourScheme &scheme)
{
    constexpr float UseOpacity = 0.12F;
    constexpr float LinkOpacity = 0.17F;
    switch (kind) {
    case Mark::Kind::Match: return scheme.searchMatch;
    case Mark::Kind::Use: return translucent(scheme.text(), UseOpacity);
    case Mark::Kind::Source: return translucent(scheme.look(Style::Function).colour, LinkOpacity);
    case Mark::Kind::Dependant: return translucent(scheme.look(Style::Warning).colour, LinkOpacity);
    case Mark::Kind::Lit: return Qt::transparent;
    case Mark::Kind::Note: return scheme.look(Style::Function).colour;
    case Mark::Kind::Warning: return scheme.look(Style::Warning).colour;
    case Mark::Kind::Error: break;
    }
    return scheme.look(Style::Error).colour;
}

QColor colourOf(const Zone &zone, const Appearance &appearance)
{
    constexpr float Faint = 0.045F;
    constexpr float Light = 0.06F;
    constexpr float Plain = 0.10F;
    constexpr float Strong = 0.17F;
    const auto tint = [&appearance](Style style, float opacity) {
        return translucent(appearance.scheme().look(style).colour, opacity);
    };
    switch (zone.kind) {
    case Zone::Kind::Generated:
    case Zone::Kind::Absent: return tint(Style::Normal, Faint);
    case Zone::Kind::Computed: return tint(Style::Normal, Plain);
    case Zone::Kind::Placeholder: return tint(Style::SpecialChar, Strong);
    case Zone::Kind::Added: return tint(Style::String, Plain);
    case Zone::Kind::Removed: return tint(Style::Error, Plain);
    case Zone::Kind::AddedWords: return tint(Style::String, Strong);
    case Zone::Kind::RemovedWords: return tint(Style::Error, Strong);
    case Zone::Kind::Region: break;
    }
    return translucent(appearance.colourOf(zone.language), Light);
}

} // namespace kernelpad
