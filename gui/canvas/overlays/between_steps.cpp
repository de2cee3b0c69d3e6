// The overlays that can be switched on while the scene plays.

#include "engine/dynamics/queries.h"
#include "gui/canvas/overlays/impulse_arrows.h"
#include "gui/canvas/overlays/velocity_arrows.h"
#include "gui/canvas/subject.h"

#include <ranges>

namespace impulselab {
namespace {

/// An impulse lasts an instant. Its arrows stay for up to this long, in the scene's own time, but
/// only until one of its bodies has moved away by this many pixels.
constexpr double impulseLinger = 0.6;
constexpr double lingeringDistance = 10;
constexpr std::size_t mostLingering = 200;
constexpr double trailLength = 3;

void drawDetection(Sketch& sketch, const WorldState& world, Overlays overlays) {
    const Survey found = survey(world);
    if (overlays.testFlag(Overlay::Quadtree)) {
        drawBroadPhaseOverlay(sketch, world, found);
    }
    if (overlays.testFlag(Overlay::Boxes)) {
        sketch.legend(Glyph::Box, boxInk(), Words::tr("bounding box (AABB)"));
        for (BodyId id = 0; id < world.firstWall(); ++id) {
            sketch.box(found.boxes[id], boxInk().faint(0.7));
        }
    }
}

void drawContacts(Sketch& sketch, const Playback& playback) {
    const Ink ink = Ink::of(Meaning::Overlap);
    sketch.legend(Glyph::Dot, ink, Words::tr("contact"));
    for (const Contact& contact : playback.state().contacts) {
        for (int i = 0; i < contact.count(); ++i) {
            if (const Touch touch = playback.state().touchNow(contact, i);
                touch.gap <= contact.tolerance.touch) {
                sketch.dot(touch.point, ink, 3.5);
            }
        }
    }
}

void drawRecentImpulses(Sketch& sketch, const Playback& playback) {
    const WorldState& world = playback.state();
    if (world.impactCount == 0) {
        return;
    }
    const Ink ink = Ink::of(Meaning::Impulse, 2.5);
    const ArrowScale scale =
        sketch.arrowScale(peaksOf(playback).impulse, ink, Words::tr("impulse"), "N·s");
    const auto& log = playback.timeline().log().impacts();
    const auto end = std::ranges::upper_bound(log, world.steps, {}, &LoggedImpact::step);
    for (const LoggedImpact& logged : std::ranges::subrange(log.begin(), end) |
                                          std::views::reverse | std::views::take(mostLingering)) {
        const Impact& impact = logged.impact;
        const double age = (world.time - impact.time) / impulseLinger;
        if (age >= 1) {
            break;
        }
        const double speed = std::max(length(impact.afterA.linear), length(impact.afterB.linear));
        if (logged.step == world.steps ||
            speed * (world.time - impact.time) <= sketch.metres(lingeringDistance)) {
            const Vec2 onB = impact.impulse * impact.normal +
                             impact.frictionImpulse * perpendicular(impact.normal);
            drawPair(sketch, world, {impact.pair, {impact.point, impact.point}, -onB, onB}, scale,
                     ink.faint(1 - age * age));
        }
    }
}

void drawVelocities(Sketch& sketch, const Playback& playback) {
    const ArrowScale scale = playingVelocityScale(sketch, playback);
    const Vec2 frame = playback.frame().velocity(playback.state());
    for (const Body& body : playback.state().bodies) {
        if (!body.isStatic()) {
            sketch.arrow(body.pose.position,
                         body.pose.position + scale(body.velocity.linear - frame),
                         {velocityInk().colour, 1.9});
        }
    }
    if (playback.selected() != noBody) {
        const Body& body = playback.state().bodies[playback.selected()];
        drawSpin(sketch, body.pose.position, 22, body.velocity.angular,
                 {velocityInk().colour, 1.5});
    }
}

void drawMomenta(Sketch& sketch, const Playback& playback) {
    const Ink ink = Ink{theme::ink(), 1.9}.dashed();

    const ArrowScale scale =
        sketch.arrowScale(peaksOf(playback).momentum, ink, Words::tr("momentum"), "kg·m/s");
    const Vec2 frame = playback.frame().velocity(playback.state());
    for (Body body : playback.state().bodies) {
        body.velocity.linear -= frame;
        sketch.arrow(body.pose.position, body.pose.position + scale(body.momentum()), ink);
    }
}

void drawNameTags(Sketch& sketch, const Playback& playback) {
    const WorldState& world = playback.state();
    const Vec2 frame = playback.frame().velocity(world);
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        const Body& body = world.bodies[id];
        if (body.isDynamic() && sketch.camera().visible().contains(body.pose.position)) {
            const double speed = length(body.velocity.linear - frame);
            const Aabb box = boundsOf(body);
            sketch.reserve(sketch.camera().toScreen(box));
            sketch.label(sketch.camera().nearestInView({box.centre().x, box.max.y}, 1),
                         QString("%1, %2, %3")
                             .arg(nameOf(id, playback.names()), formatMeasure(body.mass, "kg"),
                                  formatMeasure(speed < 1e-6 ? 0 : speed, "m/s")),
                         theme::ink());
        }
    }
}

void drawCentres(Sketch& sketch, const Playback& playback) {
    sketch.legend(Glyph::Dot, {}, Words::tr("centre of mass"));
    int moving = 0;
    for (const Body& body : playback.state().bodies) {
        if (body.isDynamic()) {
            sketch.dot(body.pose.position, {}, 2.2);
            ++moving;
        }
    }
    if (moving > 1) {
        sketch.dot(playback.state().centreOfMass(), {}, 5);
        sketch.label(playback.state().centreOfMass(), Words::tr("centre of mass of all"),
                     theme::ink());
    }
}

void drawTrails(Sketch& sketch, const Playback& playback) {
    constexpr int shades = 8; // With a shade for each piece, a recording is many times larger.
    const Ink ink{theme::softInk(), 1};
    sketch.legend(Glyph::Line, ink,
                  Words::tr("trail, last %1").arg(formatMeasure(trailLength, "s", 1)));
    const double now = playback.state().time;
    const Frame& frame = playback.frame();
    for (BodyId id = 0; id < playback.state().bodyCount(); ++id) {
        const Recording& recording = playback.timeline().recording();
        const Series* xs = recording.series(frame.expressionFor(id, "x", playback.names()));
        const Series* ys = recording.series(frame.expressionFor(id, "y", playback.names()));
        std::vector<Vec2> trail = xs != nullptr && ys != nullptr
                                      ? paired(*xs, *ys, now - trailLength, now)
                                      : std::vector<Vec2>();
        const Vec2 origin = trail.empty() ? Vec2{} : frame.position(playback.state());
        std::ranges::for_each(trail, [origin](Vec2& point) { point += origin; });
        for (std::size_t i = 1; i < trail.size(); ++i) {
            const std::size_t shade = 1 + shades * i / trail.size();
            sketch.line(trail[i - 1], trail[i],
                        ink.faint(0.1 + 0.7 * static_cast<double>(shade) / shades));
        }
    }
}

/// Where each body was after every step, as a flashing lamp would show it.
void drawStrobe(Sketch& sketch, const Playback& playback) {
    constexpr int flashes = 240;
    const Ink ink{theme::accent()};
    sketch.legend(Glyph::Dot, ink, Words::tr("position after each step"));
    const WorldState& world = playback.state();
    const double dt = world.settings.dt;
    for (const std::string& name : playback.names()) {
        const Series* xs = playback.timeline().recording().series(name + ".x");
        const Series* ys = playback.timeline().recording().series(name + ".y");
        if (xs == nullptr || ys == nullptr) {
            continue;
        }
        for (const Sample& x : xs->between(world.time - flashes * dt, world.time)) {
            const auto y = std::ranges::lower_bound(ys->samples(), x.time, {}, &Sample::time);
            const bool endsAStep = std::abs(std::remainder(x.time, dt)) < 1e-6 * dt;
            if (endsAStep && x.time <= world.time && y != ys->samples().end() &&
                y->time == x.time) {
                sketch.dot({x.value, y->value}, ink.faint(0.8), 2.8);
            }
        }
    }
}

} // namespace

