#pragma once

#include "engine/collision/manifold.h"
#include "engine/collision/tolerance.h"

namespace impulselab {

/// SAT knows only the two pieces, so its axis can come from an edge or a corner that is hidden
/// inside a larger solid. This returns `found` if its features are exposed. Otherwise it returns
/// the contact with the exposed face that the other shape lies on, or one with no points if that
/// face belongs to another piece.
Manifold onExposedFeatures(const ShapePair& shapes, const Separation& separation,
                           const Manifold& found, Tolerance tolerance, double graze);

} // namespace impulselab
