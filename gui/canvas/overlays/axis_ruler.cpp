#include "gui/canvas/overlays/axis_ruler.h"

#include "engine/collision/placed_shape.h"

namespace impulselab {

AxisRuler::AxisRuler(const Camera& camera, const WorldState& world, const event::AxisTested& test)
    : axis(test.axis) {
    const PlacedShape a(world.bodies[test.pair.a].shape, world.bodies[test.pair.a].pose);
    const PlacedShape b(world.bodies[test.pair.b].shape, world.bodies[test.pair.b].pose);
    const Aabb room = camera.visible().grown(-camera.metres(26));
    const Interval measured = measuredStretch(test);
    const auto outside = [&](double along) {
        const Vec2 point = at(along);
        return length(point -
                      Vec2{std::clamp(point.x, room.min.x, std::max(room.min.x, room.max.x)),
                           std::clamp(point.y, room.min.y, std::max(room.min.y, room.max.y))});
    };

    // Best is beyond both shapes. But beside a long floor, only beyond the smaller one is in view.
    AxisRuler best = *this;
    double lowestCost = std::numeric_limits<double>::infinity();
    const Vec2 downward =
        perpendicular(axis).y < -1e-6 ||
                (std::abs(perpendicular(axis).y) <= 1e-6 && perpendicular(axis).x > 0)
            ? perpendicular(axis)
            : -perpendicular(axis);
    for (const bool beyondBoth : {true, false}) {
        for (const Vec2 side : {downward, -downward}) {
            const auto [nearer, farther] = std::minmax({a.shadow(side).max, b.shadow(side).max});
            outward = side;
            offset = beyondBoth ? farther + camera.metres(24) : nearer + camera.metres(50);
            const double ends = outside(std::min(test.shadowA.min, test.shadowB.min)) +
                                outside(std::max(test.shadowA.max, test.shadowB.max));
            const double cost = 20 * (outside(measured.min) + outside(measured.max)) +
                                std::min(ends, camera.metres(100)) +
                                (beyondBoth ? 0 : camera.metres(400));
            if (cost < lowestCost - camera.metres(1)) {
                best = *this;
                lowestCost = cost;
            }
        }
    }
    *this = best;
}

} // namespace impulselab
