#pragma once

#include "gui/canvas/tool.h"
#include "gui/session/session.h"
#include "lessons/playing/page_run.h"

#include <QKeyEvent>
#include <functional>
#include <optional>
#include <vector>

namespace impulselab {

/// Lets the student drag what the page offers. It always changes the start of the run.
class HandleTool : public Tool {
public:
    /// `change` is called with each new value, and `settle` when the student lets go.
    HandleTool(const Session& session, PageRun& run,
               std::function<void(const Draggable&, const PropertyValue&)> change,
               std::function<void()> settle);

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool key(const QKeyEvent& event, const Camera& camera) override;
    void paint(Sketch& sketch) const override;
    Qt::CursorShape cursor() const override { return Qt::OpenHandCursor; }

private:
    Vec2 placeOf(const Draggable& handle, const Camera& camera) const;
    ArrowScale velocityScaleIn(const Camera& camera) const;
    void shift(const Draggable& handle, const PropertyValue& from, const Pose& by,
               const Camera& camera);

    const Session& session_;
    PageRun& run_;
    const std::vector<Draggable>& handles_;
    std::function<void(const Draggable&, const PropertyValue&)> change_;
    std::function<void()> settle_;

    std::size_t current_ = 0;
    bool usesKeys_ = false;
    Vec2 pressedAt_;
    PropertyValue pressedValue_;
    std::optional<ArrowScale>
        pressedScale_; ///< A velocity's scale must hold still under the pointer.
};

} // namespace impulselab
