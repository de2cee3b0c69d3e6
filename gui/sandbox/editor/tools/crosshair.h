#pragma once

#include "gui/sandbox/editor/editor.h"

#include <optional>

namespace impulselab {

/// Lets the keys stand in for the mouse, with any tool that draws. The arrows move a crosshair, the
/// brackets take it to a body, and Enter presses and lets go.
class Crosshair : public Tool {
public:
    explicit Crosshair(Editor& editor) : editor_(editor) {}

    /// The crosshair appears with the first of its keys.
    void serve(Tool& tool);

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { tool_->drag(pointer); }
    void release(const Pointer& pointer) override { tool_->release(pointer); }
    bool hover(const Pointer& pointer) override { return !at_ && tool_->hover(pointer); }
    bool doubleClick(const Pointer& pointer) override { return tool_->doubleClick(pointer); }
    bool takesArrows() const override { return true; }
    bool key(const QKeyEvent& event, const Camera& camera) override;
    void paint(Sketch& sketch) const override;

private:
    const WorldState& world() const { return editor_.session().playback().state(); }
    Pointer pointerIn(const Camera& camera) const;
    void moveTo(Vec2 place, const Camera& camera);
    void click(const Camera& camera);
    void sayWhere(const Pointer& pointer) const;

    Editor& editor_;
    Tool* tool_ = nullptr;
    std::optional<Vec2> at_;
    BodyId visited_ = noBody;
    bool isPressed_ = false;
};

} // namespace impulselab
