#pragma once

#include "video/decoding/video.h"
#include "video/vision/similarity.h"

#include <map>
#include <span>

namespace impulselab {

/// In pixels of the pictures that the video keeps, with y down.
struct FollowedThing {
    std::map<int, Vec2> places{};
    double width = 0;
};

/// Follows what is at `place` in one frame by its colour and its outline, both ways in time. It
/// does not assume how the thing moves, and the thing may stand still.
FollowedThing followByLook(const Video& video, std::span<const Similarity> cameraMotion,
                           VideoPart part, int frame, Vec2 place, const OnProgress& onProgress);

} // namespace impulselab
