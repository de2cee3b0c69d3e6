#pragma once

#include "engine/math/vec2.h"

namespace impulselab {

/// Gives each body impulse · (1 − distance / radius) at its nearest point, away from the blast.
struct Explosion {
    Vec2 position{};
    double radius = 1;
    double impulse = 1;

    /// It fires in the first step that begins at or after this time.
    double time = 0;

    friend bool operator==(const Explosion&, const Explosion&) = default;
};

} // namespace impulselab
