#pragma once

#include "render/renderer.h"

namespace kernelpad {

/// The name of a style in KSyntaxHighlighting::Theme::TextStyle.
QString nameOf(Style style);

/// JSON Lines: one object per line, with its spans.
class JsonRenderer : public Renderer
{
public:
    explicit JsonRenderer(const QString &file);

    void append(Utf8Output &output, const Line &line) const override;

private:
    QByteArray m_opening;
    std::vector<QByteArray> m_languageIds;
    std::array<QByteArray, StyleCount> m_styleNames;
};

} // namespace kernelpad
