#include "tests/support/made_up_films/backdrop.h"

#include "tests/support/made_up_films/decor.h"

#include <algorithm>

namespace impulselab::test::made_up {
namespace {

/// Maps centimetres in a plane to pixels. The plane is given by its origin and its two axes.
QTransform viewOfPlane(const Pinhole& camera, Vec3 origin, Vec3 xAxis, Vec3 yAxis) {
    const auto homogeneous = [&](Vec3 v) {
        const double depth = dot(v, camera.forward);
        return Vec3{camera.centre.x * depth + camera.focalLength * dot(v, camera.right),
                    camera.centre.y * depth - camera.focalLength * dot(v, camera.up), depth};
    };
    const Vec3 x = homogeneous(0.01 * xAxis);
    const Vec3 y = homogeneous(0.01 * yAxis);
    const Vec3 start = homogeneous(origin - camera.position);
    return {x.x, x.y, x.z, y.x, y.y, y.z, start.x, start.y, start.z};
}

/// Mixes two pixels, with a share of the second that is out of 256.
QRgb blendPixels(QRgb a, QRgb b, QRgb share) {
    const QRgb redAndBlue = (a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share + 0x800080;
    const QRgb green = (a & 0xff00) * (256 - share) + (b & 0xff00) * share + 0x8000;
    return ((redAndBlue & 0xff00ff00) | (green & 0xff0000)) >> 8;
}

} // namespace

Backdrop::Backdrop(const MadeUpFilm& film, const Pinhole& steadyCamera)
    : film_(film), camera_(steadyCamera) {
    const double reach = 6 * film.shake * degree + 4 * film.cameraSway / camera_.position.z;
    const int margin = 4 + static_cast<int>(reach * camera_.focalLength);
    camera_.centre += {1.0 * margin, 1.0 * margin};
    room_ = QImage(film.size + 2 * QSize(margin, margin), QImage::Format_RGB32);
    room_.fill(film.floorColour);
    paintSurfaces();
    addUnevenLight();
}

void Backdrop::paintSurfaces() {
    double halfWidth = 0;
    double height = 0;
    double depth = 0;
    for (const QPointF corner : QPolygonF(QRectF(room_.rect()))) {
        const Vec3 point = camera_.surfaceAt({corner.x(), corner.y()}, film_.wallDistance);
        halfWidth = std::max(halfWidth, 130 * std::abs(point.x));
        height = std::max(height, 100 * point.y + 10);
        depth = std::max(depth, 100 * (point.z + film_.wallDistance) + 10);
    }
    const QRectF wall(-halfWidth, 0, 2 * halfWidth, height);
    const Vec3 origin{0, 0, -film_.wallDistance};
    const Vec3 right{1, 0, 0};

    QPainter painter(&room_);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setTransform(viewOfPlane(camera_, origin, right, {0, 0, 1}));
    paintFloor(painter, film_, {-halfWidth, 0, 2 * halfWidth, depth});
    if (film_.floorShine > 0) {
        // The reflection is shrunk, so that it is blurred when it is enlarged again.
        QImage reflection(room_.size() / 2, QImage::Format_ARGB32_Premultiplied);
        reflection.fill(Qt::transparent);
        QPainter mirror(&reflection);
        mirror.setRenderHint(QPainter::Antialiasing);
        mirror.setTransform(viewOfPlane(camera_, origin, right, {0, -1, 0}) *
                            QTransform::fromScale(0.5, 0.5));
        paintWall(mirror, film_, wall);
        mirror.end();
        painter.resetTransform();
        painter.setOpacity(0.7 * film_.floorShine);
        painter.drawImage(room_.rect(), reflection.scaledToHeight(70, Qt::SmoothTransformation));
        painter.setOpacity(1);
    }
    painter.setTransform(viewOfPlane(camera_, origin, right, {0, 1, 0}));
    paintWall(painter, film_, wall);
}

void Backdrop::addUnevenLight() {
    Chance chance(film_.seed, Purpose::Lamps);
    const Vec2 brightest{chance.between(0.2, 0.8), chance.between(0.1, 0.5)};
    QImage light(room_.size() / 24, QImage::Format_RGB32);
    for (int y = 0; y < light.height(); ++y) {
        for (int x = 0; x < light.width(); ++x) {
            const Vec2 place{(x + 0.5) / light.width(), (y + 0.5) / light.height()};
            const auto level =
                static_cast<int>(252 - 60 * lengthSquared(place - brightest) + chance.within(1.6));
            light.setPixel(x, y, qRgb(level, level, level));
        }
    }
    QPainter painter(&room_);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setCompositionMode(QPainter::CompositionMode_Multiply);
    painter.drawImage(room_.rect(), light);
}

void Backdrop::paint(QImage& picture, const Pinhole& camera) const {
    // The warp is exact at the ends of each short span, and linear between them. Positions in the
    // room's picture are in 65536ths of a pixel.
    constexpr int span = 32;
    const auto source = [&](int x, int y) {
        const Vec2 seen = camera_.project(camera.surfaceAt({x + 0.5, y + 0.5}, film_.wallDistance));
        return QPoint(
            static_cast<int>(65536 * std::clamp(seen.x - 0.5, 0.01, room_.width() - 1.01)),
            static_cast<int>(65536 * std::clamp(seen.y - 0.5, 0.01, room_.height() - 1.01)));
    };
    const auto* room = reinterpret_cast<const QRgb*>(room_.constBits());
    const std::ptrdiff_t stride = room_.width();
    const int width = picture.width();
    for (int y = 0; y < picture.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(picture.scanLine(y));
        QPoint next = source(0, y);
        for (int left = 0; left < width; left += span) {
            const int right = std::min(left + span, width);
            QPoint at = next;
            next = source(right, y);
            const QPoint step = (next - at) / (right - left);
            for (int x = left; x < right; ++x, at += step) {
                const QRgb* corner = room + (at.y() >> 16) * stride + (at.x() >> 16);
                const QRgb across = (at.x() >> 8) & 255;
                row[x] = 0xff000000 |
                         blendPixels(blendPixels(corner[0], corner[1], across),
                                     blendPixels(corner[stride], corner[stride + 1], across),
                                     (at.y() >> 8) & 255);
            }
        }
    }
}

} // namespace impulselab::test::made_up
