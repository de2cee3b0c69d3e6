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

void drawGhosts(Sketch& sketch, const Focus& focus, BodyPair pair, const Pose& ofA, const Pose& ofB,
                const Ink& ink) {
    for (const auto& [id, pose] : {std::pair(pair.a, ofA), std::pair(pair.b, ofB)}) {
        if (focus.world.isDynamic(id)) {
            sketch.shape(focus.world.bodies[id].shape, pose, ink);
        }
    }
}

/// Each safe advance so far, and where the last of them leads.
void drawSearch(Sketch& sketch, const Focus& focus) {
    constexpr std::size_t mostLabelled = 4;
    const std::vector<const event::Advanced*> advances = eventsIn<event::Advanced>(focus.group());
    const Ink gapInk = Ink::of(Meaning::Gap, 1.5);
    for (std::size_t i = 0; i < advances.size(); ++i) {
        const event::Advanced& advance = *advances[i];
        const bool isInFocus = &advance == focus.as<event::Advanced>();
        drawGhosts(sketch, focus, advance.pair, advance.poseA, advance.poseB,
                   isInFocus ? Ink{theme::ink(), 1.4}.dashed().showing("time") : ghostInk());
        sketch.legend(Glyph::Box, ghostInk(), Words::tr("each safe advance"));
        sketch.measure(advance.across.from, advance.across.to,
                       isInFocus ? Ink::of(Meaning::Gap, 3).showing("gap") : gapInk);
        if (i == 0 || i + mostLabelled > advances.size()) {
            sketch.label(
                midpoint(advance.across.from, advance.across.to),
                Words::tr("%1: gap %2").arg(advance.number).arg(formatMeasure(advance.gap, "m")),
                gapInk.colour, advance.across.to - advance.across.from);
        }
    }
    const Entry* next =
        focus.index < focus.phase.last() ? &focus.phase.entries[focus.index + 1] : nullptr;
    if (const auto* following =
            next != nullptr ? std::get_if<event::Advanced>(&next->event) : nullptr;
        following != nullptr && following->number > 1) {
        const Ink ink = Ink{theme::accent(), 1.4}.dotted().showing("safeTime");
        drawGhosts(sketch, focus, following->pair, following->poseA, following->poseB, ink);
        sketch.legend(Glyph::Box, ink, Words::tr("where this one leads"));
    } else if (!advances.empty()) {
        const BodyPair pair = advances.front()->pair;
        const Ink ink = Ink::of(Meaning::Impulse, 1.4).dotted().showing("safeTime");
        drawGhosts(sketch, focus, pair, focus.phase.atEnd.poseOf(pair.a),
                   focus.phase.atEnd.poseOf(pair.b), ink);
        sketch.legend(Glyph::Box, ink, Words::tr("at the impact"));
    }
}

void drawShares(Sketch& sketch, const event::OverlapPushed& overlap) {
    const Ink depthInk = Ink::of(Meaning::Overlap, 3).showing("depth");
    sketch.measure(overlap.point, overlap.point + overlap.depth * overlap.normal, depthInk);
    sketch.label(overlap.point, Words::tr("overlap %1").arg(formatMeasure(overlap.depth, "m")),
                 depthInk.colour, -overlap.normal);

    // A push is often far too small to see, so these arrows are not to the scale of the scene.
    const ArrowScale scale =
        sketch.arrowScale(3.2 * overlap.push, {theme::softInk(), 2}, Words::tr("push"), "m");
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
    if (const auto* cut = focus.as<event::StepCut>()) {
        const Ink ink = Ink::of(Meaning::Impulse).showing("time timeLeft planned");
        sketch.dot(cut->point, ink, 5);
        const std::array texts{Words::tr("impact after %1"), Words::tr("end of the arc after %1"),
                               Words::tr("no slack after %1"),
                               Words::tr("natural length after %1")};
        sketch.label(sketch.camera().nearestInView(cut->point, 1),
                     texts[static_cast<std::size_t>(cut->cause)].arg(formatMeasure(cut->time, "s")),
                     ink.colour, {1, -1});
    }
    if (focus.index == focus.cursor &&
        (focus.as<event::Advanced>() != nullptr || focus.as<event::StepCut>() != nullptr)) {
        drawSearch(sketch, focus);
    }
    for (const event::BodyDriven* driven : eventsIn<event::BodyDriven>(focus.past())) {
        drawJourney(sketch, focus.world.bodies[driven->change.body], driven->from, driven->to,
                    driven == focus.as<event::BodyDriven>());
    }
    const auto* inFocus = focus.as<event::BodyMoved>();
    for (const event::BodyMoved* moved : eventsIn<event::BodyMoved>(focus.past())) {
        drawJourney(sketch, focus.world.bodies[moved->change.body], moved->from, moved->to,
                    moved == inFocus);
    }
    if (inFocus != nullptr && inFocus->from != inFocus->to) {
        drawVelocityChange(sketch, focus.world.bodies[inFocus->change.body], inFocus->change,
                           velocityScale(sketch, 1.5 * fastestIn(inFocus->change, sketch, focus)));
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
                         .arg(formatMeasure(joint->drift > 0
                                                ? joint->drift
                                                : length(joint->anchors.to - joint->anchors.from) -
                                                      joint->length,
                                            "m")),
                     ink.colour);
    }
}

} // namespace impulselab
