#pragma once

#include "engine/dynamics/solver/solver.h"

/// An island's joints, taken together.
namespace impulselab::linkage {

/// A pass whose joints take more aims than this is too long.
inline constexpr int mostAims = 12;
inline constexpr double aimedSpeed = 1e-8;

/// Calls `visit` with the id and the body at each dynamic end of each of island.jointRows.
void forEachEnd(const Pass& pass, const auto& visit) {
    for (const JointRows& joint : pass.island.jointRows) {
        for (const BodyId id : {joint.pair().a, joint.pair().b}) {
            if (pass.world.isDynamic(id)) {
                visit(id, pass.world.bodies[id]);
            }
        }
    }
}

/// Solves with each joint aimed along its direction at mid-pass. That depends on the answer, so it
/// aims and solves again until the answer holds still.
void solveAtMidpoint(Pass& pass, Solver& solver, Effort effort);

/// Aims every joint once, by the velocities that the solver has so far.
void aimAtMidpoint(Pass& pass);

/// The mid-pass rule keeps each joint's length, but not its speed: that flips from pass to pass
/// about 0. It does no harm while it is small, and taking it out costs its energy.
enum class Removal : std::uint8_t { IfLarge, Always };

/// Takes the speed along the rods and hinges out of work.solverBodies. Returns the work done.
double removeSpeedAlongJoints(Pass& pass, Removal removal);

} // namespace impulselab::linkage
