#pragma once

#include "engine/dynamics/world_state.h"

#include <utility>

namespace impulselab {

/// As much of a body as an impulse needs to know.
struct Mover {
    Velocity velocity{};
    double inverseMass = 0;
    double inverseInertia = 0;
};

/// The two that a row acts on. The solver works on copies, which can stay in registers.
struct MoverPair {
    Mover a;
    Mover b;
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

    MoverPair of(BodyPair pair) const { return {(*this)[pair.a], (*this)[pair.b]}; }
    void store(BodyPair pair, const MoverPair& both) {
        (*this)[pair.a].velocity = both.a.velocity;
        (*this)[pair.b].velocity = both.b.velocity;
    }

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
    double response = 0;      ///< Its inverse.
    double startSpeed = 0;
    double targetSpeed = 0;
    double impulse = 0; ///< The total so far.

    void aim(Vec2 armA, Vec2 armB, Vec2 along, const Movers& movers) {
        direction = along;
        leverA = cross(armA, along);
        leverB = cross(armB, along);
        response = responseTo(*this, movers);
        effectiveMass = response > 0 ? 1 / response : 0;
    }

    /// How fast b's point moves away from a's, along the direction.
    double speed(const Velocity& a, const Velocity& b) const {
        return dot(b.linear - a.linear, direction) + b.angular * leverB - a.angular * leverA;
    }

    double speed(const MoverPair& both) const { return speed(both.a.velocity, both.b.velocity); }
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
    void apply(double amount, Mover& a, Mover& b) const {
        a.velocity.linear -= amount * a.inverseMass * direction;
        a.velocity.angular -= amount * a.inverseInertia * leverA;
        b.velocity.linear += amount * b.inverseMass * direction;
        b.velocity.angular += amount * b.inverseInertia * leverB;
    }

    void apply(double amount, Movers& movers) const {
        apply(amount, movers[pair.a], movers[pair.b]);
    }

    /// Brings the total impulse to `total`, and returns what that added.
    double raiseTo(double total, Mover& a, Mover& b) {
        const double added = total - std::exchange(impulse, total);
        apply(added, a, b);
        return added;
    }
    double raiseTo(double total, Movers& movers) {
        return raiseTo(total, movers[pair.a], movers[pair.b]);
    }

    /// The total impulse at which it would have its target speed.
    double wanted(const MoverPair& both) const {
        return impulse + effectiveMass * (targetSpeed - speed(both));
    }

    double speedChangeFrom(double amount) const { return std::abs(amount) * response; }

    /// The kinetic energy that the total impulse has added: impulse × mean speed.
    double work(const Movers& movers) const { return impulse * (startSpeed + speed(movers)) / 2; }

    /// Describes the impulse that was just applied, at these points of a and b, for an event.
    event::Push justApplied(double amount, const Segment& points, MoverPair both) const;
    event::Push justApplied(double amount, const Segment& points, const Movers& movers) const {
        return justApplied(amount, points, movers.of(pair));
    }
};

/// The solver has converged when no impulse of an iteration changes a speed by more than this.
inline constexpr double convergedSpeed = 1e-10;

} // namespace impulselab
