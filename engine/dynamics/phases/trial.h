#pragma once

#include "engine/dynamics/pass.h"

/// How long a pass can be is known only once its forces and contacts have been worked out, and
/// those depend on how long it is. So it is tried, shortened, and tried again.
namespace impulselab {

/// Runs `forces` and `solve`, and reports nothing.
void tryOut(const Pass& pass);

/// After those two phases. Returns whether it shortened the pass, so that they must be run again.
bool shortenIfNeeded(Pass& pass);

} // namespace impulselab
