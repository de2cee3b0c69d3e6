#pragma once

#include "engine/playback/playback.h"

/// Which part of the world to look at.
namespace impulselab {

Aabb regionOfInterest(const WorldState& world);

/// Around the bodies that the cursor's event is about, with room for arrows and axes. Null between
/// steps, and in the phases that are about the whole scene.
std::optional<Aabb> closeUpOf(const Playback& playback);

} // namespace impulselab
