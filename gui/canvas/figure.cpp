#include "gui/canvas/figure.h"

#include "engine/dynamics/queries.h"
#include "engine/playback/event_facts.h"
#include "gui/canvas/framing.h"
#include "gui/canvas/overlays/overlays.h"
#include "gui/canvas/tool.h"

#include <QPainter>

namespace impulselab {
namespace {

void drawPhase(Sketch& sketch, const Focus& focus) {
    constexpr std::array byPhase{drawBounds, drawBroad,    drawNarrow, drawImpulses,
                                 drawForces, drawImpulses, drawMove,   drawCorrect};
    // Relaxation, and the second half of velocity Verlet, run forces and the solver inside `move`.
    Phase phase = focus.phase.phase;
    if (phase == Phase::Move && focus.as<event::BodyMoved>() == nullptr &&
        focus.as<event::BodyDriven>() == nullptr) {
        if (pushOf(focus.event()) != nullptr ||
            isOneOf<event::Held, event::IterationStarted, event::IterationEnded>(focus.event())) {
            phase = Phase::Solve;
        } else if (velocityChangesOf(focus.event())[0] != nullptr) {
            phase = focus.as<event::VelocitySolved>() != nullptr ? Phase::Solve : Phase::Forces;
        }
    }
    byPhase[static_cast<std::size_t>(phase)](sketch, focus);
}

/// Then no two of them are picked out.
bool showsManyBodies(const Focus& focus) {
    const auto applied = AppliedImpulses::at(focus.phase, focus.index);
    return focus.as<event::Held>() != nullptr ||
           (applied && applied->impulses.front().pair != applied->impulses.back().pair);
}

BodyLooks looksFor(Sketch& sketch, const Playback& playback, const std::optional<Focus>& focus,
                   const Annotations& annotations) {
    BodyLooks looks;
    if (annotations.overlays.testFlag(Overlay::Islands)) {
        looks.fills = fillsByIsland(sketch, playback.state());
    }
    if (annotations.freeAxis) {
        looks.inFocus = annotations.freeAxis->pair;
        looks.isPair = true;
    } else if (focus && focus->phase.phase == Phase::Broad &&
               focus->as<event::BoxesTested>() == nullptr) {
        looks.isNotInserted = bodiesNotYetInserted(sketch, *focus);
    } else if (focus && !showsManyBodies(*focus) &&
               (focus->phase.phase != Phase::Broad || focus->index == focus->cursor)) {
        // At the end of the broad phase the whole tree matters, and not one pair in it.
        const Event& event = focus->phase.eventWithBodies(focus->index);
        looks.inFocus = bodiesOf(event);
        looks.isPair = wordingOf(event).find("b") != nullptr;
    }
    return looks;
}

/// A step's close-up would show only a few blurred pixels of it.
bool showsFilm(const Camera& camera, bool isInsideStep, const Annotations& annotations) {
    constexpr double largestZoomInStep = 5;
    return annotations.footage &&
           (!isInsideStep || largestZoomInStep * camera.visible().perimeter() >
                                 annotations.footage->region().perimeter());
}

void drawScene(Sketch& sketch, const Playback& playback, const std::optional<Focus>& focus,
               const Annotations& annotations) {
    sketch.painter().setRenderHint(QPainter::Antialiasing, false);
    drawGrid(sketch);
    const bool isOverFilm = showsFilm(sketch.camera(), focus.has_value(), annotations);
    if (isOverFilm) {
        drawFilm(sketch, *annotations.footage, playback.state().time);
        sketch.outlineStrokes();
    }
    sketch.painter().setRenderHint(QPainter::Antialiasing);
    if (annotations.litCell) {
        sketch.box(*annotations.litCell, {theme::accent(), 2},
                   theme::withAlpha(theme::spotlight(), 0.6));
    }
    if (!focus) {
        if (const double interval = annotations.measures.instruments.strobeInterval; interval > 0) {
            drawFlashes(sketch, playback, interval);
        }
        drawZeroOfPotential(sketch, playback);
    }
    if (isOverFilm) {
        drawBodiesOverFilm(sketch, playback);
    } else {
        drawBodies(sketch, playback, looksFor(sketch, playback, focus, annotations));
    }
    if (!annotations.bare) {
        drawCaveats(sketch, playback.state(), !focus);
    }
    drawJoints(sketch, playback.state());
    drawMarks(sketch, annotations.marks);
    drawBlasts(sketch, playback);
    drawRay(sketch, playback, annotations.overlays.testFlag(Overlay::Quadtree));
}

void drawAdditions(Sketch& sketch, const Playback& playback, const Annotations& annotations) {
    drawDrawings(sketch, playback, annotations.drawings);
    drawPointed(sketch, playback.state(), annotations.pointed);
    drawMeasures(sketch, playback, annotations.measures);
    if (annotations.tool != nullptr) {
        annotations.tool->paint(sketch);
    }
}

void drawTriptych(Sketch& sketch, const Playback& playback, const Focus& focus,
                  const AppliedImpulses& applied, const Annotations& annotations) {
    const QList<QRectF> areas = picturesOf(sketch.camera());
    const Vec2 centre = sketch.camera().toWorld(areas[1].center());
    for (const ImpulsePicture picture :
         {ImpulsePicture::Before, ImpulsePicture::Push, ImpulsePicture::After}) {
        const QRectF area = areas[static_cast<int>(picture)].adjusted(3, 3, -3, -3);
        sketch.inset(area, {area.size(), centre, sketch.camera().scale}, [&](Sketch& part) {
            drawScene(part, playback, focus, annotations);
            drawImpulsePicture(part, focus, applied, picture);
            if (picture == ImpulsePicture::Push) {
                drawAdditions(part, playback, annotations);
            }
        });
    }
}

} // namespace

Annotations annotationsOfCopy(const Annotations& annotations, const Playback& own,
                              const QString& caption) {
    return {.overlays = annotations.overlays,
            .marks = annotations.marks,
            .drawings = annotations.drawings,
            .footage = annotations.footage,
            .rangeOfOtherRun = PhaseRange::of(own),
            .caption = caption};
}

Lettering paintFigure(QPainter& painter, const Playback& playback, const Camera& camera,
                      const Annotations& annotations) {
    painter.save();
    painter.setClipRect(QRectF({}, camera.size), Qt::IntersectClip);
    painter.fillRect(QRectF({}, camera.size), theme::paper());
    Sketch sketch(painter, camera, annotations.litTerm, annotations.pointed.meaning);
    for (const QRectF& area : annotations.covered) {
        sketch.reserve(area);
    }
    if (!annotations.caption.isEmpty()) {
        sketch.legend(Glyph::None, {}, annotations.caption);
    }
    const std::optional<Focus> focus = playback.inside() != nullptr
                                           ? std::optional(Focus(playback, *playback.inside()))
                                           : std::nullopt;
    const std::optional<FreeAxis>& freeAxis = annotations.freeAxis;
    sketch.setPhaseScale(PhaseScale::fitting(
        PhaseRange::of(playback).including(annotations.rangeOfOtherRun), camera.size));
    const auto applied = focus ? AppliedImpulses::at(focus->phase, focus->index) : std::nullopt;
    if (camera.triptych != Triptych::None && focus && applied && !freeAxis) {
        drawTriptych(sketch, playback, *focus, *applied, annotations);
        painter.setRenderHint(QPainter::Antialiasing);
    } else {
        drawScene(sketch, playback, focus, annotations);
        if (freeAxis) {
            sketch.legend(Glyph::None, {}, Words::tr("Drag on empty space to turn the axis"));
            drawShadows(sketch, playback.state(),
                        testAxis(playback.state(), freeAxis->pair, freeAxis->angle),
                        Words::tr("your axis"));
        } else if (focus) {
            drawIslandOfPass(sketch, *focus);
            drawPhase(sketch, *focus);
        } else {
            if (!annotations.footage) { // A ghost would only hide the real body.
                drawGhosts(sketch, playback);
            }
            drawDisplayFrames(sketch, playback);
            drawBetweenSteps(sketch, playback, annotations.overlays);
        }
        drawAdditions(sketch, playback, annotations);
    }

    Lettering lettering;
    if (!annotations.bare) {
        drawScaleBar(sketch);
        lettering = sketch.finish();
    }
    painter.restore();
    return lettering;
}

} // namespace impulselab
