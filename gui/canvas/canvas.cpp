#include "gui/canvas/canvas.h"

#include "engine/dynamics/queries.h"
#include "engine/playback/event_facts.h"
#include "gui/access/scene_text.h"
#include "gui/canvas/focus.h"
#include "gui/canvas/framing.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace impulselab {
namespace {

constexpr double dragPixels = 4;
constexpr int fadeMilliseconds = 180;

} // namespace

Canvas::Canvas(Session& session, QWidget* parent) : QWidget(parent), session_(session) {
    setAccessibleName(tr("Scene"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 200);
    setMouseTracking(true);

    fade_.setStartValue(1.0);
    fade_.setEndValue(0.0);
    fade_.setDuration(fadeMilliseconds);
    connect(&fade_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::aboutToStep, this, &Canvas::startTransition);
    connect(&session, &Session::changed, this, &Canvas::aimCamera);
    connect(&session, &Session::activityChanged, this, &Canvas::redraw);
    connect(&session, &Session::bodiesChanged, this, &Canvas::stopFreeAxis);
    connect(&session, &Session::litTermChanged, this, &Canvas::redraw);
    connect(&session, &Session::opened, this, [this] {
        gesture_ = Gesture::None;
        fade_.stop();
        fit();
    });
    connect(&session, &Session::changed, this, &Canvas::describe);
    connect(&session, &Session::activityChanged, this, &Canvas::describe);
    followLook(this, [this] { aimCamera(); });
}

/// A screen reader could not keep up with a run that plays.
void Canvas::describe() {
    setAccessibleDescription(session_.activity() == Session::Activity::Playing
                                 ? tr("Playing.")
                                 : describeScene(session_.playback()));
}

QPointF Canvas::placeOf(const QSinglePointEvent& event) const {
    return event.position() / magnificationOf(*this);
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
    camera_.size = QSizeF(size()) / magnificationOf(*this);
    // A shape that is being dragged must stay under the pointer.
    if (region_ && gesture_ == Gesture::None) {
        camera_ = cameraOn(*region_, camera_.size,
                           closeUps_ ? closeUpOf(session_.playback()) : std::nullopt);
    }
    redraw();
}

void Canvas::fit() {
    showRegion(regionOfInterest(session_.playback().state()));
}

void Canvas::arrangeFor(const Page& page) {
    setOverlays(page.overlays);
    setMarks(page.marks, page.drawings);
    setCloseUps(page.closeUps);
    if (page.view) {
        showRegion(*page.view);
    }
}

void Canvas::setOverlays(Overlays overlays) {
    annotations_.overlays = overlays;
    redraw();
}

void Canvas::pointAt(const Pointed& pointed) {
    annotations_.pointed = pointed;
    redraw();
}

void Canvas::setMarks(const QList<Mark>& marks, const std::vector<Drawing>& drawings) {
    annotations_.marks = marks;
    annotations_.drawings = drawings;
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

void Canvas::setTool(Tool* tool) {
    if (std::exchange(tool_, tool) == tool) {
        return;
    }
    if (tool == nullptr) {
        gesture_ = Gesture::None;
    }
    annotations_.tool = tool;
    setCursor(tool != nullptr ? tool->cursor() : Qt::ArrowCursor);
    redraw();
}

void Canvas::startTransition() {
    if (transitions_ && isVisible()) {
        paintPicture();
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

QList<QRectF> Canvas::coveredAreas() const {
    const double magnification = magnificationOf(*this);
    QList<QRectF> covered;
    for (const QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isVisible() && !child->testAttribute(Qt::WA_TransparentForMouseEvents)) {
            covered.append(
                {QPointF(child->pos()) / magnification, QSizeF(child->size()) / magnification});
        }
    }
    return covered;
}

void Canvas::paintOn(QPaintDevice& device) {
    annotations_.covered = coveredAreas();
    annotations_.litTerm = session_.litTerm();
    QPainter painter(&device);
    painter.scale(magnificationOf(*this), magnificationOf(*this));
    labels_ = paintFigure(painter, session_.playback(), camera_, annotations_);
}

void Canvas::paintPicture() {
    const QSize pixels = size() * devicePixelRatioF();
    if (!std::exchange(pictureIsStale_, false) && coveredAreas() == annotations_.covered &&
        picture_.size() == pixels) {
        return;
    }
    if (picture_.size() != pixels) {
        picture_ = QPixmap(pixels);
    }
    picture_.setDevicePixelRatio(devicePixelRatioF());
    paintOn(picture_);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    if (session_.activity() == Session::Activity::Playing) {
        paintOn(*this); // No frame is shown twice, so none is kept.
        return;
    }
    paintPicture();
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture_);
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
    camera_.zoomAt(placeOf(*event), std::pow(1.2, event->angleDelta().y() / notch));
    redraw();
}

Pointer Canvas::pointerOf(const QMouseEvent& event) const {
    return {camera_.toWorld(placeOf(event)), camera_, event.modifiers()};
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (gesture_ == Gesture::UseTool && event->button() != Qt::LeftButton) {
        return;
    }
    lastPointer_ = placeOf(*event);
    dragged_ = false;
    pressedOnNothing_ = false;
    gesture_ = Gesture::Pan;
    if (event->button() != Qt::LeftButton) {
        return;
    }
    const Pointer pointer = pointerOf(*event);
    handle_ = annotations_.measures.handleNear(pointer.at, 1.5 * pointer.reach());
    toolInUse_ = tool_;
    if (handle_ != nullptr) {
        gesture_ = Gesture::MoveHandle;
    } else if (toolInUse_ != nullptr && toolInUse_->press(pointer)) {
        gesture_ = Gesture::UseTool;
        redraw();
    } else if (const BodyId body = pointer.bodyIn(session_.playback().state()); body != noBody) {
        session_.select(body);
    } else {
        pressedOnNothing_ = true;
        gesture_ = annotations_.freeAxis ? Gesture::TurnAxis : Gesture::Pan;
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (gesture_ == Gesture::None) {
        if (tool_ != nullptr && tool_->hover(pointerOf(*event))) {
            redraw();
        }
        return;
    }
    dragged_ = dragged_ || QLineF(lastPointer_, placeOf(*event)).length() > dragPixels;
    if (!dragged_) {
        return;
    }
    const Vec2 from = camera_.toWorld(std::exchange(lastPointer_, placeOf(*event)));
    const Vec2 to = camera_.toWorld(lastPointer_);
    if (gesture_ == Gesture::Pan) {
        region_.reset();
        camera_.centre += from - to;
    } else if (gesture_ == Gesture::MoveHandle) {
        *handle_ = to;
    } else if (gesture_ == Gesture::UseTool) {
        toolInUse_->drag(pointerOf(*event));
    } else if (std::optional<FreeAxis>& axis = annotations_.freeAxis) {
        const WorldState& world = session_.playback().state();
        const Vec2 pivot =
            midpoint(world.poseOf(axis->pair.a).position, world.poseOf(axis->pair.b).position);
        axis->angle += turnBetween(from - pivot, to - pivot);
    }
    redraw();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (gesture_ == Gesture::UseTool && event->button() != Qt::LeftButton) {
        return;
    }
    if (std::exchange(gesture_, Gesture::None) == Gesture::UseTool) {
        toolInUse_->release(pointerOf(*event));
        redraw();
    } else if (std::exchange(pressedOnNothing_, false) && !dragged_) {
        session_.select(noBody);
    }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (tool_ != nullptr && tool_->doubleClick(pointerOf(*event))) {
        redraw();
    } else {
        mousePressEvent(event);
    }
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_BracketLeft || event->key() == Qt::Key_BracketRight) {
        selectNeighbour(event->key() == Qt::Key_BracketLeft ? -1 : 1);
    } else if (tool_ != nullptr && gesture_ == Gesture::None && tool_->key(*event, camera_)) {
        redraw();
    } else if (!steer(*event)) {
        QWidget::keyPressEvent(event);
    }
}

/// Zooms or pans, if that is what the key is for.
bool Canvas::steer(const QKeyEvent& event) {
    const std::map<int, double> zooms{
        {Qt::Key_Plus, 1.2}, {Qt::Key_Equal, 1.2}, {Qt::Key_Minus, 1 / 1.2}};
    const std::map<int, Vec2> pans{{Qt::Key_Left, {-1, 0}},
                                   {Qt::Key_Right, {1, 0}},
                                   {Qt::Key_Down, {0, -1}},
                                   {Qt::Key_Up, {0, 1}}};
    if (zooms.contains(event.key())) {
        camera_.zoomAt(camera_.toScreen(camera_.centre), zooms.at(event.key()));
    } else if (pans.contains(event.key()) && event.modifiers().testFlag(Qt::ControlModifier)) {
        camera_.centre += camera_.metres(40) * pans.at(event.key());
    } else {
        return false;
    }
    region_.reset();
    redraw();
    return true;
}

/// The round goes through "nothing" too.
void Canvas::selectNeighbour(int offset) {
    const int places = session_.playback().state().firstWall() + 1;
    session_.select((session_.playback().selected() + 1 + offset + places) % places - 1);
}

} // namespace impulselab
