#pragma once

#include "engine/dynamics/state/world_state.h"

/// What World asks of its input. Each throws as world.h says, with the cause.
namespace impulselab {

void checkBodyId(BodyId id, BodyId bodyCount);
void checkFinite(Vec2 value, const char* name);
void checkInput(const Body& body);
void checkInput(const Joint& joint, BodyId bodyCount);
void checkInput(const Settings& settings);
void checkInput(const Explosion& explosion);

} // namespace impulselab
