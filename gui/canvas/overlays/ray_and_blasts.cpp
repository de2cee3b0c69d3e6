#include "engine/dynamics/queries.h"
#include "gui/canvas/overlays/overlays.h"

#include <algorithm>

namespace impulselab {
namespace {

/// A blast lasts an instant, so its ring stays for this long, in the scene's own time.
constexpr double blastLinger = 0.4;

void drawBlast(Sketch& sketch, const Explosion& blast, double now) {
    const double age = (now - blast.time) / blastLinger;
    const Ink ink = Ink::of(Meaning::Impulse, 1.2);
    if (age <= 0) {
        sketch.shape(Shape::circle(blast.radius), {blast.position}, ink.dashed());
        sketch.dot(blast.position, ink);
        if (sketch.camera().visible().contains(blast.position)) {
            sketch.label(blast.position,
                         Words::tr("blast at %1").arg(formatMeasure(blast.time, "s")), ink.colour);
        }
    } else if (age < 1) {
        sketch.shape(Shape::circle(blast.radius), {blast.position}, ink.faint(1 - age),
                     ink.wash(0.15 * (1 - age)));
        sketch.dot(blast.position, ink.faint(1 - age));
    }
}

} // namespace

void drawBlasts(Sketch& sketch, const Playback& playback) {
    const WorldState& world = playback.state();
    for (const Explosion& blast : playback.scene().explosions) {
        drawBlast(sketch, blast, world.time);
    }
    const EditLog& log = playback.timeline().edits();
    const auto first =
        log.lower_bound(world.steps - std::llround(blastLinger / world.settings.dt) - 1);
    for (const auto& [step, edits] : std::ranges::subrange(first, log.upper_bound(world.steps))) {
        for (const Edit& edit : edits) {
            if (const auto* blast = std::get_if<Explosion>(&edit)) {
                drawBlast(sketch, *blast, world.time);
            }
        }
    }
}

void drawRay(Sketch& sketch, const Playback& playback, bool withWork) {
    const WorldState& world = playback.state();
    if (!world.settings.ray) {
        return;
    }
    const Beam& ray = *world.settings.ray;
    const BeamReport found = castBeam(world);
    const Ink ink = Ink::of(Meaning::ShapeA, 2);
    if (withWork) {
        const Ink tested = Ink::of(Meaning::Overlap, 2.5);
        sketch.legend(Glyph::Shade, cellInk(), Words::tr("cell entered"));
        sketch.legend(Glyph::Box, tested, Words::tr("shape tested"));
        for (const Aabb& cell : found.cellsEntered) {
            sketch.box(cell, {cellInk().colour, 0}, cellInk().wash(0.05));
        }
        for (const BodyId body : found.bodiesTested) {
            if (body < world.firstWall()) {
                sketch.shape(world.bodies[body].shape, world.bodies[body].pose, tested);
            }
        }
    }
    const bool isStopped = ray.hits == RayMode::Nearest && !found.hits.empty();
    const Vec2 end = isStopped ? found.hits.front().point : ray.to;
    sketch.arrow(ray.from, ray.to, isStopped ? Ink{ink.colour, 1.2}.dotted() : ink);
    sketch.line(ray.from, end, ink);
    sketch.dot(ray.from, ink);
    sketch.legend(Glyph::Line, ink,
                  found.hits.empty() ? Words::tr("ray: no hit") : Words::tr("ray"));
    for (const RayHit& hit : found.hits) {
        sketch.legend(Glyph::Arrow, Ink::of(Meaning::Normal, 1.5), Words::tr("normal"));
        sketch.arrow(hit.point, hit.point + sketch.metres(legendArrowLength) * hit.normal,
                     Ink::of(Meaning::Normal, 1.5));
        sketch.dot(hit.point, ink, 4.5);
        sketch.label(hit.point,
                     nameOf(hit.body, playback.names()) + ' ' + formatMeasure(hit.distance, "m"),
                     ink.colour, {0, hit.normal.y < 0 ? 1.0 : -1.0});
    }
}

} // namespace impulselab
