#pragma once

#include "engine/dynamics/world_state.h"

namespace impulselab {

/// As much of a body as an impulse needs to know.
struct Mover {
    Velocity velocity{};
    double inverseMass = 0;
    double inverseInertia = 0;
};

/// A mover for each body, and one for noBody: the world, which nothing moves.
class Movers {
public:
    void load(const std::vector<Body>& bodies) {
        movers_.resize(bodies.size() + 1);
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            movers_[i + 1] = {bodies[i].velocity, bodies[i].inverseMass(),
                              bodies[i].inverseInertia()};
        }
    }

    Mover& operator[](BodyId body) { return movers_[body + 1]; }
    const Mover& operator[](BodyId body) const { return movers_[body + 1]; }

private:
    std::vector<Mover> movers_;
};

/// One direction in which two bodies can push each other, at one point. Contacts, friction, rods,
/// springs and hinges are all rows; they differ in the speed they aim for and the impulse allowed.
struct Row {
    BodyPair pair{};
    Vec2 direction{};
    double leverA = 0; ///< arm × direction: how much of the push turns the body.
    double leverB = 0;
    double effectiveMass = 0; ///< The impulse that changes speed() by 1 m/s.
    double startSpeed = 0;
    double targetSpeed = 0;
    double impulse = 0; ///< The total so far.

    void aim(Vec2 armA, Vec2 armB, Vec2 along, const Movers& movers) {
        direction = along;
        leverA = cross(armA, along);
        leverB = cross(armB, along);
        const double response = responseTo(*this, movers);
        effectiveMass = response > 0 ? 1 / response : 0;
    }

    /// How fast b's point moves away from a's, along the direction.
    double speed(const Velocity& a, const Velocity& b) const {
        return dot(b.linear - a.linear, direction) + b.angular * leverB - a.angular * leverA;
    }

    double speed(const Movers& movers) const {
        return speed(movers[pair.a].velocity, movers[pair.b].velocity);
    }
    double speed(const WorldState& world) const {
        return speed(world.velocityOf(pair.a), world.velocityOf(pair.b));
    }

    /// The change in this row's speed from a unit impulse along another row of the same pair.
    double responseTo(const Row& other, const Movers& movers) const {
        const Mover& a = movers[pair.a];
        const Mover& b = movers[pair.b];
        return (a.inverseMass + b.inverseMass) * dot(direction, other.direction) +
               a.inverseInertia * leverA * other.leverA + b.inverseInertia * leverB * other.leverB;
    }

    /// Equal and opposite: b is pushed along the direction, a against it.
    void apply(double amount, Movers& movers) const {
        Mover& a = movers[pair.a];
        Mover& b = movers[pair.b];
        a.velocity.linear -= amount * a.inverseMass * direction;
        a.velocity.angular -= amount * a.inverseInertia * leverA;
        b.velocity.linear += amount * b.inverseMass * direction;
        b.velocity.angular += amount * b.inverseInertia * leverB;
    }

    /// Brings the total impulse to `total`, and returns what that added.
    double raiseTo(double total, Movers& movers) {
        const double added = total - impulse;
        apply(added, movers);
        impulse = total;
        return added;
    }

    double speedChangeFrom(double amount) const {
        return effectiveMass > 0 ? std::abs(amount) / effectiveMass : 0;
    }

    /// The kinetic energy that the total impulse has added: impulse × mean speed.
    double work(const Movers& movers) const { return impulse * (startSpeed + speed(movers)) / 2; }

    /// Describes the impulse that was just applied, at these points of a and b, for an event.
    event::Push justApplied(double amount, const Segment& points, const Movers& movers) const;
};

/// The solver has converged when no impulse of an iteration changes a speed by more than this.
inline constexpr double convergedSpeed = 1e-10;

} // namespace impulselab
