#include "gui/canvas/stamps.h"

#include <QPainter>

namespace impulselab {

bool Stamps::paint(QPainter& painter, QPointF centre, double radius, const QColor& outline,
                   const QColor& fill) {
    constexpr double largestRadius = 12;
    if (radius > largestRadius) {
        return false;
    }
    const double density = painter.deviceTransform().m11();
    const int quarterPixels = qRound(4 * radius * density);
    QImage& image = images_[quint64{fill.rgba()} << 32 | static_cast<quint64>(quarterPixels)];
    if (image.isNull()) {
        const int side = qCeil(quarterPixels / 2.0 + density) + 1;
        image = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter stamp(&image);
        stamp.setRenderHint(QPainter::Antialiasing);
        stamp.setPen(QPen(outline, density));
        stamp.setBrush(fill);
        stamp.drawEllipse(QRectF(image.rect()).center(), quarterPixels / 4.0, quarterPixels / 4.0);
        stamp.end();
        image.setDevicePixelRatio(density);
    }
    painter.drawImage(centre - QRectF({}, image.deviceIndependentSize()).center(), image);
    return true;
}

} // namespace impulselab
