#include "tests/support/made_up_films/shadows.h"

#include <algorithm>

namespace impulselab::test::made_up {
namespace {

/// A solid as a lamp sees it.
struct Blocker {
    Vec2 from;
    Vec2 axis;
    Vec2 gradient;
    double radius;
    double nearness; ///< One over its depth.
    double opacity;
};

/// The solids that one lamp sees, sorted into upright strips of its view for a quick search.
class LampView {
public:
    LampView(const Lamp& lamp, const std::vector<Moment>& exposure)
        : lamp_(lamp.view), lampRadius_(lamp.radius), darkness_(lamp.darkness) {
        const std::vector<Solid>& first = exposure.front().solids;
        const std::vector<Solid>& last = exposure.back().solids;
        for (std::size_t i = 0; i < first.size(); ++i) {
            add(first[i], last[i]);
        }
    }

    /// The share of the brightness that a point keeps. No edge is sharper than `leastBlur`.
    double brightnessAt(Vec3 point, double leastBlur) const {
        const double depth = lamp_.depthOf(point);
        if (depth < 0.2) {
            return 1;
        }
        const Vec2 seen = lamp_.project(point);
        double hidden = 0;
        for (const Blocker& blocker : strips_[stripOf(seen.x)]) {
            const Vec2 arm = seen - blocker.from;
            const Vec2 offset = arm - clampToOne(dot(arm, blocker.gradient)) * blocker.axis;
            const double blur =
                std::max(lampRadius_ * (blocker.nearness - 1 / depth), leastBlur / depth);
            const double reach = blocker.radius + blur;
            if (lengthSquared(offset) < reach * reach) {
                const double deepest = std::min(1.0, blocker.radius / blur);
                const double inside = (reach - length(offset)) / std::min(2 * blur, reach);
                hidden = std::max(hidden, blocker.opacity * deepest * smoothStep(inside));
            }
        }
        return 1 - darkness_ * hidden;
    }

private:
    static constexpr int stripCount = 128;

    static int stripOf(double x) {
        return static_cast<int>(clampToOne(0.5 + x / 2) * (stripCount - 1));
    }

    void add(const Solid& first, const Solid& last) {
        const bool sphere = length(first.to - first.from) == 0;
        if (!sphere && first.fromRadius < 0.01) {
            return;
        }
        // A sphere's shadow is a faint streak along its path during the exposure.
        const Vec2 from = lamp_.project(first.from);
        const Vec2 to = lamp_.project(sphere ? last.to : first.to);
        const double nearness = 1 / lamp_.depthOf(mix(first.from, first.to, 0.5));
        const double radius = nearness * (first.fromRadius + first.toRadius) / 2;
        const double opacity = sphere ? std::min(1.0, 2 * radius / (length(to - from) + 1e-9)) : 1;
        const Vec2 gradient = (to - from) / std::max(lengthSquared(to - from), 1e-12);
        const double reach = radius + 0.6 * lampRadius_ * nearness + 0.01;
        const int lastStrip = stripOf(std::max(from.x, to.x) + reach);
        for (int i = stripOf(std::min(from.x, to.x) - reach); i <= lastStrip; ++i) {
            strips_[i].push_back({from, to - from, gradient, radius, nearness, opacity});
        }
    }

    const Pinhole& lamp_;
    double lampRadius_;
    double darkness_;
    std::array<std::vector<Blocker>, stripCount> strips_;
};

/// Darkens a square of the picture. The brightness at its corners is given row by row.
void darkenCell(QImage& picture, QRect cell, std::array<double, 4> corners) {
    const QRect area = cell & picture.rect();
    const double step = 1.0 / cell.width();
    for (int y = area.top(); y <= area.bottom(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(picture.scanLine(y));
        const double down = (y - cell.top() + 0.5) * step;
        const double left = mix(corners[0], corners[2], down);
        const double right = mix(corners[1], corners[3], down);
        for (int x = area.left(); x <= area.right(); ++x) {
            const auto gain =
                static_cast<QRgb>(qRound(256 * mix(left, right, (x - cell.left() + 0.5) * step)));
            row[x] = (((row[x] & 0xff00ff) * gain >> 8) & 0xff00ff) |
                     (((row[x] & 0xff00) * gain >> 8) & 0xff00) | 0xff000000;
        }
    }
}

} // namespace

Shadows::Shadows(const MadeUpFilm& film) : film_(film) {
    Chance chance(film.seed, Purpose::Lamps);
    const auto add = [&](Vec3 position, double radius, double darkness) {
        const Vec3 sight = unit(Vec3{0, 0.7, 0} - position);
        Pinhole view;
        view.position = position;
        view.aim(std::atan2(sight.x, -sight.z), -std::asin(sight.y), 0);
        lamps_.push_back({view, radius, darkness});
    };
    double side = chance.oneOf({-1.0, 1.0});
    for (int i = 0; i < film.lamps; ++i, side = -side) {
        add({side * chance.between(0.4, 1.6), chance.between(2.2, 2.9), chance.between(2, 3.8)},
            film.lampRadius, film.shadowDarkness);
    }
    // Light from the whole ceiling leaves a dark patch under anything that is near the floor.
    if (film.lamps > 0) {
        add({0, 4, 0.3}, 1, 0.1 + film.shadowDarkness);
    }
}

void Shadows::paint(QImage& picture, const std::vector<Moment>& exposure) const {
    std::vector<LampView> views;
    views.reserve(lamps_.size());
    for (const Lamp& lamp : lamps_) {
        views.emplace_back(lamp, exposure);
    }
    // Shadows are soft, so it is enough to work them out on a coarse grid.
    const Pinhole& camera = exposure[exposure.size() / 2].camera;
    const int cell = std::max(4, std::max(picture.width(), picture.height()) / 210);
    const double leastBlur = 0.7 * cell / camera.pixelsPerMetreAt({});
    const int columns = picture.width() / cell + 2;
    std::vector<double> above(columns);
    std::vector<double> below(columns);
    for (int y = 0; y < picture.height() + cell; y += cell) {
        for (int i = 0; i < columns; ++i) {
            const Vec3 point = camera.surfaceAt({1.0 * i * cell, 1.0 * y}, film_.wallDistance);
            below[i] = 1;
            for (const LampView& view : views) {
                below[i] *= view.brightnessAt(point, leastBlur);
            }
            if (y > 0 && i > 0 && above[i - 1] + above[i] + below[i - 1] + below[i] < 4) {
                darkenCell(picture, {(i - 1) * cell, y - cell, cell, cell},
                           {above[i - 1], above[i], below[i - 1], below[i]});
            }
        }
        std::swap(above, below);
    }
}

} // namespace impulselab::test::made_up
