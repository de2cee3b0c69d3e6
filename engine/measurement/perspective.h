#pragma once

#include "engine/measurement/flights.h"

namespace impulselab {

/// A camera that looks down shows a metre near the floor smaller than one higher up. This undoes
/// that. It leaves the floor and the highest point of the recording where they are.
struct Perspective {
    double floor = 0;
    double span = 1;
    double strength = 0; ///< The picture's scale at the top is (1 + strength)² times the floor's.
    double uncertainty = 0; ///< Of the strength.

    /// The one with which these flights are most nearly parabolas that share one g. If they cannot
    /// tell, its strength stays near 0.
    static Perspective of(std::span<const Flight> flights, double floor, double noise);

    double realHeight(double seen) const;
    double seenHeight(double real) const;
    std::vector<Vec2> undoneIn(std::vector<Vec2> points) const;
};

} // namespace impulselab
