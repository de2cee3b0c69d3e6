// A film behind the scene, and the bodies over it.

#include "gui/canvas/overlays/overlays.h"

#include <QPainter>

namespace impulselab {

void drawFilm(Sketch& sketch, const Footage& footage, double time) {
    constexpr double opacityOutsideFilm = 0.3;
    const QImage picture = footage.pictureAt(time);
    const Similarity placement = footage.placementAt(time);
    const QSizeF full = footage.video()->facts().size;
    const auto onScreen = [&](double x, double y) {
        return sketch.camera().toScreen(placement({x, y}));
    };
    const QPointF corner = onScreen(0, full.height());
    const QPointF right = (onScreen(full.width(), full.height()) - corner) / picture.width();
    const QPointF down = (onScreen(0, 0) - corner) / picture.height();

    QPainter& painter = sketch.painter();
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform({right.x(), right.y(), down.x(), down.y(), corner.x(), corner.y()}, true);
    if (!footage.has(time)) {
        painter.setOpacity(opacityOutsideFilm);
        sketch.legend(Glyph::None, {}, Words::tr("The film does not show this moment"));
    }
    painter.drawImage(0, 0, picture);
    painter.restore();
}

/// A light line and a dark one together show on any picture.
void drawBodiesOverFilm(Sketch& sketch, const Playback& playback) {
    const WorldState& world = playback.state();
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        const Body& body = world.bodies[id];
        const QColor colour = fillOf(playback, id);
        if (body.isStatic()) {
            sketch.shape(body.shape, body.pose, {theme::softInk()}, theme::withAlpha(colour, 0.45));
            continue;
        }
        // A ring lies just outside its ball, because the real one may be only a few pixels wide.
        const bool isRound = body.isPoint() || body.shape.kind() == ShapeKind::Circle;
        const Shape shape =
            isRound ? Shape::circle(body.shape.radius() + sketch.metres(3)) : body.shape;
        sketch.shape(shape, body.pose, {theme::ink(), 3.6});
        sketch.shape(shape, body.pose, {colour, 1.8});
    }
    sketch.legend(Glyph::Ring, {theme::ink(), 1.5}, Words::tr("simulated"));
}

} // namespace impulselab
