#pragma once

#include "engine/scene/properties.h"

namespace impulselab {

/// One property of one thing in a scene, which must outlive it.
struct BoundProperty {
    PropertyInfo info;
    std::function<PropertyValue()> get;
    std::function<void(const PropertyValue&)> set; ///< Takes a checked value.
};

/// All those of a body, "world", "world.walls", "world.ray", "joints[0]" or "events[0]". Empty for
/// anything else.
std::vector<BoundProperty> propertiesOfThing(Scene& scene, std::string_view owner);

/// Finds world.dt, world.walls.friction, ball.mass, ball.radius, ball.position.x or
/// joints[0].stiffness. Throws SceneError, with the nearest known name.
BoundProperty findProperty(Scene& scene, std::string_view path);

/// Carries out "path=value", split at the last '='. Throws SceneError.
void assign(Scene& scene, std::string_view assignment);

} // namespace impulselab
