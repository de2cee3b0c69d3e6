#include "gui/canvas/tool.h"

#include "engine/dynamics/queries.h"
#include "lessons/text/number_text.h"

#include <QColor>
#include <map>
#include <numbers>

namespace impulselab {

BodyId Pointer::bodyIn(const WorldState& world, BodyId except) const {
    const auto [body, distance] = nearestBody(world, at, except);
    return distance <= reach() ? body : noBody;
}

double fineGridStep(const Camera& camera) {
    const double spacing = camera.gridSpacing();
    return roundedTo(roundNumberBelow(spacing / 3.9), 9);
}

std::optional<Pose> nudgeFor(const QKeyEvent& event, const Camera& camera) {
    const double step = fineGridStep(camera);
    const double turn = std::numbers::pi / 36;
    const std::map<int, Pose> nudges{{Qt::Key_Left, {{-step, 0}}}, {Qt::Key_Right, {{step, 0}}},
                                     {Qt::Key_Down, {{0, -step}}}, {Qt::Key_Up, {{0, step}}},
                                     {Qt::Key_PageUp, {{}, turn}}, {Qt::Key_PageDown, {{}, -turn}}};
    if (!event.modifiers().testFlag(Qt::ShiftModifier) || !nudges.contains(event.key())) {
        return std::nullopt;
    }
    return nudges.at(event.key());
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
