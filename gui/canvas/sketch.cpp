#include "gui/canvas/sketch.h"

#include "lessons/text/number_text.h"

#include "gui/text/words.h"
#include <QPainter>

#include <QPainterPath>
#include <QtMath>

namespace impulselab {
namespace {

constexpr double haloWidth = 9;
constexpr double pointRadius = 4.5;
constexpr qsizetype mostLabels = 40;
constexpr qsizetype mostBoldStrokes = 200;

double longestArrowIn(const Camera& camera) {
    return std::clamp(0.36 * std::min(camera.size.width(), camera.size.height()), 60.0, 180.0);
}

constexpr double strokeBorder = 1.3;

QPen borderOf(const Ink& ink) {
    return Ink{theme::withAlpha(theme::paper(), 0.9 * ink.colour.alphaF()),
               ink.width + 2 * strokeBorder}
        .pen();
}

QPainterPath pathOf(const Shape& shape, const Pose& pose, const Camera& camera) {
    QPainterPath path;
    if (!shape.isArc()) {
        QPolygonF corners;
        for (const Vec2 corner : shape.vertices()) {
            corners.append(camera.toScreen(Transform::of(pose).toWorld(corner)));
        }
        path.addPolygon(corners);
        path.closeSubpath();
        return path;
    }
    const Ring& ring = shape.ring();
    const QRectF outer = camera.toScreen(Aabb::around(pose.position, {ring.outer, ring.outer}));
    const QRectF inner = camera.toScreen(Aabb::around(pose.position, {ring.inner, ring.inner}));
    const double from = qRadiansToDegrees(ring.from + pose.angle);
    const double sweep = qRadiansToDegrees(ring.sweep);
    path.arcMoveTo(outer, from);
    path.arcTo(outer, from, sweep);
    if (ring.isWhole()) {
        path.arcMoveTo(inner, from);
    }
    path.arcTo(inner, from + sweep, -sweep);
    path.closeSubpath();
    return path;
}

} // namespace

double largestKeeping(Vec2 tail, Vec2 amount, const Camera& camera) {
    constexpr double shortest = 12;
    const Aabb room = camera.visible().grown(-camera.metres(8));
    const Vec2 way = normalized(amount);
    double pixels = longestArrowIn(camera);
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        if (way.*axis != 0 && room.contains(tail)) {
            const double edge = way.*axis > 0 ? room.max.*axis : room.min.*axis;
            pixels = std::min(pixels, camera.scale * (edge - tail.*axis) / way.*axis);
        }
    }
    return length(amount) * longestArrowIn(camera) / std::max(pixels, shortest);
}

Sketch::Sketch(QPainter& painter, const Camera& camera, std::string litTerm, Meaning litMeaning)
    : painter_(painter), camera_(camera), litTerm_(std::move(litTerm)), litMeaning_(litMeaning) {}

std::optional<QLineF> Sketch::clipped(Vec2 from, Vec2 to) const {
    const Aabb view = camera_.visible().grown(metres(20));
    Interval kept{0, 1};
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double run = to.*axis - from.*axis;
        if (run != 0) {
            const auto [enters, leaves] = std::minmax(
                {(view.min.*axis - from.*axis) / run, (view.max.*axis - from.*axis) / run});
            kept = {std::max(kept.min, enters), std::min(kept.max, leaves)};
        } else if (from.*axis < view.min.*axis || from.*axis > view.max.*axis) {
            return std::nullopt;
        }
    }
    if (kept.min > kept.max) {
        return std::nullopt;
    }
    return QLineF(camera_.toScreen(from + kept.min * (to - from)),
                  camera_.toScreen(from + kept.max * (to - from)));
}

bool Sketch::isLit(const Ink& ink) const {
    if (litMeaning_ != Meaning::None) {
        return ink.colour.rgb() == theme::colourOf(litMeaning_).rgb();
    }
    return !litTerm_.empty() &&
           (' ' + std::string(ink.terms) + ' ').find(' ' + litTerm_ + ' ') != std::string::npos;
}

void Sketch::prepare(const QLineF& line, const Ink& ink) {
    if (isLit(ink)) {
        painter_.setPen(
            QPen(theme::spotlight(), ink.width + haloWidth, Qt::SolidLine, Qt::RoundCap));
        painter_.drawLine(line);
    }
    if (ink.width >= 2 && boldStrokes_.size() < mostBoldStrokes) {
        boldStrokes_.append(line);
    }
}

void Sketch::line(Vec2 from, Vec2 to, const Ink& ink) {
    if (const std::optional<QLineF> shown = clipped(from, to)) {
        prepare(*shown, ink);
        if (outlinesStrokes_ && ink.style != Qt::DotLine) { // A dotted line is only a guide.
            painter_.setPen(borderOf(ink));
            painter_.drawLine(*shown);
        }
        painter_.setPen(ink.pen());
        painter_.drawLine(*shown);
    }
}

