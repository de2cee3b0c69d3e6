#pragma once

#include "lessons/model/lesson.h"
#include "lessons/reading/page_reader.h"

#include <string>
#include <vector>

namespace impulselab {

/// The directions of a `lab` block, which set up the page's scene and what is shown of it.
DirectionHandlers labDirections(Page& page, const std::vector<std::string>& bodyNames);

} // namespace impulselab
