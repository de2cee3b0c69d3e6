#include "video/vision/outline.h"

#include <algorithm>
#include <numbers>
#include <vector>

namespace impulselab {
namespace {

constexpr int pointsOnOutline = 36;

/// An edge with this contrast, in grey levels, counts half. So a faint edge all round counts for
/// more than a strong one on one side.
constexpr float halfClearContrast = 14;

float edgeBetween(const Colour& a, const Colour& b) {
    const float contrast = (a - b).norm();
    return contrast / (contrast + halfClearContrast);
}

/// From 0 to 1. One side of a ball is in shade, so brightness counts for less than hue.
float matchOf(const Colour& seen, const Colour& own) {
    return 1 / (1 + (seen - own).cwiseQuotient(Colour(70, 30, 30)).squaredNorm());
}

/// Pairs of pixels on each side of a circle's edge, and pairs along it.
class EdgeProbe {
public:
    /// Blur first softens the ball's leading and trailing edges, and then moves them apart.
    EdgeProbe(const RoundThing& ball, double thickness, Vec2 blur) : colour_(ball.colour) {
        const double radius = ball.radius;
        const Vec2 heading = normalized(blur);
        const double softening = std::min(length(blur), 2 * radius);
        const double stretch = (length(blur) - softening) / 2;
        for (int i = 0; i < pointsOnOutline; ++i) {
            const double angle = 2 * std::numbers::pi * (i + 0.5) / pointsOnOutline;
            const Vec2 out = Similarity{heading}.turned({std::cos(angle), std::sin(angle)});
            const Vec2 across = (thickness + 0.25 * softening * std::abs(std::cos(angle))) * out;
            const Vec2 along = thickness * perpendicular(out);
            const Vec2 edge = radius * out + std::copysign(stretch, std::cos(angle)) * heading;
            points_.push_back({edge - across, edge + across, edge - along, edge + along});
        }
    }

    double clarityAt(const ColourPlanes& planes, Vec2 centre) const {
        const QRect bounds = boundsOf(planes);
        float sum = 0;
        for (const std::array<Vec2, 4>& offsets : points_) {
            std::array<QPoint, 4> pixels;
            std::ranges::transform(offsets, pixels.begin(),
                                   [centre](Vec2 offset) { return pixelAt(centre + offset); });
            if (std::ranges::all_of(pixels, [&](QPoint pixel) { return bounds.contains(pixel); })) {
                const Colour inner = colourOf(planes, pixels[0]);
                const Colour outer = colourOf(planes, pixels[1]);
                sum += edgeBetween(inner, outer) -
                       edgeBetween(colourOf(planes, pixels[2]), colourOf(planes, pixels[3]));
                sum += colour_ ? matchOf(inner, *colour_) - matchOf(outer, *colour_) : 0;
            }
        }
        return sum / pointsOnOutline;
    }

private:
    std::optional<Colour> colour_;
    std::vector<std::array<Vec2, 4>> points_;
};

std::vector<RoundOutline> outlinesOnGrid(const ColourPlanes& planes, const EdgeProbe& probe,
                                         Vec2 middle, double reach, double spacing) {
    std::vector<RoundOutline> outlines;
    const int steps = static_cast<int>(reach / spacing);
    for (int y = -steps; y <= steps; ++y) {
        for (int x = -steps; x <= steps; ++x) {
            if (x * x + y * y <= steps * (steps + 1)) {
                const Vec2 centre = middle + spacing * Vec2{1.0 * x, 1.0 * y};
                outlines.push_back({centre, probe.clarityAt(planes, centre)});
            }
        }
    }
    return outlines;
}

} // namespace

RoundOutline outlineNear(const ColourPlanes& planes, const RoundThing& ball, Vec2 guess,
                         double reach, Vec2 blur) {
    const double radius = ball.radius;
    const double rough = std::max(1.5, radius / 7);
    const Vec2 roughCentre =
        std::ranges::max(outlinesOnGrid(planes, {ball, rough, blur}, guess, reach, rough), {},
                         &RoundOutline::clarity)
            .centre;
    const std::vector<RoundOutline> fine = outlinesOnGrid(
        planes, {ball, std::max(1.5, radius / 14), blur}, roughCentre, 1.4 * rough, rough / 3);
    // Several centres fit about equally well, and their mean lies between the pixels.
    const double best = std::ranges::max(fine, {}, &RoundOutline::clarity).clarity;
    Vec2 sum;
    double weights = 0;
    for (const auto& [centre, clarity] : fine) {
        const double weight = std::exp(40 * (clarity - best));
        sum += weight * centre;
        weights += weight;
    }
    return {sum / weights, best};
}

} // namespace impulselab
