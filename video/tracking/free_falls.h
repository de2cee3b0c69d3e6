#pragma once

#include "video/tracking/ball_path.h"

#include <functional>

namespace impulselab {

/// The runs of similar blobs that accelerate steadily downwards, with the most convincing first. No
/// value of g is assumed, since the scale and the speed of the film are unknown.
std::vector<SeenFlight> freeFallsIn(const BlobFrames& frames, const std::function<void()>& carryOn);

} // namespace impulselab
