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

    void append(QString &output, const Line &line) const override;

private:
    QString m_opening;
    std::array<QString, StyleCount> m_styleNames;
};

} // namespace kernelpad
