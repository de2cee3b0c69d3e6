#pragma once

#include "lessons/model/fault.h"
#include "lessons/model/lesson.h"

namespace impulselab {

/// A note for each phrase that asks for something which the exported web page does not have. They
/// are only advice unless the lesson is one of the course's, or has a `web:` direction.
Faults checkWordsForWeb(const Lesson& lesson);

} // namespace impulselab
