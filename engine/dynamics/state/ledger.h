#pragma once

#include "engine/math/transform.h"
#include "engine/trace/body_id.h"

namespace impulselab {

/// Where the energy went, in joules since the start. Each entry is the work of impulses that were
/// really applied, so this sum stays constant by algebra:
///
///     kinetic + potential + lost() - workIn - numerical()
///
/// That shows that nothing is left out, not that the impulses were right: numerical() says how far
/// they were from it.
struct Ledger {
    double lostToImpacts = 0;
    double lostToFriction = 0;
    double lostToDamping = 0;
    double workIn = 0;

    /// Energy that the method made up; negative when it made energy vanish.
    double integratorError = 0;
    double solverError = 0;
    double correctionError = 0;

    double lost() const { return lostToImpacts + lostToFriction + lostToDamping; }
    double numerical() const { return integratorError + solverError + correctionError; }

    friend bool operator==(const Ledger&, const Ledger&) = default;

    friend Ledger operator+(const Ledger& a, const Ledger& b) {
        return {a.lostToImpacts + b.lostToImpacts,     a.lostToFriction + b.lostToFriction,
                a.lostToDamping + b.lostToDamping,     a.workIn + b.workIn,
                a.integratorError + b.integratorError, a.solverError + b.solverError,
                a.correctionError + b.correctionError};
    }
    friend Ledger operator*(double share, const Ledger& a) {
        return {share * a.lostToImpacts,  share * a.lostToFriction,  share * a.lostToDamping,
                share * a.workIn,         share * a.integratorError, share * a.solverError,
                share * a.correctionError};
    }
};

/// One collision of two bodies, or a joint coming to its stop, as a rope does when it snaps taut.
struct Impact {
    static constexpr int noJoint = -1;

    double time = 0;
    BodyPair pair{};
    Vec2 point{};
    Vec2 normal{}; ///< From a to b.
    Velocity beforeA{};
    Velocity beforeB{};
    Velocity afterA{};
    Velocity afterB{};
    double approachSpeed = 0; ///< Along the normal, at the point.
    double partingSpeed = 0;
    double impulse = 0;         ///< Along the normal, on b.
    double frictionImpulse = 0; ///< A quarter turn anticlockwise from the normal, on b.
    double loss = 0;            ///< To restitution.
    double frictionLoss = 0;
    int joint = noJoint; ///< For a joint, the pair is the joint's own, so b may be noBody.

    double measuredRestitution() const { return partingSpeed / approachSpeed; }
};

} // namespace impulselab
