#include "gui/theme/icon.h"

#include "gui/theme/theme.h"

#include <QFile>
#include <QIODevice>
#include <QIconEngine>
#include <QPainter>
#include <QPixmap>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace impulselab {
namespace {

/// Qt's own engine for SVG is a plug-in, which a system may not have.
class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new ThemedIcon(name_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode,
               QIcon::State state) override {
        painter->drawPixmap(
            area, pixmap(area.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QString key =
            QString("%1 %2 %3 %4").arg(name_).arg(size.width()).arg(mode).arg(theme::ink().name());
        QPixmap picture;
        if (!QPixmapCache::find(key, &picture)) {
            picture = drawn(size, mode);
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QPixmap drawn(const QSize& size, QIcon::Mode mode) const {
        // The files are drawn in the light theme's colours.
        QFile file(":/resources/icons/" + name_ + ".svg");
        QByteArray drawing = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        const bool isOff = mode == QIcon::Disabled;
        drawing.replace("#fff", (isOff ? theme::ink() : theme::paper()).name().toLatin1())
            .replace("#1e2530", theme::ink().name().toLatin1())
            .replace("#c44200", theme::colourOf(Meaning::Impulse).name().toLatin1());

        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setOpacity(isOff ? 0.45 : 1);
        QSvgRenderer(drawing).render(&painter);
        return picture;
    }

    QString name_;
};

} // namespace

QIcon iconNamed(const QString& name) {
    return QIcon(new ThemedIcon(name));
}

} // namespace impulselab
