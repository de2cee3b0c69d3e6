#pragma once

#include "engine/dynamics/state/world_state.h"
#include "gui/canvas/tool.h"

namespace impulselab {

/// Makes what is dragged land on the grid, and against its neighbours. Holding Alt turns both off.
struct Snapping {
    bool toGrid = true;
    bool toTouching = true;

    Vec2 point(Vec2 point, const Pointer& pointer) const;

    /// Never less than a few pixels.
    double size(double size, const Pointer& pointer) const;

    /// To 5°.
    double angle(double radians, const Pointer& pointer) const;

    /// The small shift that brings some shapes to just touch the bodies that are near them.
    Vec2 shiftToTouch(std::vector<Body> moved, const WorldState& world,
                      const std::vector<BodyId>& except, const Pointer& pointer) const;
};

} // namespace impulselab
