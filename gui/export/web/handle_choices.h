#pragma once

#include "lessons/playing/page_run.h"

namespace impulselab {

/// A few values for a place or a velocity that is dragged in the window. The first is the page's
/// own. The others include the solution's, and are chosen to give different results.
/// Places keep clear of those that another handle has `taken`.
std::vector<Vec2> choicesFor(const Draggable& handle, PageRun& first, PageRun& solved,
                             const std::vector<Vec2>& taken);

} // namespace impulselab
