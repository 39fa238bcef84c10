#include "ui/theme/badge.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

namespace kernelpad {
namespace {

class BadgeEngine : public QIconEngine
{
public:
    explicit BadgeEngine(Badge badge)
        : m_badge(std::move(badge))
    {
    }

    QIconEngine *clone() const override { return new BadgeEngine(m_badge); }
    void paint(QPainter *painter, const QRect &rect, QIcon::Mode /*mode*/, QIcon::State /*state*/) override
    {
        m_badge.paint(*painter, rect);
    }

private:
    Badge m_badge;
};

} // namespace

void Badge::paint(QPainter &painter, const QRect &rect) const
{
    constexpr float Tint = 0.16F;
    constexpr qreal TileRadius = 3;
    constexpr qreal LetterShare = 0.68;
    constexpr qreal PairShare = 0.42;
    QColor fill = colour;
    fill.setAlphaF(isSolid ? 1 : Tint);
    QFont font = QGuiApplication::font();
    font.setPixelSize(qRound(rect.height() * (letters.size() > 1 ? PairShare : LetterShare)));
    font.setBold(true);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    if (isSolid)
        painter.drawEllipse(rect.adjusted(1, 1, -1, -1));
    else
        painter.drawRoundedRect(rect, TileRadius, TileRadius);
    painter.setFont(font);
    painter.setPen(isSolid ? QGuiApplication::palette().base().color() : colour);
    painter.drawText(rect, Qt::AlignCenter, letters);
    painter.restore();
}

QIcon Badge::icon() const
{
    return QIcon(new BadgeEngine(*this));
}

} // namespace kernelpad
