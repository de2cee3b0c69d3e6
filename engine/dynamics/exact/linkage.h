#pragma once

#include "engine/dynamics/exact/solver.h"

/// An island's joints, taken together. What rides on an arc's ring is held as if by a rod from its
/// centre, and so counts too.
namespace impulselab::linkage {

/// Calls `visit` with the id and the body at each dynamic end of each of island.jointRows, and of
/// exact.ringRows.
void forEachEnd(const ExactPass& pass, const auto& visit) {
    const auto visitBoth = [&](BodyPair pair) {
        for (const BodyId id : {pair.a, pair.b}) {
            if (pass.world.isDynamic(id)) {
                visit(id, pass.world.bodies[id]);
            }
        }
    };
    std::ranges::for_each(pass.island.jointRows, visitBoth, &JointRows::pair);
    for (const int rows : pass.exact.ringRows) {
        visitBoth(pass.exact.contactRows[rows].pair());
    }
}

/// Solves with each joint linearised along its direction at mid-pass. That depends on the answer,
/// so it linearises and solves again until the answer holds still.
void solveAtMidpoint(ExactPass& pass, Solver& solver, StoppingRule stop);

/// The midpoint rule keeps each joint's length, but not its speed: that flips from pass to pass
/// about 0. It does no harm while it is small, and taking it out costs its energy.
enum class Removal : std::uint8_t { IfLarge, Always };

/// Takes that speed out of work.solverBodies, and books it.
void removeVelocityError(ExactPass& pass, Removal removal);

/// The same for what has ridden on a ring through the pass, once it has moved. It may be about to
/// leave by an end, and must do so along the tangent.
void keepOnRings(ExactPass& pass);

} // namespace impulselab::linkage
