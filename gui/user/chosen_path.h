#pragma once

#include "lessons/model/lesson.h"

namespace impulselab {

/// The path through the course that the user last chose.
CoursePath chosenPath();
void choosePath(CoursePath path);

} // namespace impulselab
