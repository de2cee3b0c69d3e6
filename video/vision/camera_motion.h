#pragma once

#include "video/decoding/video.h"
#include "video/vision/similarity.h"

namespace impulselab {

/// For each frame, what takes a place in its picture to the place of the same thing in the first
/// frame. It follows the room, and not the people in it.
std::vector<Similarity> findCameraMotion(const Video& video, const OnProgress& onProgress);

} // namespace impulselab
