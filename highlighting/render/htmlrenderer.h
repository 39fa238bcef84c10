#pragma once

#include "render/renderer.h"
#include "syntax/colourscheme.h"

namespace kernelpad {

/// One <pre> with inline styles, which is what survives pasting into mail, documents and wikis.
class HtmlRenderer : public Renderer
{
public:
    /// With a last line number, lines are numbered, in as many columns as that one needs.
    explicit HtmlRenderer(const ColourScheme &scheme, std::optional<int> lastLineNumber = {});

    QString header() const override;
    void append(Utf8Output &output, const Line &line) const override;
    QString footer() const override;

    /// What must come before a <pre> to make a page that any browser reads as UTF-8.
    static QString pageHeader(const QString &title);

private:
    ColourScheme m_scheme;
    Escapes m_escapes;
    std::array<QByteArray, StyleCount> m_openingTags; ///< Empty for a style that looks like plain text.
    QByteArray m_numberTag;
    int m_numberWidth;
};

} // namespace kernelpad
