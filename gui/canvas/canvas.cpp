#include "gui/canvas/canvas.h"

#include "engine/dynamics/queries.h"
#include "engine/playback/event_facts.h"
#include "gui/canvas/framing.h"
#include "gui/canvas/subject.h"
#include "gui/session/focus.h"
#include "gui/session/scene_text.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"
#include "gui/widgets/screen_reader.h"

#include <QPainter>
#include <QShortcut>

namespace impulselab {
namespace {

constexpr int fadeMilliseconds = 180;

} // namespace

Canvas::Canvas(Session& session, QWidget* parent) : QWidget(parent), session_(session) {
    readAsPicture(*this);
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
    connect(&session, &Session::opened, this, [this] {
        gesture_ = Gesture::None;
        annotations_.measures = {};
        fade_.stop();
        fit();
    });
    connect(&session, &Session::changed, this, &Canvas::describe);
    connect(&session, &Session::zeroOfPotentialMoved, this, &Canvas::redraw);
    connect(&session, &Session::activityChanged, this, &Canvas::describe);
    new QShortcut(Qt::Key_T, this, this, &Canvas::pressStopwatch);
    followLook(this, [this] { aimCamera(); });
}

/// A screen reader could not keep up with a run that plays.
void Canvas::describe() {
    const QString now = session_.activity() == Session::Activity::Playing
                            ? tr("Playing.")
                            : describeScene(session_.playback());
    if (now != accessibleDescription()) {
        setAccessibleDescription(now);
        if (!hasFocus()) { // With it, the new description is read.
            announce(*this, sentenceAtCursor(session_.playback()));
        }
    }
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
    camera_.size = QSizeF(size()) / magnificationOfScene(*this);
    followTrails();
    followForInstruments();
    // A shape that is being dragged must stay under the pointer.
    if (gesture_ != Gesture::UseTool) {
        const Vec2 travel = session_.playback().travelOfFrame();
        camera_.centre += travel - std::exchange(travelOfFrame_, travel);
    }
    if (region_ && gesture_ == Gesture::None) {
        const Aabb region = region_->shifted(travelOfFrame_);
        camera_ =
            cameraFor(session_.playback(), region, camera_.size, closeUps_, annotations_.overlays);
    }
    redraw();
}

/// Those in a moving frame are recorded only when they are wanted.
void Canvas::followTrails() {
    constexpr BodyId mostTrails = 32;
    const Playback& playback = session_.playback();
    if (playback.frame().isGround() || !annotations_.overlays.testFlag(Overlay::Trails)) {
        return;
    }
    for (BodyId id = 0; id < std::min(playback.state().bodyCount(), mostTrails); ++id) {
        for (const char* axis : {"x", "y"}) {
            if (playback.state().isDynamic(id)) {
                session_.series(playback.frame().expressionFor(id, axis, playback.names()));
            }
        }
    }
}

/// In a crowd, only the first few bodies are recorded unasked.
void Canvas::followForInstruments() {
    const Playback& playback = session_.playback();
    if (annotations_.measures.instruments != Instruments{} && playback.selected() != noBody) {
        for (const BodyQuantity& column : bodyColumns()) {
            session_.series(playback.names()[playback.selected()] + '.' + std::string(column.name));
        }
    }
}

void Canvas::pressStopwatch() {
    if (std::optional<Stopwatch>& stopwatch = annotations_.measures.instruments.stopwatch) {
        stopwatch->press(session_.playback().state().time);
        redraw();
    }
}

/// From now on the user aims it.
void Canvas::takeCamera() {
    region_.reset();
    camera_.triptych = Triptych::None;
}

void Canvas::fit() {
    const Aabb bodies = regionOfInterest(session_.playback().state());
    const Aabb all = annotations_.footage ? merged(bodies, footage_->region()) : bodies;
    showRegion(all.shifted(-session_.playback().travelOfFrame()));
}

void Canvas::arrangeFor(const Page& page) {
    setOverlays(page.overlays);
    setMarks(page.marks, page.drawings);
    setMeasures({.instruments = page.instruments});
    setCloseUps(page.closeUps);
    if (page.view) {
        showRegion(*page.view);
    }
}

void Canvas::setOverlays(Overlays overlays) {
    annotations_.overlays = overlays;
    aimCamera();
}

void Canvas::lightTerm(const std::string& name) {
    annotations_.litTerm = name;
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
    followForInstruments();
    redraw();
}

void Canvas::shareScalesWith(const PhaseRange& rangeOfOtherRun) {
    if (std::exchange(annotations_.rangeOfOtherRun, rangeOfOtherRun) != rangeOfOtherRun) {
        redraw();
    }
}

void Canvas::lightCell(const std::optional<Aabb>& cell) {
    annotations_.litCell = cell;
    redraw();
}

void Canvas::setCaption(const QString& caption) {
    annotations_.caption = caption;
    redraw();
}

void Canvas::setFootage(std::shared_ptr<const Footage> footage) {
    footage_ = std::move(footage);
    hideFilm(hidesFilm_);
}

void Canvas::hideFilm(bool hidden) {
    hidesFilm_ = hidden;
    annotations_.footage = hidden ? nullptr : footage_;
    redraw();
    emit filmChanged();
}

bool Canvas::startFreeAxis() {
    const Playback& playback = session_.playback();
    BodyPair pair = playback.inside() != nullptr
                        ? bodiesOf(Focus(playback, *playback.inside()).event())
                        : BodyPair{};
    if (pair.b == noBody) {
        pair = pairAround(playback, camera_.centre);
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
    const double magnification = magnificationOfScene(*this);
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
    QPainter painter(&device);
    painter.scale(magnificationOfScene(*this), magnificationOfScene(*this));
    lettering_ = paintFigure(painter, session_.playback(), camera_, annotations_);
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

} // namespace impulselab
