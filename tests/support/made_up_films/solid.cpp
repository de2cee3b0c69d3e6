#include "tests/support/made_up_films/solid.h"

#include <algorithm>
#include <numeric>

namespace impulselab::test::made_up {
namespace {

/// A solid as the camera sees it, in pixels.
struct Outline {
    Vec2 from;
    Vec2 to;
    double fromRadius;
    double toRadius;
    double spin;

    QRect bounds(double margin) const {
        const double reach = std::max(fromRadius, toRadius) + margin;
        return QRectF(QPointF(std::min(from.x, to.x) - reach, std::min(from.y, to.y) - reach),
                      QPointF(std::max(from.x, to.x) + reach, std::max(from.y, to.y) + reach))
            .toAlignedRect();
    }
};

Outline outlineOf(const Solid& solid, const Pinhole& camera) {
    return {camera.project(solid.from), camera.project(solid.to),
            solid.fromRadius * camera.pixelsPerMetreAt(solid.from),
            solid.toRadius * camera.pixelsPerMetreAt(solid.to), solid.spin};
}

/// Outlines at even steps of time, close enough together to merge into a streak.
std::vector<Outline> outlinesThrough(const std::vector<Moment>& exposure, std::size_t index) {
    std::vector<Outline> path;
    path.reserve(exposure.size());
    for (const Moment& moment : exposure) {
        path.push_back(outlineOf(moment.solids[index], moment.camera));
    }
    double travel = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        travel +=
            std::max(length(path[i].from - path[i - 1].from), length(path[i].to - path[i - 1].to));
    }
    const bool sphere = path[0].from == path[0].to;
    const double spacing = sphere ? 1 + path[0].fromRadius / 25 : 2 + path[0].fromRadius / 5;
    const int count = std::min(1 + static_cast<int>(travel / spacing), sphere ? 100 : 8);
    std::vector<Outline> outlines;
    for (int i = 0; i < count; ++i) {
        const double place = (i + 0.5) / count * static_cast<double>(path.size() - 1);
        const Outline& a = path[static_cast<std::size_t>(place)];
        const Outline& b = path[static_cast<std::size_t>(place) + 1];
        const double share = place - std::floor(place);
        outlines.push_back({mix(a.from, b.from, share), mix(a.to, b.to, share), a.fromRadius,
                            a.toRadius, mix(a.spin, b.spin, share)});
    }
    return outlines;
}

/// A rounded wave between -1 and 1, with a period of 1. It is much quicker than a sine.
double ripple(double phase) {
    const double shifted = phase + 1000;
    return 2 * smoothStep(2 * std::abs(shifted - static_cast<int>(shifted) - 0.5)) - 1;
}

/// The colour of a solid's surface, as red, green and blue from 0 to 255.
class Surface {
public:
    Surface(const Solid& solid, const Outline& outline)
        : finish_(solid.finish), metres_(length(solid.to - solid.from)),
          colour_{1.0 * solid.colour.red(), 1.0 * solid.colour.green(), 1.0 * solid.colour.blue()},
          turn_{std::cos(outline.spin), std::sin(outline.spin)},
          creasePhase_(solid.fromRadius * 300 + 4 * solid.to.x) {}

    /// `offset` is from the solid's axis, in radii. `along` is from 0 to 1 along that axis.
    Vec3 at(Vec2 offset, double along) const {
        if (finish_ == Finish::Flat) {
            return (0.92 - 0.08 * offset.y) * colour_;
        }
        if (finish_ == Finish::Rule) {
            return mix(0.3, 1.0, clampToOne(0.5 + 8 * ripple(along * 5 + 0.25))) * colour_;
        }
        const Vec3 normal{offset.x, -offset.y, std::sqrt(clampToOne(1 - lengthSquared(offset)))};
        const double light = 0.62 + 0.42 * clampToOne(dot(normal, {-0.25, 0.65, 0.72}));
        return light * pigment(normal, along * metres_);
    }

private:
    Vec3 pigment(Vec3 normal, double along) const {
        constexpr Vec3 white{245, 245, 238};
        const Vec3 turned{turn_.x * normal.x - turn_.y * normal.y,
                          0.8 * (turn_.y * normal.x + turn_.x * normal.y) + 0.6 * normal.z,
                          0.8 * normal.z - 0.6 * (turn_.y * normal.x + turn_.x * normal.y)};
        switch (finish_) {
        case Finish::Glossy:
            return mix(colour_, white,
                       0.6 * smoothStep((dot(normal, {-0.14, 0.42, 0.897}) - 0.95) * 20));
        case Finish::Cloth:
            return creases(normal, along) * colour_;
        case Finish::Stripes:
            return creases(normal, along) *
                   mix(colour_, white, clampToOne(0.5 + ripple(along * 16 - 0.4 * normal.z)));
        case Finish::Tennis: {
            const double seam = turned.z - 0.9 * (turned.x * turned.x - turned.y * turned.y);
            return mix(white, colour_, smoothStep(std::abs(seam) / 0.16));
        }
        case Finish::Basketball: {
            const double curved = std::abs(turned.x) - 0.55 - 0.3 * turned.y * turned.y;
            const double seam =
                std::min({std::abs(turned.x), std::abs(turned.y), std::abs(curved)});
            return mix(0.2, 1.0, smoothStep(seam / 0.045)) * colour_;
        }
        default:
            return colour_;
        }
    }

