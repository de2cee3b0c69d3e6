#pragma once

#include "engine/dynamics/state/world_state.h"
#include "gui/canvas/sketch.h"

#include <QKeyEvent>
#include <optional>

namespace impulselab {

/// The mouse, in the world's coordinates.
struct Pointer {
    Vec2 at;
    Camera camera;
    Qt::KeyboardModifiers keys;

    /// How near counts as touching.
    double reach() const { return camera.metres(8); }
    bool isNear(Vec2 point) const { return length(point - at) <= reach(); }

    /// The body under it, or noBody.
    BodyId bodyIn(const WorldState& world, BodyId except = noBody) const;
};

/// Gives the mouse a meaning on the canvas. Whatever returns false is left to the canvas, which
/// selects and pans.
class Tool {
public:
    virtual ~Tool() = default;

    virtual bool press(const Pointer& pointer) = 0;

    /// Only once the pointer has really moved, so a click never drags.
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    virtual bool hover(const Pointer& /*pointer*/) { return false; }
    virtual bool doubleClick(const Pointer& /*pointer*/) { return false; }
    virtual bool key(const QKeyEvent& /*event*/, const Camera& /*camera*/) { return false; }
    /// Otherwise they step the run.
    virtual bool takesArrows() const { return false; }

    /// False if each press is complete in itself.
    virtual bool isDragged() const { return true; }

    /// Drops what is half drawn.
    virtual void forget() {}
    virtual void paint(Sketch& /*sketch*/) const {}
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }
};

/// A fraction of the grid that is drawn.
double fineGridStep(const Camera& camera);

/// Null for a key that is no arrow.
std::optional<Vec2> wayOfArrow(const QKeyEvent& event);

/// −1 for [, 1 for ], and 0 for any other key.
int turnOfBracket(const QKeyEvent& event);
bool isEnter(const QKeyEvent& event);

/// Shift with an arrow key moves by the fine grid, and Shift with Page Up or Down turns by 5°.
/// Null for any other key.
std::optional<Pose> nudgeFor(const QKeyEvent& event, const Camera& camera);

enum class HandleLook : std::uint8_t { Square, Turn, Velocity, Add };

void drawHandle(Sketch& sketch, Vec2 at, HandleLook look);

/// Where to grab a body to turn it. Null for a round one.
std::optional<Vec2> turnHandleOf(const Body& body, const Camera& camera);

/// The same, on a side of it where it covers no other body, if there is one.
std::optional<Vec2> clearTurnHandleOf(const WorldState& world, BodyId id, const Camera& camera);

} // namespace impulselab
