#pragma once

#include "engine/dynamics/world_state.h"
#include "gui/canvas/camera.h"

namespace impulselab {

/// Where to draw an axis: a line of that direction can lie anywhere, so it goes beside the shapes.
struct AxisRuler {
    Vec2 axis;
    Vec2 outward; ///< From the shapes to the line.
    double offset = 0;

    AxisRuler(const Camera& camera, const WorldState& world, const event::AxisTested& test);

    /// The point that stands for a shadow's coordinate, `further` metres out from the line.
    Vec2 at(double along, double further = 0) const {
        return along * axis + (offset + further) * outward;
    }
};

/// The stretch of the axis that the overlap or the gap is measured over.
inline Interval measuredStretch(const event::AxisTested& test) {
    const bool bLiesAhead =
        test.shadowA.max - test.shadowB.min <= test.shadowB.max - test.shadowA.min;
    return bLiesAhead ? Interval{test.shadowB.min, test.shadowA.max}
                      : Interval{test.shadowA.min, test.shadowB.max};
}

} // namespace impulselab
