#pragma once

#include "engine/dynamics/state/world_state.h"
#include "gui/canvas/camera.h"

namespace impulselab {

/// Where to draw an axis: a line of that direction can lie anywhere, so it goes beside the shapes.
struct AxisRuler {
    Vec2 axis;
    Vec2 outward; ///< From the shapes to the line.
    double offset = 0;
    Interval inView{}; ///< Along the axis. The shadow of a long floor goes on beyond it.

    AxisRuler(const Camera& camera, const WorldState& world, const event::AxisTested& test);

    /// The ends of both shadows, or of those of `only`, on a line that just clears their shapes.
    static Segment endsBeside(const WorldState& world, const event::AxisTested& test, BodyId only);

    double seen(double along) const { return std::min(std::max(along, inView.min), inView.max); }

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
