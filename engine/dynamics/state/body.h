#pragma once

#include "engine/collision/shape.h"
#include "engine/laws/motion.h"

#include <optional>

namespace impulselab {

/// A kinematic body is driven from outside: it keeps its own motion, whatever it meets.
enum class BodyType : std::uint8_t { Dynamic, Static, Kinematic };

/// Adds amplitude · sin(2π · clock / period) to a kinematic body's position.
struct Oscillation {
    Vec2 amplitude{};
    double period = 1;
    double clock = 0;

    double angularFrequency() const { return 2 * std::numbers::pi / period; }
    Vec2 velocityAfter(double time) const {
        return angularFrequency() * std::cos(angularFrequency() * (clock + time)) * amplitude;
    }

    friend bool operator==(const Oscillation&, const Oscillation&) = default;
};

struct Body {
    Shape shape{};
    Pose pose{};         ///< Of the centre of mass.
    Velocity velocity{}; ///< With what an oscillation adds at this moment.
    BodyType type = BodyType::Dynamic;
    double mass = 1;
    double restitution = 0;
    double friction = 0.3;
    double drag = 0;
    std::optional<double> staticFriction{}; ///< Unless it is more than `friction`, that counts.
    double airDrag = 0;                     ///< A force of −airDrag · |v| · v.
    Vec2 force{};                           ///< Steady, at the centre of mass.
    double torque = 0;
    bool sticky = false; ///< Its impacts do not bounce, and weld it to what it hit.
    Oscillation oscillation{};

    /// It does not move.
    bool isStatic() const { return type == BodyType::Static; }

    /// Impulses move it. Only such a body belongs to an island.
    bool isDynamic() const { return type == BodyType::Dynamic; }

    bool isKinematic() const { return type == BodyType::Kinematic; }
    bool isPoint() const { return shape.kind() == ShapeKind::Point; }
    double frictionAtRest() const { return std::max(friction, staticFriction.value_or(0)); }

    /// What it adds to the world's mass, momentum and energy. Only a dynamic body adds any.
    double countedMass() const { return isDynamic() ? mass : 0; }

    double inertia() const { return mass * shape.inertiaPerMass(); }

    /// Zero stands for "infinitely heavy": no impulse changes a static body, or spins a point.
    double inverseMass() const { return isDynamic() ? 1 / mass : 0; }
    double inverseInertia() const { return isDynamic() && !isPoint() ? 1 / inertia() : 0; }

    double kineticEnergyAt(const Velocity& motion) const {
        return isDynamic() ? (mass * lengthSquared(motion.linear) +
                              inertia() * motion.angular * motion.angular) /
                                 2
                           : 0;
    }

    double kineticEnergy() const { return kineticEnergyAt(velocity); }
    double potentialEnergy(Vec2 gravity) const {
        return isDynamic() ? -mass * dot(gravity, pose.position) : 0;
    }
    Vec2 momentum() const { return countedMass() * velocity.linear; }

    /// About the world's origin.
    double angularMomentum() const {
        return isDynamic() ? cross(pose.position, momentum()) + inertia() * velocity.angular : 0;
    }
};

// What a pair of bodies really uses.

inline double restitutionOf(const Body& a, const Body& b) {
    return a.sticky || b.sticky ? 0 : laws::pairRestitution(a.restitution, b.restitution);
}
inline double frictionOf(const Body& a, const Body& b) {
    return laws::pairFriction(a.friction, b.friction);
}
inline double staticFrictionOf(const Body& a, const Body& b) {
    return laws::pairFriction(a.frictionAtRest(), b.frictionAtRest());
}

} // namespace impulselab
