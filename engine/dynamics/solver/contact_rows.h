#pragma once

#include "engine/dynamics/solver/row.h"

#include <span>

namespace impulselab {

struct PointRows {
    int index = 0; ///< Which point of the contact.
    Vec2 point{};
    Row normal{};
    Row tangent{};

    event::Push justApplied(const Row& row, double amount, const Movers& movers) const {
        return row.justApplied(amount, {point, point}, movers);
    }
};

/// The rows of those points of one contact that are being solved.
class ContactRows {
public:
    ContactRows(const WorldState& world, int contact)
        : contact_(contact), pair_(world.contacts[contact].pair),
          friction_(world.contacts[contact].friction) {}

    /// `touch` and the two centres of mass give the geometry that the impulses will act along.
    PointRows& add(int index, const Touch& touch, Vec2 centreA, Vec2 centreB, const Movers& movers);

    int contact() const { return contact_; }
    BodyPair pair() const { return pair_; }
    double friction() const { return friction_; }
    std::span<PointRows> points() { return {points_.data(), count_}; }
    std::span<const PointRows> points() const { return {points_.data(), count_}; }

    // Each visits the rows once, and returns the largest change of speed that it made.

    double solveNormals(Movers& movers);
    double solveFriction(Movers& movers);

    /// The normals and then friction. Each change to a normal is multiplied by `overshoot`.
    double solve(Movers& movers, double overshoot, Trace trace);

private:
    double pushApart(MoverPair& both, double overshoot, auto trace);
    double resistSliding(MoverPair& both, auto trace);
    double pushAndResist(Movers& movers, double overshoot, auto trace);
    Vec2 totalsForBothPoints(const MoverPair& both) const;

    int contact_;
    BodyPair pair_;
    double friction_;
    std::size_t count_ = 0;
    std::array<PointRows, 2> points_;
    Mat22 response_{}; ///< Of the two normal speeds to the two normal impulses.
    Mat22 masses_{};   ///< Its inverse.
    bool solvesAsOne_ = false;
};

/// How fast a contact's point opens, at the velocities and poses that the bodies have now.
inline Vec2 relativeVelocityAt(const WorldState& world, BodyPair pair, Vec2 point) {
    const Body& a = world.bodies[pair.a];
    const Body& b = world.bodies[pair.b];
    return b.velocity.at(point - b.pose.position) - a.velocity.at(point - a.pose.position);
}

} // namespace impulselab
