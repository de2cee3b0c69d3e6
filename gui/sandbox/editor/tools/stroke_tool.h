#pragma once

#include "gui/sandbox/editor/editor.h"

#include <functional>
#include <optional>
#include <utility>

namespace impulselab {

/// A tool that makes something from one drag, or from a click.
class StrokeTool : public Tool {
public:
    /// `done` is called each time something has been made.
    StrokeTool(Editor& editor, std::function<void()> done)
        : editor_(editor), done_(std::move(done)) {}

    bool press(const Pointer& pointer) override {
        stroke_ = {pointer, pointer};
        return true;
    }

    void drag(const Pointer& pointer) override {
        if (stroke_) {
            stroke_->end = pointer;
            preview(*stroke_);
        }
    }

    void release(const Pointer& /*pointer*/) override {
        if (const std::optional<Stroke> stroke = std::exchange(stroke_, std::nullopt);
            stroke && make(*stroke)) {
            done_();
        }
    }

    void forget() override { stroke_.reset(); }

    void paint(Sketch& sketch) const override {
        if (stroke_) {
            draw(sketch, *stroke_);
        }
    }

protected:
    struct Stroke {
        Pointer start;
        Pointer end;

        bool isClick() const { return start.at == end.at; }
    };

    virtual bool make(const Stroke& stroke) = 0;
    virtual void preview(const Stroke& /*stroke*/) {}
    virtual void draw(Sketch& /*sketch*/, const Stroke& /*stroke*/) const {}

    Editor& editor() const { return editor_; }
    const WorldState& world() const { return editor_.session().playback().state(); }
    Vec2 snapped(const Pointer& pointer) const {
        return editor_.snapping().point(pointer.at, pointer);
    }
    static Ink ink() { return {theme::accent(), 2}; }

private:
    Editor& editor_;
    std::function<void()> done_;
    std::optional<Stroke> stroke_;
};

} // namespace impulselab
