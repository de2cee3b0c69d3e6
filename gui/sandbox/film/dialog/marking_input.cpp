#include "gui/sandbox/film/dialog/marking_view.h"

#include "gui/canvas/tool.h"
#include "gui/widgets/screen_reader.h"

#include <QMouseEvent>
#include <QWheelEvent>

// What the mouse and the keys do in the picture of a film.

namespace impulselab {

bool MarkingView::canMark() const {
    return tracking_.stage() != FilmTracking::Stage::Reading &&
           tracking_.stage() != FilmTracking::Stage::ChoosingPart;
}

void MarkingView::clickOn(Vec2 place) {
    if (!canMark() || withinPicture(place) != place) {
        return;
    }
    if (tool_ == MarkingTool::CorrectMark) {
        tracking_.placeMark(thing(), frame_, place);
    } else if (tool_ == MarkingTool::PointOut) {
        const std::vector<MarkedThing>& things = tracking_.markings().things;
        const int clicked = thing();
        if (things.size() == 2 && !things[1 - clicked].click) {
            chooseThing(1 - clicked);
        }
        tracking_.pointOut(clicked, {place, frame_});
    }
}

void MarkingView::removeMark() {
    emit touched();
    tracking_.removeMark(thing(), frame_);
}

/// Returns the way from the place to the mark, and chooses that mark's cart.
std::optional<Vec2> MarkingView::grabMarkNear(Vec2 place) {
    const std::vector<MarkedThing>& things = tracking_.markings().things;
    for (int i = 0; i < std::ssize(things); ++i) {
        const double reach = std::max(camera().metres(12), things[i].track.diameter / 2);
        if (const std::optional<Vec2> mark = tracking_.markOf(i, frame_);
            mark && length(*mark - place) <= reach) {
            chooseThing(i);
            return *mark - place;
        }
    }
    return std::nullopt;
}

void MarkingView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    if (tracking_.video()) {
        zoomBy(std::pow(1.25, event->angleDelta().y() / notch), placeAt(event->position()));
    }
}

void MarkingView::mousePressEvent(QMouseEvent* event) {
    if (!tracking_.video() || press_) {
        return;
    }
    Press press{event->position(), placeAt(event->position()), event->button() == Qt::LeftButton};
    if (press.isLeft) {
        crosshair_.reset();
        rulerStart_.reset();
        tracking_.finishEdit();
        emit touched();
        press.toMark = tool_ == MarkingTool::CorrectMark ? grabMarkNear(press.place) : std::nullopt;
    }
    press_ = press;
}

void MarkingView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double pixelsOfTremor = 4;
    if (!press_) {
        return;
    }
    Press& press = *press_;
    press.hasMoved =
        press.hasMoved || (event->position() - press.at).manhattanLength() > pixelsOfTremor;
    if (!press.hasMoved) {
        return;
    }
    const Vec2 place = placeAt(event->position());
    if (press.toMark) {
        tracking_.placeMark(thing(), frame_, withinPicture(place + *press.toMark));
    } else if (press.isLeft && isMeasuring()) {
        tracking_.setRuler({steadied(withinPicture(press.place)), steadied(withinPicture(place))});
    } else {
        centre_ = camera().centre + press.place - place;
        update();
    }
}

void MarkingView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<Press> press = std::exchange(press_, {});
    if (!press || !press->isLeft) {
        return;
    }
    if (!press->hasMoved) {
        clickOn(press->place);
    } else if (isMeasuring()) {
        emit lengthDrawn();
    }
    tracking_.finishEdit();
}

/// The crosshair, or else the mark of the nearest frame that has one, or else the middle of the
/// view.
Vec2 MarkingView::placeOfKeys() const {
    if (crosshair_) {
        return *crosshair_;
    }
    const std::map<int, Vec2>& marks = tracking_.markings().things.at(thing()).track.marks;
    const auto nearest = std::ranges::min_element(
        marks, {}, [this](const auto& mark) { return std::abs(mark.first - frame_); });
    return nearest == marks.end() ? camera().centre : nearest->second;
}

void MarkingView::useArrow(Vec2 way, Qt::KeyboardModifiers keys) {
    const Camera view = camera();
    update();
    if (!keys.testFlag(Qt::ShiftModifier)) {
        centre_ = view.centre + view.metres(60) * way;
        return;
    }
    emit touched();
    const double pixels = keys.testFlag(Qt::ControlModifier) ? 20 : 1;
    const Vec2 place = withinPicture(placeOfKeys() + view.metres(pixels) * way);
    keepInView(place);
    if (tool_ == MarkingTool::CorrectMark) {
        tracking_.placeMark(thing(), frame_, place);
    } else if (canMark()) {
        crosshair_ = place;
    }
    if (rulerStart_) {
        tracking_.setRuler({*rulerStart_, steadied(place)});
    }
    announce(*this, tr("%1 pixels across, %2 up").arg(qRound(place.x)).arg(qRound(place.y)));
}

void MarkingView::pressCrosshair(Vec2 place) {
    emit touched();
    update();
    if (isMeasuring() && !rulerStart_) {
        tracking_.finishEdit();
        rulerStart_ = steadied(place);
        tracking_.setRuler({steadied(place), steadied(place)});
        return;
    }
    crosshair_.reset();
    if (std::exchange(rulerStart_, {})) {
        emit lengthDrawn();
    } else {
        clickOn(place);
    }
}

bool MarkingView::useKey(const QKeyEvent& event) {
    constexpr double zoomOfKey = 1.5;
    if (!tracking_.video()) {
        return false;
    }
    const int key = event.key();
    if (const std::optional<Vec2> way = wayOfArrow(event);
        way && event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        useArrow(*way, event.modifiers());
    } else if (isEnter(event) && crosshair_) {
        pressCrosshair(*crosshair_);
    } else if (key == Qt::Key_Escape && (crosshair_ || tool_ != MarkingTool::PointOut)) {
        setTool(MarkingTool::PointOut);
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        removeMark();
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 1 / zoomOfKey : zoomOfKey, placeOfKeys());
        keepInView(placeOfKeys());
    } else if (key == Qt::Key_F) {
        zoomToFit();
    } else if (const int turn = turnOfBracket(event); turn != 0) {
        chooseThing(turn > 0 ? 1 : 0);
    } else if (key >= Qt::Key_1 && key <= Qt::Key_3 && canMark()) {
        setTool(static_cast<MarkingTool>(key - Qt::Key_1));
    } else {
        return false;
    }
    return true;
}

} // namespace impulselab
