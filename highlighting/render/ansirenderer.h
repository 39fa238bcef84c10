#pragma once

#include "render/renderer.h"
#include "syntax/colourscheme.h"

namespace kernelpad {

/// The text with each control character but tab and line feed shown as a symbol, so that a terminal obeys none.
QString forTerminal(QStringView text);

/// 24-bit colour escapes. Plain text keeps the terminal's own colours.
class AnsiRenderer : public Renderer
{
public:
    explicit AnsiRenderer(const ColourScheme &scheme);

    void append(Utf8Output &output, const Line &line) const override;

private:
    std::array<QByteArray, StyleCount> m_styles; ///< Empty for one that looks like plain text.
    Escapes m_escapes;
};

} // namespace kernelpad
