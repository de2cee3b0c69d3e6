#pragma once

#include "video/tracking/bounce_chain.h"
#include "video/tracking/look_follower.h"

namespace impulselab {

/// The centre of the ball's outline in each frame of the chain. There are no places if the ball is
/// too small to have a clear outline.
FollowedThing followOutline(const BounceChain& chain, const Video& video,
                            std::span<const Similarity> cameraMotion, VideoPart part,
                            const OnProgress& onProgress);

} // namespace impulselab
