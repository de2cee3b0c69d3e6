#pragma once

#include "engine/dynamics/islands/islands.h"
#include "engine/dynamics/world.h"

namespace impulselab {

/// Takes every island through one step. The world's own clock is left to the caller.
void runStep(WorldState& world, Workspace& work, const StepListeners& listeners);

/// The bounds or the broad phase of the first pass, which are the whole world's.
Tally surveyWorld(WorldState& world, Workspace& work, Phase phase, Trace trace);

/// Puts what the islands have done so far into the world: contacts, impacts and ledger.
void gatherResults(WorldState& world, const Ledger& atStart, std::span<Island> islands);

/// Runs islands that are final through the step again, in the order in which a student follows it.
void showStep(WorldState& world, Workspace& work, Islands& islands, const StepListeners& listeners);

} // namespace impulselab
