#pragma once

#include "video/vision/planes.h"

#include <span>
#include <vector>

namespace impulselab {

/// A few pixels that differ alike from those around them.
struct Speck {
    QPoint peak;
    Vec2 centre;
    float width;
    float strength; ///< Its contrast, as a multiple of the noise there.
};

/// The specks, up to about 6 pixels wide, in some channels of one picture. Where the picture is
/// restless, a speck needs more contrast.
std::vector<Speck> specksIn(std::span<const Plane> channels, const Plane& restlessness);

} // namespace impulselab
