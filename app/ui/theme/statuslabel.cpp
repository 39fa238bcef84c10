#include "ui/theme/statuslabel.h"

#include "ui/theme/appearance.h"

namespace kernelpad {

StatusLabel::StatusLabel()
{
    constexpr QMargins AroundStatus{8, 4, 8, 4};
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setContentsMargins(AroundStatus);
    setForegroundRole(QPalette::PlaceholderText);
    QSizePolicy policy = sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    setSizePolicy(policy);
}

void StatusLabel::say(const QString &text, const QColor &colour)
{
    constexpr int LongestSurelyShown = 80;
    QPalette colours;
    if (colour.isValid())
        colours.setColor(QPalette::PlaceholderText, colour);
    setPalette(colours);
    setText(text);
    setToolTip(text.size() > LongestSurelyShown ? plainToolTip(text) : QString());
}

int StatusLabel::heightForWidth(int width) const
{
    constexpr int MostLines = 3;
    return std::min(QLabel::heightForWidth(width),
                    minimumSizeHint().height() + (MostLines - 1) * fontMetrics().lineSpacing());
}

QSize StatusLabel::minimumSizeHint() const
{
    return QSize(0, fontMetrics().height()).grownBy(contentsMargins());
}

} // namespace kernelpad