void Sketch::rules(const std::vector<Segment>& lines, const Ink& ink) {
    QList<QLineF> shown;
    for (const Segment& line : lines) {
        if (const std::optional<QLineF> part = clipped(line.from, line.to)) {
            shown.append(*part);
        }
    }
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.setPen(ink.pen());
    painter_.drawLines(shown);
    painter_.setRenderHint(QPainter::Antialiasing);
}

void Sketch::arrow(Vec2 from, Vec2 to, const Ink& ink) {
    if (const std::optional<QLineF> shown = clipped(from, to)) {
        prepare(*shown, ink);
        if (outlinesStrokes_ && shown->length() >= 1) {
            QLineF longer = *shown; // The border must go round the point too.
            longer.setLength(shown->length() + 2.5 * strokeBorder);
            paintArrow(painter_, longer, borderOf(ink));
        }
        paintArrow(painter_, *shown, ink.pen());
    }
}

void Sketch::measure(Vec2 from, Vec2 to, const Ink& ink) {
    const Vec2 tick = metres(4 + ink.width / 2) * perpendicular(normalized(to - from));
    line(from, to, ink);
    for (const Vec2 end : {from, to}) {
        line(end - tick, end + tick, {ink.colour, 1.2});
    }
}

void Sketch::box(const Aabb& box, const Ink& ink, const QColor& fill) {
    const Aabb view = camera_.visible().grown(metres(20));
    if (!view.overlaps(box)) {
        return;
    }
    const Aabb shown = intersection(view, box);
    if (isLit(ink)) {
        painter_.setPen(QPen(theme::spotlight(), ink.width + haloWidth));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawRect(camera_.toScreen(shown));
    }
    painter_.setPen(ink.width > 0 ? ink.pen() : QPen(Qt::NoPen));
    painter_.setBrush(fill.alpha() > 0 ? QBrush(fill) : QBrush());
    painter_.drawRect(camera_.toScreen(shown));
}

void Sketch::shade(const Aabb& box, const QColor& fill) {
    if (const Aabb view = camera_.visible(); box.overlaps(view)) {
        painter_.fillRect(camera_.toScreen(intersection(box, view)).toAlignedRect(), fill);
    }
}

void Sketch::polygon(const std::vector<Vec2>& corners, const Ink& ink, const QBrush& fill) {
    QPolygonF outline;
    outline.reserve(std::ssize(corners));
    for (const Vec2 corner : corners) {
        outline.append(camera_.toScreen(corner));
    }
    if (isLit(ink)) {
        painter_.setPen(QPen(theme::spotlight(), ink.width + haloWidth));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawConvexPolygon(outline);
    }
    painter_.setPen(ink.width > 0 ? ink.pen() : QPen(Qt::NoPen));
    painter_.setBrush(fill);
    painter_.drawConvexPolygon(outline);
}

void Sketch::shape(const Shape& shape, const Pose& pose, const Ink& ink, const QBrush& fill) {
    if (!shape.isConvex()) {
        const QPainterPath path = pathOf(shape, pose, camera_);
        if (isLit(ink)) {
            painter_.strokePath(path, QPen(theme::spotlight(), ink.width + haloWidth));
        }
        painter_.setPen(ink.pen());
        painter_.setBrush(fill);
        painter_.drawPath(path);
        return;
    }
    if (!shape.vertices().empty()) {
        const Transform transform = Transform::of(pose);
        std::vector<Vec2> corners = shape.vertices();
        std::ranges::transform(corners, corners.begin(),
                               [&](Vec2 corner) { return transform.toWorld(corner); });
        polygon(corners, ink, fill);
        return;
    }
    const double radius =
        shape.kind() == ShapeKind::Point ? pointRadius : shape.radius() * camera_.scale;
    const QPointF centre = camera_.toScreen(pose.position);
    if (isLit(ink)) {
        painter_.setPen(QPen(theme::spotlight(), ink.width + haloWidth));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawEllipse(centre, radius, radius);
    }
    painter_.setPen(ink.pen());
    painter_.setBrush(fill);
    painter_.drawEllipse(centre, radius, radius);
}

void Sketch::dot(Vec2 point, const Ink& ink, double radius) {
    if (!camera_.visible().contains(point)) {
        return;
    }
    const QPointF centre = camera_.toScreen(point);
    painter_.setPen(isLit(ink) ? QPen(theme::spotlight(), haloWidth) : QPen(theme::paper(), 2));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawEllipse(centre, radius, radius);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(ink.colour);
    painter_.drawEllipse(centre, radius, radius);
}

