#pragma once

#include "engine/math/aabb.h"
#include "gui/text/round_numbers.h"

#include <QRectF>

namespace impulselab {

/// An impulse can be shown as three pictures. The camera is that of the middle one.
enum class Triptych : std::uint8_t { None, Columns, Rows };

/// The one transform between metres, with y up, and pixels, with y down.
struct Camera {
    QSizeF size{1, 1};
    Vec2 centre{};
    double scale = 100; ///< Pixels to a metre.
    Triptych triptych = Triptych::None;

    static Camera fitting(const Aabb& region, QSizeF size) {
        const Vec2 extent = region.extent();
        return {size, region.centre(),
                limited(std::min(size.width() / extent.x, size.height() / extent.y) / 2)};
    }

    QPointF toScreen(Vec2 point) const {
        return {size.width() / 2 + (point.x - centre.x) * scale,
                size.height() / 2 - (point.y - centre.y) * scale};
    }

    QRectF toScreen(const Aabb& box) const {
        return QRectF(toScreen(box.min), toScreen(box.max)).normalized();
    }

    Vec2 toWorld(QPointF point) const {
        return centre + Vec2{point.x() - size.width() / 2, size.height() / 2 - point.y()} / scale;
    }

    double metres(double pixels) const { return pixels / scale; }
    double gridSpacing() const { return roundNumberBelow(metres(100)); }
    Aabb visible() const {
        return Aabb::around(centre, Vec2{size.width(), size.height()} / (2 * scale));
    }

    /// The nearest point that is at least `inset` pixels inside the view.
    Vec2 nearestInView(Vec2 point, double inset) const {
        const Aabb room =
            visible().grown(-metres(std::min({inset, size.width() / 2, size.height() / 2})));
        return {std::min(std::max(point.x, room.min.x), room.max.x),
                std::min(std::max(point.y, room.min.y), room.max.y)};
    }

    /// The point under the pointer stays under it.
    void zoomAt(QPointF pointer, double factor) {
        const Vec2 anchor = toWorld(pointer);
        scale = limited(scale * factor);
        centre += anchor - toWorld(pointer);
    }

private:
    static double limited(double scale) { return std::clamp(scale, 1e-4, 1e6); }
};

} // namespace impulselab
