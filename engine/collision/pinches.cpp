#include "engine/collision/pinches.h"

#include <numbers>

namespace impulselab {
namespace {

constexpr double pi = std::numbers::pi;

/// In times the size of a flush step. It is over twice as deep as anything rests in a surface.
constexpr double depthOfSeal = 15;

/// A sector of open air that is wider than this is a surface to slide on, and a narrower one is a
/// notch.
constexpr double widestNotch = 0.75 * pi;

/// A face that leads away from a point.
struct Spoke {
    Vec2 direction;
    bool hasAirOnLeft;
};

std::vector<Spoke> spokesAt(Vec2 point, const PieceSurface& surface) {
    std::vector<Spoke> spokes;
    surface.forEachFace([&](const Segment& face) {
        const Vec2 foot = nearestOn(face, point);
        for (const auto& [end, hasAirOnLeft] :
             {std::pair(face.from, true), std::pair(face.to, false)}) {
            if (length(foot - point) <= surface.flush && length(end - foot) > surface.flush) {
                spokes.push_back({normalized(end - foot), hasAirOnLeft});
            }
        }
    });
    return spokes;
}

/// The angle of the sector of air that the spoke borders.
double airBeside(const Spoke& spoke, std::span<const Spoke> all) {
    double narrowest = 2 * pi;
    for (const Spoke& other : all) {
        const double turn =
            (spoke.hasAirOnLeft ? 1 : -1) * turnBetween(spoke.direction, other.direction);
        if (other.hasAirOnLeft != spoke.hasAirOnLeft) {
            narrowest = std::min(narrowest, turn > 0 ? turn : turn + 2 * pi);
        }
    }
    return narrowest;
}

/// How much of a face to hide, from one of its ends.
double lengthToSeal(Vec2 end, const Spoke& face, const PieceSurface& surface) {
    const std::vector<Spoke> all = spokesAt(end, surface);
    double sealed = 0;
    for (const Spoke& other :
         airBeside(face, all) < widestNotch ? std::span(all) : std::span<const Spoke>()) {
        if (airBeside(other, all) >= widestNotch) {
            // The thinner the wedge between the two, the further it takes to reach that depth.
            const double wedge =
                std::min(pi / 2, std::abs(turnBetween(face.direction, other.direction)));
            sealed = std::max(sealed, depthOfSeal * surface.flush / std::sin(wedge));
        }
    }
    return sealed;
}

} // namespace

void sealPinches(PieceSurface& surface) {
    std::vector<PieceSurface::Face> left;
    for (const auto& [edge, part] : surface.faces) {
        const Vec2 along = normalized(part.to - part.from);
        const double atStart = lengthToSeal(part.from, {along, false}, surface);
        const double atEnd = lengthToSeal(part.to, {-along, true}, surface);
        if (atStart + atEnd < length(part.to - part.from)) {
            left.push_back({edge, {part.from + atStart * along, part.to - atEnd * along}});
        }
    }
    surface.faces = std::move(left);
}

} // namespace impulselab
