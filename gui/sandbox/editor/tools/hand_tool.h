#pragma once

#include "gui/sandbox/editor/editor.h"

#include <optional>

class QKeyEvent;

namespace impulselab {

/// Changes the run: holds and throws a body while it plays, and moves or turns one while paused.
class HandTool : public Tool {
public:
    explicit HandTool(Editor& editor) : editor_(editor) {}

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool hover(const Pointer& pointer) override;
    bool key(const QKeyEvent& event, const Camera& camera) override;
    void paint(Sketch& sketch) const override;
    Qt::CursorShape cursor() const override { return Qt::OpenHandCursor; }

private:
    enum class Grip : std::uint8_t { None, Hold, Move, Turn };

    std::optional<Vec2> turnHandle(const Camera& camera) const;
    void moveSelected(const Pose& by);

    Editor& editor_;
    Grip grip_ = Grip::None;
    Vec2 pointerAt_;
    Vec2 toCentre_;
    bool isPointedAt_ = false; ///< The selected body is, or the air around it.
};

} // namespace impulselab
