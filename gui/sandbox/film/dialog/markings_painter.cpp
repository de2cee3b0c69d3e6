#include "gui/sandbox/film/dialog/markings_painter.h"

#include "gui/theme/theme.h"

#include <QPainterPath>

namespace impulselab {
namespace {

const Palette& coloursOverFilm() {
    return paletteOf(Theme::Dark);
}

QColor edgeOverFilm() {
    return theme::withAlpha(coloursOverFilm().paper, 0.8);
}

/// Copying one picture of a dot is several times as quick as drawing each of thousands.
QImage pictureOfTrackDot(const QColor& colour, double side, double density) {
    QImage dot(QSize(1, 1) * std::ceil(side * density), QImage::Format_ARGB32_Premultiplied);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(edgeOverFilm(), density));
    painter.setBrush(colour);
    painter.drawEllipse(QRectF(dot.rect()).marginsRemoved(QMarginsF(1, 1, 1, 1) * density / 2));
    return dot;
}

} // namespace

QColor colourOfMarks(int thing, Theme theme) {
    return thing == 0 ? paletteOf(theme).shapeB : paletteOf(theme).friction;
}

MarkingsPainter::MarkingsPainter(QPainter& painter, const Camera& camera,
                                 std::span<const Similarity> steadying, int frame)
    : painter_(painter), camera_(camera), steadying_(steadying), frame_(frame),
      toFrame_(steadying.empty() ? Similarity{} : steadying[frame].inverse()) {
    painter_.setRenderHint(QPainter::Antialiasing);
}

void MarkingsPainter::track(const Markings& markings, int thing, const Video& video) {
    constexpr double side = 5;
    const QImage dot = pictureOfTrackDot(colourOfMarks(thing, Theme::Dark), side,
                                         painter_.deviceTransform().m11());
    const QRectF view({}, camera_.size);
    QPointF last(-side, -side);
    painter_.setRenderHint(QPainter::SmoothPixmapTransform, false);
    const Track& followed = markings.things.at(thing).track;
    const auto now = followed.marks.find(frame_);
    for (const auto& [frame, mark] : followed.marks) {
        const QPointF at = onScreen(steadying_[frame](mark));
        if (now != followed.marks.end() &&
            QLineF(at, camera_.toScreen(now->second)).length() < radiusOfRing(followed.diameter)) {
            continue; // The user must be able to see what is in the ring.
        }
        // The dots of a slow thing would cover each other with their dark edges.
        if (markings.part.has(video.times()[frame]) && view.contains(at) &&
            (at - last).manhattanLength() >= side - 1) {
            painter_.drawImage(QRectF(at - QPointF(side, side) / 2, QSizeF(side, side)), dot);
            last = at;
        }
    }
}

void MarkingsPainter::peaksAndBounces(const Bounces& bounces, const TrackReadings& readings) {
    constexpr double heightOfNumber = 13;
    const Readings across(readings.across);
    const auto placeOf = [&](Vec2 reading) {
        const double time =
            std::clamp(reading.x, readings.across.front().x, readings.across.back().x);
        return onScreen({across.at(time).value_or(readings.across.back().y), reading.y});
    };
    QPainterPath triangles;
    triangles.setFillRule(Qt::WindingFill);
    for (const Vec2 contact : bounces.contacts) {
        const QPointF tip = placeOf(contact) + QPointF(0, 4);
        triangles.addPolygon(QPolygonF({tip, tip + QPointF(4, 8), tip + QPointF(-4, 8)}));
        triangles.closeSubpath();
    }
    stroke(triangles, coloursOverFilm().impulse, coloursOverFilm().impulse);

    // The ball bounces lower as it goes, so there is room on the side towards which it moves.
    const QPointF aside(readings.across.back().y < readings.across.front().y ? -1 : 1, 0);
    std::optional<QPointF> numbered;
    for (std::size_t i = 0; i < bounces.peaks.size(); ++i) {
        const std::optional<Vec2>& top = bounces.peaks[i].top;
        if (!top) {
            continue;
        }
        const QPointF at = placeOf(*top);
        const bool hasRoom = !numbered || std::abs(at.y() - numbered->y()) >= heightOfNumber ||
                             std::abs(at.x() - numbered->x()) >= 3 * heightOfNumber;
        QPainterPath line(at + 6 * aside);
        line.lineTo(at + (hasRoom ? 26 : 14) * aside);
        stroke(line, coloursOverFilm().ink);
        if (hasRoom) {
            write(at + 36 * aside, QString::number(i), coloursOverFilm().ink);
            numbered = at;
        }
    }
}

void MarkingsPainter::ruler(const Segment& ruler) {
    const QLineF line(onScreen(ruler.from), onScreen(ruler.to));
    const QLineF normal = line.isNull() ? QLineF(0, 0, 0, 1) : line.normalVector().unitVector();
    const QPointF tick = 7 * (normal.p2() - normal.p1());
    QPainterPath path(line.p1());
    path.lineTo(line.p2());
    for (const QPointF end : {line.p1(), line.p2()}) {
        path.moveTo(end - tick);
        path.lineTo(end + tick);
    }
    stroke(path, coloursOverFilm().overlap);
}

double MarkingsPainter::radiusOfRing(double diameter) const {
    return std::max(9.0, diameter * camera_.scale / 2 + 4);
}

void MarkingsPainter::ring(Vec2 place, double diameter, int thing, const QString& label) {
    const QColor colour = colourOfMarks(thing, Theme::Dark);
    const QPointF centre = camera_.toScreen(place);
    const double radius = radiusOfRing(diameter);
    QPainterPath path;
    path.addEllipse(centre, radius, radius);
    stroke(path, colour);
    write(centre + QPointF(0.7 * radius + 7, -0.7 * radius - 7), label, colour);
}

void MarkingsPainter::crosshair(Vec2 place) {
    const QPointF centre = camera_.toScreen(place);
    QPainterPath path;
    for (const QPointF arm : {QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)}) {
        path.moveTo(centre + 4 * arm);
        path.lineTo(centre + 16 * arm);
    }
    stroke(path, coloursOverFilm().ink);
}

void MarkingsPainter::stroke(const QPainterPath& path, const QColor& colour, const QBrush& fill) {
    painter_.strokePath(path, QPen(edgeOverFilm(), 3.5));
    painter_.strokePath(path, QPen(colour, 1.5));
    painter_.fillPath(path, fill);
}

void MarkingsPainter::write(QPointF middle, const QString& text, const QColor& colour) {
    QPainterPath letters;
    letters.addText({}, theme::textFont(13, QFont::DemiBold), text);
    letters.translate(middle - letters.boundingRect().center());
    painter_.strokePath(letters,
                        QPen(edgeOverFilm(), 3.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.fillPath(letters, colour);
}

} // namespace impulselab
