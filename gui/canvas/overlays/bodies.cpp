// The bodies, the walls and the joints.

#include "gui/canvas/overlays/overlays.h"

#include "gui/canvas/stamps.h"

#include <QPaintEngine>
#include <QPainter>

namespace impulselab {
namespace {

constexpr double fadedAlpha = 0.4;

/// With more, the screen gets a rougher picture. Vector files never do.
constexpr int mostBodiesInDetail = 600;

Ink outlineOf(BodyId id, BodyId selected, BodyPair inFocus, bool isPair) {
    if (id == inFocus.a) {
        return Ink::of(isPair ? Meaning::ShapeA : Meaning::None).showing("a body");
    }
    if (id == inFocus.b) {
        return Ink::of(Meaning::ShapeB).showing("b");
    }
    const Ink ink{theme::ink(), id == selected ? 2.2 : 1};
    return inFocus.a == noBody ? ink : ink.faint(fadedAlpha);
}

void drawBody(Sketch& sketch, const Body& body, const Ink& outline, const QColor& fill,
              Stamps* stamps) {
    const double reach =
        std::max({body.shape.radius(), body.shape.cornerReach(), sketch.metres(6)});
    if (!sketch.camera().visible().grown(reach).contains(body.pose.position)) {
        return;
    }
    const Camera& camera = sketch.camera();
    if (stamps != nullptr && body.shape.kind() == ShapeKind::Circle &&
        stamps->paint(sketch.painter(), camera.toScreen(body.pose.position),
                      body.shape.radius() * camera.scale, outline.colour, fill)) {
        return;
    }
    sketch.painter().setRenderHint(QPainter::Antialiasing, stamps == nullptr);
    sketch.shape(body.shape, body.pose, outline, body.isPoint() ? outline.colour : fill);
    if (!body.isStatic() && body.shape.radius() > sketch.metres(8)) {
        // Without a spoke, nobody could see a circle turn.
        const Transform transform = Transform::of(body.pose);
        sketch.line(transform.toWorld({body.shape.radius() / 2, 0}),
                    transform.toWorld({body.shape.radius(), 0}), {outline.wash(0.45)});
    }
}

void drawSpring(Sketch& sketch, const Segment& ends, const Ink& ink) {
    constexpr int zigs = 14;
    const Vec2 span = ends.to - ends.from;
    const Vec2 aside = sketch.metres(6) * perpendicular(normalized(span));
    Vec2 previous = ends.from;
    for (int i = 0; i <= zigs + 1; ++i) {
        const double swing = i == 0 || i > zigs ? 0 : 1 - 2 * (i % 2);
        const Vec2 next = ends.from + (0.15 + 0.7 * std::clamp((i - 0.5) / zigs, 0.0, 1.0)) * span +
                          swing * aside;
        sketch.line(std::exchange(previous, next), next, ink);
    }
    sketch.line(previous, ends.to, ink);
}

/// The hatched bar by which a textbook says "fixed".
void drawMount(Sketch& sketch, Vec2 at) {
    const double unit = sketch.metres(5);
    sketch.line(at - Vec2{2.5 * unit, 0}, at + Vec2{2.5 * unit, 0}, {theme::softInk(), 1.5});
    for (int i = -2; i <= 2; ++i) {
        const Vec2 foot = at + Vec2{i * unit, 0};
        sketch.line(foot, foot + Vec2{unit, unit}, {theme::softInk()});
    }
}

double alphaOf(BodyId id, BodyPair inFocus) {
    if (inFocus.a == noBody) {
        return 1;
    }
    return inFocus.has(id) ? 0.7 : fadedAlpha; // An overlap shows through.
}

QColor chosenFill(const Playback& playback, BodyId id, const std::vector<QColor>& fills) {
    return id < std::ssize(fills) && fills[id].isValid() ? fills[id] : fillOf(playback, id);
}

} // namespace

QColor fillOf(const Playback& playback, BodyId id) {
    const Scene& scene = playback.scene();
    if (id < std::ssize(scene.bodies) && !scene.bodies[id].color.empty()) {
        if (const QColor chosen(toQString(scene.bodies[id].color)); chosen.isValid()) {
            return theme::bodyColour(chosen);
        }
    }
    return playback.state().bodies[id].isStatic() ? theme::staticBody() : theme::bodyColour(id);
}

void drawBodies(Sketch& sketch, const Playback& playback, const BodyLooks& looks) {
    const auto& [inFocus, isPair, fills, isOutsideTree] = looks;
    const WorldState& world = playback.state();
    if (world.settings.walls) {
        // The walls overlap at the corners and reach far out, so they are drawn as one frame.
        const Aabb& room = world.settings.walls->inside;
        sketch.box(room.grown(sketch.metres(5)), {theme::staticBody(), 10});
        sketch.box(room, {theme::ink()});
    }
    Stamps stamps;
    const bool isRough = world.firstWall() > mostBodiesInDetail &&
                         sketch.painter().paintEngine()->type() == QPaintEngine::Raster;
    for (const bool statics : {true, false}) {
        for (BodyId id = 0; id < world.firstWall(); ++id) {
            if (world.bodies[id].isStatic() != statics) {
                continue;
            }
            if (id < std::ssize(isOutsideTree) && isOutsideTree[id]) {
                drawBody(sketch, world.bodies[id], absentInk(), Qt::transparent, nullptr);
            } else {
                drawBody(
                    sketch, world.bodies[id], outlineOf(id, playback.selected(), inFocus, isPair),
                    theme::withAlpha(chosenFill(playback, id, fills), alphaOf(id, inFocus)),
                    isRough && id != playback.selected() && !inFocus.has(id) ? &stamps : nullptr);
            }
        }
    }
    sketch.painter().setRenderHint(QPainter::Antialiasing);
}

void drawJoints(Sketch& sketch, const WorldState& world) {
    const Ink ink{theme::softInk(), 1.6, Qt::SolidLine, "joint stretch stiffness"};
    for (const Joint& joint : world.joints) {
        const Segment ends = world.anchorsOf(joint);
        if (joint.kind == JointKind::Spring) {
            drawSpring(sketch, ends, ink);
        } else {
            sketch.line(ends.from, ends.to, ink);
        }
        if (joint.pair.b == noBody) {
            drawMount(sketch, ends.to);
        }
        sketch.dot(ends.from, ink, 2.5);
        sketch.dot(ends.to, ink, joint.kind == JointKind::Hinge ? 5 : 2.5);
        if (joint.kind == JointKind::Hinge) {
            sketch.dot(ends.to, {theme::paper()}, 1.5);
        }
    }
}

} // namespace impulselab
