#pragma once

#include "engine/dynamics/state/world_state.h"

#include <string>
#include <vector>

namespace impulselab {

/// What positions and velocities are measured from. It moves along, and does not turn.
struct Frame {
    BodyId body = noBody;
    bool isCentreOfMass = false;

    /// "ground", "centre", or a body's name. Throws std::invalid_argument.
    static Frame named(std::string_view name, const std::vector<std::string>& bodyNames);
    std::string name(const std::vector<std::string>& bodyNames) const;

    bool isGround() const { return body == noBody && !isCentreOfMass; }

    Vec2 position(const WorldState& world) const {
        return isCentreOfMass ? world.centreOfMass() : world.poseOf(body).position;
    }
    Vec2 velocity(const WorldState& world) const {
        return isCentreOfMass ? world.centreOfMassVelocity() : world.velocityOf(body).linear;
    }

    /// The expression that gives a named quantity in this frame. `of` is noBody for the world's.
    std::string expressionFor(BodyId of, const std::string& quantity,
                              const std::vector<std::string>& bodyNames) const;

    friend bool operator==(const Frame&, const Frame&) = default;
};

} // namespace impulselab