    double creases(Vec3 normal, double along) const {
        return 0.94 + 0.08 * ripple(along * 7 + 0.9 * normal.x + creasePhase_) *
                          ripple(along * 3 - 0.6 * normal.x);
    }

    Finish finish_;
    double metres_;
    Vec3 colour_;
    Vec2 turn_;
    double creasePhase_;
};

/// Calls `visit(x, y, cover, colour)` for each pixel of `area` that an outline covers. The edge
/// fades over `softness` pixels.
void forEachPixel(const Solid& solid, const Outline& outline, QRect area, double softness,
                  auto visit) {
    const Surface surface(solid, outline);
    const Vec2 axis = outline.to - outline.from;
    const double axisLength = length(axis);
    const Vec2 gradient = axis / std::max(lengthSquared(axis), 1e-9);
    const bool square = solid.finish == Finish::Flat || solid.finish == Finish::Rule;
    const double sharpness = 1 / softness;
    area &= outline.bounds(softness);
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            const Vec2 pixel = Vec2{x + 0.5, y + 0.5} - outline.from;
            const double place = dot(pixel, gradient);
            const double along = clampToOne(place);
            const Vec2 offset = pixel - (square ? place : along) * axis;
            const double radius = mix(outline.fromRadius, outline.toRadius, along);
            const double reach = radius + softness / 2;
            if (lengthSquared(offset) >= reach * reach) {
                continue;
            }
            double cover = clampToOne((reach - length(offset)) * sharpness);
            if (square) {
                cover *= clampToOne(0.5 + std::min(place, 1 - place) * axisLength * sharpness);
            }
            visit(x, y, cover, surface.at((1 / radius) * offset, place));
        }
    }
}

Vec3 channelsOf(QRgb pixel) {
    return {1.0 * qRed(pixel), 1.0 * qGreen(pixel), 1.0 * qBlue(pixel)};
}

QRgb pixelOf(Vec3 colour) {
    const auto level = [](double value) { return std::min(255, static_cast<int>(value)); };
    return qRgb(level(colour.x), level(colour.y), level(colour.z));
}

/// A sensor adds up light, which is roughly the square of a pixel's level.
Vec3 lightOf(Vec3 colour) {
    return {colour.x * colour.x, colour.y * colour.y, colour.z * colour.z};
}

void paintStreak(QImage& picture, const Solid& solid, const std::vector<Outline>& outlines,
                 double softness, double opacity) {
    auto* pixels = reinterpret_cast<QRgb*>(picture.bits());
    const std::ptrdiff_t width = picture.width();
    if (outlines.size() == 1) {
        forEachPixel(solid, outlines[0], picture.rect(), softness,
                     [&](int x, int y, double cover, Vec3 colour) {
                         QRgb& pixel = pixels[y * width + x];
                         pixel = pixelOf(mix(channelsOf(pixel), colour, opacity * cover));
                     });
        return;
    }
    QRect area;
    for (const Outline& outline : outlines) {
        area |= outline.bounds(softness) & picture.rect();
    }
    struct Sum {
        Vec3 light;
        double cover = 0;
    };
    std::vector<Sum> sums(static_cast<std::size_t>(area.width()) * area.height());
    const double weight = opacity / static_cast<double>(outlines.size());
    for (const Outline& outline : outlines) {
        forEachPixel(solid, outline, area, softness, [&](int x, int y, double cover, Vec3 colour) {
            Sum& sum = sums[(y - area.top()) * area.width() + x - area.left()];
            sum.light = sum.light + weight * cover * lightOf(colour);
            sum.cover += weight * cover;
        });
    }
    auto sum = sums.begin();
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x, ++sum) {
            if (sum->cover > 0) {
                QRgb& pixel = pixels[y * width + x];
                const Vec3 light =
                    sum->light + clampToOne(1 - sum->cover) * lightOf(channelsOf(pixel));
                pixel = pixelOf({std::sqrt(light.x), std::sqrt(light.y), std::sqrt(light.z)});
            }
        }
    }
}

std::vector<std::size_t> backToFront(const std::vector<Solid>& solids) {
    std::vector<std::size_t> order(solids.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return solids[i].from.z + solids[i].to.z; });
    return order;
}

} // namespace

void paintSolids(QImage& picture, const std::vector<Moment>& exposure) {
    constexpr double lensBlur = 1.6;
    const std::vector<Solid>& solids = exposure.front().solids;
    for (const std::size_t i : backToFront(solids)) {
        paintStreak(picture, solids[i], outlinesThrough(exposure, i), lensBlur, 1);
    }
}

void paintReflections(QImage& picture, std::vector<Moment> exposure, double shine) {
    for (Moment& moment : exposure) {
        for (Solid& solid : moment.solids) {
            solid.from.y = -solid.from.y;
            solid.to.y = -solid.to.y;
        }
    }
    const auto& [camera, solids] = exposure.front();
    for (const std::size_t i : backToFront(solids)) {
        // A floor is a poor mirror, so higher things are fainter and more blurred in it.
        const double height = -std::max(solids[i].from.y, solids[i].to.y);
        const double blur = 2 + (0.008 + 0.04 * height) * camera.pixelsPerMetreAt(solids[i].from);
        if (height < 1) {
            paintStreak(picture, solids[i], outlinesThrough(exposure, i), blur,
                        shine * (1 - height));
        }
    }
}

} // namespace impulselab::test::made_up
