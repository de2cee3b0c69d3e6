#pragma once

#include "engine/dynamics/world.h"

namespace impulselab::test {

/// What a World is made from.
struct Parts {
    Settings settings;
    std::vector<Body> bodies;
    std::vector<Joint> joints;

    World make() const { return World(settings, bodies, joints); }

    /// With nothing acting on it from outside.
    bool isIsolated() const;
};

/// Up to eight bodies that start apart, with masses up to 10,000 to 1, any restitution, and joints
/// that may form loops. Half of them are isolated; the rest fall in a room.
Parts randomParts(unsigned seed);

/// The same scene mirrored in the y axis if asked, then turned about the origin, then moved.
struct Placement {
    bool mirrored = false;
    double angle = 0;
    Vec2 offset{};

    Vec2 direction(Vec2 v) const;
    Vec2 point(Vec2 p) const { return direction(p) + offset; }
    Parts operator()(Parts parts) const;
};

/// With its bodies and its joints in the opposite order.
Parts reversed(Parts parts);

/// The most by which any rigid joint is out, measured from the positions alone. Slack does not
/// count.
double widestJointGap(const WorldState& world);

} // namespace impulselab::test
