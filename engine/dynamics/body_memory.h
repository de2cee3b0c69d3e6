#pragma once

#include "engine/math/vec2.h"

#include <cstdint>
#include <limits>

namespace impulselab {

/// How an island is taken through a step.
enum class Treatment : std::uint8_t { Exact, Approximate, Asleep };

/// What one step leaves for the next about a body. Islands are formed afresh in every step, so what
/// an island must remember is kept with its bodies.
struct BodyMemory {
    int island = 0; ///< In the last step, from 1. A static body is in none.
    Treatment treatment = Treatment::Exact;

    /// Its velocity was set from outside, perhaps to one that its joints do not allow.
    bool pushed = true;

    /// From World::applyForce, for the next step.
    Vec2 force{};
    double torque = 0;

    double longestPass = std::numeric_limits<double>::infinity(); ///< That its joints can follow.
    double timeAtRest = 0;

    /// 1 when its island has just run over budget. It fades from step to step.
    double overrun = 0;
};

} // namespace impulselab
