#include "ui/theme/appearance.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>

namespace kernelpad {
namespace {

QPalette paletteOf(const ColourScheme &scheme)
{
    const QColor text = scheme.text();
    const auto shade = [&](float share) { return mixed(scheme.background, text, share); };
    QPalette palette(shade(scheme.isDark() ? 0.10F : 0.03F), shade(0.05F));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, shade(0.45F));
    }
    palette.setColor(QPalette::Base, scheme.background);
    palette.setColor(QPalette::AlternateBase, scheme.currentLine);
    palette.setColor(QPalette::ToolTipBase, shade(0.08F));
    palette.setColor(QPalette::PlaceholderText, shade(0.68F));
    palette.setColor(QPalette::Highlight, scheme.selection);
    palette.setColor(QPalette::HighlightedText, text);
    palette.setColor(QPalette::Link, scheme.look(Style::Function).colour);
    palette.setColor(QPalette::Mid, scheme.separator);
    return palette;
}

} // namespace

Appearance::Appearance(Settings &settings)
    : m_settings(settings)
{
    connect(&settings, &Settings::preferencesChanged, this, &Appearance::update);
    connect(&m_system, &SystemTheme::changed, this, &Appearance::update);
    update();
}

void Appearance::update()
{
    const auto chosen = ColourScheme::named(preferences().theme);
    m_scheme = chosen ? *chosen : ColourScheme::standard(m_system.isDark());
    if (const QPalette palette = paletteOf(m_scheme); palette != QApplication::palette()) {
        QApplication::setPalette(palette);
        QToolTip::setPalette(palette);
    }
    Q_EMIT changed();
}

QFont Appearance::font() const
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    if (!preferences().fontFamily.isEmpty())
        font.setFamily(preferences().fontFamily);
    font.setPointSize(preferences().fontSize + preferences().zoom);
    return font;
}

QColor Appearance::colourOf(Language language) const
{
    const auto styleOf = [language] {
        switch (language) {
        case Language::Cuda: return Style::String;
        case Language::Hip: return Style::BuiltIn;
        case Language::Mlir: return Style::Keyword;
        case Language::OpenCl: return Style::Preprocessor;
        case Language::Metal:
        case Language::Amdgcn:
        case Language::Sass:
        case Language::Ptx: return Style::Constant;
        default: return Style::Function;
        }
    };
    return m_scheme.look(styleOf()).colour;
}

QString Appearance::codeToolTip(const QString &text) const
{
    const QString remarks = text.section(u"\n\n"_s, 1);
    return u"<table cellpadding=3><tr><td style=\"white-space:pre; font-family:'%1'\">%2</td></tr>%3</table>"_s.arg(
        QFontInfo(font()).family().toHtmlEscaped(), text.section(u"\n\n"_s, 0, 0).toHtmlEscaped(),
        remarks.isEmpty() ? remarks : u"<tr><td>%1</td></tr>"_s.arg(plainToolTip(remarks)));
}

void Appearance::zoom(int points)
{
    m_settings.set(&Preferences::zoom, preferences().zoom + points);
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : u"<p style=\"white-space:pre\">%1</p>"_s.arg(text.toHtmlEscaped());
}

QString plainLabel(QString text)
{
    return text.replace(u'&', u"&&"_s).replace(u'\t', u' ');
}

} // namespace kernelpad
