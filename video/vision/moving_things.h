#pragma once

#include "video/decoding/video.h"
#include "video/vision/blob.h"
#include "video/vision/similarity.h"

#include <span>

namespace impulselab {

/// The blobs in every frame. `cameraMotion` is what findCameraMotion gives.
BlobsByFrame findMovingThings(const Video& video, std::span<const Similarity> cameraMotion,
                              const OnProgress& onProgress);

} // namespace impulselab
