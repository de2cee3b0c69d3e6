#include "gui/course/handle_tool.h"

#include "gui/canvas/overlays/velocity_arrows.h"
#include "gui/text/words.h"
#include "lessons/text/number_text.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace impulselab {

HandleTool::HandleTool(const Session& session, PageRun& run,
                       std::function<void(const Draggable&, const PropertyValue&)> change,
                       std::function<void()> settle)
    : session_(session), run_(run), handles_(run.page().handles), change_(std::move(change)),
      settle_(std::move(settle)) {}

ArrowScale HandleTool::velocityScaleIn(const Camera& camera) const {
    return pressedScale_.value_or(
        ArrowScale::fitting(playingSpeedLimit(camera, session_.playback()), camera));
}

Vec2 HandleTool::placeOf(const Draggable& handle, const Camera& camera) const {
    if (handle.body == noBody) {
        return std::get<Vec2>(run_.valueOf(handle));
    }
    const Body& body = run_.start().bodies[handle.body];
    if (handle.kind == Draggable::Kind::Turn) {
        return turnHandleOf(body, camera)
            .value_or(Transform::of(body.pose).toWorld({0, camera.metres(40)}));
    }
    return body.pose.position + (handle.kind == Draggable::Kind::Velocity
                                     ? velocityScaleIn(camera)(body.velocity.linear)
                                     : Vec2());
}

bool HandleTool::press(const Pointer& pointer) {
    const BodyId under = pointer.bodyIn(run_.start());
    const auto isNear = [&](const Draggable& handle) {
        return length(placeOf(handle, pointer.camera) - pointer.at) <= 1.5 * pointer.reach();
    };
    // A velocity of zero lies on its body's own handle, and the body can be grabbed elsewhere.
    auto found = std::ranges::find_if(handles_, [&](const Draggable& handle) {
        return handle.kind == Draggable::Kind::Velocity && isNear(handle);
    });
    if (found == handles_.end()) {
        found = std::ranges::find_if(handles_, isNear);
    }
    if (found == handles_.end() && under != noBody) {
        found = std::ranges::find_if(handles_, [under](const Draggable& handle) {
            return handle.kind == Draggable::Kind::Place && handle.body == under;
        });
    }
    if (found == handles_.end()) {
        return false;
    }
    current_ = static_cast<std::size_t>(found - handles_.begin());
    usesKeys_ = false;
    pressedAt_ = pointer.at;
    pressedValue_ = run_.valueOf(*found);
    pressedScale_ = velocityScaleIn(pointer.camera);
    return true;
}

void HandleTool::drag(const Pointer& pointer) {
    const Draggable& handle = handles_[current_];
    const Vec2 centre = handle.body == noBody ? Vec2() : run_.start().poseOf(handle.body).position;
    shift(handle, pressedValue_,
          {pointer.at - pressedAt_, turnBetween(pressedAt_ - centre, pointer.at - centre)},
          pointer.camera);
}

void HandleTool::release(const Pointer& /*pointer*/) {
    pressedScale_.reset();
    settle_();
}

/// Values go in round steps of about two pixels, so that the student can hit round numbers.
void HandleTool::shift(const Draggable& handle, const PropertyValue& from, const Pose& by,
                       const Camera& camera) {
    if (handle.kind == Draggable::Kind::Turn) {
        change_(handle,
                std::remainder(
                    std::round(std::get<double>(from) + by.angle * 180 / std::numbers::pi), 360));
        return;
    }
    const double metresPerUnit =
        handle.kind == Draggable::Kind::Velocity ? velocityScaleIn(camera).metresPerUnit : 1;
    const double step = roundNumberBelow(camera.metres(4) / metresPerUnit);
    const Vec2 value = std::get<Vec2>(from) + by.position / metresPerUnit;
    change_(handle, Vec2{roundedTo(std::round(value.x / step) * step, 9),
                         roundedTo(std::round(value.y / step) * step, 9)});
}

bool HandleTool::key(const QKeyEvent& event, const Camera& camera) {
    if (isEnter(event)) {
        current_ = (current_ + 1) % handles_.size();
    } else if (std::optional<Pose> nudge = nudgeFor(event, camera)) {
        constexpr double degree = std::numbers::pi / 180;
        const Vec2 way = normalized(nudge->position, {});
        const double pixels = event.modifiers().testFlag(Qt::ControlModifier) ? 4 : 16;
        shift(handles_[current_], run_.valueOf(handles_[current_]),
              {camera.metres(pixels) * way, nudge->angle + (way.y - way.x) * degree * pixels / 4},
              camera);
        settle_();
    } else {
        return false;
    }
    usesKeys_ = true;
    return true;
}

void HandleTool::paint(Sketch& sketch) const {
    const Ink ink{theme::accent(), 1.2};
    sketch.legend(Glyph::None, {},
                  usesKeys_ && handles_.size() > 1
                      ? Words::tr("Enter picks the next handle")
                      : Words::tr("Drag a handle, or press Shift and an arrow key"));
    for (const Draggable& handle : handles_) {
        const Vec2 at = placeOf(handle, sketch.camera());
        if (handle.body != noBody) {
            const Body& body = run_.start().bodies[handle.body];
            if (session_.playback().state().steps > 0) {
                sketch.shape(body.shape, body.pose, ink.faint().dashed());
            }
            sketch.line(body.pose.position, at,
                        handle.kind == Draggable::Kind::Velocity ? velocityInk().faint().dashed()
                                                                 : ink.faint());
        }
        if (handle.kind == Draggable::Kind::Velocity && session_.playback().state().steps > 0) {
            sketch.label(at, Words::tr("starting velocity"), velocityInk().colour);
        }
        if (usesKeys_ && &handle == &handles_[current_]) {
            sketch.dot(at, {theme::spotlight()}, 14);
        }
        constexpr std::array looks{HandleLook::Square, HandleLook::Velocity, HandleLook::Turn};
        drawHandle(sketch, at, looks[static_cast<std::size_t>(handle.kind)]);
    }
}

} // namespace impulselab
