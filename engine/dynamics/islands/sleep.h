#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// Whether all of the island has been at rest for long enough to be skipped. It wakes when a body
/// that has not joins it.
bool maySleep(const WorldState& world, const Island& island);

/// It keeps the contacts that it had, and does nothing.
const Method& sleepingMethod();

/// At the end of a step.
void countTimeAtRest(WorldState& world, const Island& island);

} // namespace impulselab
