#pragma once

#include "engine/dynamics/solver/row.h"

#include <algorithm>
#include <optional>
#include <vector>

/// A crowd of contacts cannot be solved exactly in the time of a frame. These are the ways in which
/// the same phases then aim lower, and get there sooner. docs/model.md says what that costs.
namespace impulselab::crowd {

inline constexpr int leastContacts = 200;

/// The finest of the contacts' tolerances; null if they are too few to be a crowd.
std::optional<Tolerance> toleranceOf(const std::vector<Contact>& contacts);

/// A change of speed that the solver no longer minds.
constexpr double solvedSpeed(Tolerance tolerance, double dt) {
    return tolerance.creepSpeed(dt) / 30;
}

/// The same, for an impact that does not bounce.
constexpr double stuckSpeed(Tolerance tolerance, double dt) {
    return tolerance.creepSpeed(dt) / 10;
}

/// Up to this speed, about 1 m/s, bodies that do not bounce are left for the solver to stop.
constexpr double gentleSpeed(Tolerance tolerance, double dt) {
    return 80 * tolerance.creepSpeed(dt);
}

/// Pushing too hard on purpose carries a load down a tall stack in fewer iterations. The last ones
/// are plain, to take back what was too much.
constexpr double overshoot(int iterationsLeft) {
    return iterationsLeft >= 2 ? 1.7 : 1;
}

/// The overlap that is left alone. With less, rough corrections would open contacts, and those
/// would forget their forces.
constexpr double slop(Tolerance tolerance) {
    return std::max(tolerance.touch, std::min(6e-3, tolerance.size / 40));
}

/// In a deep pile, a few iterations would only push overlap back and forth. So for correction each
/// layer counts as lighter than the one below it, and the overlap leaves by the top.
void lightenUpperLayers(const WorldState& world, Movers& movers);

} // namespace impulselab::crowd
