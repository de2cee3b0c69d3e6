#pragma once

#include "gui/sandbox/editor/handles.h"

#include <QString>
#include <optional>

class QKeyEvent;

namespace impulselab {

/// Selects things in the starting state, moves them, and works their handles.
class SelectTool : public Tool {
public:
    explicit SelectTool(Editor& editor) : editor_(editor) {}

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    bool key(const QKeyEvent& event, const Camera& camera) override;
    void paint(Sketch& sketch) const override;
    Qt::CursorShape cursor() const override { return Qt::ArrowCursor; }

private:
    std::optional<Handle> handleUnder(const Pointer& pointer) const;
    std::optional<Selection> jointOrBlastUnder(const Pointer& pointer) const;
    Handle moveFrom(Vec2 grip) const;
    void selectWithin(const Aabb& region);

    Editor& editor_;
    Draft atPress_;
    Vec2 pressedAt_;
    Vec2 pointerAt_;
    std::optional<Handle> handle_;
    bool isFraming_ = false;
    QString readout_;

    /// A dented outline is no scene, and a new velocity would rescale the arrow under the pointer.
    /// Those are only drawn until the drag ends.
    std::optional<Draft> pending_;
};

} // namespace impulselab
