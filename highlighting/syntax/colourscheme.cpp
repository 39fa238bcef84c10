#include "syntax/colourscheme.h"

#include "syntax/lexer.h"

namespace kernelpad {
namespace {

using KSyntaxHighlighting::Theme;

constexpr QStringView OwnPrefix = u"kernelpad ";

QString shortNameOf(const Theme &theme)
{
    const QString name = theme.name();
    return name.startsWith(OwnPrefix) ? name.sliced(OwnPrefix.size()) : name;
}

ColourScheme schemeOf(const Theme &theme)
{
    const auto colour = [&theme](Theme::EditorColorRole role) { return QColor::fromRgba(theme.editorColor(role)); };
    ColourScheme scheme{.background = colour(Theme::BackgroundColor),
                        .selection = colour(Theme::TextSelection),
                        .currentLine = colour(Theme::CurrentLine),
                        .lineNumber = colour(Theme::LineNumbers),
                        .currentLineNumber = colour(Theme::CurrentLineNumber),
                        .separator = colour(Theme::Separator),
                        .searchMatch = colour(Theme::SearchHighlight),
                        .bracketMatch = colour(Theme::BracketMatching),
                        .whitespace = colour(Theme::TabMarker)};
    for (std::size_t index = 0; index < StyleCount; ++index) {
        const auto style = static_cast<Style>(index);
        const QRgb rgb = theme.textColor(style) != 0 ? theme.textColor(style) : theme.textColor(Style::Normal);
        scheme.looks[index] = {QColor(rgb), theme.isBold(style), theme.isItalic(style)};
    }
    return scheme;
}

} // namespace

std::optional<ColourScheme> ColourScheme::named(QStringView name)
{
    for (const Theme &theme : Lexer::forThisThread().repository().themes()) {
        if (name.compare(shortNameOf(theme), Qt::CaseInsensitive) == 0)
            return schemeOf(theme);
    }
    return std::nullopt;
}

ColourScheme ColourScheme::standard(bool isDark)
{
    return named(isDark ? u"dark"_s : u"light"_s).value();
}

QStringList ColourScheme::names()
{
    QStringList own;
    QStringList others;
    for (const Theme &theme : Lexer::forThisThread().repository().themes())
        (theme.name().startsWith(OwnPrefix) ? own : others).append(shortNameOf(theme));
    std::ranges::reverse(own); // Light first.
    return own + others;
}

QColor mixed(const QColor &base, const QColor &other, float share)
{
    return QColor::fromRgbF(std::lerp(base.redF(), other.redF(), share),
                            std::lerp(base.greenF(), other.greenF(), share),
                            std::lerp(base.blueF(), other.blueF(), share));
}

} // namespace kernelpad
