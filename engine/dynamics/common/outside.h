#pragma once

#include "engine/dynamics/common/pass.h"

/// Sudden changes of velocity that come from outside an island.
namespace impulselab {

/// Returns the work that the impulse does.
double applyImpulse(Body& body, Vec2 point, Vec2 impulse);

/// Opens the impacts phase, and fires the explosions that are due. Returns whether a body of the
/// island has just been pushed, by one of those or by an edit.
bool takePushes(Pass& pass);

/// See Walls::floorKeeps. `hits` tells whether a contact has an impact in this pass.
void slowPointsOnFloor(Pass& pass, const std::function<bool(const Contact&)>& hits);

bool isReachedByBlast(const WorldState& world, BodyId id);
void dropFiredExplosions(WorldState& world);

} // namespace impulselab
