#pragma once

#include "engine/dynamics/constraints/row.h"

namespace impulselab::game {

/// One direction in which a contact point can push. It is a Row with nothing but what an iteration
/// reads, since the iterations take most of a step's time.
struct Axis {
    Vec2 direction{};
    double leverA = 0; ///< arm × direction: how much of the push turns the body.
    double leverB = 0;
    double mass = 0;  ///< The effective mass: the impulse that changes speed() by 1 m/s.
    double total = 0; ///< The impulse so far in this substep.

    static Axis along(Vec2 direction, const laws::Lever& a, const laws::Lever& b) {
        return {direction, cross(a.arm, direction), cross(b.arm, direction),
                laws::effectiveMass(a, b, direction)};
    }

    /// How fast b's point moves away from a's.
    double speed(const Velocity& a, const Velocity& b) const {
        return laws::relativeSpeed(a, b, leverA, leverB, direction);
    }
    double speed(const SolverPair& bodies) const {
        return speed(bodies.a.velocity, bodies.b.velocity);
    }

    /// Applies the impulse that brings the total to `newTotal`, and returns that impulse.
    double setTotal(double newTotal, SolverPair& bodies) {
        const double impulse = newTotal - std::exchange(total, newTotal);
        bodies.a.receive(-impulse, direction, leverA);
        bodies.b.receive(impulse, direction, leverB);
        return impulse;
    }
};

/// One contact point, as the iterations see it.
struct ContactConstraint {
    BodyPair pair{};
    Axis normal{};
    Axis tangent{};
    double target = 0; ///< The speed along the normal that the solver aims for.
    double friction = 0;
    laws::Softness softness{};
};

/// The rest of what is known about that point, which the iterations do not need.
struct ContactDetails {
    int contact = 0; ///< In island.contacts.
    int point = 0;
    double bounceApproach = 0; ///< The speed that it will bounce from; 0 if it will not, or has.

    // At the start of the substep.
    Vec2 position{};
    double startSpeed = 0;
    double startSliding = 0;
    double freeSpeed = 0;    ///< Along the normal, after the forces and before the solver.
    double meetingSpeed = 0; ///< That an impact starts from. Explicit Euler meets a substep later.
    event::TargetFor purpose = event::TargetFor::Rest;
    double error = 0; ///< These two are as in event::SolverRule.
    double rate = 0;
};

} // namespace impulselab::game
