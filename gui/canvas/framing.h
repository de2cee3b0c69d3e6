#pragma once

#include "engine/playback/playback.h"
#include "gui/canvas/camera.h"

/// Which part of the world to look at.
namespace impulselab {

Aabb regionOfInterest(const WorldState& world);

/// Around the bodies that the cursor's event is about, with room for arrows and axes. Null between
/// steps, and in the phases that are about the whole scene.
std::optional<Aabb> closeUpOf(const Playback& playback);

/// Fits the region, or the close-up if there is one.
Camera cameraOn(const Aabb& region, QSizeF size, const std::optional<Aabb>& closeUp);

} // namespace impulselab
