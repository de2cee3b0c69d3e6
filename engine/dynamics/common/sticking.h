#pragma once

#include "engine/dynamics/common/pass.h"

namespace impulselab {

/// A weld that holds two bodies as they lie. Two points cannot turn, so they get a rod.
Joint weldBetween(std::span<const Body> bodies, BodyPair pair);

/// Welds the sticky pairs among the island's impacts from `firstImpact` on, and returns the last
/// impact that made a weld, or null. The welds go at the end of the world's joints.
Impact* weldStickyPairs(Pass& pass, std::size_t firstImpact);

} // namespace impulselab
