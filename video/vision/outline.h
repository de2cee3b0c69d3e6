#pragma once

#include "video/vision/planes.h"

#include <optional>

/// A large ball has seams, a highlight and a shadow, and covers several backgrounds at once. Its
/// round outline tells its centre far better than its blob does.
namespace impulselab {

struct RoundThing {
    double radius = 0;
    std::optional<Colour> colour{}; ///< Once it is known, it tells the ball's edge from others.
};

struct RoundOutline {
    Vec2 centre{};
    double clarity = 0; ///< It is 0 for no more of an edge across it than along it.
};

/// The clearest outline whose centre is within `reach` of the guess. `blur` is how far the ball
/// moved while the frame was taken.
RoundOutline outlineNear(const ColourPlanes& planes, const RoundThing& ball, Vec2 guess,
                         double reach, Vec2 blur);

} // namespace impulselab
