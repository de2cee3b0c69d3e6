// Impacts and solve: equal and opposite impulses, and what they do to the two bodies, in one
// picture. triptych.cpp has the three pictures of a close-up.

#include "engine/playback/event_facts.h"
#include "gui/canvas/overlays/impulse_arrows.h"
#include "gui/canvas/overlays/velocity_arrows.h"
#include "gui/canvas/subject.h"

namespace impulselab {
namespace {

void drawFrame(Sketch& sketch, const Focus& focus, const event::Push& push) {
    drawLeverArms(sketch, focus, push);
    const std::optional<Vec2> found = drawContactOf(sketch, focus, push, true);
    if (!found) {
        return;
    }
    const Vec2 normal = *found;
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
        sketch, std::max({fastestIn(push.a, sketch, focus), fastestIn(push.b, sketch, focus),
                          std::abs(push.speedBefore)}));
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
        blast.point +
        sketch.arrowScale(
            std::max(blast.strength,
                     largestKeeping(blast.point, blast.impulse * blast.direction, sketch.camera())),
            impulseInk(), Words::tr("impulse"), "N·s")(blast.impulse * blast.direction);
    sketch.arrow(blast.point, tip, impulseInk().showing("impulse"));
    sketch.label(tip, formatMeasure(blast.impulse, "N·s"), impulseInk().colour, blast.direction);
    drawVelocityChange(sketch, focus.world.bodies[blast.change.body], blast.change,
                       velocityScale(sketch, fastestIn(blast.change, sketch, focus)));
}

Total totalOf(const event::Held& held, bool ofFriction) {
    return {held.pair, held.points,
            ofFriction ? held.frictionImpulse * perpendicular(held.direction)
                       : held.impulse * held.direction,
            ofFriction, ofFriction ? Vec2{} : held.impulse * held.skew};
}

/// Equal and opposite twists, and what each does to its body's spin.
void drawTwist(Sketch& sketch, const Focus& focus, const event::Push& push) {
    const Ink ink = impulseInk().showing("impulse limit");
    if (push.impulse != 0) {
        const Vec2 end = sketch.curl(push.pointOnA, 34, std::copysign(2.0, -push.impulse), ink);
        sketch.curl(push.pointOnA, 44, std::copysign(2.0, push.impulse), ink.faint(0.5));
        sketch.label(sketch.camera().nearestInView(end, 1),
                     formatMeasure(std::abs(push.impulse), "N·m·s"), ink.colour,
                     end - push.pointOnA);
        sketch.legend(Glyph::Line, ink, Words::tr("angular impulse"));
    }
    for (const event::VelocityChange& change : {push.a, push.b}) {
        if (focus.world.isDynamic(change.body)) {
            const Vec2 centre = focus.world.poseOf(change.body).position;
            sketch.label(sketch.camera().nearestInView(centre, 20),
                         Words::tr("spin %1 → %2")
                             .arg(formatMeasure(change.before.angular, ""),
                                  formatMeasure(change.after.angular, "rad/s")),
                         theme::colourOf(Meaning::Velocity), centre - push.pointOnA);
        }
    }
}

void drawNote(Sketch& sketch, Vec2 point, const QString& text, const Ink& ink) {
    sketch.dot(point, ink, 5);
    sketch.label(point, text, ink.colour, {1, -1});
}

/// What to give as the largest impulse, so that the arrows of a stack do not run into each other.
double largestInStack(double largest, const Sketch& sketch, const Focus& focus) {
    double smallest = std::numeric_limits<double>::infinity();
    for (const Contact& contact : focus.world.contacts) {
        for (const BodyId id : {contact.pair.a, contact.pair.b}) {
            if (focus.world.isDynamic(id)) {
                smallest = std::min(smallest, sizeOf(boundsOf(focus.world.bodies[id])));
            }
        }
    }
    const double usual = ArrowScale::fitting(largest, sketch.camera()).metresPerUnit * largest;
    return largest * std::max(1.0, usual / std::max(smallest / 2, sketch.metres(45)));
}

/// The solver's answer: one pair of arrows for each contact and joint.
void drawAnswer(Sketch& sketch, const Focus& focus, const event::Held& inFocus) {
    constexpr std::size_t mostLabelled = 6;
    std::vector<const event::Held*> all = eventsIn<event::Held>(focus.phase.entries);
    std::erase_if(all, [&](const event::Held* held) {
        return !sketch.camera().visible().contains(held->points.to);
    });
    double largest = 0;
    for (const event::Held* held : all) {
        largest = std::max({largest, held->impulse, std::abs(held->frictionImpulse)});
    }
    largest = std::max(largestInStack(largest, sketch, focus),
                       largestKeeping(totalOf(inFocus, false), sketch.camera()));
    const ArrowScale scale = sketch.arrowScale(largest, impulseInk(), Words::tr("impulse"), "N·s");
    const auto draw = [&](const event::Held& held, const Ink& ink, bool isLabelled) {
        drawPair(sketch, focus, totalOf(held, false), scale, ink);
        if (length(scale(totalOf(held, true).impulse)) > sketch.metres(2)) {
            drawPair(sketch, focus, totalOf(held, true), scale, {frictionInk().colour, ink.width});
            sketch.legend(Glyph::Line, frictionInk(), Words::tr("friction"));
        }
        sketch.dot(held.points.to, Ink::of(Meaning::Overlap), 3);
        if (isLabelled) {
            sketch.label(held.points.to,
                         Words::tr("j = %1").arg(formatMeasure(held.impulse, "N·s")), ink.colour,
                         held.direction - perpendicular(held.direction));
        }
    };
    draw(inFocus, impulseInk().showing("impulse force"), true);
    for (const event::Held* held : all) {
        if (held != &inFocus) {
            draw(*held, Ink{impulseInk().colour, 1.6}.faint(0.6),
                 all.size() <= mostLabelled && held->impulse > 0);
        }
    }
}

/// How fast b's point approaches a's now, and the speed at which the solver must make it leave.
void drawTarget(Sketch& sketch, const event::TargetSet& set) {
    const ArrowScale scale = velocityScale(
        sketch,
        std::max(largestKeeping(set.point, -set.approachSpeed * set.normal, sketch.camera()),
                 largestKeeping(set.point, set.target * set.normal, sketch.camera())));
    const Vec2 aside = sketch.metres(9) * perpendicular(set.normal);
    const auto draw = [&](Vec2 side, double speed, const Ink& ink, const QString& text) {
        const Vec2 tip = set.point + side + scale(speed * set.normal);
        sketch.arrow(set.point + side, tip, ink);
        sketch.label(tip, text.arg(formatMeasure(std::abs(speed), "m/s")), ink.colour, side);
    };
    draw(aside, -set.approachSpeed, velocityInk().faint(0.6).showing("approachSpeed"),
         Words::tr("approach %1"));
    draw(-aside, set.target, velocityInk().showing("targetSpeed"), Words::tr("target %1"));
    sketch.dot(set.point, Ink::of(Meaning::Overlap), 3.5);
}

void drawEventWithoutImpulse(Sketch& sketch, const Focus& focus) {
    if (const auto* set = focus.as<event::TargetSet>()) {
        drawTarget(sketch, *set);
    } else if (const auto* stuck = focus.as<event::Stuck>()) {
        drawNote(sketch, stuck->point, Words::tr("they stick"), impulseInk());
    } else if (const auto* loose = focus.as<event::BrokeLoose>()) {
        drawNote(sketch, loose->point, Words::tr("it breaks loose"),
                 frictionInk().showing("limit sliding"));
    }
}

} // namespace

