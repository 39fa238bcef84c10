#pragma once

#include <QLabel>

namespace kernelpad {

/// Plain text that wraps into a few lines at most, so that no message can squeeze what is beside it. The whole of a
/// longer one is in its tooltip.
class StatusLabel : public QLabel
{
public:
    StatusLabel();

    /// It is muted unless it has a colour.
    void say(const QString &text, const QColor &colour = {});
    int heightForWidth(int width) const override;
    QSize minimumSizeHint() const override;
};

} // namespace kernelpad
