#pragma once

#include "engine/collision/shape.h"
#include "gui/canvas/camera.h"
#include "gui/canvas/labels.h"
#include "gui/canvas/legend.h"
#include "gui/canvas/phase_scale.h"

#include <functional>

namespace impulselab {

/// Turns a velocity, an impulse or a force into an arrow of a useful length.
struct ArrowScale {
    double metresPerUnit = 1;

    /// A round one at which `largest` fits the view.
    static ArrowScale fitting(double largest, const Camera& camera);

    Vec2 operator()(Vec2 amount) const { return metresPerUnit * amount; }
};

/// A scale at which `largest` is at most `longest` pixels long, and the legend has a round number.
double roundPixelsPerUnit(double largest, double longest);

/// What to give as `largest`, so that an arrow for this amount ends inside the view.
double largestKeeping(Vec2 tail, Vec2 amount, const Camera& camera);

/// All that was written over a picture, in pixels.
struct Lettering {
    QList<Label> labels;
    QList<QRectF> legend;
    QStringList legendTexts;
    QList<QRectF> reserved; ///< By handles, counts and the scale bar.
    QStringList dials;      ///< Each with its title and its reading.
    QStringList outOfView;  ///< The labels whose places are out of view.
};

/// The drawing tools of the overlays. Positions are in metres; labels and the legend come last.
class Sketch {
public:
    Sketch(QPainter& painter, const Camera& camera, std::string litTerm, Meaning litMeaning);

    const Camera& camera() const { return camera_; }
    double metres(double pixels) const { return camera_.metres(pixels); }
    QPainter& painter() { return painter_; }

    bool sees(const Segment& line) const { return clipped(line.from, line.to).has_value(); }

    /// From now on, lines and arrows get a border in the paper's colour, to show on any picture.
    void outlineStrokes() { outlinesStrokes_ = true; }

    void line(Vec2 from, Vec2 to, const Ink& ink);

    /// Level and upright lines, on whole pixels. Many are drawn faster so.
    void rules(const std::vector<Segment>& lines, const Ink& ink);
    void arrow(Vec2 from, Vec2 to, const Ink& ink);

    /// A line with a tick across each end.
    void measure(Vec2 from, Vec2 to, const Ink& ink);
    void box(const Aabb& box, const Ink& ink, const QColor& fill = Qt::transparent);

    /// A box with no outline. Many are drawn faster so.
    void shade(const Aabb& box, const QColor& fill);
    void polygon(const std::vector<Vec2>& corners, const Ink& ink, const QBrush& fill);
    void shape(const Shape& shape, const Pose& pose, const Ink& ink,
               const QBrush& fill = Qt::NoBrush);
    void dot(Vec2 point, const Ink& ink, double radius = 4);

    /// An arrow that curls `sweep` radians anticlockwise round a centre, starting from its top.
    /// Returns where it ends.
    Vec2 curl(Vec2 centre, double radius, double sweep, const Ink& ink);

    void label(Vec2 anchor, const QString& text, const QColor& colour, Vec2 side = {0, 1});

    /// A reading in large type, in an area of its own.
    void dial(const QRectF& area, const QString& title, const QString& reading);

    /// Adding the same text again changes nothing.
    void legend(Glyph glyph, const Ink& ink, const QString& text);

    /// Chooses a round scale at which `largest` fits the view, and puts it in the legend.
    ArrowScale arrowScale(double largest, const Ink& ink, const QString& name, const QString& unit);

    /// Puts a scale that has been chosen already in the legend.
    ArrowScale listScale(double pixelsPerUnit, const Ink& ink, const QString& name,
                         const QString& unit);

    const PhaseScale& phaseScale() const { return phaseScale_; }
    void setPhaseScale(const PhaseScale& scale) { phaseScale_ = scale; }

    /// Keeps labels off an area, in pixels.
    void reserve(const QRectF& area) { lettering_.reserved.append(area); }

    /// Has `draw` make a picture of its own in part of the view. It shares the legend.
    void inset(const QRectF& area, const Camera& camera, const std::function<void(Sketch&)>& draw);

    /// Paints the legend and the labels.
    Lettering finish();

private:
    /// Null for a line that is out of sight. Far-off ends would make dashes crawl.
    std::optional<QLineF> clipped(Vec2 from, Vec2 to) const;

    /// Draws the halo first if the ink is lit, and keeps labels off bold strokes.
    void prepare(const QLineF& line, const Ink& ink);
    bool isLit(const Ink& ink) const;

    QPainter& painter_;
    Camera camera_;
    std::string litTerm_;
    Meaning litMeaning_;
    PhaseScale phaseScale_;
    bool outlinesStrokes_ = false;
    QList<Label> labels_;
    QList<LegendEntry> legend_;
    Lettering lettering_; ///< Its labels are those that have been placed.
    QList<QLineF> boldStrokes_;
    QList<QRectF> insets_;
};

} // namespace impulselab
