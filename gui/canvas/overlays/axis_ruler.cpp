#include "gui/canvas/overlays/axis_ruler.h"

#include "engine/collision/placed_shape.h"

namespace impulselab {
namespace {

constexpr double inset = 22;

/// Below the shapes, or else to their right.
Vec2 usualSideOf(Vec2 axis) {
    const Vec2 side = perpendicular(axis);
    return side.y < -1e-6 || (std::abs(side.y) <= 1e-6 && side.x > 0) ? side : -side;
}

PlacedShape placedOf(const WorldState& world, BodyId id) {
    return {world.bodies[id].shape, world.bodies[id].pose};
}

Interval stretchInView(const AxisRuler& ruler, const Camera& camera) {
    const Aabb room = camera.visible().grown(-camera.metres(inset));
    Interval kept{-std::numeric_limits<double>::infinity(),
                  std::numeric_limits<double>::infinity()};
    for (const auto along : {&Vec2::x, &Vec2::y}) {
        if (std::abs(ruler.axis.*along) > 1e-9) {
            const auto [enters, leaves] =
                std::minmax({(room.min.*along - ruler.at(0).*along) / ruler.axis.*along,
                             (room.max.*along - ruler.at(0).*along) / ruler.axis.*along});
            kept = {std::max(kept.min, enters), std::min(kept.max, leaves)};
        }
    }
    return kept;
}

} // namespace

AxisRuler::AxisRuler(const Camera& camera, const WorldState& world, const event::AxisTested& test)
    : axis(test.axis) {
    const PlacedShape a = placedOf(world, test.pair.a);
    const PlacedShape b = placedOf(world, test.pair.b);
    const auto outside = [&](Interval shadow) {
        return length(at(shadow.min) - camera.nearestInView(at(shadow.min), inset + 14)) +
               length(at(shadow.max) - camera.nearestInView(at(shadow.max), inset + 14));
    };
    const auto [shorter, longer] =
        std::minmax(test.shadowA, test.shadowB,
                    [](Interval x, Interval y) { return x.max - x.min < y.max - y.min; });

    // Best is beyond both shapes. But beside a long floor, only beyond the smaller one is in view.
    AxisRuler best = *this;
    double lowestCost = std::numeric_limits<double>::infinity();
    for (const bool beyondBoth : {true, false}) {
        for (const Vec2 side : {usualSideOf(axis), -usualSideOf(axis)}) {
            const auto [nearer, farther] = std::minmax({a.shadow(side).max, b.shadow(side).max});
            outward = side;
            offset = beyondBoth ? farther + camera.metres(24) : nearer + camera.metres(32);
            const double cost = 40 * outside(shorter) +
                                std::min(outside(longer), camera.metres(100)) +
                                (beyondBoth ? 0 : camera.metres(400));
            if (cost < lowestCost - camera.metres(1)) {
                best = *this;
                lowestCost = cost;
            }
        }
    }
    *this = best;
    inView = stretchInView(*this, camera);
}

Segment AxisRuler::endsBeside(const WorldState& world, const event::AxisTested& test, BodyId only) {
    const PlacedShape a = placedOf(world, only == noBody ? test.pair.a : only);
    const PlacedShape b = placedOf(world, only == noBody ? test.pair.b : only);
    const Vec2 side = usualSideOf(test.axis);
    const Vec2 beside = std::max(a.shadow(side).max, b.shadow(side).max) * side;
    return {beside + std::min(a.shadow(test.axis).min, b.shadow(test.axis).min) * test.axis,
            beside + std::max(a.shadow(test.axis).max, b.shadow(test.axis).max) * test.axis};
}

} // namespace impulselab
