#pragma once

#include "engine/dynamics/pass.h"

/// Sudden changes of velocity that come from outside an island.
namespace impulselab {

/// Returns the work that the impulse does.
double applyImpulse(Body& body, Vec2 point, Vec2 impulse);

/// Opens the impacts phase. It fires the explosions that are due and loads work.solverBodies. If a
/// body was pushed, its rods and hinges snap tight, which is an inelastic impact.
void takePushes(Pass& pass);

/// Closes the impacts phase, which began with `earlierImpacts` in the island's list.
Tally finishImpacts(Pass& pass, std::size_t earlierImpacts, int rounds);

bool isReachedByBlast(const WorldState& world, BodyId id);
void dropFiredExplosions(WorldState& world);

} // namespace impulselab
