#pragma once

#include "gui/canvas/camera.h"
#include "gui/sandbox/film/dialog/markings.h"
#include "gui/theme/palette.h"

#include <QPainter>

namespace impulselab {

/// Draws over one frame of a film. A film may have any colours, so whatever the theme, each stroke
/// is bright and has a dark edge.
class MarkingsPainter {
public:
    /// The camera's unit is a pixel of the film. `steadying` is empty until it is known.
    MarkingsPainter(QPainter& painter, const Camera& camera, std::span<const Similarity> steadying,
                    int frame);

    /// A dot for each mark in the part that is kept, moved with the camera.
    void track(const Markings& markings, int thing, const Video& video);
    void peaksAndBounces(const Bounces& bounces, const TrackReadings& readings);
    void ruler(const Segment& ruler);

    /// These two take a place in this frame. The diameter is in pixels of the film.
    void ring(Vec2 place, double diameter, int thing, const QString& label);
    void crosshair(Vec2 place);

private:
    double radiusOfRing(double diameter) const;
    QPointF onScreen(Vec2 steadied) const { return camera_.toScreen(toFrame_(steadied)); }
    void stroke(const QPainterPath& path, const QColor& colour, const QBrush& fill = {});
    void write(QPointF middle, const QString& text, const QColor& colour);

    QPainter& painter_;
    Camera camera_;
    std::span<const Similarity> steadying_;
    int frame_;
    Similarity toFrame_;
};

/// The colour of the first or the second thing that is followed, for a theme.
QColor colourOfMarks(int thing, Theme theme);

} // namespace impulselab
