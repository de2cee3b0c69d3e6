#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// A stack needs nearly the same forces as last time, so the solver begins with those.
void warmStart(Pass& pass);

} // namespace impulselab
