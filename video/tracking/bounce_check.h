#pragma once

#include "video/tracking/track.h"

namespace impulselab {

/// What a ball's track shows, in pixels and the film's seconds.
struct CheckedBounces {
    std::optional<Bounces> bounces{};

    /// Why the restitution may be wrong, as a full sentence. It is empty if there is no doubt.
    QString doubt{};
};

/// This takes a few milliseconds, so it can follow every change to a mark.
CheckedBounces checkBounces(const TrackReadings& readings);

/// With the scale that g gives, the drop would be too high or too low for a room. A slow-motion
/// film does that. `slowness` is the film's seconds to a real one.
bool isDropImplausible(const Bounces& bounces, double slowness);

} // namespace impulselab
