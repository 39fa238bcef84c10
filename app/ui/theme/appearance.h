#pragma once

#include "session/settings.h"
#include "syntax/colourscheme.h"
#include "ui/theme/systemtheme.h"

#include <QFont>

namespace kernelpad {

/// The colours and the font that the settings and the system come to. It themes the whole application.
class Appearance : public QObject
{
    Q_OBJECT

public:
    explicit Appearance(Settings &settings);

    Settings &settings() const { return m_settings; }
    const Preferences &preferences() const { return m_settings.preferences(); }
    const ColourScheme &scheme() const { return m_scheme; }
    QFont font() const;
    /// Of a language's tint and badge.
    QColor colourOf(Language language) const;
    /// Its first paragraph is code. All of it stays text.
    QString codeToolTip(const QString &text) const;
    void zoom(int points);

Q_SIGNALS:
    void changed();

private:
    void update();

    Settings &m_settings;
    SystemTheme m_system;
    ColourScheme m_scheme;
};

/// For tooltips, which would otherwise take a user's text for markup.
QString plainToolTip(const QString &text);
/// For menus, tabs and buttons, where & marks a mnemonic.
QString plainLabel(QString text);

} // namespace kernelpad
