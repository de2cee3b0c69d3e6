#pragma once

#include "tests/support/random_worlds.h"

/// Building jointed worlds by hand. Anchors are given in world coordinates.
namespace impulselab::test {

class Rig : public Parts {
public:
    explicit Rig(Vec2 gravity = {0, -9.81}) { settings.gravity = gravity; }

    /// It has no friction until it is given some.
    Body& add(const Shape& shape, Vec2 position, double mass = 1);
    BodyId last() const { return static_cast<BodyId>(bodies.size()) - 1; }

    /// Its top is y = 0.
    void addFloor(double friction);

    /// A box whose axis runs from one point to the other.
    Body& addBar(Vec2 from, Vec2 to);

    Joint& join(JointKind kind, BodyId a, Vec2 onA, BodyId b, Vec2 onB);
    void hinge(BodyId a, BodyId b, Vec2 at) { join(JointKind::Hinge, a, at, b, at); }

    /// Between centres.
    void rod(BodyId a, BodyId b);

    /// Bars hinged end to end. The first `pins` of its two ends are hinged to the world.
    void addChain(const std::vector<Vec2>& points, int pins, double friction = 0);
};

std::vector<Vec2> pointsAlong(Vec2 from, Vec2 to, int links);

/// The worst that a run showed. Energies are shares of the most that was in play.
struct Record {
    World world;
    double gain = 0; ///< Of mechanical energy, above its lowest earlier value.
    double drift = 0;
    double numerical = 0;
    double jointGap = 0;
    double overlap = 0;
    double wander = 0; ///< Of any body, from where it began.
    double momentumDrift = 0;
    double angularMomentumDrift = 0;

    static Record of(World world, double seconds);
};

} // namespace impulselab::test
