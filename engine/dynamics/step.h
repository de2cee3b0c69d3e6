#pragma once

#include "engine/dynamics/islands/islands.h"
#include "engine/dynamics/world.h"

namespace impulselab {

/// Takes every island through one step. The world's own clock is left to the caller.
void runStep(WorldState& world, StepMemory& memory, const StepListeners& listeners);

/// Runs islands that are final through the step again, in the order in which a student follows it.
void showStep(WorldState& world, Workspace& work, Islands& islands, const StepListeners& listeners);

} // namespace impulselab
