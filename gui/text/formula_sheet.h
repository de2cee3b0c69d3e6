#pragma once

#include "engine/trace/wording.h"
#include "gui/text/math_box.h"

namespace impulselab {

/// Sets each of an event's formulas in symbols, then with its numbers, then as its result. If that
/// is wider than `width`, lines break at operators where they can. The box's origin is its top left
/// corner.
MathBox typesetFormulas(const Wording& wording, double width);

} // namespace impulselab
