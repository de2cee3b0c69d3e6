#pragma once

#include "engine/collision/surface.h"

namespace impulselab {

/// Two pieces may touch only at a point, as where the tip of a ramp meets a curve. Whatever slides
/// over that point would catch on the faces of the notch beneath it. So this hides the top of the
/// notch, as if it were filled with glue.
void sealPinches(PieceSurface& surface);

} // namespace impulselab
