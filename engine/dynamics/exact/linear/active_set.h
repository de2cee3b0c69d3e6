#pragma once

#include "engine/dynamics/exact/exact_pass.h"

namespace impulselab {

/// Solves contacts and joints all at once, for where iterating is slow: under a heavy body, a light
/// one passes on only its own small share of the load in each iteration.
///
/// Contacts can only push, and friction has a limit, so they are not plain equations. This is an
/// augmented Lagrangian method: each row is a very stiff damper that starts from its impulse so
/// far, Newton's method finds which of them act, and the result is the start for the next update.
/// Returns false, with nothing changed, if not even the first update came to an end.
bool solveActiveSet(const ExactPass& pass, SolverBodies& bodies, std::span<ContactRows> contacts,
                    std::span<Row* const> jointRows, double tolerance);

} // namespace impulselab