void drawImpulses(Sketch& sketch, const Focus& focus) {
    if (const auto* blast = focus.as<event::Exploded>()) {
        drawBlast(sketch, focus, *blast);
        return;
    }
    if (const auto* held = focus.as<event::Held>()) {
        drawAnswer(sketch, focus, *held);
        return;
    }
    if (const auto* turn = focus.as<event::JointTurned>()) {
        drawTwist(sketch, focus, turn->push);
        return;
    }
    drawEventWithoutImpulse(sketch, focus);
    if (const event::VelocityChange* change = velocityChangesOf(focus.event())[0];
        change != nullptr && pushOf(focus.event()) == nullptr) {
        drawVelocityChange(sketch, focus.world.bodies[change->body], *change,
                           velocityScale(sketch, fastestIn(*change, sketch, focus)));
    }
    const std::vector<Total> totals = totalsOf(focus.past());
    if (totals.empty()) {
        return;
    }
    // The scale suits the whole phase, so that arrows grow as the solver works.
    double largest = 0;
    for (const Total& total : totalsOf(focus.phase.entries)) {
        largest = std::max(largest, length(total.impulse));
    }
    for (const Total& total : totals) {
        largest = std::max(largest, length(total.impulse));
    }
    if (focus.phase.phase >= Phase::Solve) {
        largest = largestInStack(largest, sketch, focus);
    }
    const Ink normalInk =
        focus.phase.phase == Phase::Forces ? Ink::of(Meaning::Force, 3) : impulseInk();
    const ArrowScale scale = sketch.arrowScale(largest, normalInk, Words::tr("impulse"), "N·s");
    const event::Push* push = pushOf(focus.event());
    for (const Total& total : totals) {
        const Ink ink{(total.isFriction ? frictionInk() : normalInk).colour, 1.6};
        const bool isOwnNormal =
            push != nullptr && total.points.from == push->pointOnA && !total.isFriction;
        drawPair(sketch, focus, total, scale,
                 push != nullptr ? ink.faint(0.5).showing(isOwnNormal ? "normalImpulse" : "")
                                 : ink);
    }
    if (push == nullptr) {
        return;
    }
    const Total total = totalInFocus(focus);
    const Ink ink = (total.isFriction ? frictionInk() : normalInk).showing("impulse total force");
    const QString text =
        focus.phase.phase >= Phase::Solve ? Words::tr("total %1") : Words::tr("j = %1");
    // The label goes on the side of the static body, if there is one, where no other arrow is.
    const bool onA = push->b.body != noBody && focus.world.bodies[push->a.body].isStatic();
    sketch.label(onA ? push->pointOnA - 0.5 * scale(total.impulse)
                     : push->pointOnB + scale(total.impulse),
                 text.arg(formatMeasure(length(total.impulse), "N·s")), ink.colour,
                 onA ? perpendicular(total.impulse) : total.impulse);
    drawFrame(sketch, focus, *push);
    drawVelocities(sketch, focus, *push);
    drawPair(sketch, focus, total, scale, ink);
    sketch.dot(push->pointOnB, Ink::of(Meaning::Overlap), 3.5);
}

} // namespace impulselab
