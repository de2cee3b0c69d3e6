#include "gui/canvas/tool.h"

#include "engine/dynamics/queries.h"
#include "lessons/text/number_text.h"

#include <QColor>
#include <map>
#include <numbers>

namespace impulselab {

BodyId Pointer::bodyIn(const WorldState& world, BodyId except) const {
    // A point has no area, so the surface that it rests on would often be nearer.
    BodyId point = noBody;
    double nearest = reach();
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        const double distance = length(world.poseOf(id).position - at);
        if (id != except && world.bodies[id].isPoint() && distance <= nearest) {
            point = id;
            nearest = distance;
        }
    }
    if (point != noBody) {
        return point;
    }
    const auto [body, distance] = nearestBody(world, at, except);
    return distance <= reach() ? body : noBody;
}

double fineGridStep(const Camera& camera) {
    const double spacing = camera.gridSpacing();
    return roundedTo(roundNumberBelow(spacing / 3.9), 9);
}

std::optional<Vec2> wayOfArrow(const QKeyEvent& event) {
    const std::map<int, Vec2> ways{{Qt::Key_Left, {-1, 0}},
                                   {Qt::Key_Right, {1, 0}},
                                   {Qt::Key_Down, {0, -1}},
                                   {Qt::Key_Up, {0, 1}}};
    return ways.contains(event.key()) ? std::optional(ways.at(event.key())) : std::nullopt;
}

int turnOfBracket(const QKeyEvent& event) {
    return (event.key() == Qt::Key_BracketRight ? 1 : 0) -
           (event.key() == Qt::Key_BracketLeft ? 1 : 0);
}

bool isEnter(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

std::optional<Pose> nudgeFor(const QKeyEvent& event, const Camera& camera) {
    constexpr double turn = std::numbers::pi / 36;
    if (!event.modifiers().testFlag(Qt::ShiftModifier)) {
        return std::nullopt;
    }
    if (event.key() == Qt::Key_PageUp || event.key() == Qt::Key_PageDown) {
        return Pose{{}, event.key() == Qt::Key_PageUp ? turn : -turn};
    }
    const std::optional<Vec2> way = wayOfArrow(event);
    return way ? std::optional(Pose{fineGridStep(camera) * *way}) : std::nullopt;
}

void drawHandle(Sketch& sketch, Vec2 at, HandleLook look) {
    const Ink ink =
        look == HandleLook::Velocity ? Ink::of(Meaning::Velocity, 1.5) : Ink{theme::accent(), 1.5};
    const double unit = sketch.metres(4);
    const QColor paper = theme::paper();
    switch (look) {
    case HandleLook::Square:
        sketch.box(Aabb::around(at, {unit, unit}), ink, paper);
        break;
    case HandleLook::Turn:
        sketch.shape(Shape::circle(2.2 * unit), {at}, ink, paper);
        sketch.curl(at, 4.5, -4.8, {ink.colour, 1});
        break;
    case HandleLook::Velocity:
        sketch.shape(Shape::circle(1.2 * unit), {at}, ink, paper);
        break;
    case HandleLook::Add:
        sketch.dot(at, ink, 2.5);
        break;
    }
    sketch.reserve(sketch.camera().toScreen(Aabb::around(at, {2 * unit, 2 * unit})));
}

std::optional<Vec2> turnHandleOf(const Body& body, const Camera& camera) {
    if (body.shape.vertices().empty()) {
        return std::nullopt;
    }
    const double top = PlacedShape(body.shape, {}).bounds().max.y;
    return Transform::of(body.pose).toWorld({0, top + camera.metres(24)});
}

std::optional<Vec2> clearTurnHandleOf(const WorldState& world, BodyId id, const Camera& camera) {
    const Body& body = world.bodies[id];
    if (body.shape.vertices().empty()) {
        return std::nullopt;
    }
    for (const Vec2 side : {Vec2{0, 1}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}}) {
        const double reach = PlacedShape(body.shape, {}).shadow(side).max + camera.metres(24);
        const Vec2 place = Transform::of(body.pose).toWorld(reach * side);
        const auto [nearest, distance] = nearestBody(world, place, id);
        if (nearest == noBody || distance > camera.metres(12)) {
            return place;
        }
    }
    return turnHandleOf(body, camera);
}

} // namespace impulselab
