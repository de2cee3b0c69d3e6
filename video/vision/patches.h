#pragma once

#include "video/vision/planes.h"

#include <vector>

namespace impulselab {

/// Pixels of nearly one colour that are joined together.
using ColourPatch = std::vector<QPoint>;

/// The patches that a click may have meant, with those under the click first. It may have landed on
/// a label or on an edge, and a thing may merge with a background of its own colour.
std::vector<ColourPatch> patchesPointedAt(const ColourPlanes& planes, QPoint click);

Vec2 centreOf(const ColourPatch& patch);

} // namespace impulselab
