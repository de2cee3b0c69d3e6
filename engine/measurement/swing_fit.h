#pragma once

#include "engine/math/aabb.h"
#include "engine/measurement/path.h"

namespace impulselab {

/// What the path of a pendulum's bob shows, in the path's own units.
struct MeasuredSwing {
    Interval times{}; ///< When it swings freely, from one end of a swing to another.
    Vec2 pivot{};
    Vec2 down{0, -1}; ///< From the pivot to the middle of the swing.
    Estimate length{};
    Estimate period{};
    double firstAngle = 0; ///< At the start, in radians anticlockwise from `down`.
    double decayRate = 0;  ///< The amplitude falls as exp(−decayRate · t).

    /// 4π²L / T², where T is what the period would be for a very small swing.
    Estimate gravity{};
};

/// Fits a circle to the path, and a dying sine to the angle round it. It needs two passes through
/// the middle. Null if there are fewer, or if the arc is too flat to show where the pivot is.
std::optional<MeasuredSwing> findSwing(const MeasuredPath& path);

} // namespace impulselab
