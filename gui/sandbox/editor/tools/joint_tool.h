#pragma once

#include "gui/sandbox/editor/tools/stroke_tool.h"

#include <functional>

namespace impulselab {

/// A rod or a spring is dragged from end to end, and a hinge is clicked. An end on no body is fixed
/// to the world.
class JointTool : public StrokeTool {
public:
    JointTool(Editor& editor, const std::function<void()>& done, JointKind kind)
        : StrokeTool(editor, done), kind_(kind) {}

private:
    struct End {
        BodyId body;
        Vec2 at;
    };

    bool make(const Stroke& stroke) override;
    void draw(Sketch& sketch, const Stroke& stroke) const override;
    End endAt(const Pointer& pointer) const;

    JointKind kind_;
};

} // namespace impulselab