Vec2 Sketch::curl(Vec2 centre, double radius, double sweep, const Ink& ink) {
    const auto at = [&](double turned) {
        return centre + metres(radius) * (Mat22::rotation(turned) * Vec2{0, 1});
    };
    const double beforeHead = sweep - std::copysign(std::min(std::abs(sweep), 9 / radius), sweep);
    constexpr int pieces = 16;
    for (int i = 0; i < pieces; ++i) {
        line(at(beforeHead * i / pieces), at(beforeHead * (i + 1) / pieces), ink);
    }
    arrow(at(beforeHead), at(sweep), ink);
    return at(sweep);
}

void Sketch::label(Vec2 anchor, const QString& text, const QColor& colour, Vec2 side) {
    if (!camera_.visible().contains(anchor)) {
        lettering_.outOfView.append(text);
    } else if (labels_.size() < mostLabels) {
        labels_.append(
            {camera_.toScreen(anchor), text, theme::withAlpha(colour, 1), {side.x, -side.y}});
    }
}

void Sketch::legend(Glyph glyph, const Ink& ink, const QString& text) {
    if (std::ranges::find(legend_, text, &LegendEntry::text) == legend_.end()) {
        legend_.append({glyph, ink, text});
    }
}

double roundPixelsPerUnit(double largest, double longest) {
    const double least = (largest > 1e-9 ? largest : 1) * legendArrowLength / longest;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    const double units = least / power;
    const double round = units > 1 && units <= 1.5 ? 1.5 : std::ceil(units);
    return legendArrowLength / (power * round);
}

ArrowScale ArrowScale::fitting(double largest, const Camera& camera) {
    return {camera.metres(roundPixelsPerUnit(largest, longestArrowIn(camera)))};
}

ArrowScale Sketch::arrowScale(double largest, const Ink& ink, const QString& name,
                              const QString& unit) {
    return listScale(roundPixelsPerUnit(largest, longestArrowIn(camera_)), ink, name, unit);
}

ArrowScale Sketch::listScale(double pixelsPerUnit, const Ink& ink, const QString& name,
                             const QString& unit) {
    const double amount = legendArrowLength / pixelsPerUnit;
    const int digits = roundedTo(amount, 1) == roundedTo(amount, 2) ? 1 : 2;
    legend(Glyph::Arrow, ink,
           Words::tr("%1 (scale: %2)").arg(name, formatMeasure(amount, unit, digits)));
    return {metres(pixelsPerUnit)};
}

void Sketch::dial(const QRectF& area, const QString& title, const QString& reading) {
    painter_.setPen(theme::rule());
    painter_.setBrush(theme::paper());
    painter_.drawRoundedRect(area, 5, 5);
    painter_.setFont(theme::textFont(11));
    painter_.setPen(theme::softInk());
    const QRectF inside = area.adjusted(8, 4, -8, -3);
    painter_.drawText(
        inside, Qt::AlignTop | Qt::AlignHCenter,
        painter_.fontMetrics().elidedText(title, Qt::ElideRight, qRound(inside.width())));
    painter_.setFont(theme::textFont(20));
    painter_.setPen(theme::ink());
    painter_.drawText(inside, Qt::AlignBottom | Qt::AlignHCenter, reading);
    reserve(area);
    lettering_.dials.append(title + ": " + reading);
}

void Sketch::inset(const QRectF& area, const Camera& camera,
                   const std::function<void(Sketch&)>& draw) {
    painter_.save();
    painter_.setClipRect(area, Qt::IntersectClip);
    painter_.translate(area.topLeft());
    Sketch part(painter_, camera, litTerm_, litMeaning_);
    part.setPhaseScale(phaseScale_);
    for (const QRectF& reserved : lettering_.reserved) {
        part.reserve(reserved.translated(-area.topLeft()));
    }
    draw(part);
    insets_.append(area);
    for (const LegendEntry& entry : std::exchange(part.legend_, {})) {
        legend(entry.glyph, entry.ink, entry.text);
    }
    const Lettering written = part.finish();
    painter_.restore();
    for (Label label : written.labels) {
        label.anchor += area.topLeft();
        label.area.translate(area.topLeft());
        lettering_.labels.append(label);
    }
    for (const QRectF& reserved : written.reserved.mid(lettering_.reserved.size())) {
        reserve(reserved.translated(area.topLeft()));
    }
    lettering_.outOfView += written.outOfView;
}

Lettering Sketch::finish() {
    const QRectF view({}, camera_.size);
    lettering_.legend = paintLegend(painter_, legend_, view);
    for (const LegendEntry& entry : legend_) {
        lettering_.legendTexts.append(entry.text);
    }
    placeLabels(labels_, view, lettering_.reserved + lettering_.legend + insets_, boldStrokes_);
    paintLabels(painter_, labels_);
    lettering_.labels += labels_;
    return lettering_;
}

} // namespace impulselab
