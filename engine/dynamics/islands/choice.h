#pragma once

#include "engine/dynamics/islands/scheduled_island.h"

/// Which method an island gets.
namespace impulselab {

/// Sets the island's `treatment` and `isDivided`, before it begins.
void chooseMethod(const WorldState& world, ScheduledIsland& island, bool mayDivide);

/// At the end of a step. Leaves with the island's bodies what the next choice depends on.
void rememberChoice(WorldState& world, const ScheduledIsland& island);

} // namespace impulselab
