#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// After `solve`. Above 1, the pass is too long for its joints and held contacts to follow. It
/// grows about as the square of the pass's length. The Euler integrators and `iterations` are there
/// to show their faults, so with those it is 0.
double strainOf(const Pass& pass);

} // namespace impulselab
