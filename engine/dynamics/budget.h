#pragma once

#include "engine/dynamics/crowd.h"
#include "engine/dynamics/world_state.h"

/// How much work a step may do. The limits come from counts alone, never from a clock, so a run
/// repeats exactly. Small scenes can afford exact answers; large ones must keep up.
namespace impulselab::budget {

/// All bodies share one clock, so every pass costs the whole world, and a larger world also has
/// more impacts to stop at. A pile of 50 bodies has a size of about 105, and gets the most.
inline int passes(const WorldState& world) {
    constexpr double most = 2000;
    const auto statics = static_cast<double>(std::ranges::count_if(world.bodies, &Body::isStatic));
    const double size =
        world.bodyCount() - statics + statics / 8 + static_cast<double>(world.contacts.size()) / 2;
    return static_cast<int>(std::clamp(most * std::pow(105 / (size + 1), 7), 1.0, most));
}

/// The solver stops sooner when it has converged.
inline int iterations(std::size_t constraints) {
    const auto count = static_cast<double>(constraints + 1);
    const double crowding = std::max(1.0, count / crowd::leastContacts);
    return static_cast<int>(std::clamp(20'000 / (count * std::pow(crowding, 1.5)), 12.0, 500.0));
}

/// The contacts that one instant's rounds of impacts may visit, all rounds together.
inline std::int64_t impactVisits(const WorldState& world) {
    return std::max<std::int64_t>(std::clamp(500 * passes(world), 15'000, 100'000),
                                  40 * std::ssize(world.contacts));
}

} // namespace impulselab::budget
