#pragma once

#include "engine/dynamics/exact/exact_pass.h"

/// How long a pass can be is known only once its forces and contacts have been worked out, and
/// those depend on how long it is. So it is tried, shortened, and tried again.
namespace impulselab {

/// Plans the island's next pass for all of its time that is left, or for as much of it as its
/// joints could follow before.
void planPass(ExactPass& pass);

/// Runs `forces` and `solve`, and reports nothing.
void tryOut(const ExactPass& pass);

/// After those two phases. Returns whether it shortened the pass, so that they must be run again.
bool shortenIfNeeded(ExactPass& pass);

} // namespace impulselab
