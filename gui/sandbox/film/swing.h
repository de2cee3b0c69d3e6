#pragma once

#include "engine/measurement/path.h"
#include "video/tracking/track.h"

namespace impulselab {

/// In real seconds, and in metres if the scale is given. `slowness` is the film's seconds to a real
/// one.
MeasuredPath realPathOf(const TrackReadings& readings, double slowness, double metresPerPixel = 1);

/// The metres to a pixel at which a pendulum of that length would have that period. Null if the
/// track shows no swing, or too flat an arc.
std::optional<double> pendulumScaleFromGravity(const TrackReadings& readings, double slowness);

} // namespace impulselab
