#pragma once

#include "gui/text/math_box.h"
#include "lessons/text/tex.h"

namespace impulselab {

/// Sets a formula, in letters of MathBox::usualSize. Fractions in a line of text are
/// smaller than those that stand alone.
MathBox typesetTex(const TexNode& formula, bool standsAlone);

} // namespace impulselab
