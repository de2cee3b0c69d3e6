#pragma once

#include "engine/dynamics/solver/solver.h"

namespace impulselab {

/// `weigh` may change how heavy the bodies count as, in work.solverBodies. Effort's speeds stand
/// for distances.
Tally correctPositionsWith(Pass& pass, const Effort& effort, void (*weigh)(Pass&));

} // namespace impulselab
