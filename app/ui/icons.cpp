#include "ui/icons.h"

#include "text/range.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>

namespace kernelpad {
namespace {

class TintedIconEngine : public QIconEngine
{
public:
    explicit TintedIconEngine(QString path)
        : m_path(std::move(path))
    {
    }

    QIconEngine *clone() const override { return new TintedIconEngine(m_path); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor colour = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::WindowText);
        const QString key = m_path + colour.name() + QString::number(size.width());
        QPixmap tinted;
        if (!QPixmapCache::find(key, &tinted)) {
            QImage image = QImage(m_path, "png")
                               .scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation)
                               .convertToFormat(QImage::Format_ARGB32_Premultiplied);
            QPainter painter(&image);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(image.rect(), colour);
            painter.end();
            tinted = QPixmap::fromImage(image);
            QPixmapCache::insert(key, tinted);
        }
        return tinted;
    }

private:
    QString m_path;
};

} // namespace

QIcon themedIcon(QStringView name)
{
    return QIcon(new TintedIconEngine(u":/icons/%1.png"_s.arg(name)));
}

} // namespace kernelpad
