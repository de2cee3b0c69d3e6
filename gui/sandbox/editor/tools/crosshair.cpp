#include "gui/sandbox/editor/tools/crosshair.h"

#include "gui/text/words.h"

#include <QUndoStack>

namespace impulselab {

void Crosshair::serve(Tool& tool) {
    if (tool_ != nullptr) {
        tool_->forget();
    }
    tool_ = &tool;
    at_.reset();
    visited_ = editor_.draft().selection.lead();
    isPressed_ = false;
}

bool Crosshair::press(const Pointer& pointer) {
    at_.reset();
    isPressed_ = false;
    return tool_->press(pointer);
}

bool Crosshair::key(const QKeyEvent& event, const Camera& camera) {
    if (!at_ && tool_->key(event, camera)) {
        return true;
    }
    const int bodies = world().firstWall();
    if (const std::optional<Vec2> way = wayOfArrow(event);
        way && !event.modifiers().testFlag(Qt::ControlModifier)) {
        const bool isFar = event.modifiers().testFlag(Qt::ShiftModifier);
        moveTo(pointerIn(camera).at + (isFar ? camera.gridSpacing() : fineGridStep(camera)) * *way,
               camera);
    } else if (const int turn = turnOfBracket(event); turn != 0 && bodies > 0) {
        visited_ = (std::max(visited_ + turn, -1) + bodies) % bodies;
        moveTo(world().poseOf(visited_).position, camera);
    } else if (isEnter(event)) {
        click(camera);
    } else {
        return false;
    }
    return true;
}

/// It starts on the selected body, or else in the middle of the view.
Pointer Crosshair::pointerIn(const Camera& camera) const {
    const Pointer middle{camera.centre, camera, {}};
    const BodyId selected = editor_.draft().selection.lead();
    const Vec2 start = selected != noBody ? world().poseOf(selected).position
                                          : editor_.snapping().point(middle.at, middle);
    return {at_.value_or(tidy(start)), camera, {}};
}

void Crosshair::moveTo(Vec2 place, const Camera& camera) {
    at_ = tidy(place);
    const Pointer pointer = pointerIn(camera);
    if (isPressed_) {
        tool_->drag(pointer);
    } else {
        tool_->hover(pointer);
    }
    sayWhere(pointer);
}

void Crosshair::click(const Camera& camera) {
    const Pointer pointer = pointerIn(camera);
    at_ = pointer.at;
    const bool letsGo = std::exchange(isPressed_, !isPressed_ && tool_->isDragged());
    const QUndoStack& history = editor_.document().history();
    const int entries = history.index();
    // The tool speaks last, since it may have to say why it made nothing.
    if (letsGo) {
        editor_.session().notices().post({});
        tool_->release(pointer);
    } else {
        sayWhere(pointer);
        tool_->press(pointer);
    }
    if (history.index() != entries) {
        editor_.session().notices().post(Words::tr("Done: %1.").arg(history.undoText()));
    }
}

void Crosshair::sayWhere(const Pointer& pointer) const {
    QString place = formatVector(pointer.at, "m");
    if (const BodyId body = pointer.bodyIn(world()); body != noBody) {
        place =
            Words::tr("%1, on %2").arg(place, nameOf(body, editor_.session().playback().names()));
    }
    const QString toPress = tool_->isDragged()
                                ? Words::tr("%1. Enter starts here.")
                                : Words::tr("%1. Enter places a corner; twice, the last.");
    editor_.session().notices().post(
        (isPressed_ ? Words::tr("%1. Enter ends here.") : toPress).arg(place));
}

void Crosshair::paint(Sketch& sketch) const {
    tool_->paint(sketch);
    if (at_) {
        for (const Vec2 arm : {Vec2{sketch.metres(12), 0}, Vec2{0, sketch.metres(12)}}) {
            sketch.line(*at_ - arm, *at_ + arm, {theme::ink(), 1.5});
        }
    }
}

} // namespace impulselab
