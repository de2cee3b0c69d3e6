#include "gui/canvas/canvas.h"

#include "engine/dynamics/queries.h"
#include "engine/playback/event_facts.h"
#include "gui/canvas/focus.h"
#include "gui/canvas/framing.h"
#include "gui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace impulselab {
namespace {

constexpr double grabPixels = 8;
constexpr double dragPixels = 4;
constexpr int fadeMilliseconds = 180;

double turnBetween(Vec2 from, Vec2 to) {
    return std::atan2(cross(from, to), dot(from, to));
}

} // namespace

Canvas::Canvas(Session& session, QWidget* parent) : QWidget(parent), session_(session) {
    setAccessibleName(tr("Scene"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 200);

    fade_.setStartValue(1.0);
    fade_.setEndValue(0.0);
    fade_.setDuration(fadeMilliseconds);
    connect(&fade_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::aboutToStep, this, &Canvas::startTransition);
    connect(&session, &Session::changed, this, &Canvas::aimCamera);
    connect(&session, &Session::activityChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::litTermChanged, this, &Canvas::redraw);
    connect(&session, &Session::opened, this, [this] {
        gesture_ = Gesture::None;
        fade_.stop();
        stopFreeAxis();
        fit();
    });
}

void Canvas::showRegion(const Aabb& region) {
    region_ = region;
    aimCamera();
}

void Canvas::setCloseUps(bool on) {
    closeUps_ = on;
    aimCamera();
}

void Canvas::aimCamera() {
    camera_.size = size();
    // A shape that is being dragged must stay under the pointer.
    if (region_ && gesture_ == Gesture::None) {
        camera_ = Camera::fitting(*region_, size());
        if (const std::optional<Aabb> closeUp =
                closeUps_ ? closeUpOf(session_.playback()) : std::nullopt) {
            // It may draw back a little too, to make room for an axis beside two large shapes.
            const double farthest = 0.6 * camera_.scale;
            camera_ = Camera::fitting(*closeUp, size());
            camera_.scale = std::max(camera_.scale, farthest);
        }
    }
    redraw();
}

void Canvas::fit() {
    showRegion(regionOfInterest(session_.playback().state()));
}

void Canvas::setOverlays(Overlays overlays) {
    annotations_.overlays = overlays;
    redraw();
}

void Canvas::setMarks(const QList<Mark>& marks) {
    annotations_.marks = marks;
    redraw();
}

void Canvas::setMeasures(const Measures& measures) {
    annotations_.measures = measures;
    gesture_ = Gesture::None;
    redraw();
}

void Canvas::lightCell(const std::optional<Aabb>& cell) {
    annotations_.litCell = cell;
    redraw();
}

bool Canvas::startFreeAxis() {
    const Playback& playback = session_.playback();
    BodyPair pair = playback.inside() != nullptr
                        ? bodiesOf(Focus(playback, *playback.inside()).event())
                        : BodyPair{};
    if (pair.b == noBody) {
        pair.a = playback.selected() != noBody
                     ? playback.selected()
                     : nearestBody(playback.state(), camera_.centre).first;
        pair = ordered(
            pair.a,
            nearestBody(playback.state(), playback.state().poseOf(pair.a).position, pair.a).first);
    }
    annotations_.freeAxis = pair.a == noBody ? std::nullopt : std::optional(FreeAxis{pair});
    redraw();
    return annotations_.freeAxis.has_value();
}

void Canvas::stopFreeAxis() {
    annotations_.freeAxis.reset();
    redraw();
}

bool Canvas::canMoveShapes() const {
    return shapesMovable_ && session_.activity() == Session::Activity::Paused;
}

std::optional<QPointF> Canvas::turnHandle() const {
    const Playback& playback = session_.playback();
    if (!canMoveShapes() || playback.selected() == noBody ||
        playback.state().bodies[playback.selected()].shape.vertices().empty()) {
        return std::nullopt;
    }
    const Body& body = playback.state().bodies[playback.selected()];
    const double top = PlacedShape(body.shape, {}).bounds().max.y;
    return camera_.toScreen(Transform::of(body.pose).toWorld({0, top + camera_.metres(22)}));
}

void Canvas::startTransition() {
    if (transitions_ && isVisible()) {
        fadingPicture_ = picture_;
        fade_.stop();
        fade_.start();
    }
}

void Canvas::redraw() {
    pictureIsStale_ = true;
    update();
    emit redrawn();
}

void Canvas::paintPicture() {
    QList<QRectF> covered;
    for (const QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isVisible()) {
            covered.append(child->geometry());
        }
    }
    const QSize pixels = size() * devicePixelRatioF();
    if (!std::exchange(pictureIsStale_, false) && covered == annotations_.covered &&
        picture_.size() == pixels) {
        return;
    }
    annotations_.covered = covered;
    annotations_.litTerm = session_.litTerm();
    if (picture_.size() != pixels) {
        picture_ = QPixmap(pixels);
    }
    picture_.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&picture_);
    labels_ = paintFigure(painter, session_.playback(), camera_, annotations_);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    paintPicture();
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture_);
    if (const std::optional<QPointF> handle = turnHandle()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme::accent, 1.5));
        painter.setBrush(theme::paper);
        painter.drawEllipse(*handle, 8, 8);
        painter.drawArc(QRectF(*handle - QPointF(4, 4), QSizeF(8, 8)), 0, 270 * 16);
    }
    if (fade_.state() == QAbstractAnimation::Running) {
        painter.setOpacity(fade_.currentValue().toDouble());
        painter.drawPixmap(0, 0, fadingPicture_);
    }
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    aimCamera();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    region_.reset();
    camera_.zoomAt(event->position(), std::pow(1.2, event->angleDelta().y() / notch));
    redraw();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    lastPointer_ = event->position();
    dragged_ = false;
    pressedOnNothing_ = false;
    gesture_ = Gesture::Pan;
    if (event->button() != Qt::LeftButton) {
        return;
    }
    handle_ = annotations_.measures.handleNear(camera_.toWorld(lastPointer_),
                                               camera_.metres(1.5 * grabPixels));
    if (handle_ != nullptr) {
        gesture_ = Gesture::MoveHandle;
        return;
    }
    if (const std::optional<QPointF> handle = turnHandle();
        handle && QLineF(*handle, lastPointer_).length() < 1.5 * grabPixels) {
        gesture_ = Gesture::TurnBody;
        return;
    }
    const auto [body, distance] =
        nearestBody(session_.playback().state(), camera_.toWorld(lastPointer_));
    pressedOnNothing_ = distance > camera_.metres(grabPixels);
    if (!pressedOnNothing_) {
        session_.select(body);
        gesture_ = canMoveShapes() ? Gesture::MoveBody : Gesture::Pan;
    } else if (annotations_.freeAxis) {
        gesture_ = Gesture::TurnAxis;
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    dragged_ = dragged_ || QLineF(lastPointer_, event->position()).length() > dragPixels;
    if (!dragged_ || gesture_ == Gesture::None) {
        return;
    }
    const Vec2 from = camera_.toWorld(std::exchange(lastPointer_, event->position()));
    const Vec2 to = camera_.toWorld(lastPointer_);
    if (gesture_ == Gesture::Pan) {
        region_.reset();
        camera_.centre += from - to;
    } else if (gesture_ == Gesture::MoveHandle) {
        *handle_ = to;
    } else if (std::optional<FreeAxis>& axis = annotations_.freeAxis;
               gesture_ == Gesture::TurnAxis && axis) {
        const WorldState& world = session_.playback().state();
        const Vec2 pivot =
            midpoint(world.poseOf(axis->pair.a).position, world.poseOf(axis->pair.b).position);
        axis->angle += turnBetween(from - pivot, to - pivot);
    } else if (canMoveShapes() && session_.playback().selected() != noBody) {
        dragBody(from, to);
    }
    redraw();
}

void Canvas::dragBody(Vec2 from, Vec2 to) {
    const BodyId id = session_.playback().selected();
    Body body = session_.playback().editable().bodies[id];
    if (gesture_ == Gesture::TurnBody) {
        body.pose.angle += turnBetween(from - body.pose.position, to - body.pose.position);
    } else {
        body.pose.position += to - from;
    }
    session_.apply(BodyEdit{id, body});
}

void Canvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
    gesture_ = Gesture::None;
    if (pressedOnNothing_ && !dragged_) {
        session_.select(noBody);
    }
}

} // namespace impulselab
