#pragma once

#include "gui/sandbox/editor/forms/scatter.h"
#include "gui/sandbox/editor/tools/stroke_tool.h"

#include <functional>

class QKeyEvent;

namespace impulselab {

/// Draws a point, a circle or an arc from its centre, a box from corner to corner, or a slope along
/// its top.
class ShapeTool : public StrokeTool {
public:
    enum class Kind : std::uint8_t { Point, Circle, Box, Slope, Bowl, Ring, Loop };

    ShapeTool(Editor& editor, const std::function<void()>& done, Kind kind)
        : StrokeTool(editor, done), kind_(kind) {}

private:
    bool make(const Stroke& stroke) override;
    void draw(Sketch& sketch, const Stroke& stroke) const override;
    BodySpec bodyFor(const Stroke& stroke) const;
    std::vector<BodySpec> partsOf(const BodySpec& body) const;

    Kind kind_;
};

/// Takes a click for each corner.
class PolygonTool : public Tool {
public:
    PolygonTool(Editor& editor, std::function<void()> done)
        : editor_(editor), done_(std::move(done)) {}

    bool press(const Pointer& pointer) override;
    bool hover(const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    bool key(const QKeyEvent& event, const Camera& camera) override;
    void paint(Sketch& sketch) const override;
    bool isDragged() const override { return false; }
    void forget() override { corners_.clear(); }

private:
    void finish();

    Editor& editor_;
    std::function<void()> done_;
    std::vector<Vec2> corners_;
    Vec2 next_;
};

/// Fills a rectangle with bodies.
class ScatterTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

    Scatter& options() { return options_; }

private:
    bool make(const Stroke& stroke) override;
    void draw(Sketch& sketch, const Stroke& stroke) const override;
    static Aabb regionOf(const Stroke& stroke);

    Scatter options_;
};

} // namespace impulselab
