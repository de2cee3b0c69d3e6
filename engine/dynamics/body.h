#pragma once

#include "engine/collision/shape.h"

namespace impulselab {

enum class BodyType : std::uint8_t { Dynamic, Static };

struct Body {
    Shape shape{};
    Pose pose{}; ///< Of the centre of mass.
    Velocity velocity{};
    BodyType type = BodyType::Dynamic;
    double mass = 1;
    double restitution = 0;
    double friction = 0.3;
    double drag = 0;

    /// It does not move.
    bool isStatic() const { return type == BodyType::Static; }

    /// Impulses move it. Only such a body belongs to an island.
    bool isDynamic() const { return type == BodyType::Dynamic; }

    bool isPoint() const { return shape.kind() == ShapeKind::Point; }
    double inertia() const { return mass * shape.inertiaPerMass(); }

    /// Zero stands for "infinitely heavy": no impulse changes a static body, or spins a point.
    double inverseMass() const { return isDynamic() ? 1 / mass : 0; }
    double inverseInertia() const { return isDynamic() && !isPoint() ? 1 / inertia() : 0; }

    double kineticEnergyAt(const Velocity& motion) const {
        return (mass * lengthSquared(motion.linear) + inertia() * motion.angular * motion.angular) /
               2;
    }

    double kineticEnergy() const { return kineticEnergyAt(velocity); }
    double potentialEnergy(Vec2 gravity) const {
        return isStatic() ? 0 : -mass * dot(gravity, pose.position);
    }
    Vec2 momentum() const { return mass * velocity.linear; }

    /// About the world's origin.
    double angularMomentum() const {
        return cross(pose.position, momentum()) + inertia() * velocity.angular;
    }
};

} // namespace impulselab