void drawBetweenSteps(Sketch& sketch, const Playback& playback, Overlays overlays) {
    if (overlays.testFlag(Overlay::Boxes) || overlays.testFlag(Overlay::Quadtree)) {
        drawDetection(sketch, playback.state(), overlays);
    }
    using Layer = std::pair<Overlay, void (*)(Sketch&, const Playback&)>;
    constexpr std::array<Layer, 9> layers{{{Overlay::Trails, drawTrails},
                                           {Overlay::Strobe, drawStrobe},
                                           {Overlay::Contacts, drawContacts},
                                           {Overlay::Impulses, drawRecentImpulses},
                                           {Overlay::Momentum, drawMomenta},
                                           {Overlay::Velocity, drawVelocities},
                                           {Overlay::Collision, drawCollisionCard},
                                           {Overlay::Labels, drawNameTags},
                                           {Overlay::Centres, drawCentres}}};
    for (const auto& [overlay, draw] : layers) {
        if (overlays.testFlag(overlay)) {
            draw(sketch, playback);
        }
    }
    const bool showsForces = overlays.testAnyFlags(Overlays(Overlay::Forces) | Overlay::Components);
    if (showsForces) {
        drawFreeBody(sketch, playback, overlays.testFlag(Overlay::Components));
    }
    drawSteadyPushes(sketch, playback.state(), showsForces ? playback.selected() : noBody);
    if (overlays.testFlag(Overlay::Minkowski)) {
        drawLiveDifference(sketch, playback);
    }
    if (const Frame& frame = playback.frame(); !frame.isGround()) {
        sketch.legend(Glyph::None, {},
                      Words::tr("Seen from %1").arg(titleOf(frame, playback.names())));
    }
}

} // namespace impulselab
