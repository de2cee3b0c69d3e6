#pragma once

#include "video/tracking/ball_path.h"

#include <deque>

namespace impulselab {

/// Flights that follow each other as those of one bouncing ball do.
struct BounceChain {
    std::deque<SeenFlight> flights;
    std::deque<double> bounces; ///< The time between each flight and the next.

    /// Follows the ball from one flight, through its bounces, both ways in time.
    static BounceChain around(const SeenFlight& flight, const BlobFrames& frames);

    std::vector<Sighting> sightings() const;
    double evidence() const;
    double gravity() const; ///< In pixels a second squared.
    double start() const { return flights.front().start(); }
    double end() const { return flights.back().end(); }

    /// Before the first flight the ball is taken to be held, and after the last to lie still.
    Vec2 placeAt(double time) const;
};

} // namespace impulselab
