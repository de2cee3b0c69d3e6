#pragma once

#include "video/vision/planes.h"

#include <vector>

namespace impulselab {

/// Something compact in one frame that is not part of the background. It may be a ball, its shadow,
/// a hand, or noise.
struct Blob {
    Vec2 place;     ///< Steadied.
    float width;    ///< Across the streak that a fast ball makes, so blur does not change it.
    float strength; ///< Its contrast, as a multiple of the noise there.
    Colour colour;
    Colour background;

    /// How many others near it look like it. Stripes and print make crowds of similar blobs.
    float lookalikes = 0;

    Colour contrast() const { return colour - background; }

    /// The share of the background's brightness that it has.
    float shade() const { return (colour[0] + 1) / (background[0] + 1); }

    /// A shadow makes the background darker, and keeps its hue.
    bool couldBeShadow() const;
};

/// How well the two could be one thing, from 0 to 1. A white ball is darker than a window and
/// brighter than a floor, so their backgrounds count too.
float likeness(const Blob& a, const Blob& b);

/// The blobs of each frame.
using BlobsByFrame = std::vector<std::vector<Blob>>;

} // namespace impulselab
