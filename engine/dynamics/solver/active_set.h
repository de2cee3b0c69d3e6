#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// Solves contacts and joints all at once, for where iterating is slow: under a heavy body, a light
/// one passes on only its own small share of the load in each iteration.
///
/// Contacts can only push, and friction has a limit, so they are not plain equations. The method
/// guesses which rows are at their bounds, solves for the rest, and mends its guess. Returns false,
/// with nothing changed, if it found no better answer than the one it was given.
bool solveActiveSet(const Pass& pass, SolverBodies& bodies, std::span<ContactRows> contacts,
                    std::span<Row* const> jointRows, double tolerance);

} // namespace impulselab
