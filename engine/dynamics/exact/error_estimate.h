#pragma once

#include "engine/dynamics/exact/exact_pass.h"

namespace impulselab {

/// After `solve`. Above 1, the pass is too long for its joints and active contacts to follow. It
/// grows about as the square of the pass's length.
double errorEstimateOf(const ExactPass& pass);

} // namespace impulselab
