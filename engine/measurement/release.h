#pragma once

#include "engine/measurement/bounces.h"
#include "engine/measurement/path.h"

namespace impulselab {

/// How a filmed ball starts, at the top of its first flight. It is in the path's own units.
struct BallRelease {
    Vec2 place{};
    Vec2 up{0, 1}; ///< Against its acceleration. A camera is seldom quite level.
    double gravity = 0;
    double drop = 0; ///< How far it falls to its first bounce.

    /// To the right. Of all steady speeds, this keeps closest to the path through all the bounces.
    double sidewaysSpeed = 0;
    double end = 0; ///< The time at which the last flight that was measured comes down.
};

/// The bounces are those of the path's y.
BallRelease releaseOf(const MeasuredPath& path, const Bounces& bounces);

} // namespace impulselab
