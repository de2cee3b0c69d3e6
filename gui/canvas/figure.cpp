#include "gui/canvas/figure.h"

#include "engine/dynamics/queries.h"
#include "engine/playback/event_facts.h"
#include "gui/canvas/overlays/overlays.h"

#include "gui/canvas/tool.h"
#include <QPainter>

namespace impulselab {
namespace {

void drawPhase(Sketch& sketch, const Focus& focus) {
    constexpr std::array byPhase{drawBounds, drawBroad,    drawNarrow, drawImpulses,
                                 drawForces, drawImpulses, drawMove,   drawCorrect};
    byPhase[static_cast<std::size_t>(focus.phase.phase)](sketch, focus);
}

/// At the end of the broad phase the whole tree matters, and not one pair in it.
BodyPair bodiesInFocus(const Focus& focus) {
    const bool showsWholeTree = focus.phase.phase == Phase::Broad && focus.index != focus.cursor;
    return showsWholeTree ? BodyPair{} : bodiesOf(focus.event());
}

} // namespace

QList<Label> paintFigure(QPainter& painter, const Playback& playback, const Camera& camera,
                         const Annotations& annotations) {
    painter.save();
    painter.setClipRect(QRectF({}, camera.size), Qt::IntersectClip);
    painter.fillRect(QRectF({}, camera.size), theme::paper());
    Sketch sketch(painter, camera, annotations.litTerm, annotations.pointed.meaning);
    drawGrid(sketch);
    if (!annotations.caption.isEmpty()) {
        sketch.legend(Glyph::None, {}, annotations.caption);
    }
    painter.setRenderHint(QPainter::Antialiasing);

    const std::optional<Focus> focus = playback.inside() != nullptr
                                           ? std::optional(Focus(playback, *playback.inside()))
                                           : std::nullopt;
    if (annotations.litCell) {
        sketch.box(*annotations.litCell, {theme::accent(), 2},
                   theme::withAlpha(theme::spotlight(), 0.6));
    }
    const BodyPair inFocus = focus ? bodiesInFocus(*focus) : BodyPair{};
    const std::optional<FreeAxis>& freeAxis = annotations.freeAxis;
    drawBodies(sketch, playback, freeAxis ? freeAxis->pair : inFocus,
               freeAxis || (focus && wordingOf(focus->event()).find("b") != nullptr),
               annotations.overlays.testFlag(Overlay::Islands)
                   ? fillsByIsland(sketch, playback.state())
                   : std::vector<QColor>());
    if (!annotations.bare) {
        drawCaveats(sketch, playback.state());
    }
    drawJoints(sketch, playback.state());
    drawMarks(sketch, annotations.marks);
    drawBlasts(sketch, playback);
    drawRay(sketch, playback, annotations.overlays.testFlag(Overlay::Quadtree));
    if (freeAxis) {
        sketch.legend(Glyph::None, {}, Words::tr("Drag on empty space to turn the axis"));
        drawShadows(sketch, playback.state(),
                    testAxis(playback.state(), freeAxis->pair, freeAxis->angle),
                    Words::tr("your axis"));
    } else if (focus) {
        drawIslandOfPass(sketch, *focus);
        drawPhase(sketch, *focus);
    } else {
        drawBetweenSteps(sketch, playback, annotations.overlays);
    }

    drawDrawings(sketch, playback, annotations.drawings);
    drawPointed(sketch, playback.state(), annotations.pointed);
    drawMeasures(sketch, playback, annotations.measures);
    if (annotations.tool != nullptr) {
        annotations.tool->paint(sketch);
    }

    QList<Label> labels;
    if (!annotations.bare) {
        drawScaleBar(sketch);
        for (const QRectF& area : annotations.covered) {
            sketch.reserve(area);
        }
        labels = sketch.finish();
    }
    painter.restore();
    return labels;
}

} // namespace impulselab
