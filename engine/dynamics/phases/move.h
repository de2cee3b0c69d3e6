#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// Moves the island's bodies through the pass, and gives them their new velocities.
Tally advanceBodies(Pass& pass);

} // namespace impulselab
