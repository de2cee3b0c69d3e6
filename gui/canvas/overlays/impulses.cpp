// Impacts and solve: equal and opposite impulses, and what they do to the two bodies.

#include "engine/playback/event_facts.h"
#include "gui/canvas/overlays/velocity_arrows.h"

namespace impulselab {
namespace {

Ink impulseInk() {
    return Ink::of(Meaning::Impulse, 3);
}

Ink frictionInk() {
    return Ink::of(Meaning::Friction, 3);
}

bool isFriction(const Event& event) {
    const auto* warm = std::get_if<event::WarmStarted>(&event);
    return isOneOf<event::Gripped, event::FrictionPushed>(event) ||
           (warm != nullptr && warm->isFriction);
}

/// What one row has delivered in the phase so far.
struct Total {
    const event::Push* push;
    bool isFriction;
    Vec2 impulse;
};

using RowKey = std::tuple<BodyId, BodyId, double, double, bool>;

RowKey keyOf(const event::Push& push, bool friction) {
    return {push.a.body, push.b.body, push.pointOnA.x, push.pointOnA.y, friction};
}

std::map<RowKey, Total> totalsOf(std::span<const Entry> entries) {
    std::map<RowKey, Total> totals;
    for (const Entry& entry : entries) {
        if (const event::Push* push = pushOf(entry.event)) {
            const bool friction = isFriction(entry.event);
            Vec2& total = totals.try_emplace(keyOf(*push, friction), Total{push, friction, {}})
                              .first->second.impulse;
            // A contact's event knows its own total, which holds even where events were left out.
            if (const auto* pushed = std::get_if<event::ContactPushed>(&entry.event)) {
                total = pushed->total * push->direction;
            } else if (const auto* rubbed = std::get_if<event::FrictionPushed>(&entry.event)) {
                total = rubbed->total * push->direction;
            } else {
                total += push->impulse * push->direction;
            }
        }
    }
    return totals;
}

void drawPair(Sketch& sketch, const Total& total, const ArrowScale& scale, const Ink& ink) {
    sketch.arrow(total.push->pointOnB, total.push->pointOnB + scale(total.impulse), ink);
    sketch.arrow(total.push->pointOnA, total.push->pointOnA - scale(total.impulse), ink);
}

/// The whole impulse of a contact, normal and friction together, must lie inside this cone.
void drawCone(Sketch& sketch, Vec2 apex, Vec2 normal, double friction) {
    const Vec2 side = sketch.metres(70) * normal;
    const double opening = std::atan(friction);
    const Ink ink = Ink{frictionInk().colour, 1}.faint(0.6).showing("limit friction");
    sketch.polygon({apex, apex + Mat22::rotation(opening) * side, apex + side,
                    apex + Mat22::rotation(-opening) * side},
                   ink, ink.wash(0.1));
    sketch.legend(Glyph::Shade, ink, Words::tr("friction cone"));
}

void drawFrame(Sketch& sketch, const Focus& focus, const event::Push& push) {
    for (const auto& [body, point] :
         {std::pair(push.a.body, push.pointOnA), std::pair(push.b.body, push.pointOnB)}) {
        if (body != noBody && !focus.world.bodies[body].isStatic()) {
            const Ink arm = Ink{theme::softInk(), 1.5}.dotted().showing("effectiveMass");
            sketch.line(focus.world.poseOf(body).position, point, arm);
            sketch.dot(focus.world.poseOf(body).position, arm, 2.5);
            sketch.legend(Glyph::Line, arm, Words::tr("lever arm"));
        }
    }
    const auto contact =
        std::ranges::find(focus.world.contacts, BodyPair{push.a.body, push.b.body}, &Contact::pair);
    if (contact == focus.world.contacts.end() || push.pointOnA != push.pointOnB) {
        return;
    }
    const Vec2 normal =
        (focus.world.bodies[push.b.body].isStatic() ? -1 : 1) * contact->points[0].touch.normal;
    if (contact->friction > 0) {
        drawCone(sketch, push.pointOnB, normal, contact->friction);
    }
    // Off to one side, where the impulse does not hide it.
    const Vec2 corner = push.pointOnB - sketch.metres(58) * perpendicular(normal);
    sketch.line(push.pointOnB, corner, Ink{theme::softInk()}.dotted());
    for (const auto& [way, name] : {std::pair(normal, Words::tr("normal")),
                                    std::pair(-perpendicular(normal), Words::tr("tangent"))}) {
        const Vec2 tip = corner + sketch.metres(28) * way;
        sketch.arrow(corner, tip,
                     Ink::of(Meaning::Normal, 1).showing(way == normal ? "direction" : ""));
        sketch.label(tip, name, theme::ink(), way);
    }
}

void drawVelocities(Sketch& sketch, const Focus& focus, const event::Push& push) {
    const ArrowScale scale = velocityScale(
        sketch, std::max({fastestIn(push.a), fastestIn(push.b), std::abs(push.speedBefore)}));
    for (const event::VelocityChange& change : {push.a, push.b}) {
        if (change.body != noBody && !focus.world.bodies[change.body].isStatic()) {
            drawVelocityChange(sketch, focus.world.bodies[change.body], change, scale);
        }
    }
    // The relative velocity at the point, along the impulse, is what the formula works with.
    const Vec2 aside = sketch.metres(11) * perpendicular(push.direction);
    const Ink relative = Ink{velocityInk().colour, 1.2};
    sketch.arrow(push.pointOnB + aside,
                 push.pointOnB + aside + scale(push.speedBefore * push.direction),
                 relative.faint(0.6).showing("speedBefore approachSpeed stretchSpeed"));
    sketch.arrow(push.pointOnB - aside,
                 push.pointOnB - aside + scale(push.speedAfter * push.direction),
                 relative.showing("speedAfter"));
    sketch.legend(Glyph::Line, relative, Words::tr("relative velocity at the point"));
}

void drawBlast(Sketch& sketch, const Focus& focus, const event::Exploded& blast) {
    const Ink reach = Ink::of(Meaning::Impulse, 1).dashed().showing("radius");
    sketch.shape(Shape::circle(blast.radius), {blast.centre}, reach, reach.wash(0.05));
    sketch.dot(blast.centre, impulseInk().showing("strength"), 5);
    sketch.measure(blast.centre, blast.point, Ink{theme::softInk()}.showing("distance"));
    const Vec2 tip =
        blast.point + sketch.arrowScale(blast.strength, impulseInk(), Words::tr("impulse"),
                                        "N·s")(blast.impulse * blast.direction);
    sketch.arrow(blast.point, tip, impulseInk().showing("impulse"));
    sketch.label(tip, formatMeasure(blast.impulse, "N·s"), impulseInk().colour, blast.direction);
    drawVelocityChange(sketch, focus.world.bodies[blast.change.body], blast.change,
                       velocityScale(sketch, fastestIn(blast.change)));
}

} // namespace

void drawImpulses(Sketch& sketch, const Focus& focus) {
    if (const auto* blast = focus.as<event::Exploded>()) {
        drawBlast(sketch, focus, *blast);
        return;
    }
    if (const event::VelocityChange* change = velocityChangesOf(focus.event())[0];
        change != nullptr && pushOf(focus.event()) == nullptr) {
        drawVelocityChange(sketch, focus.world.bodies[change->body], *change,
                           velocityScale(sketch, fastestIn(*change)));
    }
    const std::map<RowKey, Total> totals = totalsOf(focus.past());
    if (totals.empty()) {
        return;
    }
    // The scale suits the whole phase, so that arrows grow as the solver works.
    double largest = 0;
    for (const auto& [key, total] : totalsOf(focus.phase.entries)) {
        largest = std::max({largest, length(total.impulse),
                            totals.contains(key) ? length(totals.at(key).impulse) : 0});
    }
    const Ink normalInk =
        focus.phase.phase == Phase::Forces ? Ink::of(Meaning::Force, 3) : impulseInk();
    const ArrowScale scale = sketch.arrowScale(largest, normalInk, Words::tr("impulse"), "N·s");
    const event::Push* push = pushOf(focus.event());
    for (const auto& [key, total] : totals) {
        const Ink ink{(total.isFriction ? frictionInk() : normalInk).colour, 1.6};
        drawPair(sketch, total, scale,
                 push != nullptr ? ink.faint(0.5).showing(total.push->pointOnA == push->pointOnA &&
                                                                  !total.isFriction
                                                              ? "normalImpulse"
                                                              : "")
                                 : ink);
    }
    if (push == nullptr) {
        return;
    }
    // The solver builds one impulse up bit by bit; the rounds of an impact give separate ones.
    const bool friction = isFriction(focus.event());
    const Total total = focus.phase.phase == Phase::Solve
                            ? totals.at(keyOf(*push, friction))
                            : Total{push, friction, push->impulse * push->direction};
    const Ink ink = (total.isFriction ? frictionInk() : normalInk).showing("impulse total force");
    const QString text =
        focus.phase.phase == Phase::Solve ? Words::tr("total %1") : Words::tr("j = %1");
    // The label goes on the side of the static body, if there is one, where no other arrow is.
    const bool onA = push->b.body != noBody && focus.world.bodies[push->a.body].isStatic();
    sketch.label(onA ? push->pointOnA - 0.5 * scale(total.impulse)
                     : push->pointOnB + scale(total.impulse),
                 text.arg(formatMeasure(length(total.impulse), "N·s")), ink.colour,
                 onA ? perpendicular(total.impulse) : total.impulse);
    drawFrame(sketch, focus, *push);
    drawVelocities(sketch, focus, *push);
    drawPair(sketch, total, scale, ink);
    sketch.dot(push->pointOnB, Ink::of(Meaning::Overlap), 3.5);
}

} // namespace impulselab
