#include "engine/collision/placed_shape.h"
#include "gui/canvas/overlays/overlays.h"

#include <QPainter>
#include <QString>
#include <numeric>
#include <vector>

namespace impulselab {

// What a lesson adds to the picture: its own drawings, and what its text points at.

namespace {

/// The top of the body, so that the words do not cover it.
Vec2 labelPlaceOf(const Body& body) {
    const Aabb box = PlacedShape(body.shape, body.pose).bounds();
    return body.isStatic() ? box.centre() : Vec2{box.centre().x, box.max.y};
}

void drawOne(Sketch& sketch, const Drawing& drawing, const std::vector<Vec2>& points,
             const Ink& ink) {
    if (drawing.kind == Drawing::Kind::Area) {
        // Smoothing a large fill is slow, and its outline hides the steps.
        sketch.painter().setRenderHint(QPainter::Antialiasing, false);
        sketch.polygon(points, {ink.colour, 0}, ink.wash());
        sketch.painter().setRenderHint(QPainter::Antialiasing);
        sketch.polygon(points, ink.faint(0.6), Qt::NoBrush);
        return;
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (drawing.kind == Drawing::Kind::Arrow) {
            sketch.arrow(points[i - 1], points[i], {ink.colour, 2.4});
        } else if (drawing.kind == Drawing::Kind::Line && drawing.colour == Meaning::None) {
            sketch.line(points[i - 1], points[i], Ink{theme::softInk(), 1.2}.dashed());
        } else {
            sketch.line(points[i - 1], points[i],
                        {ink.colour, drawing.kind == Drawing::Kind::Line ? 4 : 1.4});
        }
    }
}

} // namespace

void drawDrawings(Sketch& sketch, const Playback& playback, const std::vector<Drawing>& drawings) {
    for (const Drawing& drawing : drawings) {
        const std::vector<Vec2> points = drawing.pointsAt(playback.moment());
        if (points.empty()) {
            continue;
        }
        const Ink ink = Ink::of(drawing.colour, 1);
        drawOne(sketch, drawing, points, ink);

        const QString words = withoutMarkup(drawing.label.at(playback.moment()));
        if (words.isEmpty()) {
            continue;
        }
        if (drawing.kind == Drawing::Kind::Curve) {
            sketch.legend(Glyph::Line, {ink.colour, 1.6}, words);
        } else if (drawing.body != noBody) {
            sketch.label(labelPlaceOf(playback.state().bodies[drawing.body]), words, ink.colour);
        } else {
            const Vec2 middle = std::accumulate(points.begin(), points.end(), Vec2()) /
                                static_cast<double>(points.size());
            const Vec2 side = perpendicular(normalized(points.back() - points.front(), {1, 0}));
            sketch.label(middle, words, ink.colour,
                         drawing.kind == Drawing::Kind::Line ? -side : side);
        }
    }
}

void drawPointed(Sketch& sketch, const WorldState& world, const Pointed& pointed) {
    const Ink halo{theme::spotlight(), 9};
    const Ink ring{theme::accent(), 2};
    const Body* body = pointed.body != noBody ? &world.bodies[pointed.body] : nullptr;
    const bool isSpeck =
        body != nullptr &&
        length(PlacedShape(body->shape, body->pose).bounds().extent()) < sketch.metres(10);
    for (const Ink& ink : {halo, ring}) {
        if (body != nullptr && !isSpeck) {
            sketch.shape(body->shape, body->pose, ink);
        } else if (body != nullptr || pointed.place) {
            sketch.shape(Shape::circle(sketch.metres(16)),
                         body != nullptr ? body->pose : Pose{pointed.place.value_or(Vec2())}, ink);
        }
    }
}

} // namespace impulselab
