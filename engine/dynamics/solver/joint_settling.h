#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// Takes any speed along the rods and hinges out of work.movers.
///
/// After a jolt, a rod that snaps tight is an inelastic impact. At other times such speed is the
/// integrator's error, and its energy is real energy that has strayed. That is handed back to the
/// motion that the joints allow, or a pendulum would run down.
void settleJoints(Pass& pass);

} // namespace impulselab
