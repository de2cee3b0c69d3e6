#include "gui/sandbox/editor/snapping.h"

#include "engine/dynamics/queries.h"
#include "gui/sandbox/editor/draft.h"

#include <algorithm>
#include <numbers>
#include <optional>

namespace impulselab {
namespace {

/// A crowd has no one place where it would touch.
constexpr std::size_t mostMoved = 50;

bool isOn(bool setting, const Pointer& pointer) {
    return setting && !pointer.keys.testFlag(Qt::AltModifier);
}

double nearestMultiple(double value, double step) {
    return tidy(step * std::round(value / step));
}

/// The smallest shift that closes a gap or undoes an overlap. With `along`, only in that direction.
std::optional<Vec2> smallestShift(const std::vector<Body>& moved,
                                  const std::vector<const Body*>& others, double reach,
                                  std::optional<Vec2> along, Vec2& normal) {
    std::optional<Vec2> best;
    for (const Body& body : moved) {
        for (const Body* other : others) {
            const std::optional<Touch> touch = closestTouch(body, *other, reach);
            if (!touch) {
                continue;
            }
            const Vec2 way = along.value_or(touch->normal);
            const double distance = touch->gap / dot(way, touch->normal);
            if (std::abs(touch->gap) < reach && std::abs(dot(way, touch->normal)) > 0.3 &&
                std::abs(distance) < (best ? length(*best) : reach)) {
                best = distance * way;
                normal = touch->normal;
            }
        }
    }
    return best;
}

/// The smallest shift that puts a corner of a static body on a corner of another, or else the end
/// of an arc on a face. The pieces of a track then join with no step.
std::optional<Vec2> shiftToJoin(const Body& moved, const std::vector<const Body*>& others,
                                double reach) {
    std::optional<Vec2> toCorner;
    std::optional<Vec2> toFace;
    const auto offer = [reach](std::optional<Vec2>& best, Vec2 shift) {
        best = length(shift) < (best ? length(*best) : reach) ? shift : best;
    };
    const PlacedShape piece(moved.shape, moved.pose);
    for (const Body* other : others) {
        if (!other->isStatic()) {
            continue;
        }
        const PlacedShape target(other->shape, other->pose);
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            for (const Vec2 corner : piece.vertices) {
                offer(toCorner, target.vertices[i] - corner);
                if (moved.shape.isArc() && !other->shape.isArc()) {
                    offer(toFace, nearestOn(target.edge(i), corner) - corner);
                }
            }
        }
    }
    return toCorner ? toCorner : toFace;
}

} // namespace

Vec2 Snapping::point(Vec2 point, const Pointer& pointer) const {
    const double step = isOn(toGrid, pointer) ? fineGridStep(pointer.camera)
                                              : roundNumberBelow(pointer.camera.metres(0.5));
    return {nearestMultiple(point.x, step), nearestMultiple(point.y, step)};
}

double Snapping::size(double size, const Pointer& pointer) const {
    // Sizes go by half steps, so that a circle's diameter is on the grid.
    return std::max(point({2 * size, 0}, pointer).x / 2,
                    roundNumberBelow(pointer.camera.metres(4)));
}

double Snapping::angle(double radians, const Pointer& pointer) const {
    const double step = (isOn(toGrid, pointer) ? 5 : 0.1) * std::numbers::pi / 180;
    return step * std::round(radians / step);
}

Vec2 Snapping::shiftToTouch(std::vector<Body> moved, const WorldState& world,
                            const std::vector<BodyId>& except, const Pointer& pointer) const {
    if (!isOn(toTouching, pointer) || moved.size() > mostMoved) {
        return {};
    }
    std::vector<const Body*> others;
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        if (std::ranges::count(except, id) == 0) {
            others.push_back(&world.bodies[id]);
        }
    }
    for (const Body& body : moved) {
        if (const auto join =
                body.isStatic() ? shiftToJoin(body, others, pointer.reach()) : std::nullopt) {
            return *join;
        }
    }
    Vec2 normal;
    const std::optional<Vec2> first = smallestShift(moved, others, pointer.reach(), {}, normal);
    if (!first) {
        return {};
    }
    // Sliding along what it now touches can bring it against a second thing: into a corner.
    for (Body& body : moved) {
        body.pose.position += *first;
    }
    return *first + smallestShift(moved, others, pointer.reach(), perpendicular(normal), normal)
                        .value_or(Vec2{});
}

} // namespace impulselab
