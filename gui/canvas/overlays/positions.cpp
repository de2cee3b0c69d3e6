// Move and correct: where each body was, and where it went.

#include "gui/canvas/overlays/velocity_arrows.h"

namespace impulselab {
namespace {

Ink ghostInk() {
    return Ink{theme::softInk(), 1}.dashed();
}

void drawJourney(Sketch& sketch, const Body& body, const Pose& from, const Pose& to, bool inFocus) {
    if (from == to) {
        return;
    }
    sketch.shape(body.shape, from, inFocus ? ghostInk().showing("from") : ghostInk().faint());
    sketch.legend(Glyph::Box, ghostInk(), Words::tr("where it was"));
    sketch.arrow(from.position, to.position,
                 Ink::of(Meaning::Normal, inFocus ? 2 : 1).showing(inFocus ? "shift to time" : ""));
    if (inFocus) {
        const Vec2 way = to.position - from.position;
        sketch.label(midpoint(from.position, to.position),
                     Words::tr("moved %1").arg(formatMeasure(length(way), "m")), theme::ink(),
                     perpendicular(way));
    }
}

void drawShares(Sketch& sketch, const event::OverlapPushed& overlap) {
    const Ink depthInk = Ink::of(Meaning::Overlap, 3).showing("depth");
    sketch.measure(overlap.point, overlap.point + overlap.depth * overlap.normal, depthInk);
    sketch.label(overlap.point, Words::tr("overlap %1").arg(formatMeasure(overlap.depth, "m")),
                 depthInk.colour, -overlap.normal);

    // A push is often far too small to see, so these arrows are not to the scale of the scene.
    const ArrowScale scale =
        sketch.arrowScale(2 * overlap.push, {theme::softInk(), 2}, Words::tr("push"), "m");
    const Vec2 tail = overlap.point + sketch.metres(16) * perpendicular(overlap.normal);
    const auto drawShare = [&](double share, Vec2 way, const Ink& ink) {
        if (share > 0) {
            const Vec2 tip = tail + scale(share * overlap.push * way);
            sketch.arrow(tail, tip, ink);
            sketch.label(tip, Words::tr("%1% of the push").arg(qRound(100 * share)), ink.colour,
                         perpendicular(overlap.normal));
        }
    };
    drawShare(overlap.shareA, -overlap.normal,
              Ink::of(Meaning::ShapeA, 2.5).showing("pushA shareA push"));
    drawShare(1 - overlap.shareA, overlap.normal,
              Ink::of(Meaning::ShapeB, 2.5).showing("pushB push"));
}

} // namespace

void drawMove(Sketch& sketch, const Focus& focus) {
    for (const event::StepCut* cut : eventsIn<event::StepCut>(focus.past())) {
        const Ink ink = Ink::of(Meaning::Impulse).showing("time timeLeft planned");
        sketch.dot(cut->point, ink, 5);
        sketch.label(cut->point, Words::tr("impact after %1").arg(formatMeasure(cut->time, "s")),
                     ink.colour, {1, -1});
    }
    const auto* inFocus = focus.as<event::BodyMoved>();
    for (const event::BodyMoved* moved : eventsIn<event::BodyMoved>(focus.past())) {
        drawJourney(sketch, focus.world.bodies[moved->change.body], moved->from, moved->to,
                    moved == inFocus);
    }
    if (inFocus != nullptr && inFocus->from != inFocus->to) {
        drawVelocityChange(sketch, focus.world.bodies[inFocus->change.body], inFocus->change,
                           velocityScale(sketch, 1.5 * fastestIn(inFocus->change)));
    }
}

void drawCorrect(Sketch& sketch, const Focus& focus) {
    for (const event::BodyShifted* shifted : eventsIn<event::BodyShifted>(focus.past())) {
        drawJourney(sketch, focus.world.bodies[shifted->body], shifted->from, shifted->to,
                    shifted == focus.as<event::BodyShifted>());
    }
    for (const event::OverlapPushed* overlap : eventsIn<event::OverlapPushed>(focus.past())) {
        sketch.dot(overlap->point, Ink::of(Meaning::Overlap), 3);
    }
    if (const auto* overlap = focus.as<event::OverlapPushed>()) {
        drawShares(sketch, *overlap);
    } else if (const auto* joint = focus.as<event::JointMended>()) {
        const Ink ink = Ink::of(Meaning::Overlap, 3).showing("error");
        sketch.measure(joint->anchors.from, joint->anchors.to, ink);
        sketch.label(midpoint(joint->anchors.from, joint->anchors.to),
                     Words::tr("off by %1")
                         .arg(formatMeasure(
                             length(joint->anchors.to - joint->anchors.from) - joint->length, "m")),
                     ink.colour);
    }
}

} // namespace impulselab
