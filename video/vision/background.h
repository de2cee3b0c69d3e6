#pragma once

#include "video/vision/planes.h"

#include <span>

namespace impulselab {

/// A frame, with what takes its places to those of the film's first frame.
struct SteadiedFrame {
    ColourPlanes planes;
    Similarity toFirst;
};

/// What the camera would show around some moment if nothing were passing through the picture.
struct Background {
    SteadiedFrame median;
    Plane restlessness; ///< How much each pixel's brightness differs from frame to frame.

    /// The median of some frames, from where the camera stood for `viewpoint`.
    static Background of(std::span<const SteadiedFrame* const> samples,
                         const SteadiedFrame& viewpoint);
};

/// A frame as it would be with the camera and the exposure of `reference`, which also fills in what
/// the frame does not show.
ColourPlanes alignedWith(const SteadiedFrame& reference, const SteadiedFrame& frame);

} // namespace impulselab
