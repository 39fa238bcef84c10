#pragma once

#include "render/renderer.h"

namespace kernelpad {

/// The name of a style in KSyntaxHighlighting::Theme::TextStyle.
QString nameOf(Style style);

/// JSON Lines: one object per line, with its spans.
class JsonRenderer : public Renderer
{
public:
    /// The record counts from 1, and is 0 for a text that is none.
    explicit JsonRenderer(const QString &file, int record = 0);

    void append(Utf8Output &output, const Line &line) const override;

private:
    QByteArray m_opening;
    std::vector<QByteArray> m_languageIds;
    std::array<QByteArray, StyleCount> m_styleNames;
};

} // namespace kernelpad
