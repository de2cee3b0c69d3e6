#pragma once

#include "engine/dynamics/world_state.h"

/// How much work a step may do. The limits come from counts alone, never from a clock, so a run
/// repeats exactly. Small scenes can afford exact answers; large ones must keep up.
namespace impulselab::budget {

/// All bodies share one clock, so every pass costs the whole world.
inline int passes(const WorldState& world) {
    const auto statics = static_cast<double>(std::ranges::count_if(world.bodies, &Body::isStatic));
    const double size =
        world.bodyCount() - statics + (statics + static_cast<double>(world.contacts.size())) / 4;
    return static_cast<int>(std::clamp(3e8 / (size * size * size + 1), 1.0, 2000.0));
}

/// The solver stops sooner when it has converged.
inline int iterations(std::size_t constraints) {
    return static_cast<int>(std::clamp<std::size_t>(20'000 / (constraints + 1), 8, 500));
}

/// The contacts that one instant's rounds of impacts may visit, all rounds together.
inline std::int64_t impactVisits(std::size_t contacts) {
    return std::max<std::int64_t>(100'000, 40 * static_cast<std::int64_t>(contacts));
}

} // namespace impulselab::budget
