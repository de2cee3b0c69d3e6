#pragma once

#include "engine/dynamics/solver/solver.h"

/// An island's joints, taken together.
namespace impulselab::linkage {

/// Solves with each joint aimed along its direction at mid-pass. That depends on the answer, so it
/// aims and solves again until the answer holds still.
void solveAtMidpoint(Pass& pass, Solver& solver, const Effort& effort);

/// Aims every joint once, by the velocities that the solver has so far.
void aimAtMidpoint(Pass& pass);

/// After `solve`. Above 1, the pass is too long for the joints to follow. It grows as the square of
/// the pass's length.
double strainOf(const Pass& pass);

/// The mid-pass rule keeps each joint's length, but not its speed: that flips from pass to pass
/// about 0. It does no harm while it is small, and taking it out costs its energy.
enum class Removal : std::uint8_t { IfLarge, Always };

/// Takes the speed along the rods and hinges out of work.solverBodies. Returns the work done.
double removeSpeedAlongJoints(Pass& pass, Removal removal);

} // namespace impulselab::linkage
