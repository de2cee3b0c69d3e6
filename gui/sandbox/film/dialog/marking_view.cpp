#include "gui/sandbox/film/dialog/marking_view.h"

#include "gui/sandbox/film/dialog/markings_painter.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"
#include "gui/widgets/screen_reader.h"

namespace impulselab {
namespace {

Vec2 farCornerOf(const Video& video) {
    const QSizeF size = video.facts().size;
    return {size.width(), size.height()};
}

} // namespace

MarkingView::MarkingView(FilmTracking& tracking, const FilmReview& review)
    : tracking_(tracking), review_(review) {
    setObjectName("filmPicture");
    setAccessibleName(tr("The film, with its marks"));
    readAsPicture(*this);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 140);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&tracking, &FilmTracking::videoChanged, this, &MarkingView::startAfresh);
    connect(&tracking, &FilmTracking::changed, this, qOverload<>(&QWidget::update));
}

void MarkingView::startAfresh() {
    press_.reset();
    zoom_ = 1;
    thing_ = 0;
    showFrame(0);
    setTool(MarkingTool::PointOut);
}

void MarkingView::showFrame(int frame) {
    frame_ = std::clamp(frame, 0, tracking_.video()->frameCount() - 1);
    picture_ = {};
    if (const std::optional<Vec2> mark = tracking_.markOf(thing(), frame_); mark && !crosshair_) {
        keepInView(*mark);
    }
    update();
    emit changed();
}

void MarkingView::setTool(MarkingTool tool) {
    tool_ = tool;
    crosshair_.reset();
    rulerStart_.reset();
    update();
    emit changed();
}

int MarkingView::thing() const {
    return std::min(thing_, static_cast<int>(tracking_.markings().things.size()) - 1);
}

void MarkingView::chooseThing(int thing) {
    thing_ = thing;
    emit changed();
}

Camera MarkingView::camera() const {
    const Vec2 corner = farCornerOf(*tracking_.video());
    Camera camera = Camera::fitting({{}, corner}, QSizeF(size()) / magnificationOf(*this));
    camera.scale *= zoom_;
    // The picture is never panned further than its edges.
    const Vec2 slack = corner / 2 - camera.visible().extent();
    const auto within = [](double shift, double most) {
        return std::clamp(shift, -std::max(0.0, most), std::max(0.0, most));
    };
    const Vec2 shift = centre_ - camera.centre;
    camera.centre += Vec2{within(shift.x, slack.x), within(shift.y, slack.y)};
    return camera;
}

QPointF MarkingView::pixelOf(Vec2 place) const {
    return camera().toScreen(place) * magnificationOf(*this);
}

Vec2 MarkingView::placeAt(QPointF pixel) const {
    return camera().toWorld(pixel / magnificationOf(*this));
}

Vec2 MarkingView::withinPicture(Vec2 place) const {
    const Vec2 corner = farCornerOf(*tracking_.video());
    return {std::clamp(place.x, 0.0, corner.x), std::clamp(place.y, 0.0, corner.y)};
}

void MarkingView::zoomBy(double factor, Vec2 anchor) {
    constexpr double mostZoom = 16;
    const double zoom = std::clamp(zoom_ * factor, 1.0, mostZoom);
    centre_ = anchor + (camera().centre - anchor) * (zoom_ / zoom);
    zoom_ = zoom;
    update();
}

void MarkingView::zoomToFit() {
    zoom_ = 1;
    update();
}

void MarkingView::keepInView(Vec2 place) {
    constexpr double margin = 40;
    const Camera view = camera();
    centre_ = view.centre + place - view.nearestInView(place, margin);
}

void MarkingView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), paletteOf(Theme::Dark).paper);
    const std::shared_ptr<const Video>& video = tracking_.video();
    if (!video) {
        return;
    }
    if (picture_.isNull()) {
        picture_ = video->picture(frame_);
    }
    painter.scale(magnificationOf(*this), magnificationOf(*this));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(camera().toScreen(Aabb{{}, farCornerOf(*video)}), picture_);
    paintMarkings(painter);
}

void MarkingView::paintMarkings(QPainter& painter) {
    const Markings& markings = tracking_.markings();
    const std::shared_ptr<const Tracker>& tracker = tracking_.tracker();
    MarkingsPainter over(painter, camera(),
                         tracker ? tracker->steadying() : std::span<const Similarity>(), frame_);
    const int count = static_cast<int>(markings.things.size());
    for (int i = 0; i < count; ++i) {
        over.track(markings, i, *tracking_.video());
    }
    if (review_.bounces) {
        over.peaksAndBounces(*review_.bounces, review_.readings.front());
    }
    if (markings.ruler) {
        over.ruler(*markings.ruler);
    }
    for (int i = 0; i < count; ++i) {
        const MarkedThing& followed = markings.things[i];
        const QString label = count > 1 ? QString::number(i + 1) : QString();
        if (const std::optional<Vec2> mark = tracking_.markOf(i, frame_)) {
            over.ring(*mark, followed.track.diameter, i, label);
        } else if (followed.awaitsSearch && followed.click && followed.click->frame == frame_) {
            over.ring(followed.click->place, 0, i, label);
        }
    }
    if (crosshair_) {
        over.crosshair(*crosshair_);
    }
}

} // namespace impulselab
