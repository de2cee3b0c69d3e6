#pragma once

#include "engine/scene/measurement.h"

#include <span>

namespace impulselab {

/// What a recording of a bouncing ball shows, in the recording's own units.
struct Bounces {
    std::vector<MeasuredPeak> peaks{}; ///< At least two.
    bool isUpsideDown = false;         ///< Its values fall as the ball rises.
    double gravity = 0;                ///< Always above 0.
    double level = 0;                  ///< The value at the first bounce.
    double start = 0;                  ///< The time of the first flight's top: the ball is let go.
    std::size_t peaksLeftOut = 0;      ///< Clear ones, before or after these, that do not fit them.
    std::vector<Vec2> contacts{};      ///< The time and the value at each bounce.
};

/// Fits a parabola to each flight, all with the same g, and finds each bounce where two of them
/// meet, so no reading need show the floor. Of several drops, it takes the one that travels
/// furthest. Null if there is no bounce in it, as in a smooth swing. The readings are in order of
/// time.
std::optional<Bounces> findBounces(std::span<const Vec2> readings);

} // namespace impulselab
